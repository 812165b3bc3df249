package org.sentinelsim.tune;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.InputException;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.stats.Sample;
import org.sentinelsim.sweep.Parallel;
import org.sentinelsim.tune.Search.Rules;
import org.sentinelsim.tune.Search.Winner;
import org.sentinelsim.tune.Tuning.Point;

/** Answers "what should I set?" with the least intrusive settings that meet the goals, or as many of them as can be. */
public final class Tuner {
    /** The most runs of one trial. */
    public static final int RUNS = 100_000;
    /** Messages and ticks of one trial's runs, as {@link Limits#work} estimates them. An answer takes dozens of trials. */
    public static final double WORK = 2e9;

    private static final int SURVEY_RUNS = 200;
    private static final long ALLOWANCE_MS = 5000;
    private static final Statistic P99 = Statistic.of("p99", "failover_ms");

    private final Scenario scenario;
    private final Trials trials;
    private final List<Goal> goals;
    private final int runs;
    private final Parallel parallel;
    private final Map<List<Goal>, Search> searches = new HashMap<>();

    /**
     * Checks the question, and settles its goals.
     *
     * @param goals none for the default ones
     * @param stall the longest stall of the master, in microseconds, that must not lead to a failover
     * @param runs of each trial; more are made if a goal's quantile needs them
     */
    public Tuner(Scenario scenario, List<Goal> goals, @Nullable Long stall, int runs, Parallel parallel) {
        if (new Present(scenario).sentinels() == 0) throw new InputException("tune needs a sentinel for each master");
        if (runs < 1 || runs > RUNS) throw new InputException("--runs must be from 1 to " + RUNS);
        this.scenario = scenario;
        this.trials = new Trials(scenario, stall);
        this.parallel = parallel;
        double needed = goals.stream().mapToDouble(Goal::runsNeeded).max().orElse(0);
        this.runs = (int) Math.min(RUNS, Math.max(runs, Math.round(needed)));
        double work = Limits.work(trials.scenario());
        if (work * this.runs > WORK) {
            throw new InputException("this scenario is too large to tune with " + this.runs + " runs; the limit is "
                    + (long) (WORK / work) + ". Lower --runs, shorten it, or keep one of its masters");
        }
        goals.forEach(this::requireMeasured);
        this.goals = complete(goals, stall != null);
    }

    private void requireMeasured(Goal goal) {
        boolean ofWrites = goal.metric().key().startsWith("write");
        if (!Metric.of(scenario).contains(goal.metric())
                || (ofWrites && scenario.nodes(Role.CLIENT).isEmpty())) {
            throw new InputException("--goal '" + goal + "': the scenario has no client that measures "
                    + goal.metric().key() + "; add one, as with --set 'nodes.app={role: client}'");
        }
    }

    private List<Goal> complete(List<Goal> given, boolean stallGiven) {
        List<Goal> all = new ArrayList<>(given);
        if (given.isEmpty() && !trials.onlyStalls()) {
            Sample detection = trials.of(Change.NONE)
                    .get(0)
                    .measure(scenario.seed(), SURVEY_RUNS, parallel)
                    .sample(Metric.SDOWN_MS);
            if (detection.quantile(0.5) != Sample.NEVER) {
                // A stall that is expected has to be waited out first.
                double waitMs = Math.max(detection.quantile(0.5), (double) trials.stallMs() + (stallGiven ? 1000 : 0));
                all.add(Goal.parse(P99 + "<" + (Math.round(waitMs / 1000) * 1000 + ALLOWANCE_MS)));
                all.add(Goal.parse("rate(split_vote)<1%"));
            }
        }
        if ((given.isEmpty() || stallGiven) && all.stream().noneMatch(Tuner::isOfFalseFailovers)) {
            all.add(Goal.parse(Measurement.FALSE_FAILOVERS + "=0"));
        }
        return List.copyOf(all);
    }

    private static boolean isOfFalseFailovers(Goal goal) {
        return goal.metric() == Metric.FALSE_FAILOVERS;
    }

