package org.sentinelsim.tune;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.stats.Sample;
import org.sentinelsim.tune.TestConditions.Trial;
import org.sentinelsim.tune.Tuning.Status;

/** How some settings fared in their trials. The worst trial decides. */
record Measurement(TestConditions trials, long seed, List<Outcome> outcomes) {
    static final Statistic FALSE_FAILOVERS = Statistic.of("rate", "false_failovers");

    /** The samples are of the metrics that were wanted. */
    record Outcome(Trial trial, Map<Metric, Sample> samples) {
        Sample sample(Metric metric) {
            return requireNonNull(samples.get(metric));
        }
    }

    /** The most runs of any trial. */
    int runs() {
        return outcomes.stream()
                .flatMap(outcome -> outcome.samples().values().stream())
                .mapToInt(Sample::size)
                .max()
                .orElseThrow();
    }

    double value(Statistic statistic) {
        return statistic.of(worst(statistic).sample(statistic.metric()));
    }

    Status judge(Goal goal) {
        return samples(goal).map(goal::judge).max(Comparator.naturalOrder()).orElseThrow();
    }

    /** Whether the goal is missed, and often enough for other settings to be shown to do better. */
    boolean callsForChange(Goal goal) {
        return samples(goal).anyMatch(sample -> goal.judge(sample) == Status.MISSED && goal.leavesRoomForGain(sample));
    }

    /** Whether these first runs settle the goal's {@link #bar}, which the rest of the planned ones could not change. */
    boolean settlesBar(Goal goal, int planned) {
        return goal.allowsNoMiss() || provesMiss(goal, planned);
    }

    /** Whether all planned runs would call for a change, however the rest of them went. */
    boolean provesMiss(Goal goal, int planned) {
        return samples(goal).anyMatch(sample -> goal.isMissedWhateverFollows(sample, planned));
    }

    /** The status that other settings must reach: met, unless the goal is too close to call with these settings too. */
    Status bar(Goal goal) {
        return judge(goal) == Status.TOO_CLOSE ? Status.TOO_CLOSE : Status.MET;
    }

    private Stream<Sample> samples(Goal goal) {
        return outcomes.stream()
                .filter(outcome -> trials.counts(outcome.trial(), goal.metric()))
                .map(outcome -> outcome.sample(goal.metric()));
    }

    Outcome worst(Statistic statistic) {
        return worst(statistic, trial -> trials.counts(trial, statistic.metric()));
    }

    /** The false failovers in the stall, whether or not a goal is about them. */
    Rate inStall() {
        return FALSE_FAILOVERS.rate(worst(FALSE_FAILOVERS, Trial::stall).sample(Metric.FALSE_FAILOVERS));
    }

    private Outcome worst(Statistic statistic, Predicate<Trial> counts) {
        return outcomes.stream()
                .filter(outcome -> counts.test(outcome.trial()))
                .max(Comparator.comparingDouble(outcome -> statistic.of(outcome.sample(statistic.metric()))))
                .orElseThrow();
    }
}
