package org.sentinelsim.audit;

import java.util.List;
import java.util.function.Predicate;
import org.sentinelsim.Simulation;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.stats.Sample;

/** What can go wrong in a run, and the metric that shows it. */
@SuppressWarnings("ImmutableEnumChecker") // The tests hold no state.
enum Harm {
    NO_MASTER(trial -> !trial.failedOver() && !trial.isWritable(), Metric.FAILOVERS, "left without a master"),
    NO_WRITES(trial -> !trial.isWritable(), Metric.WRITES_ACKED, "the application cannot write at the end"),
    /** The servers are well, and only the client does not find its way to them. */
    CLIENT_STUCK(
            trial -> !trial.isWritable() && trial.healthProblems().isEmpty(),
            Metric.WRITES_ACKED,
            "the application cannot write at the end"),
    UNHEALTHY(trial -> !trial.healthProblems().isEmpty(), Metric.FAILOVERS, "unhealthy at the end"),
    WIPE(RunDamage::wiped, Metric.WRITES_LOST, "all data lost"),
    LOSS(trial -> trial.metrics().writesLost() > 0, Metric.WRITES_LOST, "acknowledged writes lost"),
    /** Writes stop for longer than a planned handover takes. */
    PAUSE(trial -> pauses(trial, 5), Metric.WRITE_OUTAGE_MS, "writes stop"),
    LONG_PAUSE(trial -> pauses(trial, 20), Metric.WRITE_OUTAGE_MS, "writes stop"),
    SPLIT(trial -> trial.metrics().splitVote(), Metric.SPLIT_VOTE, "a split vote"),
    NEEDLESS(RunDamage::failedOver, Metric.FAILOVERS, "a failover");

    private static final int PROBLEMS_SHOWN = 2;

    private final Predicate<RunDamage> test;
    private final Metric metric;
    private final String phrase;

    Harm(Predicate<RunDamage> test, Metric metric, String phrase) {
        this.test = test;
        this.metric = metric;
        this.phrase = phrase;
    }

    private static boolean pauses(RunDamage trial, int seconds) {
        return !trial.isWritable() || trial.metrics().number(Metric.WRITE_OUTAGE_MS) > seconds * 1000;
    }

    boolean isPause() {
        return this == PAUSE || this == LONG_PAUSE;
    }

    /** Whether it lasts until somebody acts. */
    boolean isLasting() {
        return this == NO_MASTER || this == NO_WRITES || this == UNHEALTHY || this == WIPE;
    }

    Rate rate(FaultOutcome outcome) {
        return outcome.rate(test);
    }

    boolean isCertain(FaultOutcome outcome) {
        return rate(outcome).hits() == outcome.trials.size();
    }

    /** Whether it comes too often to be put down to luck. */
    boolean isCommon(FaultOutcome outcome) {
        return isCertain(outcome) || rate(outcome).hits() >= Math.max(2, outcome.trials.size() / 10);
    }

    /** How much of this harm the runs showed: the median of the lost writes, or else the number of runs with it. */
    double amount(FaultOutcome outcome) {
        return this == LOSS
                ? outcome.sample(metric).quantile(0.5)
                : rate(outcome).hits();
    }

    /** The first run that shows it, or that is free of it; else the first of all. */
    RunDamage example(FaultOutcome outcome, boolean showing) {
        return outcome.trials.stream()
                .filter(trial -> test.test(trial) == showing)
                .findFirst()
                .orElse(outcome.trials.get(0));
    }

    /** A run as a scenario, with its seed and with what to expect of it. */
    Scenario replay(RunDamage trial) {
        // The drill may have ended at rest, and its replay does not.
        Object value = Simulation.run(trial.scenario(), trial.seed()).metrics().get(metric);
        return trial.scenario().with("seed", trial.seed()).with("expect", List.of(metric.key() + "=" + value));
    }

    /** As in "a split vote in 94 of 100 runs; promotion after a median of 131 s, at worst 251 s". */
    String describe(FaultOutcome outcome) {
        if (isPause()) return pause(outcome);
        Rate rate = rate(outcome);
        String runs = Words.count(rate.runs(), "run");
        if (rate.hits() == 0 && this != LOSS && this != SPLIT)
            return opposite() + " in " + (rate.runs() == 1 ? "the one run" : "all " + runs) + promotion(outcome);
        String text = phrase + " in " + rate.hits() + " of " + runs;
        List<String> healthProblems = example(outcome, true).healthProblems();
        return switch (this) {
            case LOSS ->
                rate.hits() == 0
                        ? text
                        : text + ", " + (long) outcome.sample(metric).quantile(0.5) + " in the median run";
            case WIPE -> text;
            case UNHEALTHY ->
                text + " ("
                        + String.join("; ", healthProblems.subList(0, Math.min(PROBLEMS_SHOWN, healthProblems.size())))
                        + (healthProblems.size() > PROBLEMS_SHOWN ? "; and more)" : ")");
            case NO_WRITES, CLIENT_STUCK ->
                text + " (its last error: " + example(outcome, true).clientError() + ")";
            default -> text + promotion(outcome);
        };
    }

    private String pause(FaultOutcome outcome) {
        Sample times = outcome.sample(metric);
        long lost = (long) outcome.sample(Metric.WRITES_LOST).max();
        return phrase + " for " + Words.millis((long) times.quantile(0.5)) + " in the median of "
                + Words.count(outcome.trials.size(), "run") + " and " + Words.millis((long) times.max())
                + " in the worst; "
                + (lost == 0 ? "no acknowledged write is" : "at most " + lost + " acknowledged writes are") + " lost";
    }

    private String opposite() {
        return switch (this) {
            case UNHEALTHY -> "healthy at the end";
            case WIPE -> "the data is kept";
            case NEEDLESS -> "no failover";
            default -> "the application can write at the end";
        };
    }

    private static String promotion(FaultOutcome outcome) {
        Sample times = outcome.sample(Metric.FAILOVER_MS);
        if (times.quantile(0.5) == Sample.NEVER) return "";
        return "; promotion after " + Words.millis((long) times.quantile(0.5)) + " in the median run"
                + (times.max() == Sample.NEVER ? "" : ", " + Words.millis((long) times.max()) + " in the slowest");
    }
}
