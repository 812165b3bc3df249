package org.sentinelsim.tune;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.audit.Risk;
import org.sentinelsim.explore.EarlyEnd;
import org.sentinelsim.file.InputException;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.stats.Sample;
import org.sentinelsim.sweep.Parallel;
import org.sentinelsim.tune.CandidateSearch.Rules;
import org.sentinelsim.tune.Safeguard.Objection;
import org.sentinelsim.tune.Tuning.Status;

/**
 * Answers "what should I set?". Today's settings stand unless they are shown to miss a goal. Then the answer is the
 * least intrusive harmless change that meets the goals, or as many of them as can be.
 */
public final class Tuner {
    /** The most runs of one trial. */
    public static final int RUNS = 100_000;
    /** Messages and ticks of one trial's runs, as {@link Limits#work} estimates them. An answer takes dozens of trials. */
    public static final double WORK = 2e9;

    private static final int USUAL_RUNS = 1000;

    /** The runs of a costly scenario, unless more are asked for. They are enough to show a rate to be under 1%. */
    private static final int COSTLY_RUNS = 400;

    private static final int SURVEY_RUNS = 200;
    /** The work of one run, from which on a scenario is costly. Today's settings then first get only a few runs. */
    private static final double COSTLY = 1e5;

    private static final int FEW_RUNS = 100;
    private static final int TELLING_RUNS = 25;
    private static final long ALLOWANCE_SECONDS = 5;

    private final Scenario scenario;
    private final TestConditions trials;
    private final List<Goal> goals;
    private final int runs;

    /** What a trial of today's settings gets if {@code runs} leave a goal too close to call. */
    private final int runsIfClose;

    private final Parallel parallel;
    private final TrialRunner runner;
    private final Map<List<Goal>, CandidateSearch> searches = new HashMap<>();

    /**
     * Checks the question, and settles its goals.
     *
     * @param goals none for the default ones
     * @param stall the longest stall of the master, in microseconds, that must not lead to a failover
     * @param runs of each trial, or null for the default; more are made if a goal's quantile needs them
     */
    public Tuner(Scenario scenario, List<Goal> goals, @Nullable Long stall, @Nullable Integer runs, Parallel parallel) {
        this(scenario, goals, stall, runs, parallel, new TrialRunner(true));
    }

    Tuner(
            Scenario scenario,
            List<Goal> goals,
            @Nullable Long stall,
            @Nullable Integer runs,
            Parallel parallel,
            TrialRunner runner) {
        if (new CurrentSettings(scenario).sentinels() == 0)
            throw new InputException("tune needs a sentinel for each master");
        if (runs != null && (runs < 1 || runs > RUNS)) throw new InputException("--runs must be from 1 to " + RUNS);
        this.scenario = scenario;
        this.trials = new TestConditions(
                scenario, stall, goals.stream().anyMatch(goal -> goal.metric().isOfCache()));
        this.parallel = parallel;
        this.runner = runner;
        double needed = goals.stream().mapToDouble(Goal::runsNeeded).max().orElse(0);
        int planned = runs != null ? runs : isCostly() ? COSTLY_RUNS : USUAL_RUNS;
        this.runs = (int) Math.min(RUNS, Math.max(planned, Math.round(needed)));
        this.runsIfClose = runs != null ? this.runs : Math.max(this.runs, USUAL_RUNS);
        double work = trials.work();
        if (work * this.runs > WORK) {
            throw new InputException("this scenario is too large to tune with " + this.runs + " runs; the limit is "
                    + (long) (WORK / work) + ". Lower --runs, shorten it, or keep one of its masters");
        }
        goals.forEach(this::requireMeasured);
        this.goals = complete(goals, stall != null);
    }

