package org.sentinelsim.invariant;

import java.util.ArrayList;
import java.util.List;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.Evidence;
import org.sentinelsim.event.Fact;

/** Checks a run against every invariant, in one pass. */
public final class Invariants {
    private Invariants() {}

    /** The promises that a run broke, in the order in which it broke them. */
    public static List<Violation> check(Evidence evidence) {
        List<Violation> violations = new ArrayList<>();
        Invariant[] all = {
            new OneVotePerEpoch(violations),
            new OneLeaderPerEpoch(violations),
            new EpochNeverGoesBack(violations),
            new ConfigEpochRises(violations),
            new LeaderHasMajority(violations),
            new PriorityZeroStaysReplica(violations, evidence.scenario()),
            new ReplicaHoldsPrefix(violations)
        };
        List<Fact> facts = evidence.facts();
        int shown = 0;
        for (Event event : evidence.events()) {
            if (!matters(event)) continue;
            // On a tie the event goes first: it may have set off the restart that the fact records.
            while (shown < facts.size() && facts.get(shown).at() < event.at()) show(facts.get(shown++), all);
            for (Invariant invariant : all) invariant.on(event);
        }
        while (shown < facts.size()) show(facts.get(shown++), all);
        return List.copyOf(violations);
    }

    private static boolean matters(Event event) {
        return switch (event.type()) {
            case NEW_EPOCH, TRY_FAILOVER, VOTE_FOR_LEADER, SELECTED_SLAVE, UNMONITOR -> true;
            default -> false;
        };
    }

    private static void show(Fact fact, Invariant[] all) {
        for (Invariant invariant : all) invariant.on(fact);
    }
}
