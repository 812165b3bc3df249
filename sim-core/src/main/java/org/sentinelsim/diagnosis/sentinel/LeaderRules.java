package org.sentinelsim.diagnosis.sentinel;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.find;
import static org.sentinelsim.kernel.Lists.findLast;
import static org.sentinelsim.kernel.Lists.last;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Note;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.words.DetectionReason;
import org.sentinelsim.diagnosis.words.LeaderReason;
import org.sentinelsim.diagnosis.words.When;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Subject;
import org.sentinelsim.evidence.Attempt;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.evidence.Period;
import org.sentinelsim.evidence.Steps;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;

/** What a leader met: which replica it chose and why, why it gave up, and what became of its promotion. */
record LeaderRules(Scope scope, Attempt attempt) {
    /** Sentinels ping each server once a second, so they mark down within this what they lost together. */
    private static final long TOGETHER = 1500 * Time.MS;

    private static final long SAME_TICK = 10 * Time.MS;
    private static final Set<Fact.Unfit> LASTING =
            EnumSet.of(Fact.Unfit.DOWN, Fact.Unfit.PRIORITY_ZERO, Fact.Unfit.LINK_DOWN_TOO_LONG);

    @Nullable
    Obstacle abort() {
        Event end = attempt.end();
        if (end == null) return null;
        return switch (end.type()) {
            case ABORT_NO_GOOD_SLAVE -> noReplica(end);
            case ABORT_SLAVE_TIMEOUT, ABORT_MASTER_TIMEOUT -> notPromoted(end);
            default -> null;
        };
    }

    private Obstacle noReplica(Event abort) {
        Map<String, Fact.Contender> replicas = contenders(abort);
        List<Event> down = replicasDown(abort.at());
        List<Event> cited = new ArrayList<>(List.of(abort));
        cited.addAll(down);
        Reason reason = replicas != null
                ? LeaderReason.noFitReplica(attempt.node(), scope.when(abort), replicas, scope.downAfter())
                : LeaderReason.noReplicaInLogs(attempt.node(), scope.when(abort), subjects(down));
        boolean oneIsBack = !subjects(replicasDown(scope.end())).containsAll(subjects(down));
        boolean passing =
                replicas != null && replicas.values().stream().anyMatch(replica -> !LASTING.contains(replica.unfit()));
        return Obstacle.of(
                Cause.NO_GOOD_REPLICA,
                Gate.Kind.REPLICA,
                oneIsBack || passing ? Gate.Waiting.NOT_KNOWN : Gate.Waiting.DOES_NOT_HELP,
                reason,
                cited);
    }

    private List<String> subjects(List<Event> events) {
        return events.stream().map(scope::subjectOf).toList();
    }

    private List<Event> replicasDown(long at) {
        Map<Address, Event> down = new LinkedHashMap<>();
        Outage previous = attempt.outage().previous();
        long from = previous == null || previous.replaced() == null
                ? Time.LONG_AGO
                : previous.replaced().at();
        for (Event event : scope.context(from, at)) {
            if (!event.isAbout(Subject.Kind.SLAVE) || !event.node().equals(attempt.node())) continue;
            Subject about = event.about();
            if (event.type() == EventType.SDOWN_OVER) down.remove(about.address());
            if (event.type() == EventType.SDOWN
                    && about.masterAddress().equals(attempt.outage().address())) down.put(about.address(), event);
        }
        return List.copyOf(down.values());
    }

    private Obstacle notPromoted(Event abort) {
        Event selected = attempt.selected();
        String replica = selected == null ? null : scope.subjectOf(selected);
        Steps.Turn turn = replica == null ? null : scope.steps().turnAt(replica, abort.at());
        When stopped = turn == null || turn.status() == Steps.Status.RUNNING ? null : scope.when(turn.at());
        Fact.Denied denied = findLast(
                scope.facts(Fact.Denied.class, Time.LONG_AGO, abort.at()),
                each -> each.node().equals(replica) && each.caller().equals(attempt.node()));
        Reason reason = LeaderReason.notPromoted(attempt.node(), replica, scope.failoverTimeout(), stopped, denied);
        Gate.Waiting waiting = stopped == null && denied != null ? Gate.Waiting.DOES_NOT_HELP : Gate.Waiting.NOT_KNOWN;
        return Obstacle.of(
                Cause.PROMOTION_TIMEOUT,
                Gate.Kind.PROMOTION,
                waiting,
                reason,
                selected == null ? List.of(abort) : List.of(selected, abort));
    }

    /** Adds the findings about this attempt that did not delay the failover. */
    void judge(Findings findings) {
        Event order = attempt.order();
        if (order != null && !scope.isScripted(order))
            findings.add(
                    Cause.MANUAL_FAILOVER,
                    LeaderReason.ordered(attempt.node(), scope.when(order)),
                    order,
                    attempt.start());
        if (attempt.endedBy(EventType.ABORT_NO_GOOD_SLAVE) && !scope.isWhole()) allAtOnce(findings);
        chosenStopped(findings);
        Event promoted = attempt.promoted();
        if (promoted == null) return;
        if (promoted.at() >= scope.clock().origin() && attempt.wasNeedless()) {
            Reason reason =
                    LeaderReason.needless(scope.server(attempt.outage()), scope.when(promoted), scope.downAfter());
            findings.add(Cause.FALSE_FAILOVER, reason, promoted);
        }
        Event lost = markOnNewMaster(promoted);
        // No replica can follow a master that is down.
        if (lost == null || lost.at() > attempt.last().at() + SAME_TICK) stuckReplica(findings);
        if (lost != null) {
            Reason reason = LeaderReason.newMasterDown(
                    scope.subjectOf(promoted), scope.when(promoted), scope.when(lost), lost.node());
            findings.add(Cause.NEW_MASTER_DOWN, reason, promoted, lost);
        }
    }

