package org.sentinelsim.reports.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.reports.chart.Numbers;
import org.sentinelsim.stats.Figures;

/** A table of text. */
public record TextTable(List<String> head, List<Row> rows) {
    /**
     * One line of a table.
     *
     * @param anchor the id by which links find it; empty if none does
     * @param repeat whether it only repeats a row shortly before it
     */
    public record Row(List<Cell> cells, String anchor, boolean repeat) {}

    /**
     * One entry.
     *
     * @param detail shown in small print below the text
     * @param number what it sorts by; null to sort by the text
     * @param command what the detail opens to, for copying; empty if nothing
     * @param lines the log lines that it rests on
     */
    public record Cell(String text, String detail, @Nullable Double number, String command, List<Link> lines) {
        public Cell(String text, String detail, @Nullable Double number) {
            this(text, detail, number, "", List.of());
        }

        public Cell withCommand(String label, String replay) {
            return new Cell(text, label, number, replay, lines);
        }

        public Cell citing(List<Link> links) {
            return new Cell(text, detail, number, command, links);
        }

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

    /** A link to a row elsewhere on the page. */
    public record Link(String text, String title, String anchor) {}

    public static TextTable of(String... head) {
        return new TextTable(List.of(head), new ArrayList<>());
    }

    /** Adds a row. What is not a {@link Cell} is shown as text. */
    public void add(Object... cells) {
        List<Cell> row = Arrays.stream(cells)
                .map(cell -> cell instanceof Cell given ? given : Cell.of(cell.toString()))
                .toList();
        rows.add(new Row(row, "", false));
    }

    public long repeats() {
        return rows.stream().filter(Row::repeat).count();
    }

    public boolean isNumeric(int column) {
        return rows.stream().anyMatch(row -> row.cells().get(column).number() != null);
    }
}
