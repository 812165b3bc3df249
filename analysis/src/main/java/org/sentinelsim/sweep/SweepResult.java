package org.sentinelsim.sweep;

import java.util.List;
import org.sentinelsim.metrics.Metric;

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

    public boolean keptInvariants() {
        return cells.stream().allMatch(cell -> cell.violations().isEmpty());
    }
}
