package org.sentinelsim.audit;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.scenario.Scenario;

/**
 * A weakness of a deployment.
 *
 * @param assumptions what it rests on that the files do not say
 * @param fix null if none is known
 */
public record Finding(
        String code,
        Severity severity,
        String message,
        Demonstration evidence,
        List<String> assumptions,
        @Nullable Fix fix) {

    public enum Severity {
        /** One ordinary fault leaves no master, or wipes the data, for certain. */
        ERROR,
        WARNING,
        NOTE
    }

    /** What the runs showed, and one of them as a scenario with its seed. */
    public record Demonstration(String text, Scenario scenario) {}

    /** What to change, and what the same runs showed with that change. */
    public record Fix(String advice, boolean helped, Demonstration evidence) {}
}
