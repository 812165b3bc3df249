package org.sentinelsim.problems;

import java.util.List;
import java.util.stream.Stream;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.kernel.Time;

/** Lines of a sentinel that are ordinary once, and a problem by how often or how soon they come. */
final class RepetitionRules {
    /** Fewer are everyday noise. */
    static final int REPEATED = 3;

    private RepetitionRules() {}

    static void apply(LogSummaries summaries, ProblemCollector findings, MonitorLog watch) {
        if (!summaries.logs.timed()) return;
        Stream.concat(watch.servers().stream(), watch.peers().stream())
                .filter(LoggedInstance::flaps)
                .forEach(instance -> findings.add(ProblemKind.FLAPS, watch)
                        .at(instance.address())
                        .count(instance.ups.size())
                        .cite(instance.firstDown)
                        .cite(instance.ups));
        List<Event> switches = watch.all(EventType.SWITCH_MASTER);
        if (isDense(switches) && watch.all(EventType.USER_FAILOVER).isEmpty())
            findings.add(ProblemKind.FAILOVERS_REPEAT, watch).counting(switches);
        cutShort(findings, watch);
    }

    /** Nothing but its time-out ends an election or a promotion with these lines. */
    private static void cutShort(ProblemCollector findings, MonitorLog watch) {
        Event begun = null;
        for (Event event : watch.events) {
            if (event.type() == EventType.TRY_FAILOVER) begun = event;
            boolean timedOut =
                    event.type() == EventType.ABORT_NOT_ELECTED || event.type() == EventType.ABORT_SLAVE_TIMEOUT;
            if (!timedOut || begun == null || event.at() - begun.at() >= Time.SECOND) continue;
            findings.add(ProblemKind.TIMEOUT_TOO_SHORT, watch)
                    .duration(event.at() - begun.at())
                    .cite(begun, event);
            return;
        }
    }

    /** Whether some {@link #REPEATED} of the events came within ten minutes. */
    static boolean isDense(List<Event> events) {
        for (int i = REPEATED - 1; i < events.size(); i++) {
            if (events.get(i).at() - events.get(i - REPEATED + 1).at() < 10 * Time.MINUTE) return true;
        }
        return false;
    }
}
