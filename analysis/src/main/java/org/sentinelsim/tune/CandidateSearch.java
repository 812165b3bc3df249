package org.sentinelsim.tune;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.explore.EarlyEnd;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.stats.Sample;
import org.sentinelsim.sweep.Parallel;
import org.sentinelsim.tune.Measurement.Outcome;
import org.sentinelsim.tune.Safeguard.Objection;
import org.sentinelsim.tune.TestConditions.Trial;
import org.sentinelsim.tune.Tuning.Status;

/**
 * Finds the first candidate that meets some goals. Each gets a few runs, and more only while it can still succeed.
 * One that lasts must meet the goals on seeds that had no part in choosing it, and then pass the safeguard.
 */
final class CandidateSearch {
    /** The runs of the round in which many candidates are tried side by side. */
    private static final int HEAT = 4;

    private static final int QUARTERFINAL = 32;
    private static final int SEMIFINAL = 200;
    /** A candidate waits for votes this long, or for failover-timeout if that is shorter. */
    private static final long ELECTION = 10 * Time.SECOND;

    private static final Parallel ALONE = new Parallel(1);

    /**
     * What all searches for one answer share.
     *
     * @param freshSeeds the first seed of each finalist's own, so that none is picked for suiting the same few
     */
    record Rules(
            Measurement today,
            TrialRunner runner,
            Set<Metric> shown,
            Safeguard safeguard,
            long seed,
            Map<Change, Long> freshSeeds,
            int runs,
            Parallel parallel,
            Runnable onCandidate) {
        TestConditions trials() {
            return today.trials();
        }

        long freshSeed(Change change) {
            long next = today.seed() + (long) freshSeeds.size() * runs;
            return freshSeeds.computeIfAbsent(change.withPresentTimeout(), unseen -> next);
        }
    }

    /** A candidate, the round that ruled it out, the value that did it, and whether it split too many votes. */
    private record Loser(Change change, int runs, double value, boolean splits) {}

    private record Heat(Change change, @Nullable Loser loser) {}

    private final Rules rules;
    private final Map<Goal, Status> bars = new LinkedHashMap<>();
    private @Nullable Change winner;
    private @Nullable Objection objection;
    private Loser closest = new Loser(Change.NONE, 0, Sample.NEVER, false);
    /** No other failover-timeout can save these, since it does not bear on the first election. */
    private final Set<Change> splitting = new HashSet<>();

    private int tried;

    /** The place of the trial in which the last finalist lost. */
    private int hardest;

    private CandidateSearch(Rules rules, List<Goal> goals) {
        this.rules = rules;
        goals.forEach(goal -> bars.put(goal, rules.today().bar(goal)));
    }

    /** Today's settings win unless they are shown to miss a goal. */
    static CandidateSearch run(Rules rules, List<Goal> goals, List<Change> candidates) {
        CandidateSearch search = new CandidateSearch(rules, goals);
        if (goals.stream().noneMatch(rules.today()::callsForChange)) {
            search.winner = Change.NONE;
            return search;
        }
        Map<Boolean, List<Change>> risky = candidates.stream()
                .collect(Collectors.partitioningBy(
                        change -> rules.safeguard().onSight(change).isPresent()));
        search.until(risky.getOrDefault(false, List.of()), () -> search.winner != null);
        // Risky candidates are never advised. With a single goal they are still tried, to tell the user what it would
        // take.
        if (search.winner == null && search.objection == null && goals.size() == 1)
            search.until(risky.getOrDefault(true, List.of()), () -> search.objection != null);
        return search;
    }

    private void until(List<Change> candidates, BooleanSupplier done) {
        rules.parallel()
                .until(
                        candidates.size(),
                        index -> {
                            Change change = candidates.get((int) index);
                            return new Heat(
                                    change,
                                    race(
                                            change,
                                            rules.trials().of(change),
                                            rules.seed(),
                                            Math.min(HEAT, rules.runs()),
                                            ALONE));
                        },
                        heat -> {
                            consider(heat);
                            return done.getAsBoolean();
                        });
    }

    private void consider(Heat heat) {
        tried++;
        rules.onCandidate().run();
        Change change = heat.change();
        if (heat.loser() == null && splitting.contains(change.withPresentTimeout())) return;
        if (heat.loser() == null && objection != null && rules.safeguard().repeatsARegression(change)) return;
        Loser loser = heat.loser() != null ? heat.loser() : finals(change);
        if (loser == null) {
            Optional<Objection> raised = rules.safeguard().objection(change);
            if (raised.isEmpty()) winner = change;
            else if (objection == null) objection = raised.get();
            return;
        }
        if (loser.splits() && rules.trials().failoverTimeout(change) >= ELECTION)
            splitting.add(change.withPresentTimeout());
        Comparator<Loser> nearer =
                Comparator.comparingInt((Loser other) -> -other.runs()).thenComparingDouble(Loser::value);
        if (nearer.compare(loser, closest) < 0) closest = loser;
    }

