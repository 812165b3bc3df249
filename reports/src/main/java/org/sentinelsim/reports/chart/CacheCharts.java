package org.sentinelsim.reports.chart;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYAreaRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.sentinelsim.cache.CacheStory;
import org.sentinelsim.directive.CacheSpec;
import org.sentinelsim.directive.DatabaseConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.fact.CacheUse;
import org.sentinelsim.fact.CacheUse.Count;
import org.sentinelsim.fact.CacheUse.Layout;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.reports.chart.Charts.Point;
import org.sentinelsim.reports.replay.Captions;
import org.sentinelsim.stats.Figures;

/** The pictures of a cache and its database. Those over time share their axis, and mark the faults and failovers. */
public record CacheCharts(Evidence evidence, CacheUse use) {
    private static final int MARKS = 30;
    private static final int SHARDS = 24;
    private static final double AXIS_WIDTH = 56;
    private static final List<Color> MISS_COLOURS =
            List.of(Theme.SKY, Theme.YELLOW, Theme.PURPLE, Theme.GREEN, Theme.GREY, Theme.ORANGE);

    private record Mark(long at, String text) {}

    /** By the name of its file; none for a run without a cache. */
    public static Map<String, Chart> of(Evidence evidence) {
        Map<String, Chart> charts = new LinkedHashMap<>();
        CacheSpec spec = CacheSpec.of(evidence.scenario());
        if (spec == null) return charts;
        for (CacheUse use : evidence.facts(CacheUse.class)) {
            CacheCharts drawn = new CacheCharts(evidence, use);
            int capacity = spec.database().get(DatabaseConf.CAPACITY);
            charts.put(
                    "cache-load",
                    new Chart("Misses by their cause, and the load on the database", 400, () -> drawn.load(capacity)));
            charts.put("cache-hits", new Chart("Hit rate", 280, drawn::hits));
            charts.put("cache-latency", new Chart("Latency of the reads that were answered", 300, drawn::latency));
            if (spec.clients().size() > 1) charts.put("cache-shards", drawn.shards());
        }
        return charts;
    }

    private XYPlot load(int capacity) {
        Map<String, List<Point>> lines = new LinkedHashMap<>();
        lines.put("queries sent", line(i -> rate(Count.QUERIES, i)));
        if (use.total(Count.REFUSED) > 0) lines.put("reads refused", line(i -> rate(Count.REFUSED, i)));
        XYPlot plot = overTime(Theme.numbers("per second", "#,##0.##"), lines);
        LegendItemCollection legend = plot.getLegendItems();
        // Each area reaches down to 0 and lies behind those below it. A stacked renderer would leave seams in SVG.
        XYSeriesCollection misses = new XYSeriesCollection();
        XYAreaRenderer areas = new XYAreaRenderer();
        double[] stacked = new double[stretches()];
        for (Count miss : Count.MISSES) {
            if (use.total(miss) == 0) continue;
            Color colour = Theme.blend(Color.WHITE, MISS_COLOURS.get(Count.MISSES.indexOf(miss)), 0.6);
            areas.setSeriesPaint(misses.getSeriesCount(), colour);
            Arrays.setAll(stacked, i -> stacked[i] + rate(miss, i));
            XYSeries top = new XYSeries(miss.name());
            line(i -> stacked[i]).forEach(point -> top.add(point.x(), point.y()));
            misses.addSeries(top);
            legend.add(new LegendItem(CacheStory.reason(miss), colour));
        }
        plot.setDataset(1, misses);
        plot.setRenderer(1, areas);
        plot.setFixedLegendItems(legend);
        plot.getRangeAxis()
                .setRange(0, 1.15 * Math.max(capacity, plot.getRangeAxis().getUpperBound()));
        plot.addAnnotation(new Drawing(pen -> {
            pen.line(seconds(0), capacity, seconds(use.at()), capacity, Theme.INK, Theme.solid(1));
            pen.note("capacity " + Numbers.plain(capacity), seconds(use.at()), capacity, 6, -9, Theme.INK);
        }));
        return marked(plot);
    }