    /** The chosen replica's process ended, and the leader went on waiting for it. A time-out has a cause of its own. */
    private void chosenStopped(Findings findings) {
        Event selected = attempt.selected();
        if (selected == null || abort() != null) return;
        String replica = scope.subjectOf(selected);
        Event over = attempt.promoted() != null ? attempt.promoted() : attempt.end();
        long until = over == null ? scope.end() : over.at();
        Steps.Turn stop = scope.steps().firstEnd(replica, selected.at(), until - QuorumRules.AGREEMENT);
        if (stop == null || scope.steps().firstEnd(attempt.node(), selected.at(), stop.at()) != null) return;
        Reason reason =
                LeaderReason.chosenStopped(attempt.node(), replica, scope.when(stop.at()), scope.failoverTimeout());
        findings.add(Cause.NEW_MASTER_DOWN, reason, selected);
    }

    private void allAtOnce(Findings findings) {
        Outage outage = attempt.outage();
        List<Event> marks =
                new ArrayList<>(replicasDown(requireNonNull(attempt.end()).at() + TOGETHER));
        List<String> replicas = subjects(marks);
        Period master = find(outage.sdowns(), mark -> mark.node().equals(attempt.node()));
        if (master == null
                || marks.isEmpty()
                || marks.size() < outage.replicas().size()) return;
        marks.add(master.start());
        marks.sort(Comparator.comparingLong(Event::at));
        When within = scope.clock().between(marks.get(0).at(), last(marks).at());
        if (within.ms() <= Time.millis(TOGETHER))
            findings.add(
                    Cause.ALL_SERVERS_DOWN,
                    DetectionReason.allAtOnce(attempt.node(), scope.server(outage), replicas, within),
                    marks);
    }

    /**
     * The line by which the promoted server was marked down before the leader had finished with it, or as soon as a
     * sentinel could mark down one that never answered.
     */
    private @Nullable Event markOnNewMaster(Event promoted) {
        Address server = promoted.about().address();
        long soon = scope.downAfter().values().isEmpty() ? 0 : scope.leastDownAfter() + QuorumRules.AGREEMENT;
        long finished = attempt.last().at() + SAME_TICK;
        Outage next = attempt.outage().next();
        Event mark =
                next != null && server.equals(next.address()) && !next.odowns().isEmpty() ? next.firstSdown() : null;
        if (mark != null && mark.at() <= Math.max(finished, promoted.at() + soon)) return mark;
        return find(
                Times.between(scope.master().context(), Event::at, promoted.at(), finished),
                event -> event.type() == EventType.SDOWN
                        && event.node().equals(attempt.node())
                        && event.about().address().equals(server));
    }

    private void stuckReplica(Findings findings) {
        Set<Address> done = new HashSet<>();
        List<Event> sent = new ArrayList<>();
        for (Event event : attempt.outage().events()) {
            if (!event.node().equals(attempt.node())) continue;
            switch (event.type()) {
                case SLAVE_RECONF_SENT -> sent.add(event);
                case SLAVE_RECONF_DONE -> done.add(event.about().address());
                case FAILOVER_END_FOR_TIMEOUT -> {
                    sent.removeIf(order -> done.contains(order.about().address()));
                    Reason reason = LeaderReason.replicaLeftBehind(
                            attempt.node(), subjects(sent), scope.failoverTimeout(), scope.when(event));
                    sent.add(event);
                    findings.add(Cause.STUCK_REPLICA, reason, sent);
                    return;
                }
                default -> {}
            }
        }
    }

    Optional<Note> choice() {
        Event selected = attempt.selected();
        Map<String, Fact.Contender> replicas = selected == null ? null : contenders(selected);
        if (selected == null || replicas == null || replicas.isEmpty()) return Optional.empty();
        return Optional.of(new Note(
                Note.Topic.REPLICA_CHOICE, LeaderReason.choice(replicas, scope.downAfter()), List.of(selected)));
    }

    /** The replicas as the leader last saw them before an event, by name; null if only logs are known. */
    private @Nullable Map<String, Fact.Contender> contenders(Event before) {
        List<Fact.Selection> selections =
                scope.facts(Fact.Selection.class, attempt.start().at(), before.at());
        Fact.Selection own =
                findLast(selections, selection -> selection.sentinel().equals(attempt.node()));
        if (own == null) return null;
        Map<String, Fact.Contender> replicas = new LinkedHashMap<>();
        own.replicas().forEach(replica -> replicas.putIfAbsent(scope.name(replica.address()), replica));
        return replicas;
    }
}
