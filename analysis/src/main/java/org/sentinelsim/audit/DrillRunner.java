package org.sentinelsim.audit;

import static org.sentinelsim.directive.SentinelConf.DOWN_AFTER;
import static org.sentinelsim.directive.SentinelConf.FAILOVER_TIMEOUT;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.sentinelsim.Deployment;
import org.sentinelsim.Simulation;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.explore.EarlyEnd;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.sweep.Parallel;

/** Runs drills, each only once. All use the same seeds, so that a fix is compared like for like. */
final class DrillRunner {
    /** Time for a failover, for clients to follow it, and for an old master to be demoted and synced. */
    private static final long SETTLE = 40 * Time.SECOND;
    /** The retries that a run waits for: none at first, and more only while the master has no successor. */
    private static final int[] RETRIES = {0, 1, 3};

    private static final int PROBES = 3;
    /** From the SDOWN to the end of the first election, which waits 10 s at most. */
    private static final long FIRST_ROUND = 15 * Time.SECOND;

    private record Key(Map<String, Object> setup, String drill, int runs) {}

    private final Parallel parallel;
    private final int runs;
    private final Map<Key, FaultOutcome> done = new HashMap<>();

    DrillRunner(Parallel parallel, int runs) {
        this.parallel = parallel;
        this.runs = runs;
    }

    int runs() {
        return runs;
    }

    /** A few runs, which is enough to tell whether something always fails. */
    FaultOutcome probe(MasterSetup setup, Drill drill) {
        return run(setup, drill, Math.min(runs, PROBES));
    }

    FaultOutcome run(MasterSetup setup, Drill drill) {
        return run(setup, drill, runs);
    }

    FaultOutcome run(MasterSetup setup, Drill drill, int count) {
        return done.computeIfAbsent(new Key(setup.scenario().tree(), drill.label(), count), unseen -> {
            List<Scenario> stages = IntStream.of(RETRIES)
                    .limit(drill.killsMaster() ? RETRIES.length : 1)
                    .mapToObj(retries -> scenario(setup, drill, retries))
                    .toList();
            long recovery = ServerConf.timeToRecover(setup.master().settings());
            return new FaultOutcome(
                    drill,
                    parallel.map(seeds(count), player(stages, count).andThen(trial -> recovered(trial, recovery))));
        });
    }

    /** How often the first election has no winner. */
    Rate splitVotes(MasterSetup setup, Drill drill, int count) {
        long duration = Drill.START + setup.longest(DOWN_AFTER) + FIRST_ROUND;
        EarlyEnd end = EarlyEnd.of(
                scenario(setup, drill, 0).with("duration", Time.format(duration)), Set.of(Metric.SPLIT_VOTE));
        List<Boolean> split =
                parallel.map(seeds(count), seed -> end.run(seed).metrics().splitVote());
        return new Rate(Collections.frequency(split, true), count);
    }

    private static List<Long> seeds(int count) {
        return LongStream.rangeClosed(1, count).boxed().toList();
    }

    /** Runs end at rest only if that changes nothing in the first, since settings can bring late trouble of their own. */
    private static Function<Long, RunDamage> player(List<Scenario> stages, int count) {
        Scenario longest = stages.get(stages.size() - 1);
        EarlyEnd early = EarlyEnd.atRest(longest);
        EarlyEnd never = EarlyEnd.never(longest);
        if (count <= PROBES || !early.isPossible()) return seed -> trial(stages, never, seed);
        RunDamage first = trial(stages, never, 1);
        EarlyEnd end = first.healthProblems().isEmpty() && first.isLike(trial(stages, early, 1)) ? early : never;
        return seed -> seed == 1 ? first : trial(stages, end, seed);
    }

    /** With much data, writes may only be waiting for a load or a full sync that outlasts the run. */
    private static RunDamage recovered(RunDamage trial, long recovery) {
        if (recovery == 0 || trial.isWritable()) return trial;
        Scenario longer = Deployment.of(trial.scenario())
                .duration(Time.format(trial.scenario().end() + recovery))
                .scenario();
        return RunDamage.of(longer, trial.seed());
    }

    static RunDamage trial(List<Scenario> stages, EarlyEnd end, long seed) {
        Simulation simulation = Simulation.start(stages.get(stages.size() - 1), seed);
        for (int stage = 0; ; stage++) {
            Scenario scenario = stages.get(stage);
            boolean early = end.advance(simulation, scenario.end());
            if (!early && stage < stages.size() - 1 && awaitsRetry(simulation.events(), scenario.end())) continue;
            RunDamage trial = RunDamage.of(scenario, simulation);
            // A retry does not help where nothing could ever be written.
            if (stage > 0 && trial.metrics().writesAcked() == 0) return RunDamage.of(stages.get(0), seed);
            // What is still wrong at rest may yet mend.
            return early && !trial.healthProblems().isEmpty() ? RunDamage.of(scenario, seed) : trial;
        }
    }

    /** Whether somebody stood for election, and no replica was promoted in time for all to settle. */
    private static boolean awaitsRetry(List<Event> events, long now) {
        return Event.ofType(events, EventType.TRY_FAILOVER).stream().anyMatch(event -> event.at() >= Drill.START)
                && Event.ofType(events, EventType.PROMOTED_SLAVE).stream()
                        .noneMatch(event -> event.at() >= Drill.START && event.at() < now - SETTLE / 2);
    }

    static Scenario scenario(MasterSetup setup, Drill drill, int retries) {
        long waiting = Math.max(drill.lasts(), setup.longest(DOWN_AFTER))
                + retries * 2L * (setup.longest(FAILOVER_TIMEOUT) + Time.SECOND);
        return Deployment.of(drill.preparation().apply(setup).scenario())
                .set("name", drill.label())
                .duration(Time.format(Drill.START + waiting + SETTLE))
                .with(drill.faults())
                .scenario();
    }
}
