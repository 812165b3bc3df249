package org.sentinelsim.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.stats.Figures;
import org.sentinelsim.stats.Sample;
import org.sentinelsim.sweep.Axis;
import org.sentinelsim.sweep.CellResult;
import org.sentinelsim.sweep.Summary;
import org.sentinelsim.sweep.SweepResult;

/** A sweep's result for the terminal. */
final class SweepText {
    private static final int ROWS = 60;

    private record Column(String title, Function<CellResult, String> text) {}

    private SweepText() {}

    static String of(SweepResult result) {
        String runs = Words.count(result.sweep().runs(), "run");
        String from = " from seed " + result.sweep().firstSeed();
        String seeds = from + ". Rates have 95% confidence intervals.\n\n";
        if (result.sweep().axes().isEmpty()) return runs + seeds + single(result);
        if (result.measured().contains(Metric.CACHE_READS)) seeds = from + ". Each figure is a median.\n\n";
        return Words.count(result.cells().size(), "cell") + " of " + runs + seeds + grid(result);
    }

    private static String single(SweepResult result) {
        CellResult cell = result.cells().get(0);
        Columns rates = new Columns(2)
                .add("split vote", Figures.withInterval(cell.splitVote()))
                .add("no failover", Figures.withInterval(cell.noFailover()));
        Columns table = new Columns(1).add("", "p50", "p90", "p99", "max");
        for (Metric metric : result.measured()) {
            if (metric.kind() == Metric.Kind.FLAG || cell.sample(metric).min() == Sample.NEVER) continue;
            List<String> row = new ArrayList<>(List.of(metric.key()));
            Summary.QUANTILES.forEach(quantile -> row.add(quantile(cell, metric, quantile.share())));
            table.add(row);
        }
        return rates + "\n" + table;
    }

    private static String grid(SweepResult result) {
        List<Column> columns = columns(result);
        List<String> header =
                new ArrayList<>(result.sweep().axes().stream().map(Axis::path).toList());
        Columns table = new Columns(header.size());
        columns.forEach(column -> header.add(column.title()));
        table.add(header);
        for (CellResult cell : result.cells().stream().limit(ROWS).toList()) {
            List<String> row = new ArrayList<>(cell.cell().labels());
            columns.forEach(column -> row.add(column.text().apply(cell)));
            table.add(row);
        }
        int hidden = result.cells().size() - ROWS;
        return table + (hidden > 0 ? "... and " + hidden + " more in summary.csv\n" : "");
    }

    private static List<Column> columns(SweepResult result) {
        if (result.measured().contains(Metric.CACHE_READS)) return cacheColumns(result);
        List<Column> columns = new ArrayList<>();
        columns.add(new Column("split vote", cell -> Figures.withInterval(cell.splitVote())));
        columns.add(new Column("no failover", cell -> Figures.withInterval(cell.noFailover())));
        for (Summary.Quantile quantile : Summary.QUANTILES) {
            String title = (quantile.share() == 0.5 ? "failover " : "") + quantile.name();
            columns.add(new Column(title, cell -> quantile(cell, Metric.FAILOVER_MS, quantile.share())));
        }
        if (result.cells().stream()
                .anyMatch(cell -> cell.sample(Metric.FALSE_FAILOVERS).max() > 0)) {
            columns.add(new Column(
                    "false failover",
                    cell -> Figures.percent(
                            cell.sample(Metric.FALSE_FAILOVERS).above(0).share())));
        }
        if (result.measured().contains(Metric.WRITES_LOST)) {
            columns.add(new Column("outage p99", cell -> quantile(cell, Metric.WRITE_OUTAGE_MS, 0.99)));
            columns.add(new Column("lost p99", cell -> quantile(cell, Metric.WRITES_LOST, 0.99)));
        }
        return columns;
    }

    /** With a cache the question is what befalls the database. */
    private static List<Column> cacheColumns(SweepResult result) {
        return Stream.of(
                        Metric.FAILOVER_MS,
                        Metric.HIT_RATE,
                        Metric.DB_PEAK_QPS,
                        Metric.READS_REFUSED,
                        Metric.READ_P99_US,
                        Metric.SHARD_SKEW,
                        Metric.KEYS_MOVED)
                .filter(metric -> result.cells().stream()
                        .anyMatch(cell ->
                                cell.measures(metric) && cell.sample(metric).min() != Sample.NEVER))
                .map(metric -> new Column(metric.key(), cell -> quantile(cell, metric, 0.5)))
                .toList();
    }

    private static String quantile(CellResult cell, Metric metric, double share) {
        return cell.measures(metric) ? Figures.of(metric, cell.sample(metric).quantile(share)) : "";
    }

    /** A line for each broken invariant, with the command that replays the first run to break it. */
    static List<String> violations(SweepResult result) {
        Map<String, String> first = new TreeMap<>();
        for (CellResult cell : result.cells()) {
            cell.violations()
                    .forEach(broken -> first.putIfAbsent(
                            broken.invariant(),
                            "Invariant broken: " + broken.invariant() + ", first in: "
                                    + cell.cell().file().command(broken.seed())));
        }
        return List.copyOf(first.values());
    }
}