    private @Nullable Loser race(Change change, List<Trial> trials, long seed, int runs, Parallel parallel) {
        boolean early = bars.keySet().stream().allMatch(goal -> EarlyEnd.OF_FIRST_FAILOVER.contains(goal.metric()));
        // Where more faults follow, the goals on the first failover are tried first, since their runs are short.
        if (early || (rules.trials().hasLaterFaults() && rules.runner().takesShortcuts())) {
            Loser loser = firstLoser(change, trials, EarlyEnd.OF_FIRST_FAILOVER, seed, runs, parallel);
            if (early || loser != null) return loser;
        }
        return firstLoser(change, trials, rules.shown(), seed, runs, parallel);
    }

    private @Nullable Loser firstLoser(
            Change change, List<Trial> trials, Set<Metric> metrics, long seed, int runs, Parallel parallel) {
        for (Trial trial : trials) {
            Loser loser = goalsIn(trial, metrics).isEmpty() ? null : play(change, trial, metrics, seed, runs, parallel);
            if (loser != null) return loser;
        }
        return null;
    }

    private List<Goal> goalsIn(Trial trial, Set<Metric> metrics) {
        return bars.keySet().stream()
                .filter(goal ->
                        metrics.contains(goal.metric()) && rules.trials().counts(trial, goal.metric()))
                .toList();
    }

    /** Most finalists lose in the same trial, so that goes a round ahead of the others. */
    private @Nullable Loser finals(Change change) {
        List<Trial> trials = rules.trials().of(change);
        int first = hardest;
        Loser loser = race(change, trials, first, rules.seed(), QUARTERFINAL);
        if (loser == null) loser = race(change, trials, first, rules.freshSeed(change), SEMIFINAL);
        for (int place = 0; place < trials.size() && loser == null; place++)
            loser = race(change, trials, place, rules.seed(), QUARTERFINAL);
        return loser != null ? loser : race(change, trials, rules.freshSeed(change), rules.runs(), rules.parallel());
    }

    private @Nullable Loser race(Change change, List<Trial> trials, int place, long seed, int runs) {
        if (runs >= rules.runs()) return null;
        Loser loser = race(change, List.of(trials.get(place)), seed, runs, rules.parallel());
        if (loser != null) hardest = place;
        return loser;
    }

    /** A round stops at the miss that loses it, but for a heat with a single goal, which ranks the losers. */
    private @Nullable Loser play(
            Change change, Trial trial, Set<Metric> metrics, long seed, int runs, Parallel parallel) {
        List<Goal> goals = goalsIn(trial, metrics);
        Map<Goal, Integer> misses = new HashMap<>();
        List<Goal> lost = new ArrayList<>();
        Outcome outcome = rules.runner().measure(trial, metrics, seed, runs, parallel, run -> {
            for (Goal goal : goals) {
                if ((bars.size() == 1 && runs <= HEAT) || !goal.isMissedBy(run.applyAsDouble(goal.metric()))) continue;
                if (goal.isRuledOutBy(new Rate(misses.merge(goal, 1, Integer::sum), runs), rules.runs(), bar(goal)))
                    lost.add(goal);
            }
            return !lost.isEmpty();
        });
        List<Goal> missed = goals.stream()
                .filter(goal -> lost.contains(goal)
                        || goal.isRuledOutBy(outcome.sample(goal.metric()), rules.runs(), bar(goal)))
                .toList();
        if (missed.isEmpty()) return null;
        Statistic first = missed.get(0).statistic();
        boolean splits = missed.stream().anyMatch(goal -> goal.metric() == Metric.SPLIT_VOTE);
        return new Loser(change, runs, first.of(outcome.sample(first.metric())), splits);
    }

    private Status bar(Goal goal) {
        return requireNonNull(bars.get(goal));
    }

    /** Why the first candidate that met the goals was turned down; null if none was. */
    @Nullable
    Objection objection() {
        return objection;
    }

    @Nullable
    Change winner() {
        return winner;
    }

    /** Of the candidates that lost, the one that lasted longest. */
    Change closest() {
        return closest.change();
    }

    int tried() {
        return tried;
    }
}
