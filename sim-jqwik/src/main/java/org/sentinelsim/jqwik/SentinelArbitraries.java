package org.sentinelsim.jqwik;

import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.sentinelsim.Deployment;
import org.sentinelsim.explore.DeploymentGenerator;
import org.sentinelsim.explore.FaultBudget;
import org.sentinelsim.explore.Simplifier;
import org.sentinelsim.explore.TimelineGenerator;
import org.sentinelsim.explore.Trial;
import org.sentinelsim.scenario.Scenario;

/**
 * Arbitraries that draw from the same generators as {@code explore}, and shrink to simpler runs. A failed property
 * prints its scenario as a file that {@code sentinel-sim run} replays.
 *
 * <p>Each scenario has its own {@link Scenario#seed()}, and lasts until the deployment has had several retries to recover
 * from its last fault.
 */
public final class SentinelArbitraries {
    private SentinelArbitraries() {}

    /** Small deployments, sound and unsound, without faults. They shrink to fewer nodes and settings. */
    public static Arbitrary<Deployment> deployments() {
        return trials(
                        seed -> new Trial(DeploymentGenerator.generate(seed), List.of(), seed),
                        trial -> smallerDeployments(new Simplifier(FaultBudget.DEFAULT), trial))
                .map(trial -> Deployment.of(trial.deployment()));
    }

    /** A deployment under timelines of faults that it should survive. */
    public static Arbitrary<Scenario> timelines(Deployment deployment) {
        return timelines(deployment, FaultBudget.DEFAULT);
    }

    /** A deployment under generated timelines, which replace its own. Only the timeline shrinks. */
    public static Arbitrary<Scenario> timelines(Deployment deployment, FaultBudget budget) {
        TimelineGenerator generator = new TimelineGenerator(deployment.scenario(), budget);
        return trials(generator::generate, trial -> simplerTimelines(new Simplifier(budget), trial))
                .map(Trial::scenario);
    }

    /** Any of {@link #deployments()} under generated timelines. Both shrink. */
    public static Arbitrary<Scenario> scenarios(FaultBudget budget) {
        Simplifier simplifier = new Simplifier(budget);
        return trials(
                        seed -> TimelineGenerator.onAnyDeployment(seed, budget).generate(seed),
                        trial -> Stream.concat(
                                simplerTimelines(simplifier, trial), smallerDeployments(simplifier, trial)))
                .map(Trial::scenario);
    }

    private static Arbitrary<Trial> trials(LongFunction<Trial> generate, Function<Trial, Stream<Trial>> simplify) {
        return Arbitraries.fromGenerator(
                random -> new ShrinkableTrial(generate.apply(random.nextInt(Integer.MAX_VALUE)), simplify));
    }

    private static Stream<Trial> simplerTimelines(Simplifier simplifier, Trial trial) {
        return Stream.concat(simplifier.fewerFaults(trial), simplifier.plainerFaults(trial));
    }

    private static Stream<Trial> smallerDeployments(Simplifier simplifier, Trial trial) {
        return Stream.concat(simplifier.fewerNodes(trial, role -> true), simplifier.fewerSettings(trial));
    }
}
