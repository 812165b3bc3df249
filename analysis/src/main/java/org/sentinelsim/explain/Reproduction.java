package org.sentinelsim.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.sentinelsim.Fault;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.file.YamlWriter;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.logs.Logs;
import org.sentinelsim.problems.Problem;
import org.sentinelsim.problems.Problems;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;

/**
 * A run that has the outcome and the causes of an incident.
 *
 * @param guess the mistake that it assumes, though another might look the same; empty if it needs none
 * @param standIns which of its sentinels stands for which log, where the names differ
 * @param assumptions all else that the logs do not show
 */
public record Reproduction(Run run, String guess, List<String> standIns, List<String> assumptions) {
    /** Whether votes collide is a matter of chance, and worth many seeds. Nothing else is. */
    private static final int SEEDS_FOR_COLLISION = 500;

    private static final int SEEDS = 6;

    /** The messages and ticks to spend on an incident: under a second. */
    private static final double WORK = 8e6;

    /** What it costs to set a run up, however short it is. */
    private static final double OVERHEAD = 5e3;

    /** Long enough for a deployment that boots from its files to find all its members. */
    private static final long BOOT = 40 * Time.SECOND;

    record Candidate(Scenario scenario, String guess, List<String> standIns, List<String> assumptions) {}

    /**
     * Simulates the explanations that the logs allow, the plainest first.
     *
     * @param all the incidents of the same logs
     * @return empty if none of them shows what the logs show
     */
    public static Optional<Reproduction> of(Incident incident, List<Incident> all, List<Problem> problems, Logs logs) {
        long origin = incident.evidence().origin();
        int masters = (int) all.stream()
                .filter(other -> Math.abs(other.evidence().origin() - origin) < 5 * Time.SECOND)
                .count();
        List<Problem> behind = Problems.behind(incident, problems);
        List<Supplier<Candidate>> candidates = new ArrayList<>();
        for (Guess guess : Guess.of(incident, Problems.check(incident, problems)))
            candidates.add(() -> new IncidentScenario(incident, behind, logs, masters, guess).candidate());
        return first(new Similarity(incident, behind.isEmpty() ? null : behind.get(0)), candidates);
    }

    /** The same for a deployment whose config files are known, so that only the fault is a guess. */
    static Optional<Reproduction> of(Incident incident, Scenario deployment) {
        NodeSpec master = deployment.masters().get(incident.master());
        if (master == null) return Optional.empty();
        long length = Math.min(incident.evidence().end() - incident.evidence().origin(), IncidentScenario.LONGEST);
        long downAfter = IncidentScenario.downAfter(incident);
        List<Supplier<Candidate>> candidates = new ArrayList<>();
        String assumption =
                "The deployment is that of the config files. No sentinel logs the fault itself, so the timeline is a guess.";
        String duration = (BOOT + downAfter + length) / Time.SECOND + 5 + "s";
        for (Fault fault :
                List.of(Fault.crash(master.name()), Fault.powerOff(master.name()), Fault.powerOff(master.host()))) {
            Map<String, Object> changes = OrderedMap.of("duration", duration)
                    .with("timeline", List.of(fault.at(Time.format(BOOT)).tree()));
            candidates.add(() -> new Candidate(deployment.with(changes), "", List.of(), List.of(assumption)));
        }
        return first(new Similarity(incident, null), candidates);
    }

    private static Optional<Reproduction> first(Similarity similarity, List<Supplier<Candidate>> candidates) {
        List<Cause> causes = similarity.incident().diagnosis().causes();
        if (causes.contains(Cause.UNKNOWN)) return Optional.empty();
        boolean collided = causes.contains(Cause.SPLIT_VOTE) || causes.contains(Cause.EPOCH_OVERTAKEN);
        double left = WORK;
        for (Supplier<Candidate> next : candidates) {
            try {
                Candidate candidate = next.get();
                Scenario scenario = candidate.scenario();
                double cost = Limits.work(scenario) + OVERHEAD;
                // Each guess may use half of the budget that is left.
                double seeds = Math.min(collided ? SEEDS_FOR_COLLISION : SEEDS, left / 2 / cost);
                for (long seed = 1; seed == 1 || seed <= seeds; seed++) {
                    left -= cost;
                    if (similarity.holds(Simulation.run(scenario, seed))) {
                        Run run = Simulation.run(scenario.with("seed", seed));
                        return Optional.of(new Reproduction(
                                run, candidate.guess(), candidate.standIns(), candidate.assumptions()));
                    }
                }
            } catch (ScenarioException impossible) {
                // The logs hold a value that no scenario can have, such as a quorum of 0.
            }
        }
        return Optional.empty();
    }

    /** The scenario file, with a comment for each assumption. */
    public String text() {
        StringBuilder text =
                new StringBuilder("# With this seed, the run has the causes and the outcome that the logs show.\n");
        if (!guess.isEmpty()) text.append("# It assumes that ").append(guess).append(".\n");
        Stream.concat(standIns.stream().map(standIn -> standIn + "."), assumptions.stream())
                .forEach(line ->
                        text.append("# ").append(line.replaceAll("[^ -~]", "?")).append('\n'));
        return text + YamlWriter.write(run.scenario());
    }
}
