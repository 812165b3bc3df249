package org.sentinelsim.audit;

import java.util.function.Predicate;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.stats.Sample;

/** What can go wrong in a run, and the metric that shows it. */
@SuppressWarnings("ImmutableEnumChecker") // The tests hold no state.
enum Harm {
    NO_MASTER(trial -> !trial.failedOver(), Metric.FAILOVERS, "left without a master"),
    WIPE(Trial::wiped, Metric.WRITES_LOST, "all data lost"),
    LOSS(trial -> trial.metrics().number(Metric.WRITES_LOST) > 0, Metric.WRITES_LOST, "acknowledged writes lost"),
    SPLIT(trial -> trial.metrics().number(Metric.SPLIT_VOTE) > 0, Metric.SPLIT_VOTE, "a split vote"),
    NEEDLESS(Trial::failedOver, Metric.FAILOVERS, "a failover"),
    DENIAL(trial -> !trial.denials().isEmpty(), Metric.FAILOVERS, "a refused command"),
    NO_WRITES(
            trial -> String.valueOf(trial.clientError()).contains("NOREPLICAS"),
            Metric.WRITE_OUTAGE_MS,
            "writes refused to the end");

    private final Predicate<Trial> test;
    private final Metric metric;
    private final String phrase;

    Harm(Predicate<Trial> test, Metric metric, String phrase) {
        this.test = test;
        this.metric = metric;
        this.phrase = phrase;
    }

    boolean isFatal() {
        return this == NO_MASTER || this == WIPE;
    }

    Rate rate(Outcome outcome) {
        return outcome.rate(test);
    }

    boolean isCertain(Outcome outcome) {
        return rate(outcome).hits() == outcome.trials.size();
    }

    /** The less the better. */
    double amount(Outcome outcome) {
        return this == LOSS
                ? outcome.sample(metric).quantile(0.5)
                : rate(outcome).hits();
    }

    /** The first run that shows it, or that is free of it; else the first of all. */
    Trial example(Outcome outcome, boolean showing) {
        return outcome.trials.stream()
                .filter(trial -> test.test(trial) == showing)
                .findFirst()
                .orElse(outcome.trials.get(0));
    }

    /** A line for {@code expect} that holds in a run. */
    String condition(Trial trial) {
        return metric.key() + "=" + trial.metrics().get(metric);
    }

    /** As in "a split vote in 94 of 100 runs; promotion after a median of 131 s, at worst 251 s". */
    String describe(Outcome outcome) {
        Rate rate = rate(outcome);
        String text = phrase + " in " + rate.hits() + " of " + Words.count(rate.runs(), "run");
        if (metric == Metric.WRITES_LOST && rate.hits() > 0 && this != WIPE)
            return text + ", " + (long) outcome.sample(metric).quantile(0.5) + " in the median run";
        Sample times = outcome.sample(Metric.FAILOVER_MS);
        if (metric == Metric.WRITES_LOST || times.quantile(0.5) == Sample.NEVER) return text;
        return text + "; promotion after " + Words.millis((long) times.quantile(0.5)) + " in the median run"
                + (times.max() == Sample.NEVER ? "" : ", " + Words.millis((long) times.max()) + " in the slowest");
    }
}
