package org.sentinelsim.labs;

import static org.sentinelsim.labs.Exercise.atRest;
import static org.sentinelsim.labs.Exercise.check;
import static org.sentinelsim.labs.Exercise.require;
import static org.sentinelsim.labs.Lab.run;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Deployment;
import org.sentinelsim.Fault;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.sentinel.Rules;

/** The exercises of "Build your own sentinel". */
public final class Lab11 {
    private static final int SEEDS = 5;

    private Lab11() {}

    private static List<Metrics> runs(Deployment deployment, Rules rules) {
        return IntStream.rangeClosed(1, SEEDS)
                .mapToObj(seed -> run(deployment, rules, seed).metrics())
                .toList();
    }

    /** The seeds on which the master is replaced. */
    private static long failovers(Deployment deployment, Rules rules) {
        return runs(deployment, rules).stream()
                .filter(run -> run.failovers() > 0)
                .count();
    }

    private static Deployment watchedBy(int sentinels, int quorum) {
        return Deployment.withMaster("m1")
                .replicas("r1", "r2")
                .set("nodes.s", Map.of("role", "sentinel", "count", sentinels))
                .quorum(quorum)
                .downAfterMillis(1000)
                .failoverTimeoutMillis(3000)
                .duration("40s");
    }

    public static String checkElection(@Nullable Rules rules) {
        return check(rules, answer -> {
            Set<String> own = Stream.of(answer.getClass().getDeclaredMethods())
                    .map(Method::getName)
                    .collect(Collectors.toSet());
            require(own.containsAll(List.of("grants", "elects")), "Write both grants and elects yourself.");
            for (int sentinels : List.of(3, 5)) {
                Deployment thinned = watchedBy(sentinels, 2).at("0s", Fault.crash("m1", "s1"));
                require(
                        failovers(thinned, answer) == SEEDS,
                        "Liveness fails: with one of " + sentinels + " sentinels down, no leader is elected.");
            }
            require(
                    failovers(watchedBy(4, 1).at("0s", Fault.crash("m1", "s1", "s2")), answer) == 0,
                    "Two of four sentinels elect a leader. What would the other two do, if they were only cut off?");
            for (int sentinels : List.of(2, 5)) {
                Deployment slowDisks = watchedBy(sentinels, 1).set("sentinel.config-write", "80ms");
                Attack.story(slowDisks, answer).ifPresent(story -> require(false, "Safety fails. " + story));
            }
            return "Your rules elect a leader whenever they should, and the search found no election that they get wrong.";
        });
    }

    public static String checkDetector(@Nullable Rules rules) {
        return check(rules, answer -> {
            Deployment shop = atRest().downAfterMillis(3000).duration("80s");
            require(
                    failovers(shop.at("0s", Fault.crash("m1")).duration("6s"), answer) > SEEDS / 2,
                    "A master that has always been quick must be replaced within 6 s of its crash.");
            Deployment ailing = shop.at("2s", Fault.pause("m1").lasting("2500ms"))
                    .at("15s", Fault.pause("m1").lasting("4500ms"))
                    .at("30s", Fault.pause("m1").lasting("8s"));
            require(
                    failovers(ailing, answer) == 0,
                    "The master is replaced during a stall. Learn from the earlier ones.");
            require(
                    failovers(ailing.at("60s", Fault.crash("m1")), answer) > SEEDS / 2,
                    "After those stalls, a crash is not followed by a failover within 20 s. Put a limit on your patience.");
            return "Your detector trades speed for accuracy only where it has seen a reason to.";
        });
    }

    public static String checkChoice(@Nullable Rules rules) {
        return check(rules, answer -> {
            for (String favourite : List.of("r1", "r2")) {
                Deployment shop = atRest().set("nodes." + favourite + ".replica-priority", 10)
                        .downAfterMillis(3000)
                        .duration("30s");
                Deployment lagging = shop.clients("app")
                        .at("1s", Fault.partition(List.of("m1"), List.of(favourite)))
                        .at("6s", Fault.crash("m1"));
                require(
                        runs(lagging, answer).stream().allMatch(run -> run.writesLost() <= 2),
                        "A replica that is behind is promoted, and writes are lost.");
                require(
                        runs(shop.at("6s", Fault.crash("m1")), answer).stream()
                                .allMatch(run -> favourite.equals(run.get(Metric.FINAL_MASTER))),
                        "Between replicas that hold the same data, the one with the lower replica-priority must win.");
            }
            return "Data now counts before priority. Raft makes the same choice, and enforces it through the votes.";
        });
    }
}
