package org.sentinelsim.labs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Deployment;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.cli.Columns;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.Id;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.Picture;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.reports.chart.Chart;
import org.sentinelsim.reports.chart.Charts;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.sentinel.Rules;
import org.sentinelsim.stats.Figures;
import org.sentinelsim.stats.Sample;
import org.sentinelsim.sweep.Axis;
import org.sentinelsim.sweep.CellResult;
import org.sentinelsim.sweep.Parallel;
import org.sentinelsim.sweep.Runner;
import org.sentinelsim.sweep.Sweep;
import org.sentinelsim.sweep.SweepResult;

/** Shorthands over the public library, so that a notebook's cell is the experiment and nothing else. */
public final class Lab {
    /** A server as a log line may name it: {@code ip:port ip port}, {@code ip:port} or {@code ip port}. */
    private static final Pattern ADDRESS = Pattern.compile("(\\d+(?:\\.\\d+){3})[: ](\\d+)(?: \\1 \\2)?");

    private static final Pattern ID = Pattern.compile("\\b[0-9a-f]{40}\\b");

    /** Added to every seed. A teacher sets it for grading, so that no answer can be fitted to the seeds that it was tried on. */
    static final long SEED_SHIFT = Long.parseLong(System.getenv().getOrDefault(Grader.SEED, "0"));

    private Lab() {}

    /** Stands for an exercise's answer until the student has one. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public static <T> @Nullable T todo() {
        return null;
    }

    /** A scenario that comes with the program, timeline included. */
    public static Deployment bundled(String name) {
        return Deployment.of(Bundled.file(name).scenario()).set("expect", null);
    }

    public static Run run(Deployment deployment, long seed) {
        return Simulation.run(deployment.scenario(), seed + SEED_SHIFT);
    }

    /** A run whose sentinels follow your own rules. */
    public static Run run(Deployment deployment, Rules rules, long seed) {
        return Simulation.run(rules.on(deployment.scenario()), seed + SEED_SHIFT);
    }

    /** Runs seeds 1 to {@code runs} for each combination of values, which are written as for {@code --vary}. */
    public static SweepResult sweep(Deployment deployment, int runs, String... varied) {
        List<Axis> axes = Arrays.stream(varied).map(Axis::parse).toList();
        Sweep sweep = new Sweep(List.of(ScenarioFile.of("lab", deployment.scenario())), axes, 1 + SEED_SHIFT, runs);
        return Runner.run(sweep, Parallel.onAllCores());
    }

    /** The distribution of one metric over seeds 1 to {@code runs}. */
    public static Sample measure(Deployment deployment, int runs, Metric metric) {
        return Sample.of(measureEach(deployment, runs, metric));
    }

    /** A metric's value for each of the seeds 1 to {@code runs}; infinity for what never happened. */
    public static double[] measureEach(Deployment deployment, int runs, Metric metric) {
        Scenario scenario = deployment.scenario();
        return IntStream.rangeClosed(1, runs)
                .parallel()
                .mapToDouble(seed -> Sample.valueOf(
                        Simulation.run(scenario, seed + SEED_SHIFT).metrics(), metric))
                .toArray();
    }

    /**
     * The lines of all logs in which a regular expression is found, with names in place of ids and addresses. As in the
     * charts, time counts from the first fault. An event's leading plus, as in {@code +odown}, stands for itself.
     */
    public static String log(Run run, String wanted) {
        Evidence evidence = run.evidence();
        Pattern pattern = Pattern.compile(wanted.replaceAll("(^|[|(])\\+", "$1\\\\+"));
        Function<Object, String> nameOf = Picture.of(evidence).ids().apply(evidence.history());
        Columns lines = new Columns(3);
        for (Event event : evidence.events()) {
            if (event.at() < evidence.origin() || !pattern.matcher(event.text()).find()) continue;
            String text = ID.matcher(event.text()).replaceAll(id -> nameOf.apply(Id.parse(id.group())));
            text = ADDRESS.matcher(text)
                    .replaceAll(at -> evidence.nameOf(new Address(at.group(1), Integer.parseInt(at.group(2)))));
            lines.add(
                    String.format(Locale.ROOT, "%8.3f s", (double) (event.at() - evidence.origin()) / Time.SECOND),
                    event.node(),
                    text);
        }
        return lines.toString().isEmpty() ? "No log has such a line." : lines.toString();
    }

    /** What the simulator makes of a run: how it ended, and each cause with its evidence. */
    public static String diagnose(Run run) {
        return run.diagnosis().toString();
    }

    /**
     * A row for each cell. A flag or a count of failovers shows as the share of runs that had one, with its 95%
     * confidence interval; any other metric as its median and its highest value.
     */
    public static String table(SweepResult result, Metric... metrics) {
        List<String> header =
                new ArrayList<>(result.sweep().axes().stream().map(Axis::path).toList());
        Columns table = new Columns(header.size());
        for (Metric metric : metrics)
            header.add(isRate(metric) ? "runs with " + metric.key() : metric.key() + " median (max)");
        table.add(header);
        for (CellResult cell : result.cells()) {
            List<String> row = new ArrayList<>(cell.cell().labels());
            for (Metric metric : metrics) row.add(figure(metric, cell.sample(metric)));
            table.add(row);
        }
        return table.toString();
    }

    /** The share of runs in which a flag or count was not zero, with its confidence band, against the one varied value. */
    public static Chart share(SweepResult result, Metric metric) {
        Axis axis = result.sweep().axes().get(0);
        List<Charts.Point> points = new ArrayList<>();
        for (CellResult cell : result.cells()) {
            points.add(new Charts.Point(
                    axis.positions().get(points.size()), cell.sample(metric).above(0)));
        }
        String label = axis.path() + (axis.unit().isEmpty() ? "" : ", " + axis.unit());
        return Charts.rates(
                "Runs with " + metric.key(), label, Map.of("share, with its 95% confidence interval", points));
    }

    private static boolean isRate(Metric metric) {
        return metric == Metric.SPLIT_VOTE || metric == Metric.FAILOVERS || metric == Metric.FALSE_FAILOVERS;
    }

    private static String figure(Metric metric, Sample sample) {
        return isRate(metric)
                ? Figures.withInterval(sample.above(0))
                : Figures.of(metric, sample.quantile(0.5)) + " (" + Figures.of(metric, sample.max()) + ")";
    }
}
