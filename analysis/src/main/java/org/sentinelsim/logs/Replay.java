package org.sentinelsim.logs;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Incident;
import org.sentinelsim.file.YamlWriter;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;

/**
 * A scenario that replays an incident, so that a cure can be tried.
 *
 * @param faithful whether its seed gives the incident's causes and number of failovers
 * @param assumptions what the logs do not show
 */
public record Replay(Scenario scenario, boolean faithful, List<String> assumptions) {
    /** Whether votes collide is a matter of chance, and worth many seeds. Nothing else is. */
    private static final int SEEDS_FOR_COLLISION = 500;

    private static final int SEEDS = 20;

    /** The messages and ticks to spend on each guess: about a third of a second. */
    private static final double WORK = 3e6;

    /**
     * Tries each guess at the fault with many seeds, and takes the run that is most like the incident.
     *
     * @param all the incidents of the same logs
     * @return empty if the logs hold values that no scenario can have
     */
    public static Optional<Replay> of(Incident incident, List<Incident> all, Logs logs) {
        long origin = incident.evidence().origin();
        int masters = (int) all.stream()
                .filter(other -> Math.abs(other.evidence().origin() - origin) < 5 * Time.SECOND)
                .count();
        boolean collided = incident.diagnosis().causes().stream()
                .anyMatch(cause -> cause == Cause.SPLIT_VOTE || cause == Cause.EPOCH_OVERTAKEN);
        Replay best = null;
        int bestScore = -1;
        try {
            for (Sketch.Guess guess : Sketch.Guess.ALL) {
                Sketch sketch = new Sketch(incident, logs.engine(), masters, guess);
                Scenario scenario = sketch.scenario();
                double seeds =
                        Math.max(1, Math.min(collided ? SEEDS_FOR_COLLISION : SEEDS, WORK / Limits.work(scenario)));
                for (long seed = 1; seed <= seeds && bestScore < (seed <= SEEDS ? 7 : 6); seed++) {
                    int score = likeness(incident, Simulation.run(scenario, seed));
                    if (score <= bestScore) continue;
                    bestScore = score;
                    best = new Replay(scenario.with("seed", seed), score >= 6, sketch.assumptions);
                }
                if (bestScore >= 6) break;
            }
        } catch (ScenarioException impossible) {
            return Optional.ofNullable(best);
        }
        return Optional.ofNullable(best);
    }

    /** Causes count 4, failovers 2 and election rounds 1. */
    private static int likeness(Incident incident, Run run) {
        Metrics logged = incident.metrics();
        boolean switched = logged.get(Metric.LAST_SWITCH_MS) != null || logged.number(Metric.FAILOVERS) > 0;
        Set<Cause> wanted = provable(incident.diagnosis());
        Set<Cause> got = provable(Diagnosis.of(run.evidence()));
        boolean many = run.metrics().masters().size() > 1;
        return ((many ? got.containsAll(wanted) : got.equals(wanted)) ? 4 : 0)
                + (many || switched == (run.metrics().number(Metric.FAILOVERS) > 0) ? 2 : 0)
                + (many
                                || logged.number(Metric.ELECTION_ROUNDS)
                                        == run.metrics().number(Metric.ELECTION_ROUNDS)
                        ? 1
                        : 0);
    }

    private static Set<Cause> provable(Diagnosis diagnosis) {
        return diagnosis.causes().stream().filter(Cause::provableFromLogs).collect(Collectors.toSet());
    }

    /** The scenario file, with a comment for each assumption. */
    public String text() {
        StringBuilder text = new StringBuilder(
                faithful
                        ? "# With this seed, the run has the causes and the outcome that the logs show.\n"
                        : "# No seed that was tried gave the causes and the outcome that the logs show. Edit the timeline.\n");
        assumptions.forEach(
                line -> text.append("# ").append(line.replaceAll("[^ -~]", "?")).append('\n'));
        return text + YamlWriter.write(scenario);
    }
}
