package org.sentinelsim.labs;

import static org.sentinelsim.labs.Exercise.check;
import static org.sentinelsim.labs.Exercise.require;
import static org.sentinelsim.labs.Exercise.requireNear;
import static org.sentinelsim.labs.Lab.bundled;
import static org.sentinelsim.labs.Lab.measure;
import static org.sentinelsim.metrics.Metric.READS_REFUSED;
import static org.sentinelsim.metrics.Metric.SHARD_SKEW;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.Deployment;
import org.sentinelsim.stats.Figures;

/** The exercises of "The database behind the cache". */
public final class Lab9 {
    private static final double WANTED_SKEW = 0.03;

    private Lab9() {}

    public static String checkRefused(@Nullable Number reads) {
        return check(reads, answer -> {
            Deployment quicker = bundled("cache-failover").downAfterMillis(2000).duration("10s");
            double median = measure(quicker, 5, READS_REFUSED).quantile(0.5);
            requireNear(
                    answer,
                    median,
                    0.15 * median,
                    "How long is the whole outage, and how many reads a second are too many?");
            return "The median run refuses " + (long) median + " reads.";
        });
    }

    public static String checkJitter(@Nullable Integer percent) {
        return check(percent, answer -> {
            require(answer >= 0 && answer <= 100, "Give a whole number from 0 to 100.");
            long refused = refusedWith(answer);
            require(refused == 0, refused + " reads are still refused. How long does the database need for all keys?");
            require(refusedWith(Math.max(0, answer - 10)) > 0, "That is enough, but so is 10 points less.");
            return "No read is refused.";
        });
    }

    private static long refusedWith(int jitter) {
        return (long) measure(bundled("cache-avalanche").set("cache.ttl-jitter", jitter + "%"), 1, READS_REFUSED)
                .max();
    }

    public static String checkVirtualNodes(@Nullable Integer points) {
        return check(points, answer -> {
            require(answer >= 3 && answer <= 10_000, "Give a number from 3 to 10000.");
            double skew = skewWith(answer);
            String result = "The median skew is " + Figures.percent(skew) + ".";
            require(skew < WANTED_SKEW, result + " Halving it takes four times the points.");
            require(skewWith(answer / 3) >= WANTED_SKEW, "A third of that would do.");
            return result;
        });
    }

    private static double skewWith(int points) {
        Deployment ring = bundled("consistent-hashing")
                .set("cache.sharding", "ring")
                .set("cache.zipf", 0)
                .set("cache.virtual-nodes", points)
                .set("timeline", null)
                .duration("1ms");
        return measure(ring, 15, SHARD_SKEW).quantile(0.5);
    }
}
