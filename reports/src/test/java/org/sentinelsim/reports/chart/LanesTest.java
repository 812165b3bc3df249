package org.sentinelsim.reports.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.sentinelsim.Simulation;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.State;
import org.sentinelsim.evidence.States.Change;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.reports.Examples;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.view.NodeState;

class LanesTest {
    private static Map<String, List<Change>> lanes(Evidence evidence) {
        Timeline timeline = new RunCharts(evidence, Diagnosis.of(evidence), null).timeline;
        return evidence.scenario().nodes().stream()
                .collect(Collectors.toMap(NodeSpec::name, node -> changes(timeline, node.name())));
    }

    /** The states that a lane is drawn in. */
    static List<Change> changes(Timeline timeline, String lane) {
        Map<StateStyle, State> states =
                Stream.of(State.values()).collect(Collectors.toMap(StateStyle::of, state -> state));
        return timeline.lanes.get(lane).stream()
                .map(stretch -> new Change(stretch.at(), states.get(stretch.look()), null))
                .toList();
    }

    @Example
    void aCollisionSendsBothSentinelsThroughTheCoolDown() {
        Map<String, List<Change>> lanes = lanes(Examples.collision().evidence());
        assertThat(lanes.get("m1")).extracting(Change::state).containsExactly(State.MASTER, State.DOWN);
        for (String sentinel : List.of("s1", "s2")) {
            assertThat(lanes.get(sentinel))
                    .extracting(Change::state)
                    .startsWith(State.WATCHING, State.SDOWN, State.ODOWN, State.CANDIDATE, State.COOLING)
                    .endsWith(State.WATCHING);
        }
    }

    /** Lanes are read from the logs, so the simulation's own state is a check from outside. */
    @Property(seed = "1", tries = 30)
    void aServersLaneAgreesWithTheServer(
            @ForAll long seed, @ForAll boolean cluster, @ForAll @IntRange(min = 1, max = 19) int second) {
        Scenario scenario = (cluster ? Examples.cluster() : Examples.crash(3)).with("timeline.0.for", "6s");
        Simulation simulation = Simulation.start(scenario, seed);
        simulation.runUntil(Time.toDuration(second * Time.SECOND));
        Map<String, List<Change>> lanes = lanes(Simulation.run(scenario, seed).evidence());
        for (String server : List.of("m1", "r1", "r2")) {
            State shown = lanes.get(server).stream()
                    .filter(change -> change.at() <= second * Time.SECOND)
                    .reduce((earlier, later) -> later)
                    .orElseThrow()
                    .state();
            NodeState.Belief belief = simulation.view(server).belief();
            if (belief instanceof NodeState.ClusterBelief member) belief = member.server();
            assertThat(shown == State.DOWN).isEqualTo(belief == null);
            assertThat(shown == State.MASTER || shown == State.REFUSING)
                    .isEqualTo(belief instanceof NodeState.ServerBelief own && own.following() == null);
        }
    }
}
