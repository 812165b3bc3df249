package org.sentinelsim.agreement;

import java.util.Set;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.interval.ConfidenceInterval;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.stats.Rate;

/** The arithmetic of the agreement rule. Both of its tests are at the 99.99 % level. */
final class Rule {
    private static final double LEVEL = 2 * new NormalDistribution(null, 0, 1).cumulativeProbability(3.89) - 1;
    private static final double KOLMOGOROV = 2.225;
    private static final double MARGIN = 0.01;
    private static final Set<Metric> DISTRIBUTED_COUNTS =
            Set.of(Metric.WRITES_ACKED, Metric.WRITES_LOST, Metric.STALE_READS);

    private Rule() {}

    /** Whether a metric is judged value by value, and not as a distribution. */
    static boolean isOutcome(Metric metric) {
        return metric.kind() != Metric.Kind.TIME && !DISTRIBUTED_COUNTS.contains(metric);
    }

    /** The shift that is forgiven, because no recorder acts at exactly the moment that it means to. */
    static double slack(Metric metric) {
        return switch (metric) {
            case WRITES_LOST -> 4;
            case WRITES_ACKED -> 8;
            default -> metric.kind() == Metric.Kind.TIME ? 15 : 0;
        };
    }

    /** The simulated shares that agree with {@code hits} in {@code trials}. */
    static ConfidenceInterval shares(int hits, int trials) {
        ConfidenceInterval wilson = new Rate(hits, trials).interval(LEVEL);
        return new ConfidenceInterval(wilson.getLowerBound() - MARGIN, wilson.getUpperBound() + MARGIN, LEVEL);
    }

    static boolean shareAgrees(int hits, int trials, double simulated) {
        ConfidenceInterval shares = shares(hits, trials);
        return shares.getLowerBound() <= simulated && simulated <= shares.getUpperBound();
    }

    /** The largest {@link #distance} at which samples of these sizes agree. */
    static double limit(int one, int other) {
        return KOLMOGOROV * Math.sqrt(1.0 / one + 1.0 / other);
    }

    /** The Kolmogorov-Smirnov distance of two sorted samples, if either may be shifted by {@code slack}. */
    static double distance(double[] one, double[] other, double slack) {
        return Math.max(lead(one, other, slack), lead(other, one, slack));
    }

    private static double lead(double[] early, double[] late, double slack) {
        double lead = 0;
        int arrived = 0;
        for (int i = 0; i < early.length; i++) {
            while (arrived < late.length && late[arrived] <= early[i] + slack) arrived++;
            lead = Math.max(lead, (i + 1.0) / early.length - (double) arrived / late.length);
        }
        return lead;
    }
}
