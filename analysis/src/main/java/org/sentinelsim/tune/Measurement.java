package org.sentinelsim.tune;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.sweep.CellResult;
import org.sentinelsim.sweep.Parallel;
import org.sentinelsim.tune.Trials.Trial;

/** How some settings fared in their trials. The worst trial decides. */
record Measurement(Trials trials, List<Outcome> outcomes) {
    static final Statistic FALSE_FAILOVERS = Statistic.of("rate", "false_failovers");

    record Outcome(Trial trial, CellResult result) {}

    static Measurement of(Trials trials, List<Trial> tried, long seed, int runs, Parallel parallel) {
        return new Measurement(
                trials,
                tried.stream()
                        .map(trial -> new Outcome(trial, trial.measure(seed, runs, parallel)))
                        .toList());
    }

    double value(Statistic statistic) {
        return statistic.of(worst(statistic).sample(statistic.metric()));
    }

    boolean meets(Goal goal) {
        return goal.allows(value(goal.statistic()));
    }

    CellResult worst(Statistic statistic) {
        return worst(statistic, trial -> trials.counts(trial, statistic.metric()));
    }

    /** The false failovers in the stall, whether or not a goal is about them. */
    Rate inStall() {
        return FALSE_FAILOVERS.rate(worst(FALSE_FAILOVERS, Trial::stall).sample(Metric.FALSE_FAILOVERS));
    }

    private CellResult worst(Statistic statistic, Predicate<Trial> counts) {
        return outcomes.stream()
                .filter(outcome -> counts.test(outcome.trial()))
                .map(Outcome::result)
                .max(Comparator.comparingDouble(result -> statistic.of(result.sample(statistic.metric()))))
                .orElseThrow();
    }
}
