package org.sentinelsim.invariant;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Fact;
import org.sentinelsim.event.Field;

/**
 * A sentinel votes once per master and epoch, in rising epochs, also across restarts. It forgets its votes only with its
 * disk, or on {@code SENTINEL REMOVE}.
 */
final class OneVotePerEpoch extends Invariant {
    /** By sentinel, then by master. */
    private final Map<String, Map<String, Long>> lastVotes = new HashMap<>();

    OneVotePerEpoch(List<Violation> violations) {
        super("one-vote-per-epoch", violations);
    }

    @Override
    void on(Event event) {
        if (event.type() == EventType.UNMONITOR) votesOf(event.node()).remove(event.master());
        if (event.type() != EventType.VOTE_FOR_LEADER || event.master() == null) return;
        long epoch = event.number(Field.EPOCH);
        Long last = votesOf(event.node()).put(event.master(), epoch);
        if (last != null && last >= epoch) {
            broken(
                    event.at(),
                    event.node() + " voted on " + event.master() + " in epoch " + epoch
                            + ", though it had already voted in epoch " + last);
        }
    }

    @Override
    void on(Fact fact) {
        if (fact instanceof Fact.Booted boot && !boot.keptDisk()) lastVotes.remove(boot.node());
    }

    private Map<String, Long> votesOf(String sentinel) {
        return lastVotes.computeIfAbsent(sentinel, name -> new HashMap<>());
    }
}
