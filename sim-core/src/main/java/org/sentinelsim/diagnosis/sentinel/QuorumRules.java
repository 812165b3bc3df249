package org.sentinelsim.diagnosis.sentinel;

import static org.sentinelsim.kernel.Lists.last;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.words.DetectionReason;
import org.sentinelsim.diagnosis.words.UnreachableSentinels;
import org.sentinelsim.diagnosis.words.When;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Subject;
import org.sentinelsim.evidence.Electorate;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.evidence.Period;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.kernel.Time;

/** What can hold a failover up between the first SDOWN and the first candidate: the quorum and the cool-down. */
record QuorumRules(Scope scope, Outage outage, String master) {
    /** An answer of "not down" stands for a second, so agreement can take this long with nothing wrong. */
    static final long AGREEMENT = 2500 * Time.MS;

    /** Longer than that, with room for sentinels whose settings are staggered on purpose. */
    private static final long SLOW = 4 * Time.SECOND;

    QuorumRules(Scope scope, Outage outage) {
        this(scope, outage, scope.server(outage));
    }

    @Nullable
    Obstacle quorum() {
        boolean agreed = !outage.odowns().isEmpty() || outage.firstBallot() != null || outage.replaced() != null;
        if (agreed || outage.sdowns().isEmpty()) return null;
        List<Event> cited =
                new ArrayList<>(outage.sdowns().stream().map(Period::start).toList());
        Set<String> sawItDown = new TreeSet<>(cited.stream().map(Event::node).toList());
        Event recovered = outage.recovered();
        if (recovered != null) {
            cited.add(recovered);
            return noQuorum(
                    null,
                    Gate.Waiting.NOT_NEEDED,
                    DetectionReason.answeredAgain(sawItDown, master, scope.when(recovered)),
                    cited);
        }
        if (outage.abandoned() == null && outage.sdowns().stream().allMatch(period -> period.end() != null)) {
            // Unlike logs, a run shows whether the master is well.
            boolean well = scope.isWhole() && !scope.master().needsFailover();
            Reason reason = DetectionReason.verdictWiped(sawItDown, master, well);
            return well
                    ? noQuorum(null, Gate.Waiting.NOT_NEEDED, reason, cited)
                    : noQuorum(Cause.UNKNOWN, Gate.Waiting.NOT_KNOWN, reason, cited);
        }
        String best = sawItDown.stream()
                .max(Comparator.comparingInt(
                                (String node) -> outage.electorate(node).up())
                        .thenComparing(Comparator.reverseOrder()))
                .orElseThrow();
        Electorate electorate = outage.electorate(best);
        int quorum = electorate.quorum();
        cited.addAll(electorate.down());
        Set<String> witnesses = witnesses(sawItDown);
        if (witnesses.size() > sawItDown.size())
            return noQuorum(
                    null,
                    Gate.Waiting.NOT_NEEDED,
                    DetectionReason.othersReachedIt(sawItDown, master, quorum, witnesses),
                    cited);
        boolean cutOff = electorate.up() < quorum
                || (electorate.up() == 1 && !electorate.down().isEmpty());
        if (!cutOff && quorum > 0 && sawItDown.size() >= quorum) return null;
        Reason reason = !cutOff
                ? DetectionReason.noQuorum(sawItDown, master, quorum, scope.isWhole())
                : electorate.known() == 1
                        ? DetectionReason.noPeerKnown(sawItDown, master, quorum, best, scope.isWhole())
                        : DetectionReason.tooFewReached(
                                sawItDown,
                                master,
                                quorum,
                                best,
                                electorate.up(),
                                electorate.known(),
                                scope.absent(outage, electorate));
        boolean stuck = cutOff && (scope.isWhole() || !electorate.down().isEmpty());
        boolean soon = !scope.steps().runs(master, scope.end())
                && scope.end() - scope.began(outage) < scope.detection() + SLOW;
        Gate.Waiting waiting = stuck ? Gate.Waiting.DOES_NOT_HELP : soon ? Gate.Waiting.HELPS : Gate.Waiting.NOT_KNOWN;
        return noQuorum(Cause.QUORUM_NOT_REACHED, waiting, reason, cited);
    }

    private static Obstacle noQuorum(@Nullable Cause cause, Gate.Waiting waiting, Reason reason, List<Event> cited) {
        return Obstacle.of(cause, Gate.Kind.QUORUM, waiting, reason, cited);
    }

    /** Sentinels that marked a peer down at that time, and so were judging, but did not mark the master. */
    private Set<String> witnesses(Set<String> sawItDown) {
        Set<String> witnesses = new TreeSet<>();
        for (Event event :
                scope.context(outage.first().at() - AGREEMENT, outage.first().at() + AGREEMENT)) {
            if (isOfPeer(event, EventType.SDOWN) && !sawItDown.contains(event.node())) witnesses.add(event.node());
        }
        return witnesses;
    }

    private static boolean isOfPeer(Event event, EventType type) {
        return event.type() == type && event.about().kind() == Subject.Kind.SENTINEL;
    }

