package org.sentinelsim.diagnosis.sentinel;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.words.DetectionReason;
import org.sentinelsim.diagnosis.words.ElectionReason;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.event.Subject;
import org.sentinelsim.evidence.Attempt;
import org.sentinelsim.evidence.ElectionRound;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.evidence.Steps;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;

/** Everything that held up one outage: first what still does, then in the order of the gates and of time. */
final class OutageRules {
    private static final int ALWAYS_JUDGED = 100;

    final List<Obstacle> obstacles = new ArrayList<>();
    private final Scope scope;
    private final Outage outage;

    /** What the outage is still waiting on, if it is. */
    private @Nullable Obstacle standing;

    OutageRules(Scope scope, Outage outage) {
        this.scope = scope;
        this.outage = outage;
        QuorumRules detection = new QuorumRules(scope, outage);
        add(detection.quorum());
        add(detection.coolDown());
        Obstacle tilt = TiltRules.judge(scope, outage);
        add(tilt);
        List<ElectionRound> rounds = outage.rounds();
        // Rounds with the same course have the same cause, so each course is judged once: an outage may have thousands.
        Set<List<List<Object>>> judged = new HashSet<>();
        for (int i = 0; i < rounds.size(); i++) {
            ElectionRound next = i + 1 < rounds.size() ? rounds.get(i + 1) : null;
            boolean novel = judged.add(
                    rounds.get(i).attempts().stream().map(OutageRules::course).toList());
            if (novel || next == null || i < ALWAYS_JUDGED) judge(rounds.get(i), next, tilt);
        }
        if (obstacles.isEmpty()) add(unseenElections());
        if (standing == null && outage.isUnresolved()) add(unfinished());
        if (outage.isUnresolved() && standing != null) obstacles.add(0, standing);
    }

    /** How an attempt went, without names and times. */
    private static List<Object> course(Attempt attempt) {
        Event end = attempt.end();
        return List.of(
                end == null ? "" : end.type(),
                attempt.elected() != null,
                attempt.raise() != null,
                attempt.votes().size(),
                attempt.tally().size(),
                attempt.electorate().up(),
                attempt.electorate().known());
    }

    /** Where the outage stopped; null if the master was replaced. */
    @Nullable
    Gate gate() {
        if (outage.replaced() != null || standing == null) return null;
        Gate gate = standing.gate();
        // A failover that was ordered for a master that is well leaves nothing to wait for.
        boolean well =
                scope.isWhole() && outage.sdowns().isEmpty() && !scope.master().needsFailover();
        return outage.recovered() == null && outage.abandoned() == null && !well
                ? gate
                : new Gate(gate.kind(), gate.reason(), Gate.Waiting.NOT_NEEDED, gate.events());
    }

    private void add(@Nullable Obstacle obstacle) {
        if (obstacle == null) return;
        obstacles.add(obstacle);
        standing = obstacle;
    }

    private void judge(ElectionRound round, @Nullable ElectionRound next, @Nullable Obstacle tilt) {
        int before = obstacles.size();
        standing = null;
        add(ElectionRules.judge(scope, round));
        round.attempts().forEach(attempt -> add(new LeaderRules(scope, attempt).abort()));
        if (obstacles.size() > before) return;
        Attempt lead = Objects.requireNonNullElse(round.winner(), round.first());
        boolean stopped = outage.replaced() == null && stopOf(lead) != null;
        boolean wasted = next == null
                ? outage.isUnresolved() || stopped
                : lead.promoted() == null
                        && next.first().start().at() - lead.start().at() > 2 * Time.SECOND;
        boolean late = outage.replaced() != null
                && outage.replaced().at() <= lead.start().at();
        if (!wasted || late || lead.endedBy(EventType.SWITCH_MASTER)) return;
        if (tilt != null
                && tilt.gate().events().stream()
                        .anyMatch(event -> event.node().equals(lead.node())
                                && event.at() > lead.start().at())) {
            standing = tilt;
        } else {
            add(unexplained(lead, next == null));
        }
    }

    /** When its sentinel was stopped in the middle of an attempt, by a step or by a supervisor. */
    private @Nullable Long stopOf(Attempt attempt) {
        long until = attempt.end() != null
                ? attempt.end().at()
                : outage.recovered() != null ? outage.recovered().at() : Time.NEVER;
        Fact.Played step =
                scope.steps().firstStop(attempt.node(), attempt.start().at(), until);
        if (step != null)
            return scope.steps().tookEffect(step, attempt.node(), attempt.last().at() + Time.MINUTE);
        Steps.Turn end = scope.steps().firstEnd(attempt.node(), attempt.start().at(), until);
        return end == null ? null : end.at();
    }

