package org.sentinelsim.tune;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sentinelsim.Simulation;
import org.sentinelsim.audit.Risk;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.stats.Figures;
import org.sentinelsim.stats.Sample;
import org.sentinelsim.sweep.Parallel;

class TunerTest {
    private static final Scenario PAIR =
            Bundled.file("equal-down-after").scenario().with("duration", "25s");

    private static Tuning tune(Scenario scenario, Long stall, String... goals) {
        return tune(scenario, stall, Set.of(), goals);
    }

    private static Tuning tune(Scenario scenario, Long stall, Set<Risk> allowed, String... goals) {
        return new Tuner(scenario, Stream.of(goals).map(Goal::parse).toList(), stall, 40, new Parallel(1))
                .tune(allowed, () -> {});
    }

    private static Scenario zones(String secondReplica) {
        return ScenarioFile.parse("zones.yaml", """
                duration: 20s
                network: {zone-latency: 1ms}
                sentinel: {quorum: 2, down-after-milliseconds: 5000, failover-timeout: 15000, config-write: 10ms}
                nodes:
                  m1: {role: master, zone: a}
                  r1: {role: replica, host: h, zone: b}
                  %s
                  s: {role: sentinel, count: 3, zone: [a, b, c]}
                  app: {role: client, zone: b}
                timeline:
                  - {at: 2s, power-off: a}
                """.formatted(secondReplica)).scenario();
    }

    @Test
    void settingsThatAreNotShownToMissAGoalStand() {
        Tuning tuning = tune(zones("r2: {role: replica, zone: c}"), 2 * Time.SECOND);

        assertThat(tuning.changed()).isFalse();
        assertThat(tuning.met()).isTrue();
        assertThat(tuning.verdict()).startsWith("Keep the present settings.");
        Tuning.Point today =
                tuning.curve().stream().filter(Tuning.Point::chosen).findFirst().orElseThrow();
        assertThat(Figures.of(Metric.FAILOVER_MS, today.failoverMs()))
                .isEqualTo(tuning.figures().get(0).after());
    }

    @Test
    void shortcutsChangeNoAnswer() {
        Scenario twoFaults = PAIR.with("timeline.1", Map.of("at", "20s", "pause", "s1", "for", "1s"));
        for (Scenario scenario : List.of(zones("r2: {role: replica, zone: c}"), PAIR, twoFaults)) {
            List<Goal> goals = List.of(Goal.parse("rate(split_vote)<20%"), Goal.parse("false_failovers=0"));
            Function<Boolean, List<Object>> answer = shortcuts -> {
                Tuning tuning = new Tuner(scenario, goals, null, 20, new Parallel(1), new TrialRunner(shortcuts))
                        .tune(Set.of(), () -> {});
                return List.of(tuning.verdict(), tuning.figures(), tuning.warnings(), tuning.method(), tuning.curve());
            };

            assertThat(answer.apply(true)).isEqualTo(answer.apply(false));
        }
    }

    @Test
    void runsAreSharedBetweenTimeoutsOnlyWhereThoseCannotMatter() {
        TestConditions trials = new TestConditions(PAIR.with("duration", "40s"), null, false);
        TrialRunner sharing = new TrialRunner(true);
        for (int timeout : new int[] {60_000, 5000, 10_000}) {
            var trial = trials.of(new Change(Change.KEEP, 0, timeout, Change.KEEP, Change.KEEP, Change.KEEP))
                    .get(0);
            Function<TrialRunner, Sample> times =
                    runner -> runner.measure(trial, Set.of(Metric.FAILOVER_MS), 1, 40, new Parallel(1))
                            .sample(Metric.FAILOVER_MS);

            assertThat(times.apply(sharing)).usingRecursiveComparison().isEqualTo(times.apply(new TrialRunner(false)));
        }
    }

    @Test
    void aCostlyScenarioGetsFewerRunsUnlessTheyLeaveAGoalOpen() {
        Scenario costly = zones("r2: {role: replica, zone: c}").with("duration", "20m");
        Function<String, Tuning> tuned = goal ->
                new Tuner(costly, List.of(Goal.parse(goal)), null, null, new Parallel(1)).tune(Set.of(), () -> {});

        Tuning clear = tuned.apply("p50(failover_ms)<30s");
        assertThat(clear.method())
                .anyMatch(line -> line.contains("comes from 400 runs"))
                .noneMatch(line -> line.contains("1,000"));

        Scenario brief = costly.with("duration", "15s");
        long medianMs = (long) Sample.of(LongStream.range(401, 801)
                        .mapToDouble(seed ->
                                Sample.valueOf(Simulation.run(brief, seed).metrics(), Metric.FAILOVER_MS))
                        .toArray())
                .quantile(0.5);
        assertThat(tuned.apply("p50(failover_ms)<=" + medianMs).method())
                .anyMatch(line -> line.contains("today's settings got 1,000 runs"));
    }

