package org.sentinelsim.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.sweep.Parallel;

class DrillShortcutsTest {
    private static final int RUNS = 5;

    private final DrillRunner runner = new DrillRunner(new Parallel(1), RUNS);

    private static MasterSetup setup(String more) {
        Scenario scenario =
                ScenarioFile.parse("drills.yaml", """
                duration: 1s
                network: {latency: {lognormal: {median: 0.4ms, p99: 2ms}}}
                sentinel: {quorum: 2, down-after-milliseconds: 3000, failover-timeout: 10000, config-write: 100ms}
                server: {min-replicas-to-write: 1}
                nodes:
                  m1: {role: master}
                  app: {role: client}
                """ + more.indent(2)).scenario();
        return new MasterSetups(scenario).of(scenario.requireNode("m1"));
    }

    @Test
    void aDrillThatEndsAtRestShowsWhatTheWholeRunDoes() {
        for (int replicas = 1; replicas <= 2; replicas++)
            assertEndsEarlyToNoEffect(
                    setup("r: {role: replica, count: %d}\ns: {role: sentinel, count: 3}".formatted(replicas)));
    }

    @Test
    void soDoesADrillOfPods() {
        for (String name : List.of("bitnami-rollout", "redis-ha-rollout")) assertEndsEarlyToNoEffect(bundled(name));
    }

    private static MasterSetup bundled(String name) {
        Scenario scenario = Bundled.file(name).scenario();
        return new MasterSetups(scenario).of(scenario.requireNode("redis-0-server"));
    }

    private void assertEndsEarlyToNoEffect(MasterSetup setup) {
        int early = 0;
        for (Drill drill : Drill.standard(setup)) {
            for (RunDamage trial : runner.run(setup, drill).trials) {
                RunDamage whole = RunDamage.of(trial.scenario(), trial.seed());
                if (whole.metrics().writesAcked() > trial.metrics().writesAcked()) early++;

                assertThat(trial.isLike(whole))
                        .as("%s, seed %d", drill.label(), trial.seed())
                        .isTrue();
            }
        }
        assertThat(early).isGreaterThan(RUNS);
    }

    @Test
    void theFirstRoundAloneShowsEverySplitVote() {
        MasterSetup setup = setup("r: {role: replica}\ns: {role: sentinel, count: 2}");
        Drill kill = Drill.killMaster(setup);

        assertThat(runner.splitVotes(setup, kill, 60)).isEqualTo(Harm.SPLIT.rate(runner.run(setup, kill, 60)));
    }

    @Test
    void twoOfManyLikeNodesAreDrilled() {
        MasterSetup setup = setup("""
                r: {role: replica, count: 2, host: [h, g]}
                s: {role: sentinel, count: 5}
                beside: {role: sentinel, host: h}
                slow: {role: sentinel, down-after-milliseconds: 4000}
                """);

        assertThat(Drill.standard(setup).stream().map(Drill::label).filter(label -> label.matches("\\w+ killed( .*)?")))
                .containsExactly(
                        "m1 killed",
                        "r1 killed",
                        "r2 killed",
                        "s1 killed",
                        "s5 killed (stands for 3 more)",
                        "beside killed",
                        "slow killed");
        List<List<Object>> outcomes = setup.sentinels().subList(0, 5).stream()
                .map(node -> runner.probe(setup, Drill.kill(setup, node)))
                .map(outcome -> List.<Object>of(
                        outcome.failedOver(),
                        outcome.writable(),
                        outcome.healthy(),
                        outcome.sample(Metric.WRITES_LOST).max()))
                .toList();
        assertThat(outcomes).containsOnly(outcomes.get(4));
    }
}