    /** The first sentinel to have the master down waited long for a quorum, which came late or only the master's return ended. */
    void late(Findings findings) {
        Event agreed = outage.firstBallot() == null ? null : outage.firstOdown();
        Event over = outage.odowns().isEmpty() && outage.firstBallot() == null ? outage.recovered() : agreed;
        if (over == null
                || findings.has(Cause.SLOW_QUORUM)
                || (outage.replaced() != null && outage.replaced().at() < over.at())) return;
        List<Event> marks = outage.sdowns().stream()
                .filter(period ->
                        period.from() <= over.at() && period.until() >= over.at() - (agreed == null ? AGREEMENT : 0))
                .map(Period::start)
                .toList();
        if (marks.isEmpty()) return;
        Event first = marks.get(0);
        Event last = last(marks);
        // One sentinel may have lost the master by itself, long before the fault that the others saw.
        long due = first.at();
        if (scope.isWhole())
            due = Math.max(
                    due,
                    scope.began(outage) + scope.range(SentinelConf.DOWN_AFTER).get(0));
        if (over.at() - due < SLOW) return;
        Map<Event, Long> lost = peersLost(first.node(), due, over.at());
        if (agreed == null
                ? !wasReallyDown(marks, lost.keySet(), due)
                : lost.isEmpty() && (!scope.isWhole() || over.at() - last.at() > AGREEMENT)) return;

        long away = lost.entrySet().stream()
                        .mapToLong(peer -> peer.getValue() - peer.getKey().at())
                        .min()
                        .orElse(0)
                + scope.leastDownAfter();
        List<String> absent =
                lost.keySet().stream().map(scope::subjectOf).distinct().toList();
        When waited = scope.clock().between(first.at(), over.at());
        Reason reason = agreed == null
                ? DetectionReason.backBeforeQuorum(
                        first.node(),
                        master,
                        waited,
                        scope.setting(SentinelConf.QUORUM),
                        new UnreachableSentinels(absent, 0))
                : DetectionReason.quorumLate(
                        first.node(), master, waited, absent, scope.clock().between(0, away), last.node());
        List<Event> cited = new ArrayList<>(List.of(first, over));
        cited.addAll(lost.keySet());
        findings.add(Cause.SLOW_QUORUM, reason, cited);
    }

    /** A sentinel that is cut off by itself loses the master and its peers together, and that is no outage. */
    private boolean wasReallyDown(List<Event> marks, Set<Event> peers, long at) {
        if (scope.isWhole()) {
            return !scope.steps().runs(master, at + SLOW - AGREEMENT)
                    || scope.sentinels().stream()
                            .allMatch(sentinel -> scope.steps().separated(sentinel, master, at, at));
        }
        return peers.stream().anyMatch(mark -> mark.at() < marks.get(0).at() - AGREEMENT)
                && witnesses(new HashSet<>(marks.stream().map(Event::node).toList()))
                        .isEmpty();
    }

    /** A sentinel's marks on the peers that it could not reach between two moments, each with the moment that it ended. */
    private Map<Event, Long> peersLost(String sentinel, long from, long to) {
        Map<String, Event> down = new LinkedHashMap<>();
        Map<Event, Long> lost = new LinkedHashMap<>();
        for (Event event : Times.between(scope.master().context(), Event::at, Time.LONG_AGO, to + Time.SECOND)) {
            if (!event.node().equals(sentinel)) continue;
            if (isOfPeer(event, EventType.SDOWN) && event.at() < to) down.put(scope.subjectOf(event), event);
            Event mark = isOfPeer(event, EventType.SDOWN_OVER) ? down.remove(scope.subjectOf(event)) : null;
            if (mark != null && event.at() >= from) lost.put(mark, event.at());
        }
        // A peer that was still away when the quorum came is not what it had waited for.
        if (outage.odowns().isEmpty()) down.values().forEach(mark -> lost.put(mark, to));
        return lost;
    }

    /** The first sentinel to see ODOWN stands at once, unless an earlier attempt or vote forbids it. */
    @Nullable
    Obstacle coolDown() {
        Event odown = outage.firstOdown();
        if (odown == null) return null;
        Outage earlier = outage.previous();
        while (earlier != null && earlier.replaced() == null && earlier.firstBallot() == null)
            earlier = earlier.previous();
        if (earlier == null || earlier.replaced() != null) return null;

        Event ballot = outage.firstBallot();
        if (ballot == null ? outage.replaced() != null : ballot.at() - odown.at() < AGREEMENT / 2) return null;
        if (scope.history().strayVote(outage.first().at(), ballot == null ? Time.NEVER : ballot.at())) return null;
        Event attempt = earlier.attempts().isEmpty()
                ? last(earlier.votes())
                : last(earlier.attempts()).start();
        Reason reason = DetectionReason.coolDown(
                master,
                scope.when(odown),
                scope.when(attempt),
                scope.failoverTimeout(),
                ballot == null ? null : scope.when(ballot));
        List<Event> cited = ballot == null ? List.of(attempt, odown) : List.of(attempt, odown, ballot);
        return Obstacle.of(Cause.COOL_DOWN, Gate.Kind.COOL_DOWN, Gate.Waiting.HELPS, reason, cited);
    }
}