    @Test
    void aGoalThatIsTooCloseToCallChangesNothing() {
        Tuning tuning = tune(PAIR, null, "rate(split_vote)<90%");

        assertThat(tuning.figures().get(0).status()).isEqualTo(Tuning.Status.TOO_CLOSE);
        assertThat(tuning.changed()).isFalse();
        assertThat(tuning.met()).isTrue();
    }

    @Test
    void aChangeThatOneFailureTurnsIntoAnOutageIsRefused() {
        Change guard = new Change(Change.KEEP, 0, Change.KEEP, Change.KEEP, 1, 3);
        Function<String, Optional<Risk>> risk = replica -> new Safeguard(zones(replica), Set.of(), new Parallel(1))
                .objection(guard)
                .map(Safeguard.Objection::risk);

        assertThat(risk.apply("")).contains(Risk.REFUSED_WRITES);
        // Two replicas look like enough, but one host takes both with it.
        assertThat(risk.apply("r2: {role: replica, host: h, zone: b}")).contains(Risk.REFUSED_WRITES);
        assertThat(risk.apply("r2: {role: replica, zone: c}")).isEmpty();
    }

    @Test
    void writesAreNotSavedByOutwaitingTheFault() {
        TestConditions partition =
                new TestConditions(Bundled.file("split-brain").scenario(), null, false);

        assertThat(new Candidates(partition, List.of(Goal.parse("writes_lost=0"))).inOrder())
                .allMatch(change -> change.downAfterMs() < 3000);
    }

    @Test
    void aMinorityQuorumHasToBeAllowed() {
        Change one = new Change(Change.KEEP, 0, Change.KEEP, 1, Change.KEEP, Change.KEEP);
        Parallel alone = new Parallel(1);

        assertThat(new Safeguard(zones(""), Set.of(), alone).onSight(one)).isPresent();
        assertThat(new Safeguard(zones(""), Set.of(Risk.MINORITY_QUORUM), alone).onSight(one))
                .isEmpty();
    }

    @Test
    void speedThatAShortStallWouldPayForHasToBeAllowed() {
        String goal = "p50(failover_ms)<2500";
        Tuning refused = tune(PAIR, null, goal);

        assertThat(refused.changed()).isFalse();
        assertThat(refused.warnings().get(0)).contains("stalled for 2 s", "--allow false-failovers");
        assertThat(tune(PAIR, null, Set.of(Risk.FALSE_FAILOVERS), goal).met()).isTrue();
    }

    private static List<String> lines(Tuning tuning) {
        return tuning.pastes().stream().flatMap(paste -> paste.lines().stream()).toList();
    }

    @Test
    void theCollisionIsCuredWithoutALowerDownAfter() {
        Tuning tuning = tune(PAIR, null, "p90(failover_ms)<15s");

        assertThat(tuning.met()).isTrue();
        assertThat(new CurrentSettings(tuning.tuned()).downAfterMs().getMin()).isEqualTo(10_000);
        assertThat(lines(tuning))
                .contains("sentinel down-after-milliseconds mymaster "
                        + new CurrentSettings(tuning.tuned()).downAfterMs().getMax());
        assertThat(tuning.warnings()).noneMatch(warning -> warning.contains("fail over sooner"));
        assertThat(Simulation.run(tuning.tuned(), 987_654).metrics().number(Metric.FAILOVER_MS))
                .isLessThan(15_000);
    }

    @Test
    void speedThatCostsFalseFailoversIsSaidTo() {
        Tuning tuning = tune(PAIR, null, "p50(failover_ms)<5s");
        assertThat(tuning.met()).isTrue();
        assertThat(tuning.warnings()).anyMatch(warning -> warning.contains("price of false failovers"));
    }

    @Test
    void patienceThatCostsTimeIsSaidTo() {
        Tuning tuning = tune(PAIR, 14 * Time.SECOND, "rate(false_failovers)=0");
        assertThat(tuning.met()).isTrue();
        assertThat(tuning.warnings()).anyMatch(warning -> warning.contains("noticed up to 5 s later"));
    }

    @Test
    void aGoalThatConflictsWithTheExpectedStallIsNamed() {
        Tuning tuning = tune(PAIR, 8 * Time.SECOND, "p50(failover_ms)<5s");

        assertThat(tuning.met()).isFalse();
        assertThat(tuning.verdict()).contains("p50(failover_ms)<5s fails");
        assertThat(tuning.warnings().get(0)).contains("but that fails rate(false_failovers)=0");
        assertThat(new CurrentSettings(tuning.tuned()).downAfterMs().getMin()).isGreaterThan(8000);
    }

    @Test
    void aDiskThatIsNotGivenMayBeFastOrSlow() {
        TestConditions trials = new TestConditions(PAIR.with("sentinel.config-write", null), null, false);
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
        assertThat(new CurrentSettings(changed).quorum().getMin()).isEqualTo(2);
    }
}
