package org.sentinelsim.labs;

import static org.sentinelsim.labs.Exercise.check;
import static org.sentinelsim.labs.Exercise.require;
import static org.sentinelsim.labs.Exercise.requireNear;
import static org.sentinelsim.labs.Lab.bundled;
import static org.sentinelsim.labs.Lab.measure;
import static org.sentinelsim.metrics.Metric.FAILOVERS;
import static org.sentinelsim.metrics.Metric.WRITES_LOST;
import static org.sentinelsim.metrics.Metric.WRITE_OUTAGE_MS;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.Deployment;
import org.sentinelsim.Fault;

/** The exercises of "Would Cluster do better?". */
public final class Lab10 {
    private static final int RUNS = 11;

    private Lab10() {}

    public static String checkLoss(@Nullable Number writes) {
        return check(writes, answer -> {
            Deployment cut =
                    bundled("compare-cluster").set("timeline.0.for", "60s").duration("80s");
            double lost = measure(cut, RUNS, WRITES_LOST).quantile(0.5);
            requireNear(answer, lost, 15, "When does the old master acknowledge its last write?");
            return "The median run loses " + (long) lost + ".";
        });
    }

    public static String checkOtherShards(@Nullable Deployment deployment) {
        return check(deployment, answer -> {
            Deployment crash = answer.set("timeline", null)
                    .set("nodes.app.master-name", "m2")
                    .at("2s", Fault.crash("m1"));
            require(measure(crash, RUNS, FAILOVERS).quantile(0.5) == 1, "m1 must still be replaced.");
            require(
                    measure(crash, RUNS, WRITE_OUTAGE_MS).max() < 300,
                    "The client of m2 still waits. Why does m2 say CLUSTERDOWN?");
            return "The client of m2 no longer notices. Those of m1 still wait for the election.";
        });
    }

    public static String checkRescue(@Nullable String command) {
        return check(command, answer -> {
            Deployment rescued = bundled("compare-cluster")
                    .set("timeline", null)
                    .at("2s", Fault.crash("m1", "m2"))
                    .at("10s", Fault.command("r1", answer));
            require(
                    measure(rescued, RUNS, FAILOVERS).quantile(0.5) == 2,
                    "The cluster stays down. How many masters are left to vote?");
            return "r1 makes itself a master. With m3 that is a majority, which then elects r2.";
        });
    }
}
