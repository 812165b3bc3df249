package org.sentinelsim.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Scale;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;

class DistributionTest {
    @Property(seed = "1")
    void theTableOfQuantilesIsCloseToTheTruth(
            @ForAll @DoubleRange(min = 1e-9, max = 1, maxIncluded = false) @Scale(9) double share) {
        assertThat(Quantiles.GAUSSIAN.at(share))
                .isCloseTo(new NormalDistribution().inverseCumulativeProbability(share), within(0.0002));
    }

    @Property(seed = "1")
    void soIsThatOfALognormal(
            @ForAll @DoubleRange(min = 1e-9, max = 1, maxIncluded = false) @Scale(9) double share,
            @ForAll @IntRange(min = 1, max = 1000) int spread) {
        NormalDistribution normal = new NormalDistribution();
        double power = normal.inverseCumulativeProbability(share) / normal.inverseCumulativeProbability(0.99);
        assertThat(new Distribution.Lognormal(2000, 2000L * spread).quantiles.at(share))
                .isCloseTo(2000 * Math.pow(spread, power), withinPercentage(0.2));
    }

    @Test
    void aLognormalHasItsMedianAndItsTail() {
        Distribution latency = new Distribution.Lognormal(2000, 30_000);
        Rng rng = Rng.of(1, "latency");
        long[] draws = LongStream.generate(() -> latency.sample(rng))
                .limit(200_000)
                .sorted()
                .toArray();
        assertThat(draws[100_000]).isCloseTo(2000, withinPercentage(1));
        assertThat(draws[198_000]).isCloseTo(30_000, withinPercentage(3));
    }
}
