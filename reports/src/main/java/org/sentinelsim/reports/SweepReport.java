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
        List<String> names = result.cells().stream()
                .map(cell -> cell.cell().scenario().name())
                .distinct()
                .toList();
        return names.size() == 1 ? names.get(0) : names.size() + " scenarios on the same seeds";
    }

    /** The failover time, and what else the runs have to show: outage and losses, or what a cache let through. */
    public List<Metric> metrics() {
        List<Metric> metrics = new ArrayList<>();
        if (Statistic.isOfFailovers(result)) {
            metrics.add(Metric.FAILOVER_MS);
            Stream.of(Metric.WRITE_OUTAGE_MS, Metric.WRITES_LOST)
                    .filter(this::occurs)
                    .forEach(metrics::add);
        }
        if (result.measured().contains(Metric.DB_PEAK_QPS)) metrics.add(Metric.DB_PEAK_QPS);
        Stream.of(Metric.READS_REFUSED, Metric.KEYS_MOVED, Metric.SHARD_SKEW)
                .filter(this::occurs)
                .forEach(metrics::add);
        return metrics;
    }

    private boolean occurs(Metric metric) {
        return Statistic.percentile(metric, 100).occursIn(result);
    }

    /** Whether the second step of a curve can be that of Sentinel's retry. */
    public boolean hasSentinelFailovers() {
        return Statistic.isOfFailovers(result)
                && result.cells().stream()
                        .anyMatch(cell -> !cell.cell().scenario().isCluster());
    }

    /** What the heat maps show: each rate and tail in which the cells differ. */
    public List<Statistic> mapped() {
        return summary().filter(statistic -> statistic.variesIn(result)).toList();
    }

    private Stream<Statistic> summary() {
        return Stream.concat(Statistic.rates(result).stream(), tails());
    }

    private Stream<Statistic> tails() {
        return metrics().stream().map(metric -> Statistic.percentile(metric, 99));
    }

    /** The range of the first rate that the sweep moves beyond chance, or else of the tail that it moves most. */
    public String headline() {
        List<Statistic> rates = Statistic.rates(result);
        if (charts.dimensions() == 0) {
            CellResult only = result.cells().get(0);
            Statistic median = Statistic.percentile(metrics().get(0), 50);
            List<String> shares = rates.stream()
                    .map(rate -> rate.text(rate.value(only)) + " had " + noun(rate))
                    .toList();
            return "Of the runs, " + Words.list(shares) + ". The median "
                    + median.metric().key() + " is " + median.text(median.value(only)) + ".";
        }
        for (Statistic rate : rates) {
            if (rate.of(best(rate)).high() < rate.of(worst(rate)).low()) {
                return "The share of runs with " + noun(rate) + range(rate);
            }
        }
        Statistic tail = tails().max(Comparator.comparingDouble(this::spread)).orElseThrow();
        return "No rate differs between the cells beyond chance. The " + tail.name() + range(tail);
    }

    private static String noun(Statistic rate) {
        return (rate.name().matches(".*s|no .*") ? "" : "a ") + rate.name();
    }

    /** From 0, if all cells are alike, to 1. */
    private double spread(Statistic statistic) {
        return statistic.variesIn(result)
                ? 1 - statistic.value(best(statistic)) / statistic.value(worst(statistic))
                : 0;
    }

    private String range(Statistic statistic) {
        CellResult best = best(statistic);
        CellResult worst = worst(statistic);
        String low = statistic.text(statistic.value(best));
        String high = statistic.text(statistic.value(worst));
        if (low.equals(high)) return " is " + low + " throughout.";
        low += " (" + charts.name(best) + ")";
        high += " (" + charts.name(worst) + ")";
        boolean falls = result.cells().indexOf(worst) < result.cells().indexOf(best);
        return falls ? " falls from " + high + " to " + low + "." : " rises from " + low + " to " + high + ".";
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
        String seeds = "seeds " + result.sweep().firstSeed() + " to "
                + result.sweep().seed(result.sweep().size() - 1);
        tiles.add(new Tile(
                "runs",
                Numbers.plain((double) result.sweep().size()),
                Words.count(result.cells().size(), "cell") + " × " + seeds,
                false));
        summary().forEach(statistic -> {
            Statistic.Estimate worst = statistic.of(worst(statistic));
            String detail = statistic.variesIn(result)
                    ? "at worst; at best " + statistic.text(statistic.value(best(statistic)))
                    : charts.dimensions() > 0
                            ? "throughout"
                            : cell(statistic, worst).detail();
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
        if (result.measured().contains(Metric.HIT_RATE)) {
            Stream.of(Metric.HIT_RATE, Metric.READ_P99_US)
                    .forEach(metric -> columns.add(Statistic.percentile(metric, 50)));
        }
        Table table = byCell(columns.stream().map(Statistic::name));
        for (CellResult cell : page.first(ROWS, result.cells(), "cells in the table; summary.csv has them all")) {
            add(table, cell, columns.stream().map(column -> cell(column, column.of(cell))));
        }
        return table;
    }

    /** The median and the worst run go by the database's peak load, or else the write outage, or else the failover time. */
    public Table commands() {
        Table table = byCell(Stream.of("Median run", "Worst run"));
        int longest = result.cells().stream()
                .limit(ROWS)
                .mapToInt(cell -> cell.commandAt(Metric.FAILOVER_MS, 1).length())
                .reduce(1, Math::max);
        int rows = Math.min(ROWS, COMMAND_BYTES / (4 * longest));
        for (CellResult cell : page.first(rows, result.cells(), "cells' commands; runs.csv has every seed")) {
            Metric metric = Stream.of(Metric.DB_PEAK_QPS, Metric.WRITE_OUTAGE_MS)
                    .filter(cell::measures)
                    .findFirst()
                    .orElse(Metric.FAILOVER_MS);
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