    /** How many settings may have to be tried before all goals are met. */
    public int candidates() {
        return candidates(goals).size();
    }

    private List<Change> candidates(List<Goal> wanted) {
        return new Candidates(new Present(scenario), wanted, trials.stallMs()).inOrder();
    }

    /** Searches, and calls {@code onCandidate} after each setting that was tried. */
    public Tuning tune(Runnable onCandidate) {
        Rules rules = new Rules(trials, scenario.seed(), runs, parallel, onCandidate);
        Winner winner = search(rules, goals).winner();
        if (winner == null) winner = compromise(rules);
        Change change = winner.change();
        Measurement before =
                change.equals(Change.NONE) ? winner.fresh() : measure(Change.NONE, winner.freshSeed(), runs);
        Answer answer = new Answer(trials, goals, before, winner);
        List<String> warnings = new ArrayList<>();
        for (Goal goal : answer.missed()) warnings.add(explain(goal, search(rules, List.of(goal)), winner.freshSeed()));
        warnings.addAll(answer.costs());
        Scenario tuned = Editor.apply(change, trials.scenario()).with("expect", null);
        int tried = searches.values().stream().mapToInt(Search::tried).sum();
        return new Tuning(
                tuned,
                answer.verdict(),
                answer.figures(),
                Pastes.of(change, tuned),
                warnings,
                answer.method(scenario.timeline().isEmpty(), tried, runs),
                curve(change, winner.freshSeed()),
                trials.stallMs());
    }

    private Search search(Rules rules, List<Goal> wanted) {
        return searches.computeIfAbsent(List.copyOf(wanted), key -> Search.run(rules, key, candidates(key)));
    }

    /** Keeps each goal that goes with those before it. The one against false failovers is never traded away. */
    private Winner compromise(Rules rules) {
        long seed = scenario.seed() + runs;
        List<Goal> kept = new ArrayList<>();
        Winner best = null;
        for (Goal goal : goals.stream()
                .sorted(Comparator.comparing(goal -> !isOfFalseFailovers(goal)))
                .toList()) {
            if (search(rules, List.of(goal)).winner() == null) continue;
            kept.add(goal);
            Winner winner = search(rules, goals.stream().filter(kept::contains).toList())
                    .winner();
            if (winner == null) kept.remove(goal);
            else best = winner;
        }
        return best != null ? best : new Winner(Change.NONE, measure(Change.NONE, seed, runs), seed);
    }

    private String explain(Goal goal, Search alone, long seed) {
        Winner winner = alone.winner();
        if (winner != null) return Answer.conflict(goal, winner, goals);
        return Answer.impossible(goal, alone, measure(alone.closest(), seed, runs));
    }

    private Measurement measure(Change change, long seed, int count) {
        return Measurement.of(trials, trials.of(change), seed, count, parallel);
    }

    /** From far below the recommended {@code down-after-milliseconds} to one step above it and the stall. */
    private List<Point> curve(Change change, long seed) {
        int chosen = change.downAfterMs() != Change.KEEP
                ? change.downAfterMs()
                : new Present(scenario).downAfterMs().getMin();
        long safe = Math.max(chosen, trials.stallMs());
        int[] below = Candidates.ladder(trials.stallMs())
                .filter(ms -> ms <= safe && ms >= chosen / 10)
                .toArray();
        IntStream above =
                Candidates.ladder(trials.stallMs()).filter(ms -> ms > safe).limit(1);
        int count = Math.min(runs, SURVEY_RUNS);
        return IntStream.concat(IntStream.concat(IntStream.of(below), above), IntStream.of(chosen))
                .distinct()
                .sorted()
                .mapToObj(ms -> {
                    Change point = ms == chosen ? change : change.withDownAfter(ms);
                    Measurement measured = Measurement.of(trials, trials.forCurve(point), seed, count, parallel);
                    return new Point(ms, measured.value(P99), measured.inStall(), ms == chosen);
                })
                .toList();
    }
}
