package org.sentinelsim.sweep;

import java.util.List;
import java.util.Map;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.stats.Sample;

/**
 * The statistics of one cell.
 *
 * @param samples of each metric but {@code final_master}; a flag is 0 or 1
 * @param violations for each invariant that was broken, in how many runs
 */
public record CellResult(Cell cell, long firstSeed, Map<Metric, Sample> samples, List<Broken> violations) {

    /** An invariant, how many runs broke it, and the seed of the first. */
    public record Broken(String invariant, int runs, long seed) {}

    public Sample sample(Metric metric) {
        Sample sample = samples.get(metric);
        if (sample == null) throw new IllegalArgumentException(metric.key() + " has no statistics");
        return sample;
    }

    /** Whether the metric means anything here. Without a client, those of writes are empty rather than "never". */
    public boolean measures(Metric metric) {
        if (!samples.containsKey(metric)) return false;
        if (metric == Metric.WRITE_OUTAGE_MS)
            return !cell.scenario().nodes(Role.CLIENT).isEmpty();
        return metric.kind() == Metric.Kind.TIME || sample(metric).min() != Sample.NEVER;
    }

    public Rate splitVote() {
        return sample(Metric.SPLIT_VOTE).above(0);
    }

    public Rate noFailover() {
        return sample(Metric.FAILOVER_MS).never();
    }

    /** The seed of a run at a quantile of a metric: 0.5 for the median run, 1 for the worst. */
    public long seedAt(Metric metric, double q) {
        return firstSeed + sample(metric).runAt(q);
    }

    /** The command that replays that run. */
    public String commandAt(Metric metric, double q) {
        return cell.file().command(seedAt(metric, q));
    }
}
