package org.sentinelsim.tune;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.sweep.Parallel;
import org.sentinelsim.tune.TestConditions.Trial;
import org.sentinelsim.tune.Tuning.Point;

/** How the advised settings do at other values of {@code down-after-milliseconds}. The advised value reuses the table's runs. */
record Curve(Change advice, Measurement table, TrialRunner runner, int runs, Parallel parallel) {
    static final Statistic P99 = Statistic.of("p99", "failover_ms");

    private TestConditions trials() {
        return table.trials();
    }

    /** From far below the advised value to one step above it and the stall. */
    List<Point> points() {
        int chosen = advice.downAfterMs() != Change.KEEP
                ? advice.downAfterMs()
                : new CurrentSettings(trials().scenario()).downAfterMs().getMin();
        long stallMs = trials().stallMs();
        long safe = Math.max(chosen, stallMs);
        IntStream below = Candidates.ladder(stallMs).filter(ms -> ms <= safe && ms >= chosen / 10);
        IntStream above = Candidates.ladder(stallMs).filter(ms -> ms > safe).limit(1);
        return IntStream.concat(IntStream.concat(below, above), IntStream.of(chosen))
                .distinct()
                .sorted()
                .mapToObj(ms -> point(ms, chosen))
                .toList();
    }

    private Point point(int ms, int chosen) {

        if (ms == chosen && !trials().onlyStalls()) return new Point(ms, table.value(P99), table.inStall(), true);
        Change change = ms == chosen ? advice : advice.withDownAfter(ms);
        List<Trial> tried = List.of(
                trials().forCurve(change, table.worst(P99).trial().disk(), Math.max(0, ms - chosen) * Time.MS),
                trials().stall(change));
        Measurement measured = new Measurement(
                trials(),
                table.seed(),
                tried.stream()
                        .map(trial -> runner.measure(trial, Set.of(P99.metric()), table.seed(), runs, parallel))
                        .toList());
        return new Point(ms, measured.value(P99), (ms == chosen ? table : measured).inStall(), ms == chosen);
    }

    String caption() {
        return "Each row gives the " + (advice.equals(Change.NONE) ? "present" : "advised")
                + " settings another down-after-milliseconds. The failover time is after "
                + (trials().onlyStalls() ? "a crash of the master" : "the scenario's faults, as in the table above")
                + ". False failovers are counted with the master stalled for " + Words.millis(trials().stallMs())
                + "."
                + (runs < table.runs()
                        ? " The rows that are not marked rest on only " + runs
                                + " runs, so they may miss a rare slow failover that the marked row shows."
                        : "");
    }
}
