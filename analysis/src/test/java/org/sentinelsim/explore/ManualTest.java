package org.sentinelsim.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.event.Fact;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ServerConf;

/** The scenarios of docs/explore.md, among them those in which real Sentinel breaks a promise. */
class ManualTest {
    private static Run run(String name) throws IOException {
        Scenario scenario = Pattern.compile("(?s)```yaml(.*?)```")
                .matcher(Files.readString(Path.of("../docs/explore.md")))
                .results()
                .map(block -> ScenarioFile.parse("explore.md", block.group(1)).scenario())
                .filter(each -> each.name().contains(name))
                .findFirst()
                .orElseThrow();
        Run run = Simulation.run(scenario);
        assertThat(scenario.expect()).isNotEmpty().allMatch(condition -> condition.holds(run.metrics()));
        assertThat(run.violations()).isEmpty();
        return run;
    }

    @Test
    void aResetAllowsTwoLeadersInAnEpoch() throws IOException {
        assertThat(run("Two leaders").evidence().facts(Fact.Tally.class))
                .filteredOn(tally -> tally.elected() && tally.epoch() == 1)
                .hasSize(2);
    }

    @Test
    void votesOfALaterEpochAllowTwoLeadersInAnEpoch() throws IOException {
        assertThat(run("later epoch").evidence().facts(Fact.Tally.class))
                .filteredOn(tally -> tally.elected() && tally.master().equals("m1"))
                .extracting(Fact.Tally::epoch)
                .containsExactly(1L, 1L);
    }

    @Test
    void aFormerMasterOfPriorityZeroIsPromoted() throws IOException {
        Run run = run("priority 0");

        assertThat(run.metrics().get(Metric.FINAL_MASTER)).isEqualTo("m1");
        assertThat(run.scenario().requireNode("m1").settings().get(ServerConf.REPLICA_PRIORITY))
                .isZero();
    }
}
