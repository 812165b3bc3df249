package org.sentinelsim.forecast;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** A mean with its 95% confidence interval. It is never negative. */
public record Estimate(double mean, double low, double high) {
    /** From independent estimates of the same figure. */
    static Estimate of(double[] estimates) {
        SummaryStatistics statistics = new SummaryStatistics();
        Arrays.stream(estimates).forEach(statistics::addValue);
        double quantile = new TDistribution(null, estimates.length - 1.0).inverseCumulativeProbability(0.975);
        double margin = quantile * statistics.getStandardDeviation() / Math.sqrt(estimates.length);
        return new Estimate(
                statistics.getMean(), Math.max(0, statistics.getMean() - margin), statistics.getMean() + margin);
    }

    /** Whether it rests on so few incidents that their spread says little, which shows in an interval that reaches 0. */
    boolean isRough() {
        return mean > 0 && low == 0;
    }

    /** This estimate through a function that only rises, or only falls. */
    Estimate map(DoubleUnaryOperator function) {
        double one = function.applyAsDouble(low);
        double other = function.applyAsDouble(high);
        return new Estimate(function.applyAsDouble(mean), Math.min(one, other), Math.max(one, other));
    }
}
