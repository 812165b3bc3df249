package org.sentinelsim.diagnosis.words;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.fact.Fact;

/** What a leader met, and what came of its promotion. */
public interface LeaderReason extends Reason {
    static LeaderReason noFitReplica(String leader, When at, Map<String, Fact.Contender> replicas, Setting downAfter) {
        return () -> foundNone(leader, at)
                + (replicas.isEmpty() ? ": it knew none." : ": " + unfit(replicas, downAfter) + ".");
    }

    /** The same from logs, which show only the replicas that were marked down. */
    static LeaderReason noReplicaInLogs(String leader, When at, List<String> down) {
        return () -> foundNone(leader, at)
                + (down.isEmpty()
                        ? ". A log does not say why a replica is unfit."
                        : "; it had marked " + Words.names(down) + " down.");
    }

    static LeaderReason notPromoted(
            String leader,
            @Nullable String replica,
            Setting timeout,
            @Nullable When stopped,
            Fact.@Nullable Denied denied) {
        return () -> leader + " chose " + (replica == null ? "a replica" : replica)
                + ", but did not see it become master within " + timeout + "."
                + (stopped != null
                        ? " " + replica + " had stopped" + stopped.at() + "."
                        : denied != null
                                ? " " + SetupReason.refusal(denied) + ", which fails the whole transaction."
                                : "");
    }

    static LeaderReason replicaLeftBehind(String leader, List<String> replicas, Setting timeout, When at) {
        return () -> leader + " waited out " + timeout + " for "
                + (replicas.isEmpty() ? "a replica" : Words.names(replicas))
                + " to follow the new master, and ended the failover only" + (at.timed() ? at.at() : " then")
                + ". Clients need not wait for that.";
    }

    /** {@code witness} is the sentinel that marked it down. */
    static LeaderReason newMasterDown(String server, When promoted, When lost, String witness) {
        return () -> server + " was promoted" + promoted.at() + ", but " + witness + " marked it down in its turn"
                + lost.at() + ", before it had been master for long.";
    }

    static LeaderReason chosenStopped(String leader, String replica, When at, Setting timeout) {
        return () -> leader + " chose " + replica + ", which stopped" + at.at() + ", before " + leader
                + " had seen it become master. A leader waits " + timeout + " for that.";
    }

    static LeaderReason ordered(String sentinel, When at) {
        return () -> "An operator sent SENTINEL FAILOVER to " + sentinel + at.at()
                + ", which replaces a master whether it is down or not.";
    }

    static LeaderReason needless(String master, When at, Setting downAfter) {
        return () -> master + " was not dead: it was only stalled or slow for longer than " + downAfter
                + ", and the sentinels replaced it" + at.at() + ".";
    }

    /** {@code replicas} has the chosen one first, and the unfit last. */
    static LeaderReason choice(Map<String, Fact.Contender> replicas, Setting downAfter) {
        List<String> names = List.copyOf(replicas.keySet());
        List<Fact.Contender> fit =
                replicas.values().stream().filter(each -> each.unfit() == null).toList();
        return () -> names.get(0)
                + (fit.size() > 1
                        ? beats(fit.get(0), fit.get(1), names.get(1))
                        : names.size() > 1 ? " was the only fit replica" : " was the only replica")
                + (fit.size() < names.size() ? "; " + unfit(replicas, downAfter) : "") + ".";
    }

    private static String foundNone(String leader, When at) {
        return leader + " was elected, but" + at.at() + " found no replica fit to promote";
    }

    private static String beats(Fact.Contender best, Fact.Contender next, String rival) {
        if (best.priority() != next.priority())
            return " had the lowest replica-priority: " + best.priority() + " against " + next.priority() + " on "
                    + rival;
        if (best.offset() != next.offset())
            return " had reported the highest offset, " + Words.count(best.offset() - next.offset(), "byte")
                    + " ahead of " + rival;
        return " tied with " + rival + " on priority and offset, and had the smaller run id, which is random";
    }

    private static String unfit(Map<String, Fact.Contender> replicas, Setting downAfter) {
        List<String> reasons = new ArrayList<>();
        replicas.forEach((name, replica) -> {
            if (replica.unfit() == null) return;
            reasons.add(name
                    + switch (replica.unfit()) {
                        case DOWN -> " was marked down";
                        case DISCONNECTED -> " was not connected";
                        case NO_RECENT_PONG -> " had not answered PING for 5 s";
                        case PRIORITY_ZERO -> " has replica-priority 0";
                        case NO_RECENT_INFO -> " had not answered INFO lately";
                        case LINK_DOWN_TOO_LONG ->
                            " had been without its master for " + Words.duration(replica.linkDown());
                    });
        });
        boolean late = replicas.values().stream().anyMatch(each -> each.unfit() == Fact.Unfit.LINK_DOWN_TOO_LONG);
        return Words.list(reasons)
                + (late
                        ? ", which is over 10 x " + downAfter + " plus the time that the master had been marked down"
                        : "");
    }
}