    private XYPlot hits() {
        NumberAxis share = Theme.shares("of the reads");
        share.setRange(-0.02, 1.19);
        return marked(overTime(share, Map.of("hits", line(i -> {
            double misses =
                    Count.MISSES.stream().mapToDouble(miss -> count(miss, i)).sum();
            return count(Count.HITS, i) / (count(Count.HITS, i) + misses);
        }))));
    }

    private XYPlot latency() {
        Map<String, List<Point>> lines = new LinkedHashMap<>();
        lines.put("mean", line(i -> millis(count(Count.LATENCY, i) / count(Count.ANSWERED, i))));
        lines.put("slowest", line(i -> millis(count(Count.SLOWEST, i))));
        LogAxis axis = Theme.logarithmic("milliseconds", "#,##0.###");
        axis.setRange(0.1, Math.max(10, 10.0 * Collections.max(use.course(Count.SLOWEST)) / Time.MS));
        return marked(overTime(axis, lines));
    }

    /** A logarithmic axis has no place for 0. */
    private static double millis(double micros) {
        return micros > 0 ? Math.max(0.1, micros / Time.MS) : Double.NaN;
    }

    private Chart shards() {
        Layout first = use.layouts().get(0);
        Layout last = use.layouts().get(use.layouts().size() - 1);
        Map<String, Double> bars = new LinkedHashMap<>();
        last.keys().entrySet().stream().limit(SHARDS).forEach(shard -> {
            Integer before = first.keys().get(shard.getKey());
            String was =
                    use.layouts().size() == 1 ? "" : before == null ? " (new)" : " (had " + Numbers.plain(before) + ")";
            bars.put(shard.getKey() + was, (double) shard.getValue());
        });
        String which = last.keys().size() > SHARDS ? "the first " + SHARDS + " shards" : "each shard";
        return Charts.bars("Keys of " + which + " at the end: a skew of " + Figures.percent(last.skew()), "keys", bars);
    }

    private XYPlot overTime(ValueAxis values, Map<String, List<Point>> lines) {
        NumberAxis time = Theme.numbers("time", "0.### s");
        time.setRange(seconds(0), seconds(use.at()));
        values.setFixedDimension(AXIS_WIDTH);
        return Charts.linePlot(time, values, lines);
    }

    private XYPlot marked(XYPlot plot) {
        List<Mark> marks = new ArrayList<>();
        for (Fact.Played step : evidence.facts(Fact.Played.class))
            marks.add(new Mark(step.at(), Numbers.shortened(Captions.of(step), 44)));
        for (Event event : evidence.events()) {
            if (event.type() == EventType.PROMOTED_SLAVE)
                marks.add(new Mark(event.at(), evidence.history().names().ofSubject(event) + " promoted"));
        }
        marks.sort(Comparator.comparingLong(Mark::at));
        ValueAxis values = plot.getRangeAxis();
        plot.addAnnotation(new Drawing(pen -> marks.stream().limit(MARKS).forEach(mark -> {
            double at = seconds(mark.at());
            pen.line(at, values.getLowerBound(), at, values.getUpperBound(), Theme.INK, Theme.dashed(1, 3, 3));
            pen.note(mark.text(), at, values.getUpperBound(), 5, 9, Theme.INK);
        })));
        return plot;
    }

    /** A point in the middle of each stretch that has a value. */
    private List<Point> line(IntToDoubleFunction value) {
        return IntStream.range(0, stretches())
                .mapToObj(i -> new Point(seconds(i * use.interval() + length(i) / 2), value.applyAsDouble(i)))
                .filter(point -> !Double.isNaN(point.y()))
                .toList();
    }

    private int stretches() {
        return use.course(Count.READS).size();
    }

    private double rate(Count what, int stretch) {
        return count(what, stretch) * Time.SECOND / (double) length(stretch);
    }

    private double count(Count what, int stretch) {
        return (double) use.course(what).get(stretch);
    }

    private long length(int stretch) {
        return Math.min(use.interval(), use.at() - stretch * use.interval());
    }

    private double seconds(long time) {
        return (double) (time - evidence.origin()) / Time.SECOND;
    }
}
