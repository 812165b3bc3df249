package org.sentinelsim.reports.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.reports.chart.Numbers;
import org.sentinelsim.stats.Figures;

/** A table of text. */
public record Table(List<String> head, List<List<Cell>> rows) {
    /**
     * One entry.
     *
     * @param detail shown in small print below the text
     * @param number what it sorts by; null to sort by the text
     */
    public record Cell(String text, String detail, @Nullable Double number) {
        public static Cell of(String text) {
            return new Cell(text, "", null);
        }

        public static Cell of(String text, double number) {
            return new Cell(text, "", number);
        }

        public static Cell of(Metric metric, double value) {
            return of(Numbers.of(metric, value), value);
        }

        /** A share with its confidence interval. */
        public static Cell rate(double share, double low, double high) {
            return new Cell(Figures.percent(share), Figures.percent(low) + " to " + Figures.percent(high), share);
        }
    }

    public static Table of(String... head) {
        return new Table(List.of(head), new ArrayList<>());
    }

    /** Adds a row. What is not a {@link Cell} is shown as text. */
    public void add(Object... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> cell instanceof Cell given ? given : Cell.of(cell.toString()))
                .toList());
    }

    public boolean isNumeric(int column) {
        return rows.stream().anyMatch(row -> row.get(column).number() != null);
    }
}
