package org.sentinelsim.verdicts;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.sentinelsim.Simulation;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.State;
import org.sentinelsim.evidence.States;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.kernel.Time;

class HungClientTest {
    @Test
    void aClientThatHangsWithoutAnErrorIsNotShownAsWriting() {
        Evidence run =
                Simulation.run(Bundled.file("client-libraries").scenario()).evidence();
        States states = run.history().masters().get("mymaster").states();

        assertThat(states.of("redis-py"))
                .extracting(States.Change::state)
                .containsExactly(State.WRITING, State.FAILING);
        assertThat(states.at("jedis", run.end()).state()).isEqualTo(State.WRITING);
    }

    @Test
    void theWaitForTheFirstTimeOutIsPartOfTheOutage() {
        Evidence run =
                Simulation.run(Bundled.file("client-libraries").scenario()).evidence();
        States states = run.history().masters().get("mymaster").states();

        assertThat(states.at("jedis", run.origin() + Time.SECOND).state()).isEqualTo(State.FAILING);
        assertThat(states.at("jedis", run.origin() - Time.SECOND).state()).isEqualTo(State.WRITING);
    }
}
