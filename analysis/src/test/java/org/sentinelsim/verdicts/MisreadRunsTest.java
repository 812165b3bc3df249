package org.sentinelsim.verdicts;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sentinelsim.Deployment;
import org.sentinelsim.Fault;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.cure.Cures;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Note;
import org.sentinelsim.diagnosis.Phase;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.scenario.Scenario;

/** Runs whose outcome is easy to tell wrongly. */
class MisreadRunsTest {
    private static Scenario scenario(String name) {
        Path file = Path.of("src/test/resources/org/sentinelsim/verdicts", name + ".yaml");
        return (Files.exists(file) ? ScenarioFile.read(file) : Bundled.file(name)).scenario();
    }

    private static Diagnosis diagnose(Run run) {
        return Cures.tryOn(run, Diagnosis.of(run.evidence()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            client-never-recovers | stuck-client   | Writes hung for 58.* had not resumed             | In Lettuce, use socketOptions.tcpUserTimeout
            writes-refused        | writes-refused | Writes failed for 58.* had not resumed           | Add a replica
            delayed-reply         | stuck-client   | Writes hung for 5\\d.* and then resumed          | In Lettuce, use socketOptions.tcpUserTimeout
            disk-lost             | empty-restart  | acknowledged writes were lost. m1 restarted      | Keep a master that has failed from restarting for 19 s
            lookups-stall         | tilt           | m1 is still down, and mymaster did not fail over | Give the sentinels IP addresses
            resume-after-crash    | run-too-short  | m1 is still down.* too early to tell             | Run it again
            master-stalls         | false-failover | was only stalled, but failed over                | Set down-after-milliseconds 6000
            cache-failover        | database-overload | ^\\d+,\\d+ reads were refused                 | Set database.capacity
            """)
    void theVerdictAndTheNextStepAreRight(String name, String cause, String headline, String nextStep) {
        Diagnosis diagnosis = diagnose(Simulation.run(scenario(name)));

        assertThat(diagnosis.codes()).containsExactly(cause);
        assertThat(diagnosis.headline()).containsPattern(headline);
        assertThat(diagnosis.nextStep()).startsWith(nextStep);
    }

    @Test
    void aChangeThatCuresTwoCausesIsAdvisedOnce() {
        Scenario restart = scenario("cache-failover").with("timeline", List.of(Map.of("at", "5s", "restart", "m1")));
        Diagnosis diagnosis = diagnose(Simulation.run(restart));

        assertThat(diagnosis.codes()).containsExactly("empty-restart", "database-overload");
        assertThat(diagnosis.findings()).filteredOn(each -> each.cure() != null).hasSize(1);
    }

    @Test
    void aTimeIsNotPartedFromItsUnit() {
        assertThat(Words.wrap("", "", "x".repeat(96) + " 4.5 s")).endsWith("\n4.5 s\n");
    }

    private static Diagnosis untried(String name) {
        return Diagnosis.of(Simulation.run(scenario(name)).evidence());
    }

    @ParameterizedTest
    @CsvSource({"chosen-replica-stops, new-master-down", "probe-kills-leader, leader-lost", "lone-verdict-wiped,"})
    void whatKubernetesDoesToAFailoverIsNotUnknown(String name, String cause) {
        assertThat(untried(name).codes()).isEqualTo(cause == null ? List.of() : List.of(cause));
    }

    @Test
    void timesCountFromTheFaultThatCausedTheOutage() {
        Diagnosis diagnosis = untried("rolling-restart");

        assertThat(diagnosis.headline())
                .containsPattern("by hand to r\\d within (1(\\.\\d)? s|\\d+ ms) of the order at 99 s");
        assertThat(diagnosis.phases()).extracting(Phase::kind).doesNotContain(Phase.Kind.DETECTION);
    }

    @Test
    void aFailoverBeforeMeasureFromIsToldAsThat() {
        Diagnosis diagnosis = untried("measured-too-late");

        assertThat(diagnosis.headline()).contains("no failover after measure-from (30 s)");
        Verdicts.checkNoTimeIsNegative(diagnosis, "measured too late");
    }

    @Test
    void aStepThatDidNothingOrNeverCameIsNamed() {
        Run run = Deployment.of(scenario("resume-after-crash"))
                .when("+elected-leader", Fault.crash("leader"))
                .run();

        assertThat(Diagnosis.of(run.evidence()).notes())
                .extracting(Note::text)
                .satisfiesExactlyInAnyOrder(
                        text -> assertThat(text).startsWith("Step 2 (resume) did nothing at 1 s: m1 was dead"),
                        text -> assertThat(text).startsWith("Step 3 (crash) was never played"));
    }

    @Test
    void waitingDoesNotHelpWhileTheStallsGoOn() {
        assertThat(requireNonNull(untried("lookups-stall").gate()).waiting()).isEqualTo(Gate.Waiting.DOES_NOT_HELP);
    }

    @Test
    void writesThatAClusterLostHaveACause() {
        assertThat(untried("cluster-partition").causes()).contains(Cause.UNREPLICATED_WRITES);
    }

    @Test
    void aStaggerThatSplitsVotesIsEvenedOut() {
        Scenario scenario = scenario("pair-quorum-two");
        Run split = LongStream.range(1, 30)
                .mapToObj(seed -> Simulation.run(scenario, seed))
                .filter(run -> run.meets("split_vote=true"))
                .findFirst()
                .orElseThrow();

        assertThat(diagnose(split).nextStep()).startsWith("Set down-after-milliseconds 5000 on every sentinel.");
    }

    @Test
    void aScenarioTooLargeToTryGetsOnlyACheck() {
        Run run = Simulation.run(scenario("writes-refused").with("duration", "2h"));

        assertThat(diagnose(run).nextStep())
                .startsWith("Run INFO on the master")
                .contains("too large");
    }
}
