package org.sentinelsim.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sentinelsim.Fault.crash;
import static org.sentinelsim.Fault.isolate;
import static org.sentinelsim.Fault.partition;
import static org.sentinelsim.Fault.powerOff;
import static org.sentinelsim.Fault.restart;
import static org.sentinelsim.Rig.WRITING;
import static org.sentinelsim.Rig.run;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.sentinelsim.Deployment;
import org.sentinelsim.Simulation;
import org.sentinelsim.event.Fact;
import org.sentinelsim.event.Fact.Mechanism;
import org.sentinelsim.metrics.Metric;

class LedgerTest {
    private static List<Mechanism> mechanisms(Deployment deployment) {
        Fact.Writes writes = run(deployment).evidence().facts(Fact.Writes.class).get(0);
        assertThat(writes.losses().stream().mapToLong(Fact.Loss::writes).sum()).isEqualTo(writes.lost());
        return writes.losses().stream().map(Fact.Loss::mechanism).toList();
    }

    @Test
    void aCleanFailoverLosesNothing() {
        assertThat(mechanisms(WRITING.at("2s", crash("m1")))).isEmpty();
    }

    @Test
    void writesThatNoReplicaGotAreAnUnreplicatedTail() {
        assertThat(mechanisms(WRITING.at("1s", partition(List.of("m1"), List.of("r1", "r2")))
                        .at("2s", powerOff("m1"))))
                .containsExactly(Mechanism.UNREPLICATED_TAIL);
    }

    @Test
    void writesAfterThePromotionAreSplitBrain() {
        assertThat(mechanisms(WRITING.at("2s", isolate("m1", "app"))))
                .containsExactly(Mechanism.UNREPLICATED_TAIL, Mechanism.SPLIT_BRAIN);
    }

    @Test
    void aQuickRestartWithoutPersistenceIsAnEmptyRestart() {
        assertThat(mechanisms(WRITING.set("server.save", "").at("2s", restart("m1"))))
                .containsExactly(Mechanism.EMPTY_RESTART);
    }

    @Test
    void aReplicaThatNeverFollowedTheLastMasterIsAStalePromotion() {
        assertThat(mechanisms(WRITING.at("1s", partition(List.of("r1"), List.of("r2")))
                        .at("2s", crash("m1"))
                        .at("20s", crash("r1"))))
                .containsExactly(Mechanism.STALE_PROMOTION);
    }

    @Test
    void aPipelineMultipliesTheWritesAndNotTheMessages() {
        int[] messages = new int[2];
        long[] acked = new long[2];
        for (int i = 0; i < 2; i++) {
            Simulation simulation = Simulation.start(
                    WRITING.set("client.writes-per-request", 1 + i * 9999).scenario(), 1);
            int which = i;
            simulation.trace(message -> messages[which]++);
            acked[i] = (Long) simulation.finish().metrics().get(Metric.WRITES_ACKED);
        }
        assertThat(acked[1]).isEqualTo(acked[0] * 10_000).isGreaterThan(2_900_000);
        assertThat(messages[1]).isEqualTo(messages[0]);
    }
}
