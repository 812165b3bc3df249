package org.sentinelsim.stats;

import java.io.Serializable;
import org.apache.commons.math3.stat.interval.ConfidenceInterval;
import org.apache.commons.math3.stat.interval.WilsonScoreInterval;

/** How often something happened in a number of runs, which is at least 1. */
public record Rate(int hits, int runs) implements Serializable {
    /** The confidence level of {@link #low} and {@link #high}. */
    public static final double CONFIDENCE = 0.95;

    public double share() {
        return (double) hits / runs;
    }

    public double low() {
        return hits == 0 ? 0 : interval(CONFIDENCE).getLowerBound();
    }

    public double high() {
        return hits == runs ? 1 : interval(CONFIDENCE).getUpperBound();
    }

    /** Wilson's score interval, which stays honest at 0 hits. */
    public ConfidenceInterval interval(double confidence) {
        return new WilsonScoreInterval().createInterval(runs, hits, confidence);
    }
}
