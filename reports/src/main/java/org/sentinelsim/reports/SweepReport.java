package org.sentinelsim.reports;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.reports.chart.Numbers;
import org.sentinelsim.reports.chart.Statistic;
import org.sentinelsim.reports.chart.SweepCharts;
import org.sentinelsim.reports.page.Page;
import org.sentinelsim.reports.page.Table;
import org.sentinelsim.reports.page.Table.Cell;
import org.sentinelsim.reports.page.Tile;
import org.sentinelsim.sweep.Axis;
import org.sentinelsim.sweep.CellResult;
import org.sentinelsim.sweep.SweepResult;

/** The page of {@code sweep}. */
public record SweepReport(Page page, SweepResult result, SweepCharts charts) {
    private static final int ROWS = 1_000;
    private static final int COMMAND_BYTES = 1_000_000;
    private static final int VIOLATIONS = 10;

    public static Report of(SweepResult result) {
        Page page = new Page();
        return page.render("sweep", new SweepReport(page, result, new SweepCharts(result)));
    }

    public String title() {
        return Words.list(result.cells().stream()
                .map(cell -> cell.cell().scenario().name())
                .distinct()
                .toList());
    }

    /** The failover time; with clients also their outage, and their losses if there were any. */
    public List<Metric> metrics() {
        return Stream.of(Metric.FAILOVER_MS, Metric.WRITE_OUTAGE_MS, Metric.WRITES_LOST)
                .filter(metric -> Statistic.percentile(metric, 100).occursIn(result) || metric == Metric.FAILOVER_MS)
                .toList();
    }

    /** What the heat maps show: each rate that is not zero throughout, and the tail of each metric. */
    public List<Statistic> mapped() {
        return summary().filter(statistic -> statistic.occursIn(result)).toList();
    }

    private Stream<Statistic> summary() {
        return Stream.concat(
                Statistic.rates(result).stream(), metrics().stream().map(metric -> Statistic.percentile(metric, 99)));
    }

    /** The range of the first rate that the sweep moves beyond chance, or else that of the failover time. */
    public String headline() {
        Statistic tail = Statistic.percentile(Metric.FAILOVER_MS, 99);
        if (charts.dimensions() == 0) {
            CellResult only = result.cells().get(0);
            return "The vote splits in " + Numbers.share(only.splitVote().share()) + " of the runs, and "
                    + Numbers.share(only.noFailover().share()) + " see no failover. The median failover time is "
                    + tail.text(only.sample(Metric.FAILOVER_MS).quantile(0.5)) + ".";
        }
        for (Statistic rate : Statistic.rates(result)) {
            if (rate.of(best(rate)).high() < rate.of(worst(rate)).low()) {
                return "The share of runs with " + (rate.name().matches(".*s|no .*") ? "" : "a ") + rate.name()
                        + range(rate);
            }
        }
        return "No rate differs between the cells beyond chance. The p99 failover time" + range(tail);
    }

    private String range(Statistic statistic) {
        CellResult best = best(statistic);
        CellResult worst = worst(statistic);
        String low = statistic.text(statistic.value(best));
        String high = statistic.text(statistic.value(worst));
        if (low.equals(high)) return " is " + low + " throughout.";
        return " falls from " + high + " (" + charts.name(worst) + ") to " + low + " (" + charts.name(best) + ").";
    }

    private CellResult best(Statistic statistic) {
        return Collections.min(measuring(statistic), Comparator.comparingDouble(statistic::value));
    }

    private CellResult worst(Statistic statistic) {
        return Collections.max(measuring(statistic), Comparator.comparingDouble(statistic::value));
    }

    private List<CellResult> measuring(Statistic statistic) {
        return result.cells().stream()
                .filter(cell -> cell.measures(statistic.metric()))
                .toList();
    }

    public List<Tile> tiles() {
        List<Tile> tiles = new ArrayList<>();
        String seeds = Numbers.plain(result.sweep().runs()) + " seeds from "
                + result.sweep().firstSeed();
        tiles.add(new Tile(
                "runs",
                Numbers.plain((double) result.sweep().size()),
                Words.count(result.cells().size(), "cell") + " × " + seeds,
                false));
        summary().forEach(statistic -> {
            Statistic.Estimate worst = statistic.of(worst(statistic));
            String detail = charts.dimensions() > 0
                    ? "at worst; at best " + statistic.text(statistic.value(best(statistic)))
                    : statistic.isRate() ? cell(statistic, worst).detail() : "";
            tiles.add(new Tile(statistic.name(), statistic.text(worst.value()), detail, false));
        });
        return tiles;
    }

    public List<String> violations() {
        List<String> all = new ArrayList<>();
        for (CellResult cell : result.cells()) {
            cell.violations()
                    .forEach(broken -> all.add("The invariant " + broken.invariant() + " was broken in "
                            + Words.count(broken.runs(), "run") + ", first in: "
                            + cell.cell().file().command(broken.seed())));
        }
        return page.first(VIOLATIONS, all, "broken invariants");
    }

    public Table table() {
        List<Statistic> columns = new ArrayList<>(Statistic.rates(result));
        for (Metric metric : metrics()) {
            List<Integer> percents = metric == Metric.FAILOVER_MS ? List.of(50, 90, 99, 100) : List.of(50, 99);
            percents.forEach(percent -> columns.add(Statistic.percentile(metric, percent)));
        }
        Table table = byCell(columns.stream().map(Statistic::name));
        for (CellResult cell : page.first(ROWS, result.cells(), "cells in the table; summary.csv has them all")) {
            add(table, cell, columns.stream().map(column -> cell(column, column.of(cell))));
        }
        return table;
    }

    /** The median and the worst run go by the write outage where there are clients, or else by the failover time. */
    public Table commands() {
        Table table = byCell(Stream.of("Median run", "Worst run"));
        int longest = result.cells().stream()
                .limit(ROWS)
                .mapToInt(cell -> cell.commandAt(Metric.FAILOVER_MS, 1).length())
                .reduce(1, Math::max);
        int rows = Math.min(ROWS, COMMAND_BYTES / (4 * longest));
        for (CellResult cell : page.first(rows, result.cells(), "cells' commands; runs.csv has every seed")) {
            Metric metric = cell.measures(Metric.WRITE_OUTAGE_MS) ? Metric.WRITE_OUTAGE_MS : Metric.FAILOVER_MS;
            add(
                    table,
                    cell,
                    Stream.of(0.5, 1.0)
                            .map(q -> new Cell(
                                    cell.commandAt(metric, q),
                                    metric.key() + ": "
                                            + Numbers.of(
                                                    metric, cell.sample(metric).quantile(q)),
                                    null)));
        }
        return table;
    }

    private Table byCell(Stream<String> columns) {
        return Table.of(Stream.concat(result.sweep().axes().stream().map(Axis::path), columns)
                .toArray(String[]::new));
    }

    private static void add(Table table, CellResult cell, Stream<Cell> cells) {
        table.add(Stream.concat(cell.cell().labels().stream(), cells).toArray());
    }

    private static Cell cell(Statistic statistic, Statistic.Estimate estimate) {
        return statistic.isRate() && !Double.isNaN(estimate.value())
                ? Cell.rate(estimate.value(), estimate.low(), estimate.high())
                : Cell.of(statistic.text(estimate.value()), estimate.value());
    }
}
