package org.sentinelsim.labs;

import static org.sentinelsim.labs.Exercise.atRest;
import static org.sentinelsim.labs.Exercise.check;
import static org.sentinelsim.labs.Exercise.require;
import static org.sentinelsim.labs.Exercise.requireNear;
import static org.sentinelsim.labs.Lab.measure;
import static org.sentinelsim.labs.Lab.run;
import static org.sentinelsim.metrics.Metric.FAILOVER_MS;
import static org.sentinelsim.metrics.Metric.ODOWN_MS;
import static org.sentinelsim.metrics.Metric.SDOWN_MS;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.Deployment;
import org.sentinelsim.Fault;
import org.sentinelsim.Run;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.stats.Figures;

/** The exercises of "From PING to promotion". */
public final class Lab1 {
    private static final int BUDGET_MS = 8000;

    private Lab1() {}

    private static Deployment after(Fault fault, int downAfter) {
        return atRest().downAfterMillis(downAfter)
                .duration(downAfter + 5000 + "ms")
                .at("0s", fault);
    }

    public static String checkDefaultTime(@Nullable Number seconds) {
        return check(seconds, answer -> {
            double median =
                    measure(after(Fault.crash("m1"), 30_000), 50, FAILOVER_MS).quantile(0.5);
            requireNear(answer, median / 1000, 0.5, "Which phases grow with down-after-milliseconds, and which stay?");
            return "The median is " + Words.millis((long) median) + ": only detection grew.";
        });
    }

    public static String checkBudget(@Nullable Integer downAfter) {
        return check(downAfter, answer -> {
            double time = slowRun(answer);
            require(
                    time <= BUDGET_MS,
                    "With that value the 90th percentile is " + Figures.of(FAILOVER_MS, time)
                            + ". A silent host is noticed later than a killed process.");
            require(slowRun(answer + 400) > BUDGET_MS, "That keeps the promise, but so does a value 400 ms higher.");
            return "Nine in ten failovers end within " + Figures.of(FAILOVER_MS, time) + ".";
        });
    }

    private static double slowRun(int downAfter) {
        return measure(after(Fault.powerOff("m1"), downAfter), 200, FAILOVER_MS).quantile(0.9);
    }

    public static String checkLoneOpinion(@Nullable Fault fault) {
        return check(fault, answer -> {
            Run run = run(after(answer, 5000).duration("30s"), 1);
            require(run.metrics().get(SDOWN_MS) != null, "No sentinel marked the master down.");
            require(
                    run.metrics().get(ODOWN_MS) == null,
                    "Two sentinels agreed, which is the quorum. Let only one lose sight of the master.");
            return "SDOWN is one sentinel's opinion. Without a second one that it can hear of, nothing follows.";
        });
    }
}
