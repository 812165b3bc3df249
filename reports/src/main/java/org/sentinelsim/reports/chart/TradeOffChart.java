package org.sentinelsim.reports.chart;

import java.util.List;
import java.util.Map;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.util.ShapeUtils;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.reports.chart.Charts.Point;
import org.sentinelsim.tune.Tuning;

/** What a faster failover costs in false ones, as {@code down-after-milliseconds} changes. */
public final class TradeOffChart {
    private TradeOffChart() {}

    public static Chart of(Tuning tuning) {
        List<Tuning.Point> curve = tuning.curve().stream()
                .filter(point -> Double.isFinite(point.failoverMs()))
                .toList();
        String title =
                "Fast failover against false failover, if the master stalls for " + Words.millis(tuning.stallMs());
        String choice = tuning.changed() ? ": advised" : ": today";
        return new Chart(title, Charts.HEIGHT, () -> {
            NumberAxis time = Theme.numbers("failover time, 99th percentile", "0.### s");
            time.setUpperMargin(0.1);
            NumberAxis share = Theme.shares("stalls that end in a false failover");
            share.setRange(-0.095, 1.095);
            List<Point> points = curve.stream().map(TradeOffChart::point).toList();
            XYPlot plot = Charts.linePlot(time, share, Map.of("down-after-milliseconds, with 95% confidence", points));
            plot.addAnnotation(new Drawing(pen -> {
                curve.stream().filter(Tuning.Point::chosen).forEach(point -> name(pen, point, choice));
                curve.stream().filter(point -> !point.chosen()).forEach(point -> name(pen, point, ""));
            }));
            return plot;
        });
    }

    private static Point point(Tuning.Point point) {
        return new Point(point.failoverMs() / 1000, point.falseFailovers());
    }

    private static void name(Pen pen, Tuning.Point point, String choice) {
        Point at = point(point);
        if (point.chosen()) {
            pen.mark(ShapeUtils.createDiamond(8), at.x(), at.y(), 0, Theme.RED);
            pen.note(point.downAfterMs() + choice, at.x(), at.y(), 4, -18, Theme.RED);
        } else {
            pen.note(Long.toString(point.downAfterMs()), at.x(), at.y(), -14, at.y() > 0.5 ? -14 : 15, Theme.INK);
        }
    }
}
