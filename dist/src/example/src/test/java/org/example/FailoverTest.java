package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.sentinelsim.Deployment;
import org.sentinelsim.Fault;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Scenario;

class FailoverTest {
    private static final Scenario CRASH = Deployment.withMaster("m1")
            .replicas("r1")
            .sentinels("s1", "s2", "s3")
            .downAfterMillis(3000)
            .failoverTimeoutMillis(10_000)
            .duration("5m")
            .at("1s", Fault.crash("m1"))
            .scenario();

    @Property(tries = 50, seed = "1")
    void theReplicaTakesOver(@ForAll long seed) {
        Run run = Simulation.run(CRASH, seed);
        assertEquals("r1", run.metrics().get(Metric.FINAL_MASTER));
    }
}