    private boolean isCostly() {
        return trials.work() >= COSTLY;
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
            Measurement.Outcome survey = runner.measure(
                    trials.of(Change.NONE).get(0), EarlyEnd.OF_FIRST_FAILOVER, scenario.seed(), SURVEY_RUNS, parallel);
            Sample detection = survey.sample(Metric.SDOWN_MS);
            if (detection.quantile(0.5) != Sample.NEVER) {
                // A stall that is expected has to be waited out first.
                double waitMs = Math.max(detection.quantile(0.5), (double) trials.stallMs() + (stallGiven ? 1000 : 0));
                all.add(Goal.parse(Curve.P99 + "<" + (Math.round(waitMs / 1000) + ALLOWANCE_SECONDS) + "s"));
                // Where no run has a failover, fewer split votes would be no gain.
                if (survey.sample(Metric.FAILOVER_MS).never().share() < 1) all.add(Goal.parse("rate(split_vote)<1%"));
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
        return new Candidates(trials, wanted).inOrder();
    }

    /** Measures today's settings, searches if they miss a goal, and calls {@code onCandidate} after each other one. */
    public Tuning tune(Set<Risk> allowed, Runnable onCandidate) {
        Safeguard safeguard = new Safeguard(trials.scenario(), allowed, parallel);
        Map<Change, Long> freshSeeds = new HashMap<>();
        Function<Measurement, Rules> against = today -> new Rules(
                today,
                runner,
                Answer.shown(goals),
                safeguard,
                scenario.seed(),
                freshSeeds,
                runs,
                parallel,
                onCandidate);
        Rules rules = against.apply(glimpse().orElseGet(() -> today()));
        Change change = choose(rules);
        if (change.equals(Change.NONE) && rules.today().runs() < runs) {
            searches.values().removeIf(search -> Change.NONE.equals(search.winner()));
            rules = against.apply(today());
            change = choose(rules);
        }
        Measurement advised = change.equals(Change.NONE)
                ? rules.today()
                : measure(change, rules.freshSeed(change), runs, Answer.shown(goals));
        Answer answer = new Answer(trials, goals, rules.today(), change, advised);
        List<String> warnings = new ArrayList<>();
        for (Goal goal : answer.judged(Status.MISSED)) warnings.add(explain(goal, rules));
        warnings.addAll(answer.costs());
        Scenario tuned = Editor.apply(change, trials.scenario()).with("expect", null);
        int tried = searches.values().stream().mapToInt(CandidateSearch::tried).sum();
        Curve curve = new Curve(
                change, advised, runner, Math.min(runs, (isCostly() ? COSTLY_RUNS : USUAL_RUNS) / 10), parallel);
        return new Tuning(
                tuned,
                answer.verdict(),
                answer.figures(),
                ConfSnippets.of(change, tuned),
                warnings,
                answer.method(scenario.timeline().isEmpty(), tried, runs),
                curve.points(),
                curve.caption(),
                trials.stallMs());
    }

    /** A few runs of today's settings, if those are costly and all the rest could not change the search. */
    private Optional<Measurement> glimpse() {
        if (!runner.takesShortcuts() || runs <= FEW_RUNS || !isCostly()) return Optional.empty();
        return Optional.of(measure(Change.NONE, todaysSeed(), FEW_RUNS, Answer.shown(goals)))
                .filter(few -> goals.stream().anyMatch(goal -> few.provesMiss(goal, runs)))
                .filter(few -> goals.stream().allMatch(goal -> few.settlesBar(goal, runs)));
    }

    private CandidateSearch search(Rules rules, List<Goal> wanted) {
        return searches.computeIfAbsent(List.copyOf(wanted), key -> CandidateSearch.run(rules, key, candidates(key)));
    }

    private Change choose(Rules rules) {
        Change winner = search(rules, goals).winner();
        return winner != null ? winner : compromise(rules);
    }

    /** Meets as many goals as possible: first the one against false failovers, then those that hold today, then the rest. */
    private Change compromise(Rules rules) {
        Comparator<Goal> precedence = Comparator.comparing((Goal goal) -> !isOfFalseFailovers(goal))
                .thenComparing(rules.today()::callsForChange);
        List<Goal> kept = new ArrayList<>();
        Change best = Change.NONE;
        for (Goal goal : goals.stream().sorted(precedence).toList()) {
            kept.add(goal);
            Change winner = search(rules, goals.stream().filter(kept::contains).toList())
                    .winner();
            if (winner == null) kept.remove(goal);
            else best = winner;
        }
        return best;
    }

    private String explain(Goal goal, Rules rules) {
        if (rules.today().judge(goal) == Status.MISSED && !rules.today().callsForChange(goal)) return Answer.rare(goal);
        CandidateSearch alone = search(rules, List.of(goal));
        Change winner = alone.winner();
        Objection objection =
                winner == null ? alone.objection() : search(rules, goals).objection();
        if (objection != null) return Answer.harmful(goal, objection);
        if (winner != null) return Answer.conflict(goal, winner, brokenBy(winner, rules.freshSeed(winner)));
        return Answer.impossible(goal, alone, measure(alone.closest(), todaysSeed(), runs, Set.of(goal.metric())));
    }

    /** Some goals that a change misses. A few runs mostly show one. */
    private List<Goal> brokenBy(Change change, long seed) {
        Measurement few = measure(change, seed, Math.min(runs, TELLING_RUNS), Answer.shown(goals));
        List<Goal> broken =
                goals.stream().filter(goal -> few.provesMiss(goal, runs)).toList();
        if (!broken.isEmpty()) return broken;
        Measurement all = measure(change, seed, runs, Answer.shown(goals));
        return goals.stream().filter(goal -> all.judge(goal) == Status.MISSED).toList();
    }

    /** The first after those of the search. */
    private long todaysSeed() {
        return scenario.seed() + runs;
    }

    private Measurement today() {
        Set<Metric> shown = Answer.shown(goals);
        Measurement first = measure(Change.NONE, todaysSeed(), runs, shown);
        List<Goal> close = goals.stream()
                .filter(goal -> runsIfClose > runs && first.judge(goal) == Status.TOO_CLOSE)
                .toList();
        return new Measurement(
                trials,
                todaysSeed(),
                first.outcomes().stream()
                        .map(outcome -> close.stream().anyMatch(goal -> isOpen(goal, outcome))
                                ? runner.measure(outcome.trial(), shown, todaysSeed(), runsIfClose, parallel)
                                : outcome)
                        .toList());
    }

    private boolean isOpen(Goal goal, Measurement.Outcome outcome) {
        return trials.counts(outcome.trial(), goal.metric())
                && goal.judge(outcome.sample(goal.metric())) == Status.TOO_CLOSE;
    }

    private Measurement measure(Change change, long seed, int count, Set<Metric> metrics) {
        return new Measurement(
                trials,
                seed,
                trials.of(change).stream()
                        .filter(trial -> !trial.stall() || metrics.contains(Metric.FALSE_FAILOVERS))
                        .map(trial -> runner.measure(trial, metrics, seed, count, parallel))
                        .toList());
    }
}
