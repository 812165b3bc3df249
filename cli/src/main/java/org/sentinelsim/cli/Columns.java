package org.sentinelsim.cli;

import java.util.ArrayList;
import java.util.List;

/** A table for the terminal. */
public final class Columns {
    private final int leftAligned;
    private final List<List<String>> rows = new ArrayList<>();

    /** The first {@code leftAligned} columns hold words, and the others figures. */
    public Columns(int leftAligned) {
        this.leftAligned = leftAligned;
    }

    public Columns add(List<String> row) {
        rows.add(row);
        return this;
    }

    public Columns add(String... row) {
        return add(List.of(row));
    }

    @Override
    public String toString() {
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int i = 0; i < row.size(); i++)
                widths[i] = Math.max(widths[i], row.get(i).length());
        }
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                String padding = " ".repeat(widths[i] - row.get(i).length());
                line.append(i < leftAligned ? row.get(i) + padding : padding + row.get(i))
                        .append("  ");
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
