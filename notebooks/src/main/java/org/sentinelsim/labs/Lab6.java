package org.sentinelsim.labs;

import static org.sentinelsim.labs.Exercise.atRest;
import static org.sentinelsim.labs.Exercise.check;
import static org.sentinelsim.labs.Exercise.require;
import static org.sentinelsim.labs.Lab.measure;
import static org.sentinelsim.metrics.Metric.FAILOVER_MS;
import static org.sentinelsim.metrics.Metric.FALSE_FAILOVERS;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.Deployment;
import org.sentinelsim.Fault;
import org.sentinelsim.stats.Figures;
import org.sentinelsim.stats.Rate;

/** The exercises of "Fast failover against false failover". */
public final class Lab6 {
    private static final int RUNS = 400;

    private Lab6() {}

    private static Deployment after(Fault fault, int downAfter) {
        return atRest().downAfterMillis(downAfter).duration("12s").at("0s", fault);
    }

    private static Rate falseFailovers(String stall, int downAfter) {
        return measure(after(Fault.pause("m1").lasting(stall), downAfter), RUNS, FALSE_FAILOVERS)
                .above(0);
    }

    public static String checkRuns(@Nullable Integer runs) {
        return check(runs, answer -> {
            double high = new Rate(0, Math.max(1, answer)).high();
            require(high < 0.001, "After that many clean runs the rate could still be " + Figures.percent(high) + ".");
            require(new Rate(0, answer - answer / 10).high() >= 0.001, "That is enough, but so is a tenth fewer.");
            return "To rule out one in n takes about 4n clean runs.";
        });
    }

    public static String checkCoinToss(@Nullable Integer stallMillis) {
        return check(stallMillis, answer -> {
            Rate rate = falseFailovers(answer + "ms", 5000);
            String result = "That stall causes a failover in " + Figures.withInterval(rate) + " of runs.";
            require(Math.abs(rate.share() - 0.5) <= 0.15, result);
            return result;
        });
    }

    public static String checkBothGoals(@Nullable Integer downAfter) {
        return check(downAfter, answer -> {
            Rate rate = falseFailovers("6s", answer);
            require(
                    rate.high() < 0.01,
                    "A stall of 6 s causes a failover in " + Figures.withInterval(rate) + " of runs.");
            double time =
                    measure(after(Fault.crash("m1"), answer), RUNS, FAILOVER_MS).quantile(0.9);
            String result = "After a crash, the 90th percentile is " + Figures.of(FAILOVER_MS, time) + ".";
            require(time <= 7500, result);
            return result + " Had the stalls been a second longer, no value would meet both goals.";
        });
    }
}
