package org.sentinelsim.reports.chart;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.sentinelsim.forecast.Estimate;
import org.sentinelsim.forecast.ForecastResult;
import org.sentinelsim.forecast.Outlook;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.reports.chart.Charts.Point;

/** The pictures of a forecast. */
public final class ForecastCharts {
    private static final int MOST_LINES = 6;

    private ForecastCharts() {}

    /** Each deployment's downtime, with its interval. */
    public static Chart downtime(ForecastResult result) {
        List<String> names = result.outlooks().stream().map(result::name).toList();
        List<Point> minutes = result.outlooks().stream()
                .map(outlook -> point(0, outlook.downtime(), 60))
                .toList();
        return new Chart(
                "Time without writes in a year",
                130 + 28 * names.size(),
                () -> DotPlot.of(names, Theme.numbers("minutes"), Map.of("with 95% confidence", minutes), ""));
    }

    /** The chance of an outage over each length from a second to two days. */
    public static Chart outages(ForecastResult result) {
        Map<String, List<Point>> lines = new LinkedHashMap<>();
        for (Outlook outlook : result.outlooks()
                .subList(0, Math.min(MOST_LINES, result.outlooks().size()))) {
            lines.put(
                    result.outlooks().size() == 1 ? "with 95% confidence" : result.name(outlook),
                    DoubleStream.iterate(1, seconds -> seconds < 2e5, seconds -> seconds * 1.5)
                            .mapToObj(seconds ->
                                    point(seconds, outlook.chanceOfOutage((long) (seconds * Time.SECOND)), 1))
                            .toList());
        }
        return new Chart(
                "The chance that a year has an outage longer than this",
                Charts.HEIGHT,
                () -> Charts.linePlot(Theme.logarithmic("seconds", "#,##0"), Theme.shares("chance in a year"), lines));
    }

    private static Point point(double x, Estimate estimate, double unit) {
        return new Point(x, estimate.mean() / unit, estimate.low() / unit, estimate.high() / unit);
    }
}
