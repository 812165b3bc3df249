package org.sentinelsim.metrics;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.evidence.ClusterHistory;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;

/** Measures one shard of a cluster, under the names that Sentinel's figures have. */
public final class ShardMeter {
    private final long origin;
    private final Metrics metrics = new Metrics(Map.of());

    private ShardMeter(long origin) {
        this.origin = origin;
    }

    public static void measure(Evidence evidence, Metrics all) {
        ClusterHistory cluster = evidence.history().cluster();
        Map<String, Metrics> measured = new LinkedHashMap<>();
        cluster.shards().forEach((name, shard) -> {
            Metrics metrics = new ShardMeter(evidence.origin()).measure(cluster, shard);
            metrics.needsFailover = needsFailover(evidence, shard);
            measured.put(name, metrics);
        });
        for (Fact.Writes writes : evidence.facts(Fact.Writes.class))
            requireNonNull(measured.get(writes.master())).set(writes, evidence.scenario());
        // In a partition each side suspects the other's masters, so only FAIL counts as trouble.
        all.combineMasters(measured, Metric.ODOWN_MS);
    }

    private Metrics measure(ClusterHistory cluster, ClusterHistory.Shard shard) {
        shard.suspicions().forEach(suspicion -> first(Metric.SDOWN_MS, suspicion.at()));
        shard.events(EventType.MARKED_FAILING).forEach(fail -> first(Metric.ODOWN_MS, fail.at()));
        shard.events(EventType.ELECTION_WON).forEach(won -> first(Metric.ELECTED_MS, won.at()));
        shard.promotions().forEach(promotion -> first(Metric.FAILOVER_MS, promotion.at()));
        for (Event follows : shard.events(EventType.RECONFIGURED)) {
            if (follows.role() == 'M' && !follows.node().equals(shard.masterAt(follows.at())))
                first(Metric.DEMOTED_MS, follows.at());
        }
        List<Event> promotions = counted(shard.promotions());
        if (!promotions.isEmpty() && shard.lastReassigned() >= promotions.get(0).at())
            metrics.set(Metric.LAST_SWITCH_MS, elapsed(shard.lastReassigned()));
        List<Long> epochs = counted(shard.events(EventType.ELECTION_STARTED)).stream()
                .map(stand -> stand.number(Field.EPOCH))
                .distinct()
                .toList();
        metrics.set(Metric.ELECTION_ROUNDS, (long) epochs.size());
        metrics.set(Metric.SPLIT_VOTE, !epochs.isEmpty() && cluster.wasSplit(epochs.get(0)));
        metrics.set(Metric.FAILOVERS, (long) promotions.size());
        metrics.set(Metric.FALSE_FAILOVERS, (long) counted(shard.needless()).size());
        metrics.set(Metric.FINAL_MASTER, shard.master());
        return metrics;
    }

    /** Whether in the end its master does not run, or is still marked FAIL. */
    private static boolean needsFailover(Evidence evidence, ClusterHistory.Shard shard) {
        Event mark = Times.last(shard.events(EventType.MARKED_FAILING, EventType.FAIL_CLEARED), Event::at, Time.NEVER);
        return !evidence.history().steps().runs(shard.master(), evidence.end())
                || (mark != null && mark.type() == EventType.MARKED_FAILING && mark.at() > shard.since());
    }

    private List<Event> counted(List<Event> events) {
        return Times.between(events, Event::at, origin, Time.NEVER);
    }

    private void first(Metric metric, long at) {
        if (at >= origin && metrics.get(metric) == null) metrics.set(metric, elapsed(at));
    }

    private long elapsed(long at) {
        return Time.millis(at) - Time.millis(origin);
    }
}
