package org.sentinelsim.invariant;

import java.util.ArrayList;
import java.util.List;
import org.sentinelsim.event.Event;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.Shards;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.scenario.Part;

/** Checks a run against every invariant, in one pass. */
public final class Invariants {
    /** Makes the invariants of a kind for one run. They note what is broken in {@code violations}. */
    public interface Source extends Part {
        List<Invariant> of(Evidence evidence, List<Violation> violations);
    }

    private Invariants() {}

    /** The promises that a run broke, in the order in which it broke them. */
    public static List<Violation> check(Evidence evidence) {
        List<Violation> violations = new ArrayList<>();
        List<Invariant> made = new ArrayList<>();
        for (Source source : evidence.parts(Source.class)) made.addAll(source.of(evidence, violations));
        Invariant[] all = made.toArray(new Invariant[0]);
        evidence.replay(event -> show(event, all), fact -> show(fact, all));
        return List.copyOf(violations);
    }

    public static List<Invariant> ofSentinel(Evidence evidence, List<Violation> violations) {
        return List.of(
                new OneVotePerEpoch(violations),
                new OneLeaderPerEpoch(violations, evidence.scenario()),
                new EpochNeverGoesBack(violations),
                new ConfigEpochRises(violations),
                new LeaderHasMajority(violations),
                new PriorityZeroStaysReplica(violations, evidence.scenario()),
                new ReplicaHoldsPrefix(violations));
    }

    public static List<Invariant> ofCluster(Evidence evidence, List<Violation> violations) {
        return List.of(
                new ClusterElections.OneVote(violations),
                new ClusterElections.OneWinner(violations),
                new ClusterElections.Majority(violations, Shards.of(evidence)),
                new SlotsFollowEpochs(violations),
                new ReplicaHoldsPrefix(violations));
    }

    private static void show(Event event, Invariant[] all) {
        if (!matters(event)) return;
        for (Invariant invariant : all) invariant.on(event);
    }

    private static boolean matters(Event event) {
        return switch (event.type()) {
            case NEW_EPOCH,
                    TRY_FAILOVER,
                    VOTE_FOR_LEADER,
                    SELECTED_SLAVE,
                    UNMONITOR,
                    AUTH_GRANTED,
                    NODE_CONFIG_MISSING -> true;
            default -> false;
        };
    }

    private static void show(Fact fact, Invariant[] all) {
        for (Invariant invariant : all) invariant.on(fact);
    }
}
