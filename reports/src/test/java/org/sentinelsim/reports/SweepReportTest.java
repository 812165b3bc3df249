package org.sentinelsim.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sentinelsim.reports.Examples.html;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.reports.chart.SweepCharts;
import org.sentinelsim.reports.page.Page;
import org.sentinelsim.reports.page.Report;
import org.sentinelsim.reports.page.TextTable;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.stats.MetricLabels;
import org.sentinelsim.sweep.CellResult;
import org.sentinelsim.sweep.NoFailover;
import org.sentinelsim.sweep.SweepResult;

class SweepReportTest {
    private static final Scenario PAIR =
            Examples.crash(2).with("sentinel.quorum", 1).with("nodes.app", null).with("duration", "8s");

    @Test
    void oneValueGivesBandsAndEachCellsCommands() {
        SweepResult result = Examples.sweep(PAIR, 40, "sentinel.config-write=80ms,0ms");
        Report report = Examples.report(result);
        assertThat(report.files())
                .containsKeys(
                        "charts/rates.svg", "charts/cumulative-failover_ms.svg", "charts/percentiles-failover_ms.png");
        assertThat(html(report))
                .containsPattern("split vote falls from [\\d.]+% \\(config-write 80ms\\)")
                .contains("% not within this run)")
                .doesNotContain("NaN");
        for (CellResult cell : result.cells()) {
            assertThat(html(report))
                    .contains(cell.commandAt(Metric.FAILOVER_MS, 0.5), cell.commandAt(Metric.FAILOVER_MS, 1));
        }
    }

    @Test
    void falseFailoversAreNotTheGoodEnd() {
        Scenario stalls = Bundled.file("master-stalls").scenario();
        SweepResult result = Examples.sweep(stalls, 20, "sentinel.down-after-milliseconds=1000,10000");

        assertThat(html(Examples.report(result)))
                .contains("with a false failover falls from 100% (down-after-milliseconds 1000) to 0%")
                .contains("none needed", "Each run lasts 30 s.", "sentinel-sim sweep example.yaml")
                .doesNotContain(">never<", "<dt>Failover time");
    }

    @Test
    void threeKindsOfNoFailoverAreToldApart() {
        SweepResult result = Examples.sweep(
                Examples.crash(3),
                3,
                "timeline.0={at: 1s, crash: r1},{at: 39s, crash: m1},{at: 1s, crash: [m1, s1, s2]}");

        assertThat(result.cells())
                .map(cell -> cell.text(Metric.FAILOVER_MS, 0.5))
                .containsExactly("none needed", "not within this run", "never");
    }

    @Test
    void aRunThatNeededNoFailoverIsNotTheSlowest() {
        Scenario close = Bundled.file("master-stalls").scenario().with("timeline.0.for", "3600ms");
        CellResult cell = Examples.sweep(close, 30).cells().get(0);

        assertThat(cell.noFailover(NoFailover.NONE_NEEDED).hits()).isBetween(1, 29);
        assertThat(cell.text(Metric.FAILOVER_MS, 1)).endsWith(" s");
    }

    @Test
    void durationsSortByLengthAndEachMetricHasItsOwnWorstRun() {
        SweepResult result = Examples.sweep(Examples.splitBrain(), 10, "network.latency=900us,2ms");
        TextTable table = new SweepReport(new Page(), result, new SweepCharts(result), "").table();
        List<TextTable.Cell> row = table.rows().get(0).cells();

        assertThat(row.get(0).number())
                .isLessThan(table.rows().get(1).cells().get(0).number());
        for (Metric metric : List.of(Metric.FAILOVER_MS, Metric.WRITE_OUTAGE_MS, Metric.WRITES_LOST)) {
            TextTable.Cell worst = row.get(table.head().indexOf(MetricLabels.of(metric, 1)));
            long seed = Long.parseLong(worst.command().replaceFirst(".* --seed (\\d+).*", "$1"));
            Run run = Simulation.run(result.cells().get(0).cell().scenario(), seed);
            assertThat(run.metrics().number(metric)).isEqualTo(worst.number());
        }
    }

    @Test
    void aCacheIsJudgedByItsDatabase() {
        Report report = Examples.report(Examples.sweep(Examples.cache(), 10, "cache.ttl=2s,1h"));
        assertThat(html(report))
                .contains("with refused reads falls from 100% (ttl 2s) to 0% (ttl 1h)")
                .doesNotContain("no failover");
        assertThat(report.files()).containsKey("charts/cumulative-db_peak_qps.svg");
    }

    @Test
    void thousandsOfCellsFitAndThePageSaysWhatIsMissing() {
        Report report = Examples.report(Examples.sweep(
                PAIR, 1, "sentinel.down-after-milliseconds=100..6000:100", "sentinel.config-write=1ms..40ms:1ms"));
        assertThat(report.files().get(Report.PAGE).length).isLessThan(5_000_000);
        assertThat(html(report)).contains("of 2400 cells in the table", "columns of a heat map");
    }

    @Test
    void claimsNoDifferenceThatChanceExplains() {
        assertThat(html(Examples.report(Examples.sweep(PAIR, 5, "sentinel.parallel-syncs=1,2"))))
                .contains("No rate differs");
    }

    @Test
    void threeValuesGiveASmallHeatMapForEachOfTheThird() {
        SweepResult result = Examples.sweep(
                PAIR, 3, "sentinel.config-write=1ms,80ms", "sentinel.quorum=1,2", "engine=redis-6.2,redis-7.0");
        assertThat(Examples.report(result).files())
                .containsKeys("charts/map-split-vote-1.svg", "charts/map-split-vote-2.svg")
                .doesNotContainKeys("charts/map-split-vote-3.svg", "charts/rates.svg");
    }
}
