package org.sentinelsim.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Scenario;

class EarlyEndTest {
    private static final Set<Metric> OF_ALL_FAULTS = Set.of(
            Metric.FAILOVER_MS,
            Metric.SPLIT_VOTE,
            Metric.FAILOVERS,
            Metric.FALSE_FAILOVERS,
            Metric.WRITES_LOST,
            Metric.WRITE_OUTAGE_MS,
            Metric.WRITES_RESUMED);

    @Test
    void changesNoFigureThatWasAskedFor() {
        int runs = Integer.getInteger("runs", 200);
        for (Set<Metric> metrics : List.of(EarlyEnd.OF_FIRST_FAILOVER, OF_ALL_FAULTS))
            assertChangesNothing(
                    metrics,
                    runs,
                    seed -> TimelineGenerator.onAnyDeployment(seed, FaultBudget.DEFAULT)
                            .generate(seed)
                            .briefScenario());
    }

    @ParameterizedTest
    @ValueSource(strings = {"bitnami-rollout", "redis-ha-rollout", "all-pods-return", "merged-deployments"})
    void changesNoFigureOfPods(String name) {
        TimelineGenerator generator = new TimelineGenerator(
                Bundled.file(name).scenario(),
                FaultBudget.DEFAULT
                        .only(FaultKind.DELETE_POD, FaultKind.DRAIN, FaultKind.ROLLOUT)
                        .overwhelming());

        assertChangesNothing(
                OF_ALL_FAULTS,
                Integer.getInteger("runs", 8),
                seed -> generator.generate(seed).scenario());
    }

    private static void assertChangesNothing(Set<Metric> metrics, int runs, LongFunction<Scenario> scenarios) {
        int early = 0;
        for (long seed = 1; seed <= runs; seed++) {
            Scenario scenario = scenarios.apply(seed);
            Run cut = EarlyEnd.of(scenario, metrics).run(seed);
            if (cut.evidence().end() == scenario.end()) continue;
            early++;
            Run whole = Simulation.run(scenario, seed);
            for (Metric metric : metrics) {
                assertThat(cut.metrics().get(metric))
                        .as("%s with seed %d of %s", metric, seed, scenario.tree())
                        .isEqualTo(whole.metrics().get(metric));
            }
        }
        assertThat(early).isGreaterThan(runs / 50);
    }

    @Test
    void noRunEndsAtRestWhereTroubleCanComeByItself() {
        Scenario calm = Bundled.file("three-sentinels").scenario().with("duration", "5m");

        assertThat(EarlyEnd.atRest(calm).isPossible()).isTrue();
        assertThat(EarlyEnd.atRest(calm.with("network.loss", "1%")).isPossible())
                .isFalse();
        assertThat(EarlyEnd.atRest(calm.with("network.latency", Map.of("exponential", Map.of("mean", "100ms"))))
                        .isPossible())
                .isFalse();
        assertThat(EarlyEnd.of(calm, Set.of(Metric.WRITES_ACKED)).isPossible()).isFalse();
    }
}
