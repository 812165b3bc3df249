package org.sentinelsim.reports.chart;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.util.ShapeUtils;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.State;
import org.sentinelsim.evidence.States;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.NodeChanged;
import org.sentinelsim.kubernetes.spec.PodFact;
import org.sentinelsim.reports.replay.Captions;
import org.sentinelsim.reports.replay.Placement;
import org.sentinelsim.reports.replay.ShownNodes;
import org.sentinelsim.reports.replay.TimeScale;

/** A lane for each node, with its states and the faults that hit it. The lane above them names the faults. */
final class Timeline {
    private static final int CHANGES = 400;

    private final Evidence evidence;
    private final List<String> names;
    /** The lanes of the processes, and then those of pods and Kubernetes nodes. */
    final Map<String, List<Stretch>> lanes = new LinkedHashMap<>();

    private final List<Fact.Played> steps;
    private final TimeScale scale;
    private final long from;
    private final long to;

    /** A lane's look from a moment on. {@code label} may say more than the legend does. */
    record Stretch(long at, StateStyle look, String label) {
        Stretch(long at, StateStyle look) {
            this(at, look, look.words());
        }
    }

    Timeline(Evidence evidence, ShownNodes cast, States states) {
        this.evidence = evidence;
        names = cast.names();
        names.forEach(name ->
                add(name, states.of(name), change -> new Stretch(change.at(), StateStyle.of(change.state()))));
        Placement placement = new Placement(evidence, cast);
        placement.pods().forEach((pod, changes) -> add(pod, changes, Timeline::ofPod));
        placement.nodes().forEach((node, changes) -> add(node, changes, Timeline::ofNode));
        List<Long> moments = new ArrayList<>();
        lanes.values().forEach(lane -> lane.stream().skip(1).forEach(stretch -> moments.add(stretch.at())));
        evidence.facts(Fact.Played.class).forEach(step -> moments.add(step.at()));
        // A little of the time before the first fault shows what it changed. Logs do not say when that fault came.
        from = evidence.origin() - (evidence.scenario() == null ? 0 : 100 * Time.MS);
        long end = evidence.end() + (evidence.scenario() == null ? Time.SECOND : 0);
        moments.removeIf(moment -> moment < from || moment > end);
        moments.sort(null);
        to = moments.size() > CHANGES ? moments.get(CHANGES) : end;
        moments.add(evidence.origin());
        scale = new TimeScale(from, to, moments);
        lanes.replaceAll((name, all) -> visible(all, names.contains(name) ? from : Math.max(0, from)));
        steps = evidence.facts(Fact.Played.class).stream()
                .filter(step -> step.at() >= from && step.at() <= to)
                .toList();
    }

    private <T> void add(String lane, List<T> changes, Function<T, Stretch> stretch) {
        lanes.put(lane, changes.stream().map(stretch).toList());
    }

    private static Stretch ofNode(NodeChanged change) {
        return new Stretch(change.at(), StateStyle.of(change.health()));
    }

    private static Stretch ofPod(PodFact.StageChanged change) {
        StateStyle look = StateStyle.of(change.stage());
        return new Stretch(change.at(), look, look.words() + (change.node().isEmpty() ? "" : " on " + change.node()));
    }

    /** The stretch that is in force at {@code start} is drawn from the left edge. */
    private List<Stretch> visible(List<Stretch> all, long start) {
        List<Stretch> shown = new ArrayList<>();
        for (Stretch stretch : all) {
            boolean first = stretch.at() <= start;
            if (first) shown.clear();
            if (stretch.at() < to) shown.add(new Stretch(first ? from : stretch.at(), stretch.look(), stretch.label()));
        }
        return shown;
    }

    /** The last moment that is shown. */
    long end() {
        return to;
    }

    Chart chart() {
        int height = (lanes.size() > names.size() ? 195 : 175) + (lanes.size() + 1) * (lanes.size() > 12 ? 24 : 34);
        return new Chart("The state of each node", height, this::plot);
    }

    private XYPlot plot() {
        List<String> rows = new ArrayList<>(lanes.keySet());
        rows.addAll(0, steps.isEmpty() ? List.of() : List.of("faults"));
        rows.add("");
        XYPlot plot = Drawing.lanes(axis(), rows, pen -> {
            int row = steps.isEmpty() ? 0 : 1;
            steps.forEach(step -> drawStep(pen, step));
            for (List<Stretch> lane : lanes.values()) drawLane(pen, row++, lane);
            steps.forEach(step -> markHit(pen, step));
            drawWaits(pen, row);
        });
        plot.setFixedLegendItems(legend());
        return plot;
    }

    /** The ends of the longest waits are named first, in case there is no room for all. */
    private NamedAxis axis() {
        long[] times = scale.times();
        Map<Double, String> ticks = new LinkedHashMap<>();
        ticks.put(scale.place(evidence.origin()), "0");
        IntStream.range(1, times.length)
                .boxed()
                .sorted(Comparator.comparingLong(i -> times[i - 1] - times[i]))
                .flatMap(i -> List.of(times[i], times[i - 1]).stream())
                .filter(time -> time > from)
                .forEach(time -> ticks.putIfAbsent(scale.place(time), Words.duration(time - evidence.origin())));
        return new NamedAxis(
                TimeLabels.of(evidence).scale() + ", not to scale: long waits are shrunk", ticks, 0, scale.length());
    }

    private void drawLane(Pen pen, int row, List<Stretch> changes) {
        for (int i = 0; i < changes.size(); i++) {
            long start = changes.get(i).at();
            long end = i + 1 < changes.size() ? changes.get(i + 1).at() : to;
            if (end == start) continue;
            StateStyle look = changes.get(i).look();
            double left = scale.place(start);
            double right = scale.place(end);
            pen.box(left, right, row - 0.38, row + 0.38, look.colour());
            pen.label(
                    left, right, row, Theme.inkOn(look.colour()), changes.get(i).label(), look.words(), look.letter());
        }
    }

    private void drawStep(Pen pen, Fact.Played step) {
        double place = scale.place(step.at());
        pen.line(place, -0.3, place, lanes.size() + 0.5, Theme.INK, Theme.dashed(1, 3, 3));
        pen.note(Numbers.shortened(Captions.of(step), 44), place, 0, 5, 0, Theme.INK);
    }

    private void markHit(Pen pen, Fact.Played step) {
        step.groups().stream()
                .flatMap(List::stream)
                .map(names::indexOf)
                .filter(lane -> lane >= 0)
                .forEach(lane ->
                        pen.mark(ShapeUtils.createDownTriangle(4), scale.place(step.at()), lane + 0.58, 0, Theme.RED));
    }

    private void drawWaits(Pen pen, int row) {
        long[] times = scale.times();
        for (int i = 2; i < times.length; i++) {
            String length = Words.duration(times[i] - times[i - 1]);
            pen.label(scale.place(times[i - 1]), scale.place(times[i]), row, Theme.MUTED, "← " + length + " →", length);
        }
    }

    /** The states of processes come first, in their own order. */
    private LegendItemCollection legend() {
        List<StateStyle> seen =
                lanes.values().stream().flatMap(List::stream).map(Stretch::look).toList();
        LegendItemCollection legend = new LegendItemCollection();
        Stream.concat(Stream.of(State.values()).map(StateStyle::of).filter(seen::contains), seen.stream())
                .distinct()
                .forEach(look -> legend.add(new LegendItem(look.words() + " (" + look.letter() + ")", look.colour())));
        return legend;
    }
}
