package org.sentinelsim.diagnosis;

import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;

/** Corrects an outage's counts for the sentinels whose logs are missing. With every log it changes nothing. */
final class Inference {
    private Inference() {}

    static Metrics complete(Metrics counted, Scope scope, Outage outage) {
        // Votes name no master, so an outage that is nothing else has not been counted at all.
        Metrics metrics = counted.get(Metric.FAILOVERS) != null
                ? counted
                : counted.with(Metric.ELECTION_ROUNDS, 0L).with(Metric.FAILOVERS, 0L);
        if (outage.moved && metrics.number(Metric.FAILOVERS) == 0) {
            metrics = metrics.with(Metric.FAILOVERS, 1L).with(Metric.FINAL_MASTER, String.valueOf(outage.successor));
        }
        NavigableSet<Long> epochs = new TreeSet<>();
        Set<Long> ofStrangers = new HashSet<>();
        for (Event event : outage.events) {
            if (event.type() == EventType.VOTE_FOR_LEADER || event.type() == EventType.VOTED_FOR) {
                boolean stranger = !scope.history()
                        .names
                        .hasLog(event.value(Field.CANDIDATE).toString());
                if (stranger) ofStrangers.add(event.number(Field.EPOCH));
            }
        }
        outage.attempts.stream().filter(attempt -> attempt.epoch > 0).forEach(attempt -> epochs.add(attempt.epoch));
        epochs.addAll(ofStrangers);
        if (epochs.size() > metrics.number(Metric.ELECTION_ROUNDS)) {
            metrics = metrics.with(Metric.ELECTION_ROUNDS, (long) epochs.size());
        }
        if (!epochs.isEmpty() && ofStrangers.contains(epochs.first())) {
            metrics = metrics.with(Metric.SPLIT_VOTE, wasSplit(scope, outage, epochs));
        }
        for (Metric metric : Metric.values()) {
            if (metric.kind() == Metric.Kind.TIME && !scope.history().timed()) metrics = metrics.with(metric, null);
        }
        return metrics;
    }

    /** Whether the first epoch had no winner, given that a candidate's log is missing; null if there is no telling. */
    private static @Nullable Boolean wasSplit(Scope scope, Outage outage, NavigableSet<Long> epochs) {
        List<Attempt> round = outage.attempts.stream()
                .filter(attempt -> attempt.epoch == epochs.first())
                .toList();
        boolean won = round.stream().anyMatch(attempt -> attempt.elected != null);
        if (won || (outage.replaced != null && epochs.size() == 1)) return false;
        return ElectionRules.wasDivided(scope, round) ? Boolean.TRUE : null;
    }
}