    /** Another sentinel's {@code +sdown} of a candidate whose own log stops during its attempt. */
    private @Nullable Event markOn(Attempt attempt) {
        if (scope.isWhole()) return null;
        Event mark = null;
        for (Event event : scope.context(attempt.last().at(), outage.last().at())) {
            if (!event.isAbout(Subject.Kind.SENTINEL) || !scope.subjectOf(event).equals(attempt.node())) continue;
            if (event.type() == EventType.SDOWN && mark == null) mark = event;
            // A candidate that answers again without a restart was only slow.
            if (event.type() == EventType.SDOWN_OVER && attempt.end() == null) return null;
        }
        return mark;
    }

    private Obstacle unexplained(Attempt attempt, boolean latest) {
        boolean led = attempt.elected() != null || attempt.selected() != null;
        Event since = Objects.requireNonNullElse(attempt.elected(), attempt.start());
        ElectionReason.Bid bid = new ElectionReason.Bid(attempt.node(), led, attempt.epoch(), scope.when(since));
        Event end = attempt.end();
        Long stop = stopOf(attempt);
        Event missed = end == null || attempt.endedBy(EventType.MONITOR) ? markOn(attempt) : null;
        List<Event> cited = new ArrayList<>(List.of(attempt.start(), attempt.last()));
        Cause cause = Cause.UNKNOWN;
        Reason reason;
        if (stop != null) {
            cause = Cause.LEADER_LOST;

            reason = ElectionReason.stopped(bid, scope.when(stop), scope.failoverTimeout());
        } else if (missed != null) {
            cause = Cause.LEADER_LOST;
            reason = ElectionReason.fellSilent(bid, missed.node(), scope.when(missed), scope.failoverTimeout());
            cited.add(missed);
        } else if (attempt.endedBy(EventType.ABORT_NOT_ELECTED)) {
            reason = ElectionReason.lost(bid, scope.master().name(), scope.isWhole());
        } else if (attempt.endedBy(EventType.RESET_MASTER) || attempt.endedBy(EventType.UNMONITOR)) {
            cause = Cause.LEADER_LOST;
            reason = ElectionReason.cancelled(bid, scope.when(requireNonNull(end)));
        } else if (latest && end == null && scope.isWhole()) {
            cause = Cause.RUN_TOO_SHORT;
            reason = ElectionReason.underWay(bid);
        } else {
            reason = ElectionReason.noOutcome(bid, scope.isWhole());
        }
        Gate.Waiting waiting = stop != null ? Gate.Waiting.HELPS : Gate.Waiting.NOT_KNOWN;
        return Obstacle.of(cause, led ? Gate.Kind.PROMOTION : Gate.Kind.MAJORITY, waiting, reason, cited);
    }

    /** A voter's log shows that an election failed, by the next one, but not why. */
    private @Nullable Obstacle unseenElections() {
        if (outage.votes().isEmpty()) return null;
        Event first = outage.votes().get(0);
        long epoch = first.number(Field.EPOCH);
        if (outage.attempts().stream().anyMatch(attempt -> attempt.epoch() == epoch)) return null;
        boolean repeated = outage.votes().stream()
                .anyMatch(vote -> vote.number(Field.EPOCH) != epoch && vote.at() - first.at() > 2 * Time.SECOND);
        if (!repeated && !outage.isUnresolved()) return null;
        String candidate = scope.history().names().ofId(first.value(Field.CANDIDATE));
        Reason reason = ElectionReason.unseen(epoch, first.node(), candidate);
        return Obstacle.of(Cause.UNKNOWN, Gate.Kind.MAJORITY, Gate.Waiting.NOT_KNOWN, reason, List.of(first));
    }

    private Obstacle unfinished() {
        boolean agreed = !outage.odowns().isEmpty() || outage.sdowns().isEmpty();
        boolean early = scope.isWhole() && scope.end() - outage.last().at() < QuorumRules.AGREEMENT;
        return Obstacle.of(
                early ? Cause.RUN_TOO_SHORT : Cause.UNKNOWN,
                agreed ? Gate.Kind.COOL_DOWN : Gate.Kind.QUORUM,
                Gate.Waiting.NOT_KNOWN,
                DetectionReason.unfinished(scope.server(outage), agreed, scope.isWhole()),
                List.of(outage.first(), outage.last()));
    }
}
