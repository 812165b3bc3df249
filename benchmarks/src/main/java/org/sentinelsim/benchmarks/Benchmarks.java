package org.sentinelsim.benchmarks;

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
        double events = 0;
        double runs = 0;
        for (RunResult result : new Runner(options).run()) {
            String scenario = result.getParams().getParam("name");
            if (scenario == null) events = result.getPrimaryResult().getScore();
            else if (scenario.equals(Runs.STANDARD))
                runs = result.getPrimaryResult().getScore();
        }
        System.out.printf(
                Locale.ROOT,
                "%n%s runs at %.2f times the speed at which SSJ fires %d empty events.%n",
                Runs.STANDARD,
                runs * PLAIN_EVENTS / events,
                PLAIN_EVENTS);
    }
}
