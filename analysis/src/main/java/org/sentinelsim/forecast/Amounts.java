package org.sentinelsim.forecast;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.DoubleFunction;
import org.sentinelsim.diagnosis.Words;

/** A forecast's figures in words, with no more digits than they deserve. */
public final class Amounts {
    private Amounts() {}

    public static String number(double value) {
        return value >= 1000
                ? Words.grouped(rounded(value, 3).longValue())
                : rounded(value, value < 1 ? 2 : 3).toPlainString();
    }

    public static String time(double seconds) {
        if (seconds < 120) return number(seconds) + " s";
        if (seconds < 7200) return number(seconds / 60) + " min";
        return seconds < 172_800 ? number(seconds / 3600) + " h" : number(seconds / 86_400) + " days";
    }

    /** As in "24.7 min (23.9 min to 25.5 min)". */
    public static String withInterval(Estimate estimate, DoubleFunction<String> words) {
        return estimate.high() == 0
                ? "none seen"
                : words.apply(estimate.mean()) + " (" + interval(estimate, words) + ")";
    }

    public static String interval(Estimate estimate, DoubleFunction<String> words) {
        return words.apply(estimate.low()) + " to " + words.apply(estimate.high())
                + (estimate.isRough() ? ", rough" : "");
    }

    /** Decimal, because JDKs differ in how they print a double. */
    static BigDecimal rounded(double value, int digits) {
        return new BigDecimal(value, new MathContext(digits)).stripTrailingZeros();
    }
}
