package org.sentinelsim.kernel;

import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.util.FastMath;

/** The quantiles of the standard normal distribution. A jittery network draws one for every packet. */
final class Gaussian {
    private static final int STEPS = 1024;

    /** Between these steps a straight line is off by less than 0.0002. The tails beyond them are worked out in full. */
    private static final int FIRST_STEP = 16;

    private static final int LAST_STEP = STEPS - FIRST_STEP;
    private static final double[] TABLE = new double[STEPS];

    static {
        for (int step = FIRST_STEP; step <= LAST_STEP; step++) TABLE[step] = exact((double) step / STEPS);
    }

    private Gaussian() {}

    static double quantile(double share) {
        double place = share * STEPS;
        int step = (int) place;
        if (step < FIRST_STEP || step >= LAST_STEP) return exact(share);
        return TABLE[step] + (place - step) * (TABLE[step + 1] - TABLE[step]);
    }

    private static double exact(double share) {
        return FastMath.sqrt(2) * Erf.erfInv(2 * share - 1);
    }
}
