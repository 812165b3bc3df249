package org.sentinelsim.cure;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Cure;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.words.Actions;
import org.sentinelsim.diagnosis.words.CureResults;
import org.sentinelsim.remedy.Remedies;
import org.sentinelsim.remedy.Remedy;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.OutsideCode;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/**
 * Tries the remedies for each cause on fresh seeds, and keeps the one that helps most. The work is limited by a count and
 * not by the clock, so a run always gets the same cures.
 */
public final class Cures {
    /** In the units of {@link Limits#work}: well under a second. */
    private static final double BUDGET = 2e6;

    /** What it costs to set a run up and diagnose it, however short it is. */
    private static final double OVERHEAD = 5e3;

    /** A cache's reads are so many that one run tells; it may cost this much. */
    private static final double CACHE_BUDGET = 1e7;

    /** The seeds that a remedy is tried on, for as long as it stays promising. */
    private static final List<Integer> SAMPLES = List.of(6, 20, 60);

    private static final int FEWEST = 3;

    /** A remedy that takes away this share of the harm ends the search. */
    private static final double ENOUGH = 0.7;

    private final Run run;
    private final Scenario scenario;
    private final List<RunCost> uncured = new ArrayList<>();
    private final Map<Map<String, @Nullable Object>, List<RunCost>> tried = new HashMap<>();
    private final List<Map<String, @Nullable Object>> given = new ArrayList<>();
    private int runsLeft;
    private boolean tooLarge;

    private Cures(Run run) {
        this.run = run;
        this.scenario = run.scenario();
        this.runsLeft = (int) (BUDGET / (Limits.work(scenario) + OVERHEAD));
    }

    /**
     * A diagnosis with the cures that help on the deployment of a run.
     *
     * @param diagnosis of that run, whose next step becomes the first cure; or of an incident in logs that the run
     *     replays, whose next step stays a check, since a replay is only a likeness
     */
    public static Diagnosis tryOn(Run run, Diagnosis diagnosis) {
        if (run.scenario().part(OutsideCode.class).isPresent()) return diagnosis;
        Cures cures = new Cures(run);
        Map<Cause, Finding> findings = new EnumMap<>(Cause.class);

        Cure first = null;
        for (Finding finding : diagnosis.byUrgency()) {
            Cure cure = finding.cause() == Cause.DATABASE_OVERLOAD
                    ? cures.cureCache(finding, diagnosis)
                    : cures.cure(finding, diagnosis);
            if (first == null) first = cure;
            findings.put(finding.cause(), finding.with(cure));
        }
        String step = diagnosis.nextStep();
        boolean ofRun = !diagnosis.masters().isEmpty();
        if (ofRun && first != null) step = first.text();
        else if (ofRun && cures.tooLarge) step = Actions.tooLarge(step);
        return diagnosis.with(List.copyOf(findings.values()), step);
    }

    private @Nullable Cure cure(Finding finding, Diagnosis diagnosis) {
        Remedy best = null;
        PairedRuns bestTrials = null;
        for (Remedy remedy : Remedies.of(finding, diagnosis.impact(), scenario)) {
            if (runsLeft < (uncured.isEmpty() ? 2 : 1) * FEWEST) {
                tooLarge |= uncured.isEmpty();
                break;
            }
            Scenario cured = remedy.applyTo(scenario).orElse(null);
            if (cured == null) continue;
            PairedRuns trials =
                    compare(finding.cause(), cured, tried.computeIfAbsent(remedy.set(), set -> new ArrayList<>()));
            // Remedies are listed from least to most intrusive, so a later one must do clearly better.
            if (!trials.helps() || (bestTrials != null && trials.improvement() < bestTrials.improvement() + 0.1))
                continue;
            best = remedy;
            bestTrials = trials;
            if (trials.improvement() > ENOUGH) break;
        }
        return best == null || given.contains(best.set()) ? null : give(best, requireNonNull(bestTrials));
    }

    private PairedRuns compare(Cause cause, Scenario cured, List<RunCost> after) {
        PairedRuns comparison = new PairedRuns(cause, List.of(), List.of());
        for (int size : SAMPLES) {
            while (after.size() < size && runsLeft >= (uncured.size() > after.size() ? 1 : 2)) {
                if (uncured.size() == after.size()) uncured.add(trial(scenario, uncured.size()));
                after.add(trial(cured, after.size()));
            }
            comparison = new PairedRuns(cause, List.copyOf(uncured.subList(0, after.size())), List.copyOf(after));
            // A cause that comes by chance may be missing from the first few seeds.
            boolean unseen = after.size() == SAMPLES.get(0)
                    && RunCost.mean(comparison.before(), cause).withCause() == 0;
            if (comparison.helps() || !(unseen || comparison.isPromising())) break;
        }
        return comparison;
    }

    /** The run's own seed is left out: it was picked for going wrong. */
    private RunCost trial(Scenario deployment, int number) {
        runsLeft--;
        return RunCost.of(Simulation.run(deployment, run.seed() + 1 + number).diagnosis());
    }

    private @Nullable Cure cureCache(Finding finding, Diagnosis diagnosis) {
        double left = CACHE_BUDGET;
        for (Remedy remedy : Remedies.of(finding, diagnosis.impact(), scenario)) {
            left -= Limits.work(scenario);
            tooLarge |= left < 0;
            Scenario cured = left < 0 ? null : remedy.applyTo(scenario).orElse(null);
            if (cured == null) continue;
            PairedRuns comparison =
                    new PairedRuns(finding.cause(), List.of(RunCost.of(diagnosis)), List.of(trial(cured, 0)));
            if (comparison.helps()) return given.contains(remedy.set()) ? null : give(remedy, comparison);
        }
        return null;
    }

    private Cure give(Remedy remedy, PairedRuns comparison) {
        given.add(remedy.set());
        int runs = comparison.after().size();
        Cure.Harm before = RunCost.mean(comparison.before(), comparison.cause());
        Cure.Harm after = RunCost.mean(comparison.after(), comparison.cause());
        String result = CureResults.text(runs, !scenario.nodes(Role.CLIENT).isEmpty(), before, after);
        return new Cure(remedy.action(), remedy.set(), runs, before, after, result);
    }
}
