package org.sentinelsim.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sentinelsim.Fault.crash;
import static org.sentinelsim.Fault.heal;
import static org.sentinelsim.Fault.isolate;
import static org.sentinelsim.Fault.pause;
import static org.sentinelsim.Fault.powerOff;
import static org.sentinelsim.Fault.restart;
import static org.sentinelsim.Rig.TRIO;
import static org.sentinelsim.Rig.WRITING;
import static org.sentinelsim.Rig.after;
import static org.sentinelsim.Rig.assertMeets;
import static org.sentinelsim.Rig.loggers;
import static org.sentinelsim.Rig.run;
import static org.sentinelsim.Rig.times;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sentinelsim.Deployment;
import org.sentinelsim.Fault;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Verb;
import org.sentinelsim.view.NodeState;

class PlayerTest {
    @Test
    void aStepRepeatsAndIsUndoneEachTime() {
        Run run = run(
                TRIO.at("1s", isolate("r1").lasting("1s").with("every", "4s").with("times", 3)));
        assertThat(run.evidence().facts(Fact.Played.class))
                .extracting(step -> (step.undone() ? -1 : 1) * step.at() / Time.SECOND)
                .containsExactly(1L, -2L, 5L, -6L, 9L, -10L);
    }

    @Test
    void theCurrentMasterIsWhoeverWasPromotedLast() {
        assertMeets(
                WRITING.at("0s", crash("current-master")).at("15s", crash("current-master")),
                "failovers=2",
                "final_master=r2");
    }

    @Test
    void aZoneFailsTogether() {
        Simulation simulation = after(
                1,
                TRIO.set("nodes.m1.zone", "east").set("nodes.s1.zone", "east").at("0s", powerOff("east")));
        assertThat(List.of("m1", "s1", "s2"))
                .extracting(node -> simulation.view(node).status())
                .containsExactly(NodeState.Status.POWERED_OFF, NodeState.Status.POWERED_OFF, NodeState.Status.RUNNING);
    }

    @Test
    void healingDoesNotPowerOnAndRestartingDoesNotHeal() {
        assertThat(run(TRIO.quorum(4).at("0s", powerOff("m1")).at("5s", heal())).events("-sdown master"))
                .isEmpty();
        assertThat(run(TRIO.quorum(4).at("0s", isolate("m1")).at("5s", restart("m1")))
                        .events("-sdown master"))
                .isEmpty();
    }

    @Test
    void aOneWayCutStallsTheConnectionsOfBothEnds() {
        Run run = run(TRIO.at("0s", Fault.of(Verb.CUT, "s1").with("to", "s2")));
        assertThat(loggers(run, "+sdown sentinel")).containsExactlyInAnyOrder("s1", "s2");
    }

    @Test
    void addedDelayCanMakeAFalseFailover() {
        assertMeets(TRIO.at("0s", Fault.of(Verb.DEGRADE, "m1").with("delay", "500ms")), "sdown_ms=never");
        assertMeets(TRIO.at("0s", Fault.of(Verb.DEGRADE, "m1").with("delay", "3s")), "false_failovers=1");
    }

    @Test
    void aSlowDiskDelaysTheVote() {
        Run run = run(TRIO.at("0s", Fault.of(Verb.SLOW_DISK, "s1", "s2", "s3").with("config-write", "300ms"))
                .at("0s", crash("m1")));
        assertThat(times(run, "+vote-for-leader").get(0)
                        - times(run, "+try-failover").get(0))
                .isEqualTo(300);
    }

    @Test
    void anInjectedStepIsPlayedNowAndTheScenarioRepeatsIt() {
        Simulation simulation = after(3, TRIO);
        simulation.inject(crash("current-master"));
        simulation.inject(pause("leader").when("+elected-leader").lasting("1s"));
        Run run = simulation.finish();
        assertThat(run.evidence().facts(Fact.Played.class))
                .extracting(played -> played.step().verb())
                .containsExactly(Verb.CRASH, Verb.PAUSE, Verb.PAUSE);
        assertThat(run.evidence().origin()).isEqualTo(3 * Time.SECOND);
        assertThat(Simulation.run(run.scenario(), run.seed()).digest()).isEqualTo(run.digest());
    }

    @Test
    void aStepThatCannotBePlayedIsNotInjected() {
        Simulation simulation = after(3, TRIO);
        assertThatThrownBy(() -> simulation.inject(crash("m9"))).hasMessageContaining("m9");
        assertThatThrownBy(() -> simulation.inject(crash("m1").at("1s"))).hasMessageContaining("due before now");
        assertThatThrownBy(() -> simulation.inject(Fault.of(Verb.ADD, "r1"))).hasMessageContaining("can be added only");
        assertThatThrownBy(() -> simulation.inject(crash("m1").when("election-won")))
                .hasMessageContaining("timeline.0")
                .hasMessageContaining("only in a cluster");
        assertThat(simulation.finish().scenario().timeline()).isEmpty();
    }

    @Test
    void aStepThatIsAddedAloneIsReadAsInTheWholeScenario() {
        Scenario first =
                TRIO.set("server.requirepass", "secret-1").at("1s", crash("r1")).scenario();
        Map<String, Object> step = Map.of("at", "2s", "command", "CONFIG SET requirepass hunter2", "node", "m1");
        Scenario longer = first.withStep(step);
        assertThat(longer.tree()).isEqualTo(first.with("timeline.1", step).tree());
        assertThat(longer.timeline().get(1).number()).isEqualTo(2);
        assertThat(longer.timeline().get(1).words()).endsWith("secret-2");
        assertThat(longer.tokenOf("hunter2")).isEqualTo("secret-2");
    }

    @Test
    void timesCountFromTheFirstStepOrFromMeasureFrom() {
        Deployment late = TRIO.at("7s", crash("m1"));
        assertThat(run(late.set("measure-from", "2s")).metrics().number(Metric.FAILOVER_MS))
                .isEqualTo(run(late).metrics().number(Metric.FAILOVER_MS) + 5000);
    }
}
