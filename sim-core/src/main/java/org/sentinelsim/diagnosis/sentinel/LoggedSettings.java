package org.sentinelsim.diagnosis.sentinel;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.InferredSetting;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.event.Subject;
import org.sentinelsim.evidence.Attempt;
import org.sentinelsim.evidence.ElectionRound;
import org.sentinelsim.evidence.History;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/** Reads settings off the lines of one outage. A stated value beats an inferred one. */
public final class LoggedSettings {
    private static final long QUARTER_HOUR = 15 * Time.MINUTE;

    private final Map<List<String>, InferredSetting> found = new LinkedHashMap<>();

    private LoggedSettings() {}

    /** {@code events} are those of the outage and around it, in order of time. */
    public static List<InferredSetting> reveal(Outage outage, List<Event> events, History history) {
        LoggedSettings settings = new LoggedSettings();
        outage.odowns().forEach(odown -> settings.stated(odown.start()));
        outage.settings().forEach(settings::stated);
        if (history.timed()) {
            outage.attempts().forEach(settings::configWrite);
            settings.failoverTimeout(outage);
            settings.retry(outage);
            if (outage.address() != null)
                settings.downAfter(outage, events, history.names().of(outage.address()));
        }
        return settings.found.values().stream()
                .sorted(Comparator.comparing(InferredSetting::name).thenComparing(InferredSetting::sentinel))
                .toList();
    }

    /** Picks the values of {@code down-after-milliseconds} out of a list of settings. */
    public static List<InferredSetting> downAfter(List<InferredSetting> settings) {
        return settings.stream()
                .filter(setting -> setting.name().equals(SentinelConf.DOWN_AFTER.name()))
                .toList();
    }

    /** Each sentinel's {@code down-after-milliseconds} for the named master, or for the only one that it monitors. */
    public static List<InferredSetting> downAfter(@Nullable Scenario deployment, String master) {
        List<InferredSetting> values = new ArrayList<>();
        for (NodeSpec node : deployment == null ? List.<NodeSpec>of() : deployment.nodes(Role.SENTINEL)) {
            node.monitors().forEach((name, settings) -> {
                if (name.equals(master) || node.monitors().size() == 1)
                    values.add(new InferredSetting(
                            SentinelConf.DOWN_AFTER.name(),
                            node.name(),
                            Time.millis(settings.get(SentinelConf.DOWN_AFTER)),
                            true,
                            List.of()));
            });
        }
        return values;
    }

    private void add(String name, long value, boolean exact, Event... events) {
        String sentinel = events[events.length - 1].node();
        found.putIfAbsent(List.of(name, sentinel), new InferredSetting(name, sentinel, value, exact, List.of(events)));
    }

    private void stated(Event event) {
        if (event.type() != EventType.SET) {
            add(SentinelConf.QUORUM.name(), event.number(Field.QUORUM), true, event);
            return;
        }
        Directive<?> directive = SentinelConf.TABLE.find((String) event.value(Field.NAME));
        if (directive != null
                && directive.is(Directive.Trait.PER_MASTER)
                && event.value(Field.TEXT) instanceof String text
                && text.matches("\\d{1,9}")) {
            add(directive.name(), Long.parseLong(text), true, event);
        }
    }

    /** A candidate votes for itself in the same tick, and logs that after one rewrite of its config. */
    private void configWrite(Attempt attempt) {
        Event vote = attempt.ownVote();
        if (vote == null || attempt.order() != null) return;
        long took = Time.millis(vote.at() - attempt.start().at());
        add(SentinelConf.CONFIG_WRITE.name(), took, false, attempt.start(), vote);
    }

    /** The announced moment is a vote, plus twice the time-out, plus up to a second of jitter, cut to the second. */
    private void failoverTimeout(Outage outage) {
        Map<String, Event> started = new HashMap<>();
        for (Event event : outage.events()) {
            if (event.type() == EventType.VOTE_FOR_LEADER) started.put(event.node(), event);
            Event start = event.type() == EventType.NEXT_FAILOVER_DELAY ? started.remove(event.node()) : null;
            if (start == null) continue;
            long wait = event.number(Field.UNTIL) - start.clock();
            // The announcement is in local time, while a stamp may be in UTC.
            if (wait < -Time.SECOND || wait > 4 * QUARTER_HOUR - Time.SECOND) wait = Math.floorMod(wait, QUARTER_HOUR);
            long seconds = (wait / 2 + Time.SECOND / 2) / Time.SECOND;
            if (seconds > 0) add(SentinelConf.FAILOVER_TIMEOUT.name(), seconds * 1000, false, start, event);
        }
    }

    /** Where that line was cut out: a candidate that stays in ODOWN, and sees no other round, retries when it may. */
    private void retry(Outage outage) {
        List<ElectionRound> rounds = outage.rounds();
        if (rounds.size() < 2) return;
        for (Attempt first : rounds.get(0).attempts()) {
            for (Attempt second : rounds.get(1).attempts()) {
                long from = first.start().at();
                long to = second.start().at();
                boolean waited = first.node().equals(second.node())
                        && second.epoch() == first.epoch() + 1
                        && second.order() == null
                        && first.isSeenFromStart()
                        && outage.odowns().stream()
                                .anyMatch(odown -> odown.node().equals(first.node())
                                        && odown.from() <= from
                                        && odown.until() >= to);
                long seconds = (to - from) / 2 / Time.SECOND;
                if (waited && seconds > 0)
                    add(SentinelConf.FAILOVER_TIMEOUT.name(), seconds * 1000, false, first.start(), second.start());
            }
        }
    }

    /** A switch restarts the old master's down clock, so a dead one is marked down again that much later. */
    private void downAfter(Outage outage, List<Event> events, String master) {
        Map<String, Event> switched = new HashMap<>();
        for (Event event : events) {
            EventType type = event.type();
            if (type == EventType.SWITCH_MASTER
                    && !outage.answers()
                    && !outage.sdowns().isEmpty()) switched.put(event.node(), event);
            if (type == EventType.TILT || type == EventType.MONITOR) switched.remove(event.node());
            boolean alive = type == EventType.READY || event.node().equals(master);
            if (type == EventType.READY
                    && event.node().equals(master)
                    && event.at() > outage.first().at()) return;
            if (type == EventType.CONVERT_TO_SLAVE || (alive && !switched.isEmpty())) return;
            if (type != EventType.SDOWN || !event.about().address().equals(outage.address())) continue;
            Event start = event.about().kind() == Subject.Kind.SLAVE ? switched.remove(event.node()) : null;
            if (start == null) continue;
            // It shows on the next tick, up to 100 ms late, and people choose round values. Any other is a later fault
            // of a server that had come back.
            long ms = Time.millis(event.at() - start.at());
            long value = ms >= 500 && ms % 500 < 200 ? ms - ms % 500 : ms < 2000 ? ms - ms % 100 : 0;
            if (value > 0) add(SentinelConf.DOWN_AFTER.name(), value, false, start, event);
        }
    }
}
