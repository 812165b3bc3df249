package org.sentinelsim.reports;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.reports.chart.CellStatistic;
import org.sentinelsim.reports.chart.Numbers;
import org.sentinelsim.reports.chart.SweepCharts;
import org.sentinelsim.reports.page.Page;
import org.sentinelsim.reports.page.Report;
import org.sentinelsim.reports.page.TextTable;
import org.sentinelsim.reports.page.TextTable.Cell;
import org.sentinelsim.reports.page.Tile;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.stats.MetricLabels;
import org.sentinelsim.sweep.Axis;
import org.sentinelsim.sweep.CellResult;
import org.sentinelsim.sweep.SweepResult;

/** The page of {@code sweep}. */
public record SweepReport(Page page, SweepResult result, SweepCharts charts, String command) {
    private static final int ROWS = 1_000;
    private static final int COMMAND_BYTES = 600_000;
    private static final int VIOLATIONS = 10;

    /** The report of a sweep, which {@code command} repeats. */
    public static Report of(SweepResult result, String command) {
        Page page = new Page();
        return page.render("sweep", new SweepReport(page, result, new SweepCharts(result), command));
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
        if (CellStatistic.isOfFailovers(result)) {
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
        return CellStatistic.percentile(metric, 100).occursIn(result);
    }

    /** Those of which some run has a value to draw. */
    public List<Metric> drawn() {
        return metrics().stream()
                .filter(metric -> result.cells().stream()
                        .anyMatch(cell -> cell.sample(metric).steps().length > 0))
                .toList();
    }

    /** Whether the second step of a curve can be that of Sentinel's retry. */
    public boolean hasSentinelFailovers() {
        return result.cells().stream()
                .anyMatch(cell -> !cell.cell().scenario().nodes(Role.SENTINEL).isEmpty()
                        && cell.splitVote().hits() > 0);
    }

    /** What the heat maps show: each rate and tail in which the cells differ. */
    public List<CellStatistic> mapped() {
        return summary().filter(statistic -> statistic.variesIn(result)).toList();
    }

    private Stream<CellStatistic> summary() {
        return Stream.concat(CellStatistic.rates(result).stream(), tails());
    }

    private Stream<CellStatistic> tails() {
        return metrics().stream()
                .map(metric -> CellStatistic.percentile(metric, 99))
                .filter(tail -> !ranked(tail).isEmpty());
    }

    /** The range of the gravest rate that the sweep moves beyond chance, or else of the tail that it moves most. */
    public String headline() {
        List<CellStatistic> rates = CellStatistic.rates(result);
        if (charts.dimensions() == 0) {
            CellResult only = result.cells().get(0);
            CellStatistic median = CellStatistic.percentile(metrics().get(0), 50);
            List<String> shares = CellStatistic.shares(result).stream()
                    .map(rate -> rate.text(only) + " had " + rate.name())
                    .toList();
            return "Of the runs, " + Words.list(shares) + "."
                    + (Double.isFinite(median.value(only)) ? " " + median.name() + ": " + median.text(only) + "." : "");
        }
        for (CellStatistic rate : rates) {
            if (rate.of(best(rate)).high() < rate.of(worst(rate)).low()) {
                return "The share of runs with " + rate.name() + range(rate);
            }
        }
        String everywhere = rates.stream()
                .filter(rate -> rate.value(best(rate)) == 1)
                .map(rate -> " Every run has " + rate.name() + ".")
                .findFirst()
                .orElse("");
        return "No rate differs between the cells beyond chance." + everywhere
                + tails().max(Comparator.comparingDouble(this::spread))
                        .filter(tail -> Double.isFinite(tail.value(best(tail))))
                        .map(tail -> " The 99th percentile of the "
                                + MetricLabels.inSentence(MetricLabels.of(tail.metric())) + range(tail))
                        .orElse("");
    }

    /** From 0, if all cells are alike, to 1. */
    private double spread(CellStatistic statistic) {
        return statistic.value(best(statistic)) < statistic.value(worst(statistic))
                ? 1 - statistic.value(best(statistic)) / statistic.value(worst(statistic))
                : 0;
    }

    private String range(CellStatistic statistic) {
        CellResult best = best(statistic);
        CellResult worst = worst(statistic);
        String low = statistic.text(best);
        String high = statistic.text(worst);
        if (low.equals(high)) return " is " + low + " throughout.";
        low += " (" + charts.name(best) + ")";
        high += " (" + charts.name(worst) + ")";
        boolean falls = result.cells().indexOf(worst) < result.cells().indexOf(best);
        return falls ? " falls from " + high + " to " + low + "." : " rises from " + low + " to " + high + ".";
    }

    private CellResult best(CellStatistic statistic) {
        return Collections.min(ranked(statistic), Comparator.comparingDouble(statistic::value));
    }

    private CellResult worst(CellStatistic statistic) {
        return Collections.max(ranked(statistic), Comparator.comparingDouble(statistic::value));
    }

    /** The cells that have a value to compare. A false failover is no better for being quick. */
    private List<CellResult> ranked(CellStatistic statistic) {
        boolean ofSpeed = statistic.metric() == Metric.FAILOVER_MS && !statistic.isRate();
        return result.cells().stream()
                .filter(cell -> !Double.isNaN(statistic.value(cell)))
                .filter(cell -> !ofSpeed || !failsOverMostlyFalsely(cell))
                .toList();
    }

    private static boolean failsOverMostlyFalsely(CellResult cell) {
        int needless = cell.measures(Metric.FALSE_FAILOVERS)
                ? cell.sample(Metric.FALSE_FAILOVERS).above(0).hits()
                : 0;
        return 2 * needless > cell.sample(Metric.FAILOVERS).above(0).hits();
    }

    public boolean hasFalseFailovers() {
        return result.cells().stream().anyMatch(SweepReport::failsOverMostlyFalsely);
    }

    public List<String> glossary() {
        return CellStatistic.isOfFailovers(result) ? result.glossary() : List.of();
    }

    public List<Tile> tiles() {
        List<Tile> tiles = new ArrayList<>();
        String seeds = "seeds " + result.sweep().firstSeed() + " to "
                + result.sweep().seed(result.sweep().size() - 1);
        tiles.add(new Tile(
                "Runs",
                Numbers.plain((double) result.sweep().size()),
                Words.count(result.cells().size(), "cell") + " × " + seeds,
                false));
        summary().forEach(statistic -> {
            CellResult worst = worst(statistic);
            String best = statistic.text(best(statistic));
            String detail = !best.equals(statistic.text(worst))
                    ? "at worst; at best " + best
                    : charts.dimensions() == 0
                            ? cell(statistic, worst).detail()
                            : ranked(statistic).size() == result.cells().size() ? "throughout" : "where it applies";
            tiles.add(new Tile(statistic.title(), statistic.text(worst), detail, false));
        });
        return tiles;
    }

    public List<String> violations() {
        return page.first(VIOLATIONS, result.violations(), "broken invariants");
    }

    /** The median and the maximum of each metric come with the command that replays such a run. */
    public TextTable table() {
        List<CellStatistic> columns = new ArrayList<>(CellStatistic.shares(result));
        for (Metric metric : metrics())
            Stream.of(50, 99, 100).forEach(percent -> columns.add(CellStatistic.percentile(metric, percent)));
        if (result.measured().contains(Metric.HIT_RATE)) {
            Stream.of(Metric.HIT_RATE, Metric.READ_P99_US)
                    .forEach(metric -> columns.add(CellStatistic.percentile(metric, 50)));
        }
        List<Axis> axes = result.sweep().axes();
        List<List<Double>> positions = axes.stream().map(Axis::positions).toList();
        TextTable table = TextTable.of(
                Stream.concat(axes.stream().map(Axis::path), columns.stream().map(CellStatistic::title))
                        .toArray(String[]::new));
        int room = COMMAND_BYTES;
        for (CellResult cell : page.first(ROWS, result.cells(), "cells in the table; summary.csv has them all")) {
            List<Cell> row = new ArrayList<>();
            for (int i = 0; i < axes.size(); i++) {
                String label = cell.cell().labels().get(i);
                List<Double> scale = positions.get(i);
                row.add(
                        scale.isEmpty()
                                ? Cell.of(label)
                                : Cell.of(label, scale.get(axes.get(i).labels().indexOf(label))));
            }
            for (CellStatistic column : columns) {
                Cell entry = cell(column, cell);
                if (cell.measures(column.metric()) && (column.quantile() == 0.5 || column.quantile() == 1)) {
                    String replay = room > 0 ? cell.commandAt(column.metric(), column.quantile()) : "";
                    room -= replay.length();
                    if (replay.isEmpty()) page.leaveOut("The commands of the last cells; the table gives their seeds.");
                    entry = entry.withCommand("seed " + cell.seedAt(column.metric(), column.quantile()), replay);
                }
                row.add(entry);
            }
            table.add(row.toArray());
        }
        return table;
    }

    private static Cell cell(CellStatistic statistic, CellResult cell) {
        CellStatistic.Estimate estimate = statistic.of(cell);
        if (Double.isNaN(estimate.value())) return Cell.of(statistic.text(cell), Double.NEGATIVE_INFINITY);
        return statistic.isRate()
                ? Cell.rate(estimate.value(), estimate.low(), estimate.high())
                : Cell.of(statistic.text(cell), estimate.value());
    }
}
