package org.sentinelsim.benchmarks;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.Locale;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs every benchmark, and says how the simulator stands to the yardstick. */
public final class Benchmarks {
    /** The events that a plain model of the standard scenario fires. */
    private static final int PLAIN_EVENTS = 1150;

    private Benchmarks() {}

    public static void main(String[] args) throws RunnerException {
        // With one thread and the serial collector, a second of an idle machine is a CPU second.
        var options = new OptionsBuilder()
                .forks(1)
                .jvmArgs("-XX:+UseSerialGC", "-Xmx512m")
                .warmupIterations(15)
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(5)
                .measurementTime(TimeValue.seconds(1))
                .build();
        Collection<RunResult> results = new Runner(options).run();
        double yardstick = score(results, HoldModel.class) / PLAIN_EVENTS;
        System.out.printf(
                Locale.ROOT,
                "%n%s runs at %.2f times (on a plain JVM, %.2f times) the speed at which SSJ fires %d empty events.%n",
                Runs.STANDARD,
                score(results, Runs.class) / yardstick,
                score(results, PlainJvm.class) / yardstick,
                PLAIN_EVENTS);
    }

    /** Of several scenarios, the standard one's. */
    private static double score(Collection<RunResult> results, Class<?> benchmark) {
        return results.stream()
                .filter(result -> result.getParams().getBenchmark().startsWith(benchmark.getName()))
                .filter(result -> Runs.STANDARD.equals(
                        requireNonNullElse(result.getParams().getParam("name"), Runs.STANDARD)))
                .findFirst()
                .orElseThrow()
                .getPrimaryResult()
                .getScore();
    }
}
