package org.sentinelsim.diagnosis.sentinel;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.words.DetectionReason;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.evidence.Attempt;
import org.sentinelsim.evidence.ElectionRound;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.evidence.Period;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.kernel.Time;

/** Whether TILT held back a sentinel that an outage needed. */
record TiltRules(Scope scope, Outage outage) {
    /** Two lines this close come from one tick, or from the next. */
    private static final long TICK = 150 * Time.MS;

    /** How long TILT lasts after a stall. */
    private static final long PERIOD = 30 * Time.SECOND;

    static @Nullable Obstacle judge(Scope scope, Outage outage) {
        TiltRules rules = new TiltRules(scope, outage);
        long from = outage.first().at() - QuorumRules.AGREEMENT;
        List<Period> held = scope.history().tiltsSince(from, outage.last().at()).stream()
                .filter(tilt -> scope.sentinels().contains(tilt.node()))
                .filter(tilt -> rules.released(tilt) || rules.stalledLeader(tilt) || rules.stillHolds(tilt))
                .toList();
        return held.isEmpty()
                ? null
                : obstacle(scope, held, outage.odowns().isEmpty() ? Gate.Kind.QUORUM : Gate.Kind.MAJORITY);
    }

    /** The sentinel already had the master down as its TILT ended, and only then did an election begin. */
    private boolean released(Period tilt) {
        if (tilt.end() == null
                || tilt.end().type() != EventType.TILT_OVER
                || !scope.history().timed()) return false;
        long end = tilt.until();
        boolean overdue = outage.sdowns().stream()
                .anyMatch(down -> down.node().equals(tilt.node()) && down.from() <= end + TICK && down.until() > end);
        Event ballot = outage.firstBallot();
        if (ballot == null)
            return overdue && outage.isUnresolved() && outage.first().at() >= end;
        boolean first = ballot.at() >= end && ballot.at() <= end + QuorumRules.AGREEMENT;
        boolean retry = outage.rounds().stream()
                .map(round -> round.first().start())
                .anyMatch(start -> start.node().equals(tilt.node()) && start.at() >= end && start.at() <= end + TICK);
        return overdue && (first || retry);
    }

    /** A failover does not advance while its leader, or its only candidate, is in TILT. */
    private boolean stalledLeader(Period tilt) {
        long start = tilt.start().at();
        for (ElectionRound round : outage.rounds()) {
            for (Attempt attempt : round.attempts()) {
                Event done = attempt.promoted() != null ? attempt.promoted() : attempt.end();
                boolean during = attempt.start().at() < start && (done == null || start < done.at());
                boolean awaited =
                        outage.replaced() == null || start < outage.replaced().at();
                boolean needed = attempt.elected() != null || round.attempts().size() == 1;
                if (attempt.node().equals(tilt.node()) && during && awaited && needed) return true;
            }
        }
        return false;
    }

    private boolean stillHolds(Period tilt) {
        if (tilt.end() != null || !outage.isUnresolved() || outage.firstBallot() != null) return false;
        return outage.sentinels().stream()
                .map(outage::electorate)
                .anyMatch(electorate -> electorate.up() >= electorate.quorum());
    }

    static Obstacle obstacle(Scope scope, List<Period> held, Gate.Kind kind) {
        List<Event> cited = new ArrayList<>();
        long until = Time.LONG_AGO;
        boolean renewed = false;
        for (Period tilt : held) {
            cited.add(tilt.start());
            if (tilt.end() != null) cited.add(tilt.end());
            until = Math.max(until, tilt.until());
            if (tilt.end() != null) continue;
            long from = Math.max(tilt.from(), scope.end() - PERIOD);
            long stalls = Times.between(scope.master().context(), Event::at, from, Time.NEVER).stream()
                    .filter(event ->
                            event.type() == EventType.TILT && event.node().equals(tilt.node()))
                    .count();
            renewed |= stalls > 2;
        }
        Reason reason = DetectionReason.tilt(
                new TreeSet<>(held.stream().map(Period::node).toList()),
                until == Time.NEVER ? null : scope.when(until),
                renewed);
        return Obstacle.of(Cause.TILT, kind, renewed ? Gate.Waiting.DOES_NOT_HELP : Gate.Waiting.HELPS, reason, cited);
    }
}
