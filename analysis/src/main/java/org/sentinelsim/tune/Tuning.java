package org.sentinelsim.tune;

import java.util.List;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.stats.Rate;

/**
 * The answer of a search.
 *
 * @param tuned the scenario with the recommended settings
 * @param verdict the answer in a sentence
 * @param pastes empty if nothing needs to change
 * @param warnings why a goal is missed, and what the new settings cost
 * @param method what was assumed, searched and run
 * @param curve the recommended settings at each {@code down-after-milliseconds}, in rising order
 * @param stallMs the stall of the master under which the curve counts false failovers
 */
public record Tuning(
        Scenario tuned,
        String verdict,
        List<Figure> figures,
        List<Paste> pastes,
        List<String> warnings,
        List<String> method,
        List<Point> curve,
        long stallMs) {

    public enum Status {
        MET,
        MISSED,
        /** It is shown only so that a side effect can be seen. */
        NO_GOAL
    }

    /** A goal or another statistic, before and after, as text with its unit. */
    public record Figure(String name, String before, String after, Status status) {}

    /** Lines for one file, such as "s2: sentinel.conf". */
    public record Paste(String file, List<String> lines) {}

    /**
     * A point of the trade-off curve.
     *
     * @param failoverMs the p99 after a crash of the master, which is infinite for "never"
     * @param chosen whether this is the recommended value
     */
    public record Point(long downAfterMs, double failoverMs, Rate falseFailovers, boolean chosen) {}

    public boolean met() {
        return figures.stream().noneMatch(figure -> figure.status() == Status.MISSED);
    }
}
