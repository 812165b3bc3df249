package org.sentinelsim.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.metrics.Metric;

class SweepTest {
    private static final List<ScenarioFile> PAIR =
            List.of(Bundled.file("equal-down-after"), Bundled.file("staggered-down-after"));

    private static String csv(Sweep sweep, int threads) {
        RunsCsv csv = new RunsCsv(sweep);
        StringBuilder text = new StringBuilder(csv.header());
        Runner.run(sweep, 0, new Parallel(threads), rows -> text.append(csv.lines(rows)));
        return text.toString();
    }

    @Test
    void filesAreComparedOnTheSameSeedsWhateverTheThreads() {
        Sweep sweep = new Sweep(PAIR, List.of(Axis.parse("sentinel.config-write=2ms,80ms")), 5, 30);
        assertThat(sweep.size()).isGreaterThan(sweep.chunkSize());
        List<String> lines = csv(sweep, 3).lines().toList();

        assertThat(lines)
                .containsExactlyElementsOf(csv(sweep, 1).lines().toList())
                .hasSize(121);
        assertThat(lines.get(0)).startsWith("scenario,sentinel.config-write,seed,sdown_ms,");
        assertThat(lines.get(1)).startsWith("equal-down-after,2ms,5,");
        Run run = Simulation.run(PAIR.get(1).scenario().with("sentinel.config-write", "80ms"), 34);
        assertThat(lines.get(120))
                .startsWith("staggered-down-after,80ms,34," + run.metrics().get(Metric.SDOWN_MS) + ",");
    }

    @Test
    void theCureEndsTheCollisions() {
        List<CellResult> cells =
                Runner.run(new Sweep(PAIR, List.of(), 1, 40), new Parallel(1)).cells();

        assertThat(cells.get(0).splitVote().share()).isGreaterThan(0.8);
        assertThat(cells.get(1).splitVote().hits()).isZero();
        CellResult collisions = cells.get(0);
        Run worst = Simulation.run(collisions.cell().scenario(), collisions.seedAt(Metric.FAILOVER_MS, 1));
        assertThat(worst.metrics().number(Metric.FAILOVER_MS))
                .isEqualTo(collisions.sample(Metric.FAILOVER_MS).max());
    }

    @Test
    void whatNeverHappenedIsEmptyAndCounted() {
        Sweep sweep = new Sweep(PAIR.subList(0, 1), List.of(Axis.parse("sentinel.quorum=3")), 1, 2);
        Summary summary = new Summary(Runner.run(sweep, new Parallel(1)));
        assertThat(summary.json()).contains("\"no_failover_rate\": 1,", "\"failover_ms_p50\": null");
        assertThat(csv(sweep, 1).lines().skip(1)).allMatch(line -> line.matches("3,\\d,\\d+,,,,.*"));
    }

    @Test
    void aValueStaysTextInASpreadsheet() {
        Sweep sweep = new Sweep(PAIR.subList(0, 1), List.of(Axis.parse("name==1+1,\"a,b\"")), 1, 1);
        assertThat(csv(sweep, 1)).contains("\n'=1+1,1,", "\n\"\"\"a,b\"\"\",1,");
    }
}
