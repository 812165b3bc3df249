package org.sentinelsim.explain;

import static org.sentinelsim.kernel.Lists.find;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Run;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.logs.Logs;
import org.sentinelsim.problems.Problem;
import org.sentinelsim.problems.Problems;

/**
 * Whether a run shows what the logs show: the same outcome in about the same time, the same causes, and the problem
 * behind them.
 */
record Similarity(Incident incident, @Nullable Problem behind) {
    /** Two real failovers of one deployment differ by this much, or by a fifth if they are slow. */
    private static final long SLACK = 3 * Time.SECOND;

    boolean holds(Run run) {
        // Of masters that fail together, any may be the one whose election goes wrong.
        boolean many = run.metrics().masters().size() > 1;
        if (!many && !sameOutcome(run)) return false;
        List<Cause> logged = incident.diagnosis().causes();
        List<Cause> replayed = run.diagnosis().causes();
        if (!replayed.containsAll(logged)) return false;
        if (!many
                && !logged.containsAll(
                        replayed.stream().filter(Cause::provableFromLogs).toList())) return false;
        return behind == null
                || Problems.in(Logs.of(run)).stream().map(Problem::code).anyMatch(behind.code()::equals);
    }

    private boolean sameOutcome(Run run) {
        List<Event> events = run.evidence().events();
        List<Event> logged = incident.evidence().events();
        Event wanted = find(logged, Similarity::isFailover);
        Event got = find(events, Similarity::isFailover);
        if (wanted == null || got == null) return wanted == null && got == null;
        // A sentinel that only follows may log no round at all.
        long rounds = incident.metrics().electionRounds();
        if (rounds > 0 && rounds != run.metrics().electionRounds()) return false;
        Event down = find(logged, Similarity::isDown);
        if (down == null) return true;
        long time = wanted.at() - down.at();
        long replayed = got.at()
                - Objects.requireNonNullElse(find(events, Similarity::isDown), got)
                        .at();
        // Lines without times are all at one moment.
        return wanted.at() == 0 || Math.abs(replayed - time) <= Math.max(SLACK, time / 5);
    }

    private static boolean isFailover(Event event) {
        return event.type() == EventType.PROMOTED_SLAVE || event.type() == EventType.SWITCH_MASTER;
    }

    private static boolean isDown(Event event) {
        return event.isOfMaster(EventType.SDOWN);
    }
}
