package org.sentinelsim.assertj;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.sentinelsim.Fault.crash;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.sentinelsim.Deployment;
import org.sentinelsim.Run;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.scenario.Scenario;

class DurationsTest {
    private static final Duration FAULT = ofSeconds(2);
    private static final Run RUN = Deployment.withMaster("m1")
            .replicas("r1")
            .sentinels("s1", "s2", "s3")
            .downAfter(ofSeconds(3))
            .at(FAULT, crash("m1").lasting(ofMillis(20_500)))
            .duration(ofSeconds(50))
            .run();

    @Test
    void aScenarioGivesBackTheTimesThatItWasGiven() {
        Scenario scenario = RUN.scenario();

        assertThat(scenario.duration()).isEqualTo(ofSeconds(50));
        assertThat(scenario.timeline().get(0).time()).isEqualTo(FAULT);
        assertThat(scenario.timeline().get(0).duration()).isEqualTo(ofMillis(20_500));
        assertThat(scenario.measureFrom()).isEmpty();
        assertThat(scenario.with("measure-from", "1s").measureFrom()).contains(ofSeconds(1));
    }

    @Test
    void theLastSwitchIsThatOfTheSlowestSentinel() {
        List<Event> switches = RUN.events(EventType.SWITCH_MASTER);

        assertThat(switches).hasSize(3);
        assertThat(RUN.metrics().lastSwitch().orElseThrow())
                .isGreaterThan(sinceFault(switches.get(0)))
                .isCloseTo(sinceFault(switches.get(2)), ofMillis(1));
    }

    @Test
    void theOldMasterIsDemotedWhenASentinelConvertsIt() {
        assertThat(RUN.metrics().demoted().orElseThrow())
                .isCloseTo(sinceFault(RUN.events(EventType.CONVERT_TO_SLAVE).get(0)), ofMillis(1));
    }

    private static Duration sinceFault(Event event) {
        return event.time().minus(FAULT);
    }
}
