package org.sentinelsim.tune;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sentinelsim.Simulation;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.SentinelConf;
import org.sentinelsim.sweep.Parallel;

class TunerTest {
    private static final Scenario PAIR =
            Bundled.file("equal-down-after").scenario().with("duration", "25s");

    private static Tuning tune(Scenario scenario, Long stall, String... goals) {
        return new Tuner(scenario, Stream.of(goals).map(Goal::parse).toList(), stall, 40, new Parallel(1))
                .tune(() -> {});
    }

    private static List<String> lines(Tuning tuning) {
        return tuning.pastes().stream().flatMap(paste -> paste.lines().stream()).toList();
    }

    @Test
    void theCollisionIsCuredWithoutALowerDownAfter() {
        Tuning tuning = tune(PAIR, null, "p90(failover_ms)<15s");

        assertThat(tuning.met()).isTrue();
        assertThat(new Present(tuning.tuned()).downAfterMs().getMin()).isEqualTo(10_000);
        assertThat(lines(tuning))
                .contains("sentinel down-after-milliseconds mymaster "
                        + new Present(tuning.tuned()).downAfterMs().getMax());
        assertThat(tuning.warnings()).noneMatch(warning -> warning.contains("buy speed"));
        assertThat(Simulation.run(tuning.tuned(), 987_654).metrics().number(Metric.FAILOVER_MS))
                .isLessThan(15_000);
    }

    @Test
    void speedThatCostsFalseFailoversIsSaidTo() {
        Tuning tuning = tune(PAIR, null, "p50(failover_ms)<5s");
        assertThat(tuning.met()).isTrue();
        assertThat(tuning.warnings()).anyMatch(warning -> warning.contains("buy speed with false failovers"));
    }

    @Test
    void patienceThatCostsTimeIsSaidTo() {
        Tuning tuning = tune(PAIR, 14 * Time.SECOND, "rate(false_failovers)=0");
        assertThat(tuning.met()).isTrue();
        assertThat(tuning.warnings()).anyMatch(warning -> warning.contains("noticed up to 5 s later"));
    }

    @Test
    void aGoalThatConflictsWithTheExpectedStallIsNamed() {
        Tuning tuning = tune(PAIR, 8 * Time.SECOND, "p50(failover_ms)<3s");

        assertThat(tuning.met()).isFalse();
        assertThat(tuning.verdict()).contains("p50(failover_ms)<3s fails");
        assertThat(tuning.warnings().get(0)).contains("but that fails rate(false_failovers)=0");
        assertThat(new Present(tuning.tuned()).downAfterMs().getMin()).isGreaterThan(8000);
    }

    @Test
    void aDiskThatIsNotGivenMayBeFastOrSlow() {
        Trials trials = new Trials(PAIR.with("sentinel.config-write", null), null);
        assertThat(trials.of(Change.NONE))
                .map(trial -> trial.scenario().get().node("s1").settings().get(SentinelConf.CONFIG_WRITE))
                .contains(new Distribution.Constant(Time.MS), new Distribution.Constant(100 * Time.MS));
    }

    @Test
    void aChangeReachesCountedNodesAndThoseWithValuesOfTheirOwn() {
        Scenario scenario = ScenarioFile.parse("a.yaml", """
                duration: 10s
                nodes:
                  m: {role: master}
                  s: {role: sentinel, count: 2, quorum: 1}
                  t: {role: sentinel, masters: {mymaster: {down-after-milliseconds: 40000}}}
                """).scenario();
        Scenario changed = Editor.apply(new Change(5000, 300, Change.KEEP, 2, Change.KEEP, Change.KEEP), scenario);

        assertThat(changed.nodes(Role.SENTINEL))
                .map(node -> Time.millis(node.monitors().get("mymaster").get(SentinelConf.DOWN_AFTER)))
                .containsExactly(5000L, 5300L, 5600L);
        assertThat(new Present(changed).quorum().getMin()).isEqualTo(2);
    }
}
