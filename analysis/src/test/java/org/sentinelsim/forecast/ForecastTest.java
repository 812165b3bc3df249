package org.sentinelsim.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.sentinelsim.forecast.Forecasts.ALONE;
import static org.sentinelsim.forecast.Forecasts.THREE_HOSTS;
import static org.sentinelsim.forecast.Forecasts.YEAR;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.file.InputException;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.FaultRisk;
import org.sentinelsim.sweep.Parallel;

class ForecastTest {
    @Test
    void aLoneMasterIsDownForAsLongAsItsHost() {
        Outlook outlook = Forecasts.of(ALONE, "{power-off: m1, per-year: 3, for: {exponential: {mean: 2h}}}", 1, 800);

        assertThat(outlook.downtime().mean()).isCloseTo(3 * 7200, withinPercentage(6));
        assertThat(outlook.chanceOfOutage(2 * Time.HOUR).mean())
                .isCloseTo(1 - Math.exp(-3 / Math.E), withinPercentage(10));
        assertThat(outlook.awaitingRepair().mean()).isZero();
    }

    /** Writes stop while two hosts are down and the second of them was the master, which it is half the time. */
    @Test
    void threeHostsLoseMostToDoubleFaults() {
        Outlook outlook = Forecasts.of(THREE_HOSTS, "{power-off: [a, b, c], per-year: 2, for: 24h}", 1, 400);

        assertThat(outlook.downtime().mean()).isCloseTo(3 * Math.pow(2 / 365.0, 2) * YEAR / 2, withinPercentage(10));
        Outlook.Combination worst = outlook.costliest().get(0);
        assertThat(worst.faults()).hasSize(2).doesNotHaveDuplicates();
        Run replay = Simulation.run(worst.replay());
        assertThat(replay.diagnosis().codes()).containsAnyOf("quorum-not-reached", "slow-quorum");
    }

    @Test
    void anOutageThatWouldLastIsEndedByAPersonAndShownApart() {
        Outlook outlook = Forecasts.of(ALONE, "{crash: m1, per-year: 2}");

        assertThat(outlook.downtime().mean()).isCloseTo(2 * 3600, withinPercentage(2));
        assertThat(outlook.awaitingRepair().mean()).isCloseTo(2 * 3600, withinPercentage(2));
    }

    /** Each new id at a new address is one more peer that never votes, until no majority is left. */
    @Test
    void deadPeersAreNotHealedBetweenIncidents() {
        String risks = "{crash: current-master, per-year: 1, for: 1h}, {restart: s, per-year: 4, lose: %s}";

        double sound =
                Forecasts.of(THREE_HOSTS, risks.formatted("[]")).downtime().high();
        double scarred = Forecasts.of(THREE_HOSTS, risks.formatted("[id, address]"))
                .downtime()
                .low();

        assertThat(sound).isLessThan(30);
        assertThat(scarred).isBetween(1200.0, 3600.0);
    }

    @Test
    void aFigureFromOneIncidentIsMarkedRough() {
        assertThat(Amounts.withInterval(Estimate.of(new double[] {0, 0, 0, 8}), Amounts::number))
                .isEqualTo("2 (0 to 8.36, rough)");
        assertThat(Amounts.withInterval(Estimate.of(new double[] {2, 2, 2, 2}), Amounts::number))
                .isEqualTo("2 (2 to 2)");
    }

    @Test
    void theNumberOfThreadsChangesNothing() {
        Forecast plan = Forecasts.plan(ALONE, "{pause: m1, per-year: 9, for: {uniform: {min: 1s, max: 9s}}}", 7, 200);

        assertThat(new ForecastResult(plan, plan.run(new Parallel(1), () -> {}), List.of()).files())
                .isEqualTo(new ForecastResult(plan, plan.run(new Parallel(3), () -> {}), List.of()).files());
    }

    @Test
    void theNodesOfACountedEntryFailAloneAndAHostAsOne() {
        assertThat(Forecasts.file(THREE_HOSTS, "{crash: [s, a], per-year: 1}")
                        .scenario()
                        .parts(FaultRisk.class))
                .extracting(FaultRisk::label)
                .containsExactly("crash: s1", "crash: s2", "crash: s3", "crash: a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {crash: m1}                          | test.yaml:4: risks.0: 'per-year' is missing
            {crash: m1, per-year: 1, at: 2s}     | give it 'per-year' in place of 'at'
            {crash: m1, per-year: -1}            | is not a number of times
            {crash: m2, per-year: 1}             | m2
            {crash: m1, per-year: 0}             | needs a fault whose per-year is above 0
            {crash: m1, per-year: 9000, for: 9h} | faults overlap on average
            """)
    void badRisksAreRefusedWithTheCause(String risk, String complaint) {
        assertThatThrownBy(() -> Forecasts.of(ALONE, risk))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(complaint);
    }
}
