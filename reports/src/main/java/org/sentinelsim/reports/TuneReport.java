package org.sentinelsim.reports;

import org.sentinelsim.metrics.Metric;
import org.sentinelsim.reports.page.Page;
import org.sentinelsim.reports.page.Table;
import org.sentinelsim.reports.page.Table.Cell;
import org.sentinelsim.tune.Tuning;

/** The page of {@code tune}. */
public record TuneReport(Tuning tuning) {
    public static Report of(Tuning tuning) {
        return new Page().render("tune", new TuneReport(tuning));
    }

    public Table figures() {
        Table table = Table.of("Figure", "Before", "After", "Goal");
        for (Tuning.Figure figure : tuning.figures()) {
            table.add(
                    figure.name(),
                    figure.before(),
                    figure.after(),
                    switch (figure.status()) {
                        case MET -> "✓ met";
                        case MISSED -> "✗ missed";
                        case NO_GOAL -> "none set";
                    });
        }
        return table;
    }

    public Table curve() {
        Table table = Table.of("down-after-milliseconds", "p99 failover", "False failovers", "Choice");
        for (Tuning.Point point : tuning.curve()) {
            table.add(
                    Cell.of(Long.toString(point.downAfterMs()), (double) point.downAfterMs()),
                    Cell.of(Metric.FAILOVER_MS, point.failoverMs()),
                    Cell.rate(
                            point.falseFailovers().share(),
                            point.falseFailovers().low(),
                            point.falseFailovers().high()),
                    point.chosen() ? "◆ recommended" : "");
        }
        return table;
    }
}
