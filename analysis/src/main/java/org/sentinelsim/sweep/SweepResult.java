package org.sentinelsim.sweep;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.stats.MetricLabels;
import org.sentinelsim.sweep.CellResult.Tally;

/**
 * A finished sweep.
 *
 * @param cells in the order of {@link Sweep#cells()}
 */
public record SweepResult(Sweep sweep, List<CellResult> cells) {

    /** The metrics that some cell has statistics of. */
    public List<Metric> measured() {
        return sweep.metrics().stream()
                .filter(metric -> cells.stream().anyMatch(cell -> cell.measures(metric)))
                .toList();
    }

    /** As in "Each run lasts 30 s." */
    public String duration() {
        LongSummaryStatistics lengths = cells.stream()
                .mapToLong(cell -> Time.millis(cell.cell().scenario().end()))
                .summaryStatistics();
        return "Each run lasts " + Words.millis(lengths.getMin())
                + (lengths.getMax() > lengths.getMin() ? " to " + Words.millis(lengths.getMax()) : "") + ".";
    }

    public boolean occurs(NoFailover reason) {
        return cells.stream().anyMatch(cell -> cell.noFailover(reason).hits() > 0);
    }

    /** What the words for a missing failover mean, for those that occur. */
    public List<String> glossary() {
        return Arrays.stream(NoFailover.values())
                .filter(this::occurs)
                .map(reason -> '"' + MetricLabels.capital(reason.words()) + "\" means that " + reason.meaning() + ".")
                .toList();
    }

    /** A line for each broken invariant, with the command that replays the first run to break it. */
    public List<String> violations() {
        Map<String, Tally> all = new TreeMap<>();
        Map<String, String> commands = new HashMap<>();
        for (CellResult cell : cells) {
            cell.violations().forEach((invariant, runs) -> {
                all.merge(invariant, runs, Tally::plus);
                commands.putIfAbsent(invariant, cell.cell().file().command(runs.seed()));
            });
        }
        return all.entrySet().stream()
                .map(broken -> "Invariant broken: " + broken.getKey() + ", in "
                        + Words.count(broken.getValue().runs(), "run") + ", first in: " + commands.get(broken.getKey()))
                .toList();
    }
}
