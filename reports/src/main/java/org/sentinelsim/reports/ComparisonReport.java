package org.sentinelsim.reports;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.sentinelsim.agreement.Comparison;
import org.sentinelsim.agreement.Runs;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.reports.chart.Chart;
import org.sentinelsim.reports.chart.Charts;
import org.sentinelsim.reports.chart.Numbers;
import org.sentinelsim.reports.page.Page;
import org.sentinelsim.reports.page.Report;
import org.sentinelsim.reports.page.TextTable;
import org.sentinelsim.reports.page.TextTable.Cell;
import org.sentinelsim.stats.Figures;
import org.sentinelsim.stats.MetricLabels;
import org.sentinelsim.stats.Sample;

/** The page of {@code verify}: trials on real servers beside simulated runs. */
public record ComparisonReport(
        String title, String verdict, Comparison comparison, List<String> notes, String command) {
    public static Report of(String title, String verdict, Comparison comparison, List<String> notes, String command) {
        return new Page().render("comparison", new ComparisonReport(title, verdict, comparison, notes, command));
    }

    /** The metrics that have a curve to draw. */
    public List<Comparison.Verdict> drawn() {
        return comparison.verdicts().stream()
                .filter(row -> row.metric().kind() != Metric.Kind.FLAG && varies(row))
                .toList();
    }

    private boolean varies(Comparison.Verdict row) {
        return Stream.of(comparison.real(), comparison.simulated())
                        .flatMapToDouble(runs -> Arrays.stream(values(runs, row)))
                        .distinct()
                        .count()
                > 1;
    }

    public Chart chart(Comparison.Verdict row) {
        Map<String, double[]> samples = new LinkedHashMap<>();
        samples.put(comparison.simulated().size() + " simulated runs", values(comparison.simulated(), row));
        samples.put(comparison.real().size() + " real trials", values(comparison.real(), row));
        String heading = label(row) + (row.agrees() ? ": they agree" : ": they differ");
        return Charts.cumulative(heading, row.metric().key(), samples);
    }

    private static String label(Comparison.Verdict row) {
        return MetricLabels.of(row.metric()) + (row.client().isEmpty() ? "" : " of " + row.client());
    }

    public TextTable table() {
        TextTable table = TextTable.of("Metric", "Real", "Simulated", "Verdict", "Detail");
        for (Comparison.Verdict row : comparison.verdicts()) {
            if (row.isEmpty()) continue;
            table.add(
                    new Cell(label(row), row.key(), null),
                    typical(row.metric(), values(comparison.real(), row)),
                    typical(row.metric(), values(comparison.simulated(), row)),
                    row.agrees() ? "✓ agrees" : "✗ differs",
                    row.agrees()
                            ? "real " + row.real() + "; simulated " + row.simulated()
                            : String.join("; ", row.objections()));
        }
        return table;
    }

    private static Cell typical(Metric metric, double[] sample) {
        if (sample.length == 0 || metric.kind() == Metric.Kind.NODE) return Cell.of("");
        if (metric.kind() == Metric.Kind.FLAG) {
            double share = Arrays.stream(sample).sum() / sample.length;
            return new Cell(Figures.percent(share), "of runs", share);
        }
        double median = Sample.of(sample).quantile(0.5);
        return new Cell(Numbers.of(metric, median), "median", median);
    }

    private static double[] values(Runs runs, Comparison.Verdict row) {
        return runs.of(row.client()).values(row.metric());
    }
}
