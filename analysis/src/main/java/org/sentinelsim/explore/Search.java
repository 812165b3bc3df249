package org.sentinelsim.explore;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.metrics.Condition;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.sweep.Workers;

/**
 * The plan of a search. Run number {@code i} takes the seed {@code firstSeed + i} for its timeline and its simulation,
 * so any part can be run anywhere.
 */
public final class Search implements Serializable {
    /** The limit of {@link #runs}. */
    public static final long MOST_RUNS = 1_000_000_000;

    private static final long serialVersionUID = 1;
    private static final int RUNS_PER_TASK = 10;
    /** The messages in a run of a few nodes with short time-outs. Effort is counted in such runs. */
    private static final double SMALL_RUN = 50_000;

    private final @Nullable ScenarioFile file;
    private final FaultBudget budget;
    private final List<String> conditions;
    private final long firstSeed;
    private final double runsPerSmallRun;
    private final long runs;
    private transient volatile @Nullable TimelineGenerator generator;

    /**
     * Checks the plan.
     *
     * @param file whose deployment is kept; null to generate one for each run
     * @param conditions that must hold together, such as {@code writes_lost>0}; none for the usual findings
     * @param runs null for 1,000, or fewer if the deployment is large or slow
     */
    public Search(
            @Nullable ScenarioFile file,
            FaultBudget budget,
            List<String> conditions,
            long firstSeed,
            @Nullable Long runs) {
        if (runs != null && (runs < 1 || runs > MOST_RUNS))
            throw new InputException("--runs must be from 1 to " + MOST_RUNS);
        this.file = file;
        this.budget = budget;
        this.conditions = conditions.stream()
                .map(text -> check(Condition.parse(text), file).toString())
                .toList();
        this.firstSeed = firstSeed;
        this.runsPerSmallRun =
                file == null ? 1 : Math.min(1, SMALL_RUN / generator(firstSeed).usualWork());
        this.runs = runs != null ? runs : afford(4000, 20, 1000);
    }

    /** A search for what cannot happen would end with a reassuring "no finding". */
    private static Condition check(Condition condition, @Nullable ScenarioFile file) {
        if (file == null) return condition;
        Scenario scenario = file.scenario();
        Metric metric = condition.metric();
        if (!Metric.of(scenario).contains(metric))
            throw new InputException("'" + condition + "': this scenario does not measure " + metric.key());
        if (metric.key().startsWith("write") && scenario.nodes(Role.CLIENT).isEmpty())
            throw new InputException(
                    "'" + condition + "' needs a client that writes; --set nodes.app.role=client adds one");
        if (metric.kind() == Metric.Kind.NODE) scenario.requireNode(condition.value());
        return condition;
    }

    /** How many runs of this deployment cost as much as {@code smallRuns} of a small one, kept within two bounds. */
    private int afford(int smallRuns, int least, int most) {
        return (int) Math.max(least, Math.min(most, smallRuns * runsPerSmallRun));
    }

    public FaultBudget budget() {
        return budget;
    }

    public List<String> conditions() {
        return conditions;
    }

    public long firstSeed() {
        return firstSeed;
    }

    public long runs() {
        return runs;
    }

    /**
     * Plays the runs in order.
     *
     * @param enough is shown the tally after each few runs, and may end the search
     */
    public Tally play(Workers workers, Predicate<Tally> enough) {
        int size = afford(RUNS_PER_TASK, 1, RUNS_PER_TASK);
        Tally total = new Tally();
        workers.share(
                (runs + size - 1) / size,
                task -> play(task * size, Math.min(runs, (task + 1) * size)),
                (Tally part) -> {
                    total.add(part);
                    return enough.test(total);
                });
        return total;
    }

    private Tally play(long from, long to) {
        SearchGoal goal = goal();
        Tally tally = new Tally();
        for (long index = from; index < to; index++) {
            List<FaultKind> kinds = new ArrayList<>();
            tally.add(index, Verdict.on(trial(index, kinds), goal), kinds);
        }
        return tally;
    }

    /** Shrinks the simplest run with each symptom, and tries the result on other seeds. */
    public SearchResult shrink(Tally tally, Workers workers, Runnable afterEach) {
        List<Tally.Sighting> sightings = tally.sightings();
        List<Counterexample> findings = new ArrayList<>();
        workers.share(sightings.size(), task -> shrink(sightings.get((int) task)), (Counterexample finding) -> {
            findings.add(finding);
            afterEach.run();
            return false;
        });
        return new SearchResult(this, tally, findings);
    }

    public Counterexample shrink(Tally.Sighting sighting) {
        SearchGoal goal = goal();
        Symptom symptom = sighting.symptom();
        Shrinker shrinker =
                new Shrinker(trial(sighting.index(), new ArrayList<>()), symptom, goal, budget, afford(2000, 40, 1000));
        Verdict simplest = file == null ? shrinker.shrinkAll() : shrinker.shrinkWithinDeployment();
        int seeds = afford(400, 10, 100);
        int hits = 0;
        for (int i = 1; i <= seeds; i++) {
            if (simplest.again(simplest.trial().seed() + i, goal).shows(symptom)) hits++;
        }
        return Counterexample.of(sighting, simplest, goal, new Rate(hits, seeds));
    }

    private SearchGoal goal() {
        return new SearchGoal(conditions.stream().map(Condition::parse).toList());
    }

    private Trial trial(long index, List<FaultKind> kinds) {
        return generator(firstSeed + index).generate(firstSeed + index, kinds);
    }

    private TimelineGenerator generator(long seed) {
        if (file == null) return TimelineGenerator.onAnyDeployment(seed, budget);
        TimelineGenerator known = generator;
        if (known == null) known = new TimelineGenerator(file.scenario(), budget);
        generator = known;
        return known;
    }
}
