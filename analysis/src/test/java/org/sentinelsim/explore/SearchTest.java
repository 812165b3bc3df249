package org.sentinelsim.explore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sentinelsim.explore.SearchedDeployments.THREE_HOSTS;
import static org.sentinelsim.explore.SearchedDeployments.TRIO;
import static org.sentinelsim.explore.SearchedDeployments.TWO_HOSTS;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.sentinelsim.Deployment;
import org.sentinelsim.Fault;
import org.sentinelsim.Simulation;
import org.sentinelsim.event.EventType;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Condition;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Verb;
import org.sentinelsim.sweep.Parallel;

class SearchTest {
    private static final SearchGoal USUAL = new SearchGoal(List.of());

    private static Search search(Deployment deployment, FaultBudget budget, long runs, String... conditions) {
        return new Search(
                ScenarioFile.of("deployment.yaml", deployment.scenario()), budget, List.of(conditions), 1, runs);
    }

    private static Trial trial(Deployment deployment, Fault... faults) {
        return new Trial(deployment.scenario(), List.of(faults), 1);
    }

    private static List<String> symptoms(Trial trial, SearchGoal goal) {
        return Verdict.on(trial, goal).symptoms().keySet().stream()
                .map(Symptom::toString)
                .toList();
    }

    @Test
    void eachFindingIsAScenarioWhoseExpectationsHold() {
        Search search =
                search(TWO_HOSTS, FaultBudget.DEFAULT.only(FaultKind.POWER_OFF).atMost(1), 20);
        SearchResult result = search.shrink(search.play(new Parallel(1), soFar -> false), new Parallel(1), () -> {});

        assertThat(result.findings())
                .extracting(finding -> finding.symptom().toString())
                .containsExactly("no-failover: no-majority");
        Counterexample finding = result.findings().get(0);
        Scenario scenario = ScenarioFile.parse("finding.yaml", finding.file()).scenario();
        assertThat(finding.file())
                .startsWith("# Several retries")
                .contains("{at: 1s, power-off: a}", "expect: [failover_ms=never]");
        assertThat(Simulation.run(scenario).meets("failover_ms=never")).isTrue();
        assertThat(finding.recurs().share()).isEqualTo(1);
    }

    @Test
    void theTallyDoesNotDependOnTheThreads() {
        Search search = search(THREE_HOSTS, FaultBudget.DEFAULT, 25);
        Tally alone = search.play(new Parallel(1), soFar -> false);

        assertThat(search.play(new Parallel(3), soFar -> false))
                .usingRecursiveComparison()
                .isEqualTo(alone);
        assertThat(alone.runs()).isEqualTo(25);
        assertThat(alone.runsWith(EventType.PROMOTED_SLAVE)).isBetween(1L, 25L);
        assertThat(alone.runsWith(FaultKind.LOSE_DISK)).isZero();
    }

    @Test
    void shrinkingRemovesStepsAndNodesAndRoundsTimes() {
        Trial trial = trial(
                THREE_HOSTS,
                Fault.pause("s2").at("1234ms").lasting("300ms"),
                Fault.isolate("a").at("4567ms").lasting("21234ms"),
                Fault.restart("s3").at("30s"));
        Symptom symptom = new Symptom(Symptom.Kind.LOST_WRITES, "two-masters");

        Trial shrunk = new Shrinker(trial, symptom, USUAL, FaultBudget.DEFAULT, 200)
                .shrinkWithinDeployment()
                .trial();

        assertThat(shrunk.faults()).singleElement().satisfies(fault -> {
            assertThat(fault.tree()).containsKey("partition").containsEntry("at", "1s");
            assertThat(fault.tree().get("for")).isIn("1s", "2s", "3s");
        });
        assertThat(shrunk.deployment().nodes())
                .extracting(NodeSpec::name)
                .containsExactly("m1", "r1", "s1", "s2", "s3", "app");
    }

    @Test
    void aRunEndsOnceTheDeploymentIsAtRest() {
        TrialOutcome outcome = TrialOutcome.of(trial(
                TRIO,
                Fault.crash("m1").at("1s"),
                Fault.pause("leader").when("+failover-end").lasting("50s")));

        long paused = outcome.run().events("+failover-end").get(0).at();
        assertThat(outcome.run().evidence().end() - paused).isBetween(50 * Time.SECOND, 60 * Time.SECOND);
        assertThat(Simulation.run(outcome.scenario()).digest())
                .isEqualTo(outcome.run().digest());
        assertThat(USUAL.examine(outcome)).isEmpty();
    }

    @Test
    void aMasterThatNobodyDemotesIsAFinding() {
        Fault moved = Fault.powerOff("m1").at("1s").lasting("5s").with("lose", "address");

        assertThat(symptoms(trial(TRIO, moved), USUAL)).containsExactly("no-agreement: two-masters");
    }

    @Test
    void sentinelsThatNameTheMasterByItsHostNameAgree() {
        Deployment named = TRIO.set("nodes.r1.hostname", "r1.test")
                .set("nodes.r1.replica-priority", 1)
                .set("nodes.r1.replica-announce-ip", "r1.test")
                .set("sentinel.resolve-hostnames", true)
                .set("nodes.s1.announce-hostnames", true);

        assertThat(symptoms(trial(named, Fault.crash("m1").at("1s")), USUAL)).isEmpty();
    }

    @Test
    void aHarmlessFirstFaultDoesNotMakeAFailoverSlow() {
        SearchGoal slow = new SearchGoal(List.of(Condition.parse("failover_ms>20000")));
        Fault harmless = Fault.restart("r2").at("1s");
        Fault tilt = Fault.of(Verb.CLOCK_JUMP, "s1", "s2").at("1s").with("by", "-5s");

        assertThat(symptoms(trial(TRIO, harmless), slow)).isEmpty();
        assertThat(symptoms(trial(TRIO, harmless, Fault.crash("m1").at("30s")), slow))
                .isEmpty();
        assertThat(symptoms(trial(TRIO, tilt, Fault.crash("m1").at("1s")), slow))
                .contains("match: tilt");
    }
}
