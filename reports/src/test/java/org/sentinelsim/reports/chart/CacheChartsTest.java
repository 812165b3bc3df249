package org.sentinelsim.reports.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sentinelsim.Simulation;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.scenario.Scenario;

class CacheChartsTest {
    private static Map<String, Chart> charts(Scenario scenario) {
        return CacheCharts.of(Simulation.run(scenario).evidence());
    }

    private static Scenario quiet(String name, int readsPerSecond) {
        return Bundled.file(name).scenario().with("cache.reads-per-second", readsPerSecond);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3000})
    void eachChartOverTimeShowsTheFailover(int readsPerSecond) {
        assertThat(charts(quiet("cache-failover", readsPerSecond)))
                .containsOnlyKeys("cache-load", "cache-hits", "cache-latency")
                .allSatisfy((name, chart) -> assertThat(chart.svg(name))
                        .contains("crash m1", "r1 promoted")
                        .doesNotContain("NaN"));
    }

    @Test
    void shardsAreDrawnWithWhatTheyHad() {
        assertThat(charts(quiet("consistent-hashing", 100)))
                .hasEntrySatisfying(
                        "cache-shards", chart -> assertThat(chart.svg("shards")).contains("m1 (had ", "m5 (new)"));
    }

    @Test
    void aRunWithoutAReadCanBeDrawn() {
        assertThat(charts(quiet("cache-avalanche", 1).with("duration", "1ms")))
                .hasSize(3)
                .allSatisfy((name, chart) -> assertThat(chart.svg(name)).contains(chart.title()));
    }

    @Test
    void aScenarioWithoutACacheHasNone() {
        assertThat(charts(Bundled.file("three-sentinels").scenario())).isEmpty();
    }
}
