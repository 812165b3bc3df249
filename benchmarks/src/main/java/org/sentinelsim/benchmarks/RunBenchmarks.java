package org.sentinelsim.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.scenario.Scenario;

/** Whole runs of bundled scenarios as a sweep has them: new seeds, metrics, invariants and the launcher's tuning. */
@Fork(
        jvmArgsAppend = {
            "-XX:FreqInlineSize=70",
            "-XX:InlineSmallCode=1500",
            "-XX:MaxInlineLevel=6",
            "-XX:AllocatePrefetchDistance=512"
        })
@State(Scope.Thread)
public class RunBenchmarks {
    /** The set-up of the {@code trio-crash} recording. */
    static final String STANDARD = "three-sentinels";

    @Param({STANDARD, "equal-down-after", "split-brain", "many-sites", "many-masters", "cluster-failover"})
    public String name = STANDARD;

    private Scenario scenario = Bundled.file(STANDARD).scenario();
    private long seed;

    @Setup
    public void read() {
        scenario = Bundled.file(name).scenario();
    }

    @Benchmark
    public Run run() {
        return Simulation.run(scenario, seed++);
    }
}
