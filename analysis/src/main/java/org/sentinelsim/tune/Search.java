package org.sentinelsim.tune;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.stats.Sample;
import org.sentinelsim.sweep.CellResult;
import org.sentinelsim.sweep.Parallel;
import org.sentinelsim.tune.Trials.Trial;

/**
 * Finds the first candidate that meets some goals. Each gets a few runs, and more only while it can still succeed.
 * One that lasts is then run on seeds that had no part in choosing it.
 */
final class Search {
    /** The runs of the rounds in which many candidates are tried side by side. */
    private static final int[] HEATS = {4, 32};

    private static final int SEMIFINAL = 200;
    private static final Parallel ALONE = new Parallel(1);

    /** What all searches for one answer share. */
    record Rules(Trials trials, long seed, int runs, Parallel parallel, Runnable onCandidate) {}

    /** @param fresh its runs on fresh seeds, which start at {@code freshSeed} */
    record Winner(Change change, Measurement fresh, long freshSeed) {}

    /** A candidate, the runs after which it was ruled out, and the value that did it. */
    private record Loser(Change change, int runs, double value) {}

    private record Heat(Change change, @Nullable Loser loser) {}

    private final Rules rules;
    private final List<Goal> goals;
    private @Nullable Winner winner;
    private Loser closest = new Loser(Change.NONE, 0, Sample.NEVER);
    private int tried;
    private int checks;

    private Search(Rules rules, List<Goal> goals) {
        this.rules = rules;
        this.goals = goals;
    }

    static Search run(Rules rules, List<Goal> goals, List<Change> candidates) {
        Search search = new Search(rules, goals);
        rules.parallel()
                .until(
                        candidates.size(),
                        index -> {
                            Change change = candidates.get((int) index);
                            return new Heat(
                                    change, search.race(change, rules.trials().of(change), IntStream.of(HEATS), ALONE));
                        },
                        search::wins);
        return search;
    }

    private boolean wins(Heat heat) {
        tried++;
        rules.onCandidate().run();
        Change change = heat.change();
        Loser loser = heat.loser();
        if (loser == null) loser = finals(change);
        if (loser != null) {
            Comparator<Loser> nearer =
                    Comparator.comparingInt((Loser other) -> -other.runs()).thenComparingDouble(Loser::value);
            if (nearer.compare(loser, closest) < 0) closest = loser;
            return false;
        }
        long seed = rules.seed() + (long) ++checks * rules.runs();
        Measurement fresh =
                Measurement.of(rules.trials(), rules.trials().of(change), seed, rules.runs(), rules.parallel());
        if (goals.stream().allMatch(fresh::meets)) winner = new Winner(change, fresh, seed);
        return winner != null;
    }

    /** Most that fail at all fail the first trial, so that is run to the end before the others begin. */
    private @Nullable Loser finals(Change change) {
        List<Trial> trials = rules.trials().of(change);
        for (List<Trial> stage : List.of(trials.subList(0, 1), trials.subList(1, trials.size()))) {
            Loser loser = race(change, stage, IntStream.of(SEMIFINAL, rules.runs()), rules.parallel());
            if (loser != null) return loser;
        }
        return null;
    }

    private @Nullable Loser race(Change change, List<Trial> trials, IntStream rounds, Parallel parallel) {
        for (int runs : rounds.filter(round -> round <= rules.runs()).distinct().toArray()) {
            for (Trial trial : trials) {
                List<Goal> judged = goals.stream()
                        .filter(goal -> rules.trials().counts(trial, goal.metric()))
                        .toList();
                if (judged.isEmpty()) continue;
                CellResult result = trial.measure(rules.seed(), runs, parallel);
                for (Goal goal : judged) {
                    Sample sample = result.sample(goal.metric());
                    if (goal.isRuledOutBy(sample, rules.runs()))
                        return new Loser(change, runs, goal.statistic().of(sample));
                }
            }
        }
        return null;
    }

    @Nullable
    Winner winner() {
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
