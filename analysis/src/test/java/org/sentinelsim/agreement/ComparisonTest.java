package org.sentinelsim.agreement;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.sentinelsim.metrics.Metric;

class ComparisonTest {
    private static final Runs REAL =
            Recording.read(Path.of("../recordings/trio-crash")).trials();

    private static Runs changed(Metric metric, UnaryOperator<String> change) {
        Runs runs = new Runs(List.copyOf(REAL.metrics()));
        for (int i = 0; i < REAL.size(); i++) {
            int row = i;
            runs.add(
                    row,
                    column -> column == metric
                            ? change.apply(REAL.cells(column).get(row))
                            : REAL.cells(column).get(row));
        }
        return runs;
    }

    private static List<String> objectionsTo(Metric metric, UnaryOperator<String> change) {
        return Comparison.of(REAL, changed(metric, change)).objections();
    }

    @Test
    void aShiftWithinTheSlackAgrees() {
        assertThat(objectionsTo(Metric.SDOWN_MS, cell -> String.valueOf(Long.parseLong(cell) + 15)))
                .isEmpty();
    }

    @Test
    void aShiftOfThirtyMillisecondsDoesNot() {
        assertThat(objectionsTo(Metric.SDOWN_MS, cell -> String.valueOf(Long.parseLong(cell) + 30)))
                .singleElement()
                .asString()
                .startsWith("sdown_ms: distance");
    }

    @Test
    void aTimeThatNeverComesIsNotDropped() {
        assertThat(objectionsTo(Metric.FAILOVER_MS, cell -> ""))
                .containsExactly("failover_ms present: real 300 of 300, simulated 0.0%");
    }

    @Test
    void anOutcomeIsJudgedValueByValue() {
        assertThat(objectionsTo(Metric.FAILOVERS, cell -> "2"))
                .containsExactly(
                        "failovers=1: real 300 of 300, simulated 0.0%", "failovers=2: real 0 of 300, simulated 100.0%");
    }

    @Test
    void saysHowLittleAFewTrialsShow() {
        Runs few = new Runs(List.of(Metric.FAILOVERS));
        for (int i = 0; i < 3; i++) few.add(i, metric -> "1");
        assertThat(Comparison.of(few, REAL).resolution())
                .contains("With 3 real trials", "84%", "no difference in a time can show");
    }
}
