package org.sentinelsim.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sentinelsim.Fault.crash;
import static org.sentinelsim.Rig.WRITING;

import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;

class MetricsTest {
    private record Kept(Metrics metrics, WeakReference<Object> firstEvent) {}

    private static Kept keep(Run run) {
        return new Kept(
                run.metrics(), new WeakReference<>(run.evidence().events().get(0)));
    }

    @Test
    void doNotKeepTheirRunsEventsInMemory() {
        Kept kept = keep(Simulation.run(WRITING.at("1s", crash("m1"))
                .at("1s", crash("r1"))
                .at("1s", crash("r2"))
                .scenario()));

        System.gc();

        assertThat(kept.firstEvent().get()).isNull();
        assertThat(kept.metrics().isNever(Metric.FAILOVER_MS)).isTrue();
    }
}
