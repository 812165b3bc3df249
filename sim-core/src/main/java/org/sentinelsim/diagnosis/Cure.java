package org.sentinelsim.diagnosis;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A change to a deployment that was simulated on it, and helped.
 *
 * @param action what to do, as a sentence, or as one on a line of its own for each client library
 * @param set the same as values of the scenario, by the paths that {@code --set} takes; null removes a key
 * @param runs how many seeds it was tried on, each with and without it
 * @param result what those runs showed, as a sentence
 */
public record Cure(String action, Map<String, @Nullable Object> set, int runs, Harm before, Harm after, String result) {
    /**
     * The mean of what some runs suffered.
     *
     * @param outageMs the write outage, or without clients the wait for a failover; each run counts what it saw
     * @param stillOut the share of runs at whose end that went on
     * @param withCause the share of runs that had the cause which is to be cured
     */
    public record Harm(double outageMs, double stillOut, double writesLost, double readsRefused, double withCause) {}

    /** The action, and what came of it. */
    public String text() {
        return action + (action.contains("\n") ? "\n" : " ") + result;
    }
}
