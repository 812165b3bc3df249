package org.sentinelsim.sentinel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sentinelsim.Fault.command;
import static org.sentinelsim.Fault.crash;
import static org.sentinelsim.Fault.pause;
import static org.sentinelsim.Fault.restart;
import static org.sentinelsim.Rig.TRIO;
import static org.sentinelsim.Rig.assertMeets;
import static org.sentinelsim.Rig.loggers;
import static org.sentinelsim.Rig.run;
import static org.sentinelsim.Rig.times;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sentinelsim.Deployment;
import org.sentinelsim.Fault;
import org.sentinelsim.Run;
import org.sentinelsim.scenario.Verb;

class DetectionTest {
    /** Nobody can reach the quorum, so nothing follows SDOWN. */
    private static final Deployment WATCHING = TRIO.quorum(4);

    @Property(seed = "1", tries = 60)
    void aKilledMasterIsDownEverywhereWithinTwoTicks(@ForAll long seed) {
        assertThat(times(run(WATCHING.seed(seed).duration("5s").at("0s", crash("m1"))), "+sdown master"))
                .hasSize(3)
                .allSatisfy(at -> assertThat(at).isBetween(1900L, 3200L));
    }

    @Test
    void aFrozenMasterIsDownUntilItAnswers() {
        Run run = run(WATCHING.at("0s", pause("m1").lasting("8s")));
        assertThat(times(run, "+sdown master"))
                .hasSize(3)
                .allSatisfy(at -> assertThat(at).isBetween(3000L, 4200L));
        assertThat(times(run, "-sdown master"))
                .hasSize(3)
                .allSatisfy(at -> assertThat(at).isBetween(8000L, 8101L));
    }

    @Test
    void aStallShorterThanDownAfterGoesUnnoticed() {
        assertMeets(TRIO.at("0s", pause("m1").lasting("2900ms")), "sdown_ms=never");
    }

    @Test
    void aMasterThatCallsItselfAReplicaIsDownAfterTwentySecondsMore() {
        assertMeets(
                WATCHING.duration("40s").at("0s", command("m1", "REPLICAOF 192.0.2.1 6379")),
                "sdown_ms>23000",
                "sdown_ms<33500");
    }

    @Test
    void errorsAreNoSignOfLifeButMasterdownIs() {
        assertMeets(
                WATCHING.set("server.busy-reply-threshold", 100)
                        .at("0s", Fault.of(Verb.BUSY, "m1").lasting("10s").with("killable", "no")),
                "sdown_ms<4500");
        assertThat(run(WATCHING.set("server.replica-serve-stale-data", "no").at("0s", crash("m1")))
                        .events("+sdown slave"))
                .isEmpty();
    }

    @Test
    void aRenamedPingMustBeKnownToTheSentinel() {
        Deployment renamed = WATCHING.at("0s", command("s1", "SENTINEL SET mymaster rename-command PING PONG"));
        assertThat(loggers(run(renamed), "+sdown master")).containsExactly("s1");
        assertThat(loggers(
                        run(renamed.at("10s", command("s1", "SENTINEL SET mymaster rename-command PING PING"))),
                        "-sdown master"))
                .containsExactly("s1");
    }

    @Test
    void aKillableScriptIsKilledOnceTheMasterIsDown() {
        Run run = run(WATCHING.set("server.busy-reply-threshold", 100)
                .at("0s", Fault.of(Verb.BUSY, "m1").lasting("25s")));
        assertThat(times(run, "-sdown master")).isNotEmpty().allMatch(at -> at < 7000);
    }

    @Test
    void odownTakesTheQuorum() {
        assertMeets(TRIO.quorum(3).at("0s", crash("m1", "s3")), "sdown_ms<3200", "odown_ms=never");
        assertMeets(TRIO.quorum(3).at("0s", crash("m1")), "odown_ms<4500");
    }

    @Test
    void aRebootedMasterThatLoadsIsDownOnlyWithARebootPeriod() {
        Deployment loading = TRIO.set("server.data-size", "10gb").at("0s", restart("m1"));
        assertThat(loggers(run(loading), "+reboot master")).hasSize(3);
        assertMeets(loading, "sdown_ms=never");
        assertMeets(loading.set("sentinel.master-reboot-down-after-period", 1000), "failovers=1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3s", "-1s"})
    void aClockJumpStartsThirtySecondsOfTilt(String by) {
        Run run = run(
                TRIO.duration("40s").at("1s", Fault.of(Verb.CLOCK_JUMP, "s1").with("by", by)));
        assertThat(times(run, "+tilt"))
                .singleElement()
                .satisfies(at -> assertThat(at).isBetween(1000L, 1100L));
        assertThat(times(run, "-tilt").get(0) - times(run, "+tilt").get(0)).isBetween(30_000L, 30_100L);
    }

    @Test
    void aSentinelInTiltVotesButJudgesNothing() {
        Run run = run(TRIO.at("0s", pause("s1").lasting("2500ms")).at("3s", crash("m1")));
        assertThat(loggers(run, "+sdown master")).containsExactlyInAnyOrder("s2", "s3");
        assertThat(loggers(run, "+vote-for-leader")).contains("s1");
        assertThat(loggers(run, "+switch-master")).contains("s1");
    }
}
