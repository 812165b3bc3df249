package org.sentinelsim.audit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.sweep.Parallel;

class FaultOutcomeTest {
    @Test
    void runsThatNeededNoFailoverDoNotCountAsPromotionsThatNeverCame() {
        Scenario scenario = Bundled.file("three-sentinels").scenario().with("sentinel.down-after-milliseconds", 3000);
        MasterSetup setup = new MasterSetups(scenario).of(scenario.requireNode("m1"));

        FaultOutcome outcome = new DrillRunner(new Parallel(1), 30).run(setup, Drill.stall(setup, 3500 * Time.MS));

        assertThat(outcome.failedOver().hits()).isBetween(1, 29);
        assertThat(outcome.promotion().size()).isEqualTo(outcome.failedOver().hits());
        assertThat(outcome.promotion().max()).isLessThan(6000);
    }
}
