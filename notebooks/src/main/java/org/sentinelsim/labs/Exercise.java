package org.sentinelsim.labs;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Deployment;
import org.sentinelsim.diagnosis.Words;

/** How every exercise is marked. A check simulates the answer, or what it is about: none holds a stored result. */
final class Exercise {
    private Exercise() {}

    /** A master, two replicas and three sentinels, to which nothing happens. */
    static Deployment atRest() {
        return Lab.bundled("three-sentinels").set("timeline", null);
    }

    /**
     * A message for an answer that is right or still missing.
     *
     * @param judge gives a sentence on a right answer, and uses {@link #require} to refuse a wrong one
     */
    static <T> String check(@Nullable T answer, Function<T, String> judge) {
        return answer == null
                ? "Not answered yet: replace todo() with your answer."
                : Words.wrap("", "", "Right. " + judge.apply(answer));
    }

    static void require(boolean condition, String hint) {
        if (!condition) throw new WrongAnswer(hint);
    }

    /** Requires an estimate to lie within a tolerance of the truth, and says on which side it missed. */
    static void requireNear(Number estimate, double truth, double tolerance, String hint) {
        double error = estimate.doubleValue() - truth;
        require(Math.abs(error) <= tolerance, (error > 0 ? "Too high. " : "Too low. ") + hint);
    }
}
