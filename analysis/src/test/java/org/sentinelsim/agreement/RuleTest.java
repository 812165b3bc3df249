package org.sentinelsim.agreement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.commons.math3.stat.inference.KolmogorovSmirnovTest;
import org.junit.jupiter.api.Test;

class RuleTest {
    @Test
    void sharesAreTheWilsonIntervalWidenedByOnePoint() {
        // With no hit the interval ends at z² / (n + z²).
        assertThat(Rule.shares(0, 20).getUpperBound()).isCloseTo(15.1321 / 35.1321 + 0.01, within(1e-9));
        assertThat(Rule.shareAgrees(0, 20, 0.44)).isTrue();
        assertThat(Rule.shareAgrees(0, 20, 0.45)).isFalse();
        assertThat(Rule.shareAgrees(20, 20, 0.56)).isTrue();
        assertThat(Rule.shareAgrees(20, 20, 0.55)).isFalse();
    }

    @Test
    void aShiftIsForgivenUpToTheSlack() {
        assertThat(Rule.distance(new double[] {100}, new double[] {115}, 15)).isZero();
        assertThat(Rule.distance(new double[] {100}, new double[] {116}, 15)).isOne();
        assertThat(Rule.distance(new double[] {116}, new double[] {100}, 15)).isOne();
    }

    @Property(seed = "1", tries = 200)
    void withoutSlackTheDistanceIsKolmogorovAndSmirnovs(
            @ForAll @Size(min = 2, max = 30) List<@IntRange(max = 20) Integer> one,
            @ForAll @Size(min = 2, max = 30) List<@IntRange(max = 20) Integer> other) {
        double expected = new KolmogorovSmirnovTest().kolmogorovSmirnovStatistic(sorted(one), sorted(other));
        assertThat(Rule.distance(sorted(one), sorted(other), 0)).isCloseTo(expected, within(1e-12));
    }

    @Property(seed = "2", tries = 200)
    void aSampleAgreesWithItselfShiftedWithinTheSlack(
            @ForAll @Size(min = 1, max = 30) List<@IntRange(max = 100) Integer> values,
            @ForAll @IntRange(min = -15, max = 15) int shift) {
        double[] shifted = Arrays.stream(sorted(values)).map(v -> v + shift).toArray();
        assertThat(Rule.distance(sorted(values), shifted, 15)).isZero();
    }

    private static double[] sorted(List<Integer> values) {
        return values.stream().mapToDouble(value -> value).sorted().toArray();
    }
}
