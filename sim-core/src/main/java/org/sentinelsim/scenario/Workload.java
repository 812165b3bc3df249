package org.sentinelsim.scenario;

import org.sentinelsim.kernel.Time;

/**
 * A rough count of the messages, ticks and reads that a kind adds to one run.
 *
 * @param replayed false for work that changes no node, which a replay leaves out
 */
public record Workload(double work, boolean replayed) implements Part {
    public static Workload perSecond(double work, Scenario scenario) {
        return new Workload(work * (double) scenario.end() / Time.SECOND, true);
    }
}
