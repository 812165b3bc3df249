package org.sentinelsim.labs;

import static org.sentinelsim.labs.Exercise.check;
import static org.sentinelsim.labs.Exercise.require;
import static org.sentinelsim.labs.Lab.measure;
import static org.sentinelsim.metrics.Metric.FAILOVERS;

import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Deployment;
import org.sentinelsim.Fault;

/** The exercises of "Quorum is not majority". */
public final class Lab3 {
    private static final List<String> HOSTS = List.of("a", "b", "c");

    private Lab3() {}

    private static Deployment watchedBy(int sentinels, int quorum) {
        return Deployment.withMaster("m1")
                .replicas("r1")
                .sentinels(names(sentinels))
                .quorum(quorum)
                .downAfterMillis(3000)
                .duration("8s");
    }

    private static String[] names(int sentinels) {
        return IntStream.rangeClosed(1, sentinels).mapToObj(n -> "s" + n).toArray(String[]::new);
    }

    /** One run may split its vote by chance; five do not. */
    private static boolean failsOver(Deployment deployment) {
        return measure(deployment, 5, FAILOVERS).max() > 0;
    }

    public static String checkSpare(@Nullable IntBinaryOperator formula) {
        return check(formula, answer -> {
            for (int count = 1; count <= 6; count++) {
                for (int quorum = 1; quorum <= count; quorum++) {
                    int spare = answer.applyAsInt(count, quorum);
                    String claim = "With " + count + " sentinels and quorum " + quorum + " you say " + spare + ", but ";
                    require(spare >= 0, claim + "it fails over when none is down.");
                    require(
                            spare < count && failsOver(without(spare, count, quorum)),
                            claim + "then no failover comes.");
                    require(!failsOver(without(spare + 1, count, quorum)), claim + "it fails over with one more down.");
                }
            }
            return "The formula matches the simulation for up to six sentinels and every quorum.";
        });
    }

    private static Deployment without(int down, int count, int quorum) {
        Deployment crashed = watchedBy(count, quorum).at("0s", Fault.crash("m1"));
        return down == 0 ? crashed : crashed.at("0s", Fault.crash(names(down)));
    }

    public static String checkPlacement(@Nullable List<String> hosts) {
        return check(hosts, answer -> {
            require(answer.size() == 5 && HOSTS.containsAll(answer), "Name five hosts, each \"a\", \"b\" or \"c\".");
            Deployment placed = watchedBy(5, 3);
            for (int i = 0; i < answer.size(); i++) placed = placed.host(answer.get(i), "s" + (i + 1));
            for (String lost : HOSTS) {
                require(
                        failsOver(placed.host(lost, "m1").at("0s", Fault.powerOff(lost))),
                        "When the master is on host " + lost + " and that host is lost, no failover comes.");
            }
            return "Whichever host the master is on, three sentinels outlive it.";
        });
    }

    public static String checkDeadPeers(@Nullable Integer most) {
        return check(most, answer -> {
            Deployment crashed = without(0, 5, 3);
            require(
                    failsOver(crashed.set("sentinel.dead-peers", answer)),
                    "With that many, five votes are no majority.");
            require(!failsOver(crashed.set("sentinel.dead-peers", answer + 1)), "It still fails over with one more.");
            return "By then all five living sentinels are needed, and the quorum of 3 says nothing of it.";
        });
    }
}
