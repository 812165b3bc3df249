package org.sentinelsim.evidence;

import static org.sentinelsim.kernel.Lists.find;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;

/**
 * The attempts of one epoch to replace one master.
 *
 * @param attempts in order of time
 */
public record ElectionRound(long epoch, List<Attempt> attempts) {
    public Attempt first() {
        return attempts.get(0);
    }

    /** The attempt that was elected. */
    public @Nullable Attempt winner() {
        return find(attempts, attempt -> attempt.elected != null);
    }

    /** The votes that decided it, by the voter's id, from the logs of all its candidates. */
    public Map<Object, Event> votes() {
        Attempt winner = winner();
        if (winner != null && countedIn() != epoch) return winner.votesCountedIn(countedIn());
        Map<Object, Event> votes = new LinkedHashMap<>();
        attempts.forEach(attempt -> votes.putAll(attempt.votes));
        return votes;
    }

    /** The epoch of those votes. It is a later one if the winner had to ask again, because another master's election raised it. */
    public long countedIn() {
        Attempt winner = winner();
        if (winner == null || winner.id == null || winner.order != null) return epoch;
        boolean enough =
                winner.tally().getOrDefault(winner.id, 0) >= winner.electorate().needed();
        return enough
                ? epoch
                : winner.grants.values().stream()
                        .mapToLong(vote -> vote.number(Field.EPOCH))
                        .max()
                        .orElse(epoch);
    }

    /** Whether the votes that a candidate heard leave no room for a winner. */
    public boolean isDividedFor(Attempt attempt) {
        return attempt.tally().size() > 1
                && attempt.votes.size() >= attempt.electorate().needed()
                && (!attempt.crowded || attempts.size() > 1)
                && !mayHaveWinnerFor(attempt);
    }

    /** Whether the votes that a candidate did not hear could elect someone whose defeat is not on record. */
    public boolean mayHaveWinnerFor(Attempt attempt) {
        Electorate electorate = attempt.electorate();
        int unheard = Math.max(0, electorate.up() - attempt.votes.size());
        for (Map.Entry<Object, Integer> share : attempt.tally().entrySet()) {
            // A rival that the candidate cannot reach has still voted for itself.
            int most = share.getValue() + unheard + (electorate.isDown(share.getKey()) ? 1 : 0);
            if (share.getValue() >= electorate.needed() || (most >= electorate.needed() && !gaveUp(share.getKey())))
                return true;
        }
        return false;
    }

    private boolean gaveUp(Object candidate) {
        return attempts.stream()
                .anyMatch(rival -> candidate.equals(rival.id) && rival.endedBy(EventType.ABORT_NOT_ELECTED));
    }
}
