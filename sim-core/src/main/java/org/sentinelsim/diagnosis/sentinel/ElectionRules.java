package org.sentinelsim.diagnosis.sentinel;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.find;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.ElectionSummary;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.words.ElectionReason;
import org.sentinelsim.diagnosis.words.UnreachableSentinels;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.evidence.Attempt;
import org.sentinelsim.evidence.ElectionRound;
import org.sentinelsim.evidence.Electorate;
import org.sentinelsim.evidence.NodeNames;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.kernel.Time;

/** Why an epoch had no winner. */
record ElectionRules(Scope scope, ElectionRound round, Attempt attempt, Electorate electorate) {

    /** Null if the epoch had a winner, or nothing shows that it cannot have one. The best informed candidate decides. */
    static @Nullable Obstacle judge(Scope scope, ElectionRound round) {
        if (round.attempts().stream().anyMatch(attempt -> attempt.elected() != null || attempt.selected() != null))
            return null;
        return round.attempts().stream()
                .filter(attempt -> attempt.order() == null)
                .sorted(Comparator.comparingInt(
                                (Attempt attempt) -> -attempt.votes().size())
                        .thenComparing(ElectionRules::idOf))
                .map(attempt -> new ElectionRules(scope, round, attempt, attempt.electorate()).judge())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The candidate's id, which unlike its name is the same in a run and in that run's logs. */
    private static String idOf(Attempt attempt) {
        return attempt.ownVote() == null
                ? ""
                : attempt.ownVote().value(Field.CANDIDATE).toString();
    }

    private @Nullable Obstacle judge() {
        if (attempt.endedBy(EventType.SWITCH_MASTER)) return superseded();
        boolean gaveUp = attempt.endedBy(EventType.ABORT_NOT_ELECTED);
        boolean divided = round.isDividedFor(attempt);
        int heard = attempt.votes().size();
        // Until it gives up, only a log that shows every peer rules out votes that are still on their way, unless most
        // of the peers that it does show are down.
        boolean hopeless = heard > 1 && electorate.down().size() > electorate.up();
        if (!gaveUp && !electorate.complete() && !hopeless) return divided ? undecided() : null;
        if (!attempt.isSeenFromStart()) return null;
        if (electorate.up() < electorate.needed()
                && (gaveUp || !electorate.down().isEmpty())) return tooFew();
        if (divided) return isElectorateKnown() ? split() : undecided();
        if (!gaveUp) return null;
        if (attempt.raise() != null) return overtaken(attempt.raise());
        if (heard <= 1 && !electorate.complete()) return null;
        return attempt.tally().size() <= 1 || (heard < electorate.needed() && !round.mayHaveWinnerFor(attempt))
                ? tooFew()
                : null;
    }

    /** The attempt was still waiting when another's failover ended it. That one may have won in a later epoch. */
    private @Nullable Obstacle superseded() {
        Attempt winner =
                find(attempt.outage().attempts(), other -> other.elected() != null && other.epoch() > attempt.epoch());
        if (winner == null || !attempt.isSeenFromStart()) return null;
        if (round.isDividedFor(attempt) && electorate.up() >= electorate.needed() && isElectorateKnown())
            return split();
        boolean costly = requireNonNull(winner.elected()).at() - attempt.start().at() > Time.SECOND;
        return costly && attempt.raise() != null ? overtaken(attempt.raise()) : null;
    }

    /** A later victory among the same sentinels shows that they are enough, whatever dead peers the log hides. */
    private boolean isElectorateKnown() {
        Outage outage = attempt.outage();
        boolean ordered = outage.attempts().stream().anyMatch(later -> later.order() != null);
        boolean won =
                outage.replaced() != null || outage.attempts().stream().anyMatch(later -> later.elected() != null);
        return electorate.complete() || (won && !ordered && !outage.peersChanged());
    }

    private Obstacle split() {
        Reason reason = ElectionReason.split(
                attempt.epoch(), shares(), electorate.needed(), electorate.known(), absent(), scope.failoverTimeout());
        return obstacle(Cause.SPLIT_VOTE, Gate.Waiting.HELPS, reason, List.of());
    }

    private Obstacle undecided() {
        Reason reason = ElectionReason.undecided(
                attempt.epoch(), shares(), attempt.node(), scope.master().name());
        return obstacle(Cause.UNKNOWN, Gate.Waiting.NOT_KNOWN, reason, List.of());
    }

    private Map<String, Integer> shares() {
        Map<String, Integer> shares = new LinkedHashMap<>();
        attempt.tally().entrySet().stream()
                .sorted(Comparator.comparingInt(share -> -share.getValue()))
                .forEach(share ->
                        shares.merge(scope.history().names().ofId(share.getKey()), share.getValue(), Integer::sum));
        return shares;
    }

    private Obstacle tooFew() {
        int votes = Math.max(1, attempt.votes().size());
        Electorate now = attempt.outage().lastElectorate(attempt.node());
        Gate.Waiting waiting = now.up() < now.needed() || votes >= electorate.needed()
                ? Gate.Waiting.DOES_NOT_HELP
                : electorate.up() < electorate.needed() ? Gate.Waiting.HELPS : Gate.Waiting.NOT_KNOWN;
        Reason reason = ElectionReason.tooFewVotes(attempt.epoch(), attempt.node(), votes, electorate, absent());
        return obstacle(Cause.MAJORITY_UNREACHABLE, waiting, reason, List.of());
    }

    private UnreachableSentinels absent() {
        return scope.absent(attempt.outage(), electorate);
    }

    private @Nullable Obstacle overtaken(Event raise) {
        long epoch = raise.number(Field.EPOCH);
        for (Attempt other : scope.history().attemptsIn(epoch)) {
            if (other.outage().master().equals(scope.master().name())) continue;
            Reason reason = ElectionReason.overtaken(
                    attempt.epoch(),
                    attempt.node(),
                    other.node(),
                    other.outage().master(),
                    epoch,
                    scope.when(raise));
            return obstacle(Cause.EPOCH_OVERTAKEN, Gate.Waiting.HELPS, reason, List.of(raise, other.start()));
        }
        return null;
    }

    private Obstacle obstacle(Cause cause, Gate.Waiting waiting, Reason reason, List<Event> more) {
        List<Event> cited = new ArrayList<>(List.of(attempt.start()));
        cited.addAll(more);
        cited.addAll(attempt.votes().values());
        cited.addAll(electorate.down());
        if (attempt.endedBy(EventType.ABORT_NOT_ELECTED)) cited.add(requireNonNull(attempt.end()));
        return Obstacle.of(cause, Gate.Kind.MAJORITY, waiting, reason, cited);
    }

    /** The ballot of one epoch, from all logs together. */
    static ElectionSummary ballot(Scope scope, ElectionRound round) {
        NodeNames names = scope.history().names();
        Map<String, String> votes = new TreeMap<>();
        round.votes().forEach((voter, vote) -> votes.put(names.ofId(voter), names.ofId(vote.value(Field.CANDIDATE))));
        List<String> candidates =
                round.attempts().stream().map(Attempt::node).distinct().toList();
        Attempt winner = round.winner();
        return new ElectionSummary(
                round.epoch(),
                scope.clock().ms(round.first().start().at()),
                candidates,
                votes,
                winner == null ? null : winner.node(),
                round.countedIn());
    }
}
