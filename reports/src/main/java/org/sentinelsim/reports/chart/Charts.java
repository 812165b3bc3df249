package org.sentinelsim.reports.chart;

import java.awt.geom.Line2D;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.RangeType;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;
import org.sentinelsim.stats.Figures;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.stats.Sample;

/** Charts of any numbers. Series are drawn in the order of their map, and infinity stands for "never". */
public final class Charts {
    static final int HEIGHT = 380;
    private static final int CURVE_STEPS = 300;
    private static final int MARKED_POINTS = 60;

    /** A value, and the band around it. */
    public record Point(double x, double y, double low, double high) {
        public Point(double x, double y) {
            this(x, y, y, y);
        }

        public Point(double x, Rate rate) {
            this(x, rate.share(), rate.low(), rate.high());
        }
    }

    private Charts() {}

    /** Lines with their bands. A value of "never" is marked above the rest. */
    public static Chart lines(String title, String xLabel, String yLabel, Map<String, List<Point>> series) {
        return new Chart(title, HEIGHT, () -> linePlot(Theme.numbers(xLabel), Theme.numbers(yLabel), series));
    }

    /** Lines of shares from 0 to 1, with their bands. */
    public static Chart rates(String title, String xLabel, Map<String, List<Point>> series) {
        return new Chart(title, HEIGHT, () -> linePlot(Theme.numbers(xLabel), Theme.shares("share of runs"), series));
    }

    /** For each sample, the share that is at most a value. A curve ends below 100% by its share of "never". */
    public static Chart cumulative(String title, String xLabel, Map<String, double[]> samples) {
        Map<String, Sample> counted = new LinkedHashMap<>();
        samples.forEach((name, values) -> {
            if (values.length == 0) return;
            Sample sample = Sample.of(values);
            double never = sample.never().share();
            counted.put(never > 0 ? name + " (" + Figures.percent(never) + " " + Figures.NEVER + ")" : name, sample);
        });
        return curves(title, xLabel, 1, counted);
    }

    /** A bar for each name, with its value written beside it. */
    public static Chart bars(String title, String valueLabel, Map<String, Double> values) {
        List<String> names = List.copyOf(values.keySet());
        double longest = values.values().stream()
                .filter(value -> Double.isFinite(value) && value > 0)
                .max(Double::compare)
                .orElse(1.0);
        return new Chart(title, 100 + 30 * names.size(), () -> {
            NumberAxis axis = Theme.numbers(valueLabel);
            axis.setRange(0, longest * 1.12);
            return Drawing.lanes(axis, names, pen -> {
                int lane = 0;
                for (double value : values.values()) {
                    double length = Math.min(value, longest);
                    pen.box(0, length, lane - 0.35, lane + 0.35, Double.isFinite(value) ? Theme.BLUE : Theme.GREY);
                    pen.note(Numbers.plain(value), length, lane, 6, 0, Theme.INK);
                    lane++;
                }
            });
        });
    }

    /** Cumulative curves, with each value divided by {@code unit}. */
    static Chart curves(String title, String xLabel, double unit, Map<String, Sample> samples) {
        return new Chart(title, HEIGHT, () -> {
            XYSeriesCollection data = new XYSeriesCollection();
            samples.forEach((name, sample) -> data.addSeries(curve(name, sample, unit)));
            double end = data.getDomainUpperBound(false);
            for (int i = 0; i < data.getSeriesCount(); i++) {
                XYSeries curve = data.getSeries(i);
                if (!curve.isEmpty()) curve.add(end * 1.03, curve.getMaxY());
            }
            XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(true, false);
            NumberAxis axis = Theme.numbers(xLabel);
            axis.setAutoRangeIncludesZero(false);
            if (data.getDomainLowerBound(false) >= 0) axis.setRangeType(RangeType.POSITIVE);
            axis.setAutoRangeMinimumSize(0.01);
            axis.setUpperMargin(0);
            XYPlot plot = Theme.plot(axis, Theme.shares("share of runs"));
            plot.setDataset(data);
            plot.setRenderer(styled(renderer, data.getSeriesCount()));
            return plot;
        });
    }

