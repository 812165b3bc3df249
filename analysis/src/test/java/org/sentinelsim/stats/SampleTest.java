package org.sentinelsim.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.sentinelsim.stats.Sample.NEVER;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class SampleTest {
    @Property(seed = "1", tries = 300)
    void itAgreesWithSortingEveryValue(
            @ForAll @Size(min = 1, max = 200) List<@IntRange(max = 20) Integer> drawn,
            @ForAll @IntRange(min = 1, max = 100) int percent) {
        double[] values =
                drawn.stream().mapToDouble(value -> value == 20 ? NEVER : value).toArray();
        double[] sorted = Arrays.stream(values).sorted().toArray();
        Sample sample = Sample.of(values);
        double expected = sorted[(percent * values.length + 99) / 100 - 1];

        assertThat(sample.quantile(percent / 100.0)).isEqualTo(expected);
        assertThat(values[sample.runAt(percent / 100.0)]).isEqualTo(expected);
        assertThat(sample.atMost(7).hits())
                .isEqualTo(drawn.stream().filter(value -> value <= 7).count());
        assertThat(sample.never().hits())
                .isEqualTo(drawn.stream().filter(value -> value == 20).count());
    }

    @Example
    void neverIsNotDropped() {
        Sample sample = Sample.of(5, NEVER, 1, NEVER);
        assertThat(sample.quantile(0.5)).isEqualTo(5);
        assertThat(sample.quantile(0.51)).isEqualTo(NEVER);
        assertThat(sample.mean()).isEqualTo(NEVER);
        assertThat(sample.steps()).containsExactly(1, 5);
        assertThat(Sample.of(1, 1, 4).mean()).isEqualTo(2);
    }

    @Example
    void noHitStillHasAnUpperBound() {
        double zSquared = 1.959964 * 1.959964;
        assertThat(new Rate(0, 200).low()).isZero();
        assertThat(new Rate(0, 200).high()).isCloseTo(zSquared / (200 + zSquared), within(1e-7));
        assertThat(new Rate(200, 200).low()).isCloseTo(200 / (200 + zSquared), within(1e-7));
    }

    @Example
    void aRareOutcomeIsNotRoundedAway() {
        assertThat(List.of(0.0, 0.0000031, 0.945, 0.99998, 1.0))
                .map(Figures::percent)
                .containsExactly("0%", "0.00031%", "94.5%", "99.998%", "100%");
    }
}
