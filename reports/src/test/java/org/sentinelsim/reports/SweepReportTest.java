package org.sentinelsim.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sentinelsim.reports.Examples.html;

import org.junit.jupiter.api.Test;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.sweep.CellResult;
import org.sentinelsim.sweep.SweepResult;

class SweepReportTest {
    private static final Scenario PAIR =
            Examples.crash(2).with("sentinel.quorum", 1).with("nodes.app", null).with("duration", "8s");

    @Test
    void oneValueGivesBandsAndEachCellsCommands() {
        SweepResult result = Examples.sweep(PAIR, 40, "sentinel.config-write=80ms,0ms");
        Report report = SweepReport.of(result);
        assertThat(report.files())
                .containsKeys(
                        "charts/rates.svg", "charts/cumulative-failover_ms.svg", "charts/percentiles-failover_ms.png");
        assertThat(html(report))
                .containsPattern("split vote falls from [\\d.]+% \\(config-write 80ms\\)")
                .contains("% never)")
                .doesNotContain("NaN");
        for (CellResult cell : result.cells()) {
            assertThat(html(report))
                    .contains(cell.commandAt(Metric.FAILOVER_MS, 0.5), cell.commandAt(Metric.FAILOVER_MS, 1));
        }
    }

    @Test
    void aCacheIsJudgedByItsDatabase() {
        Report report = SweepReport.of(Examples.sweep(Examples.cache(), 10, "cache.ttl=2s,1h"));
        assertThat(html(report))
                .contains("with refused reads falls from 100% (ttl 2s) to 0% (ttl 1h)")
                .doesNotContain("no failover");
        assertThat(report.files()).containsKey("charts/cumulative-db_peak_qps.svg");
    }

    @Test
    void thousandsOfCellsFitAndThePageSaysWhatIsMissing() {
        Report report = SweepReport.of(Examples.sweep(
                PAIR, 1, "sentinel.down-after-milliseconds=100..6000:100", "sentinel.config-write=1ms..40ms:1ms"));
        assertThat(report.files().get(Report.PAGE).length).isLessThan(5_000_000);
        assertThat(html(report)).contains("of 2400 cells in the table", "columns of a heat map");
    }

    @Test
    void claimsNoDifferenceThatChanceExplains() {
        assertThat(html(SweepReport.of(Examples.sweep(PAIR, 5, "sentinel.parallel-syncs=1,2"))))
                .contains("No rate differs");
    }

    @Test
    void threeValuesGiveASmallHeatMapForEachOfTheThird() {
        SweepResult result = Examples.sweep(
                PAIR, 3, "sentinel.config-write=1ms,80ms", "sentinel.quorum=1,2", "engine=redis-6.2,redis-7.0");
        assertThat(SweepReport.of(result).files())
                .containsKeys("charts/map-split-vote-1.svg", "charts/map-split-vote-2.svg")
                .doesNotContainKeys("charts/map-split-vote-3.svg", "charts/rates.svg");
    }
}