    /** Steps too small to be seen are merged. */
    private static XYSeries curve(String name, Sample sample, double unit) {
        XYSeries curve = new XYSeries(name, false);
        double[] steps = sample.steps();
        double drawn = 0;
        double last = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < steps.length; i++) {
            double share = sample.atMost(steps[i]).share();
            boolean near = steps[i] - last < (steps[steps.length - 1] - steps[0]) / CURVE_STEPS;
            if (near && share - drawn < 1.0 / CURVE_STEPS && i < steps.length - 1) continue;
            curve.add(steps[i] / unit, drawn);
            curve.add(steps[i] / unit, share);
            drawn = share;
            last = steps[i];
        }
        return curve;
    }

    static XYPlot linePlot(ValueAxis x, ValueAxis y, Map<String, List<Point>> series) {
        return linePlot(x, y, series, Figures.NEVER);
    }

    /** An infinite value is marked with the word {@code endless}. */
    static XYPlot linePlot(ValueAxis x, ValueAxis y, Map<String, List<Point>> series, String endless) {
        YIntervalSeriesCollection data = new YIntervalSeriesCollection();
        boolean banded = series.values().stream().flatMap(List::stream).anyMatch(point -> point.low() < point.high());
        XYLineAndShapeRenderer renderer = banded ? bands() : new XYLineAndShapeRenderer();
        series.forEach((name, points) -> {
            YIntervalSeries line = new YIntervalSeries(name);
            for (Point point : points) {
                // A gap breaks a line, but JFreeChart cannot break a band.
                if (Double.isFinite(point.y())) {
                    line.add(point.x(), point.y(), finiteOr(point.low(), point.y()), finiteOr(point.high(), point.y()));
                } else if (!banded) {
                    line.add(point.x(), Double.NaN, Double.NaN, Double.NaN);
                }
            }
            renderer.setSeriesShapesVisible(data.getSeriesCount(), points.size() <= MARKED_POINTS);
            data.addSeries(line);
        });
        if (x instanceof NumberAxis numbers) numbers.setAutoRangeIncludesZero(false);
        XYPlot plot = Theme.plot(x, y);
        plot.setDataset(data);
        plot.setRenderer(styled(renderer, series.size()));
        if (series.values().stream().flatMap(List::stream).anyMatch(point -> Double.isInfinite(point.y()))) {
            y.setUpperMargin(0.3);
            plot.addAnnotation(
                    new Drawing(pen -> markNever(pen, List.copyOf(series.values()), y.getUpperBound(), endless)));
        }
        return plot;
    }

    private static DeviationRenderer bands() {
        DeviationRenderer renderer = new DeviationRenderer(true, true);
        renderer.setAlpha(0.18f);
        return renderer;
    }

    private static void markNever(Pen pen, List<List<Point>> series, double top, String word) {
        double last = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < series.size(); i++) {
            for (Point point : series.get(i)) {
                if (!Double.isInfinite(point.y())) continue;
                pen.mark(Theme.marker(i), point.x(), top, 24 + 9.0 * (series.size() - 1 - i), Theme.colour(i));
                last = Math.max(last, point.x());
            }
        }
        pen.note(word, last, top, -14, 10, Theme.INK);
    }

    private static double finiteOr(double value, double otherwise) {
        return Double.isFinite(value) ? value : otherwise;
    }

    private static XYLineAndShapeRenderer styled(XYLineAndShapeRenderer renderer, int count) {
        // Dashes run on from point to point only along one path.
        renderer.setDrawSeriesLineAsPath(true);
        renderer.setLegendLine(new Line2D.Double(-14, 0, 14, 0));
        for (int i = 0; i < count; i++) {
            renderer.setSeriesPaint(i, Theme.colour(i));
            renderer.setSeriesFillPaint(i, Theme.colour(i));
            renderer.setSeriesStroke(i, Theme.stroke(i));
            renderer.setSeriesShape(i, Theme.marker(i));
        }
        return renderer;
    }
}
