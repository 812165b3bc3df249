package org.sentinelsim.invariant;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.event.Id;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;

/**
 * A master has at most one elected leader per epoch. This rests on two majorities sharing a voter who remembers its
 * vote, and on the votes being those of the leader's own epoch; real Sentinel breaks it when one of these fails.
 */
final class OneLeaderPerEpoch extends Invariant {
    private record Term(String master, long epoch) {}

    private record Leader(Id id, Fact.Tally tally) {}

    private final List<NodeSpec> nodes;
    private final Map<Term, Leader> leaders = new HashMap<>();
    private final Map<String, Id> ids = new HashMap<>();
    private long highestEpoch;
    /** Some sentinel has forgotten whether it voted in the epochs up to this one. */
    private long forgottenEpoch = -1;

    OneLeaderPerEpoch(List<Violation> violations, @Nullable Scenario scenario) {
        super("one-leader-per-epoch", violations);
        this.nodes = scenario == null ? List.of() : scenario.nodes();
    }

    @Override
    void on(Event event) {
        if (event.type() == EventType.NEW_EPOCH) highestEpoch = Math.max(highestEpoch, event.number(Field.EPOCH));
        if (event.type() == EventType.UNMONITOR) forgottenEpoch = highestEpoch;
    }

    @Override
    void on(Fact fact) {
        if (fact instanceof Fact.Booted boot && ids.put(boot.node(), boot.id()) != null && !boot.keptDisk())
            forgottenEpoch = highestEpoch;
        if (!(fact instanceof Fact.Tally tally) || !tally.elected() || tally.forced()) return;
        if (tally.epoch() != tally.currentEpoch() || tally.epoch() <= forgottenEpoch) return;
        if (tally.peers().stream().anyMatch(this::mayLeadToItself)) return;
        Leader leader = new Leader(ids.getOrDefault(tally.sentinel(), Id.ZERO), tally);
        Leader earlier = leaders.put(new Term(tally.master(), tally.epoch()), leader);
        if (earlier != null && majoritiesOverlap(earlier, leader)) {
            broken(
                    tally.at(),
                    earlier.tally.sentinel() + " and " + tally.sentinel() + " were both elected for " + tally.master()
                            + " in epoch " + tally.epoch());
        }
    }

    /** A sentinel that takes a loopback address for a peer's asks its own host, and may count its own vote twice. */
    private boolean mayLeadToItself(Fact.KnownPeer peer) {
        return peer.address().isLoopback()
                && nodes.stream().noneMatch(node -> node.address().equals(peer.address()));
    }

    private static boolean majoritiesOverlap(Leader one, Leader other) {
        Set<Id> voters = new HashSet<>();
        for (Leader leader : List.of(one, other)) {
            voters.add(leader.id);
            for (Fact.KnownPeer peer : leader.tally.peers()) voters.add(peer.id());
        }
        return LeaderHasMajority.majority(one.tally) + LeaderHasMajority.majority(other.tally) > voters.size();
    }
}
