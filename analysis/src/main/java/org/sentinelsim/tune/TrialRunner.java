package org.sentinelsim.tune;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Run;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.explore.EarlyEnd;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.stats.Sample;
import org.sentinelsim.sweep.Parallel;
import org.sentinelsim.tune.Measurement.Outcome;
import org.sentinelsim.tune.TestConditions.Trial;

/** Makes the runs of trials, each only once and only as far as the wanted metrics need. */
final class TrialRunner {
    /** The runs of larger rounds are not kept, for their memory. */
    private static final int MOST_KEPT = 1000;

    /** From this many runs on, one is also played to its end, to check that ending early changes no figure. */
    private static final int CHECKED_FROM = 10;

    private static final double WORK_PER_TASK = 100_000;

    private record Key(
            Change change,
            boolean stall,
            int disk,
            @Nullable Long addedWait,
            long seed) {
        Key(Change change, Trial trial, long seed) {
            this(change, trial.stall(), trial.disk(), trial.addedWait(), seed);
        }
    }

    /** The figures of a run, which ended within {@code span} of its first election. */
    private record Row(Map<Metric, Double> figures, long span) {
        double get(Metric metric) {
            return requireNonNull(figures.get(metric));
        }
    }

    private final boolean takesShortcuts;
    private final Map<Key, Row> done = new ConcurrentHashMap<>();

    /** The runs that ended before their failover-timeout was up, and are the same with any that is longer than their span. */
    private final Map<Key, Row> brief = new ConcurrentHashMap<>();

    /** Without shortcuts, every run that is planned is made, and played to its end. That tests them. */
    TrialRunner(boolean takesShortcuts) {
        this.takesShortcuts = takesShortcuts;
    }

    boolean takesShortcuts() {
        return takesShortcuts;
    }

    Outcome measure(Trial trial, Set<Metric> wanted, long seed, int runs, Parallel parallel) {
        return measure(trial, wanted, seed, runs, parallel, run -> false);
    }

    /** @param decided is shown each run in the order of the seeds, and no more are made once it says so */
    Outcome measure(
            Trial trial,
            Set<Metric> wanted,
            long seed,
            int runs,
            Parallel parallel,
            Predicate<ToDoubleFunction<Metric>> decided) {
        Set<Metric> metrics = trial.stall() ? Set.of(Metric.FALSE_FAILOVERS) : wanted;
        List<Row> rows = new ArrayList<>();
        Predicate<Row> enough = row -> {
            rows.add(row);
            return (takesShortcuts && decided.test(row::get)) || rows.size() == runs;
        };
        boolean known = LongStream.range(seed, seed + runs)
                .mapToObj(each -> recall(trial, metrics, each))
                .takeWhile(Optional::isPresent)
                .anyMatch(row -> enough.test(row.get()));
        if (!known) play(trial, metrics, seed + rows.size(), runs - rows.size(), parallel, enough);
        Map<Metric, Sample> samples = new EnumMap<>(Metric.class);
        for (Metric metric : metrics)
            samples.put(
                    metric,
                    Sample.of(rows.stream().mapToDouble(row -> row.get(metric)).toArray()));
        return new Outcome(trial, samples);
    }

    private Optional<Row> recall(Trial trial, Set<Metric> metrics, long seed) {
        Predicate<Row> suffices = row -> row.figures().keySet().containsAll(metrics);
        return Optional.ofNullable(done.get(new Key(trial.change(), trial, seed)))
                .filter(suffices)
                .or(() -> Optional.ofNullable(brief.get(new Key(trial.change().withPresentTimeout(), trial, seed)))
                        .filter(suffices)
                        .filter(row -> row.span() < trial.failoverTimeout()));
    }

    private void play(Trial trial, Set<Metric> metrics, long seed, int runs, Parallel parallel, Predicate<Row> enough) {
        Scenario scenario = trial.scenario().get();
        EarlyEnd early = EarlyEnd.of(scenario, metrics);
        EarlyEnd never = EarlyEnd.never(scenario);
        // Settings can bring trouble of their own long after a fault, such as a link that keeps timing out.
        boolean endsEarly = takesShortcuts
                && early.isPossible()
                && (runs < CHECKED_FROM || figures(early.run(seed), metrics).equals(figures(never.run(seed), metrics)));
        LongFunction<Row> play = each -> recall(trial, metrics, each).orElseGet(() -> {
            Run run = (endsEarly ? early : never).run(each);
            Row row = new Row(figures(run, metrics), span(run));
            if (!takesShortcuts || runs > MOST_KEPT) return row;
            if (endsEarly && row.span() < trial.failoverTimeout())
                brief.put(new Key(trial.change().withPresentTimeout(), trial, each), row);
            else done.put(new Key(trial.change(), trial, each), row);
            return row;
        });
        long size = (long) Math.max(1, WORK_PER_TASK / Limits.work(scenario));
        parallel.until(
                (runs + size - 1) / size,
                task -> LongStream.range(seed + task * size, seed + Math.min(runs, (task + 1) * size))
                        .mapToObj(play)
                        .toList(),
                rows -> rows.stream().anyMatch(enough));
    }

    private static long span(Run run) {
        List<Event> attempts = run.events(EventType.TRY_FAILOVER);
        return run.evidence().end() - (attempts.isEmpty() ? 0 : attempts.get(0).at());
    }

    private static Map<Metric, Double> figures(Run run, Set<Metric> metrics) {
        Map<Metric, Double> figures = new EnumMap<>(Metric.class);
        for (Metric metric : metrics) figures.put(metric, Sample.valueOf(run.metrics(), metric));
        return figures;
    }
}
