package org.sentinelsim.diagnosis.sentinel;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.find;
import static org.sentinelsim.kernel.Lists.last;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Phase;
import org.sentinelsim.diagnosis.words.PhaseWords;
import org.sentinelsim.diagnosis.words.Setting;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.evidence.Attempt;
import org.sentinelsim.evidence.ElectionRound;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.evidence.Period;
import org.sentinelsim.evidence.Steps;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;

/** Splits the time from the fault to the failover by the furthest that any sentinel had got at each moment. */
final class Phases {
    /** From least to most advanced. ODOWN with nobody standing is the cool-down. */
    private static final List<Phase.Kind> RANK = List.of(
            Phase.Kind.DETECTION,
            Phase.Kind.AGREEMENT,
            Phase.Kind.COOL_DOWN,
            Phase.Kind.ELECTION,
            Phase.Kind.PROMOTION);

    private static final int MOST = 200;
    private static final long SAME_TICK = 10 * Time.MS;

    private record Edge(long ms, int rank, int change) {}

    private final Scope scope;
    private final List<Event> tilts;
    private final long begin;
    private final long end;
    private final List<Edge> edges = new ArrayList<>();

    /** The sentinel that marked the master down at each moment. */
    private final NavigableMap<Long, Event> verdicts = new TreeMap<>();

    /** When an election was won, and when a promotion timed out. */
    private final Set<Long> won = new HashSet<>();

    private final Set<Long> timedOut = new HashSet<>();

    private Phases(Scope scope, List<Event> tilts, long begin, long end) {
        this.scope = scope;
        this.tilts = tilts;
        this.begin = begin;
        this.end = end;
    }

    static List<Phase> of(Scope scope, List<Finding> findings, @Nullable Gate gate) {
        if (gate != null && gate.kind() == Gate.Kind.DOWN && gate.isStuck() && scope.failover() == null) {
            long since = scope.steps().downSince(scope.master().masterAt(scope.end()), scope.end());
            long begin = Math.max(0, scope.clock().ms(since));
            return new Phases(scope, List.of(), begin, scope.clock().ms(scope.end())).sweep();
        }
        if (!scope.history().timed() || scope.outages().isEmpty()) return List.of();
        Attempt failover = scope.failover();
        Outage outage = failover != null ? failover.outage() : last(scope.outages());
        // Without the leader's log, its work would pass for waiting.
        if (failover == null && !outage.isUnresolved()) return List.of();
        Event stop = failover != null ? failover.promoted() : outage.abandoned();
        long end = stop != null
                ? stop.at()
                : scope.isWhole() ? scope.end() : outage.last().at();
        List<Event> tilts = findings.stream()
                .filter(finding -> finding.cause() == Cause.TILT)
                .flatMap(finding -> finding.events().stream())
                .toList();
        Phases phases = new Phases(
                scope,
                tilts,
                scope.clock().ms(scope.began(outage)),
                scope.clock().ms(end));
        scope.outages().stream().filter(each -> each.first().at() <= end).forEach(phases::mark);
        List<Phase> all = shorten(phases.sweep());
        if (failover != null) phases.follow(failover, all);
        return all;
    }

    private void mark(Outage outage) {
        if (outage.recovered() != null && outage.firstBallot() == null) return;
        Event over = outage.recovered() != null ? outage.recovered() : outage.replaced();
        long limit = over == null ? Time.NEVER : over.at();
        for (Period period : outage.sdowns())
            mark(Phase.Kind.AGREEMENT, period.from(), Math.min(period.until(), limit));
        outage.sdowns().forEach(period -> verdicts.put(scope.clock().ms(period.from()), period.start()));
        NavigableSet<Long> starts = new TreeSet<>(
                outage.attempts().stream().map(attempt -> attempt.start().at()).toList());
        for (Period period : outage.odowns()) {
            long from = period.from();
            mark(Phase.Kind.COOL_DOWN, from, Math.min(period.until(), limit));
            // ODOWN and the attempt come in one tick, but a real clock may step between their lines.
            Long stood = starts.higher(from);
            if (stood != null && stood - from < SAME_TICK) mark(Phase.Kind.ELECTION, from, stood);
        }
        List<ElectionRound> rounds = outage.rounds();
        for (ElectionRound round : rounds) {
            long elected = round.attempts().stream()
                    .map(attempt -> attempt.elected())
                    .filter(Objects::nonNull)
                    .mapToLong(Event::at)
                    .min()
                    .orElse(Time.NEVER);
            won.add(scope.clock().ms(elected));
            for (Attempt attempt : round.attempts()) {
                long until = Math.min(limit, until(attempt, round.equals(last(rounds))));
                boolean cut = !attempt.isSeenFromStart()
                        && attempt.elected() == null
                        && !attempt.endedBy(EventType.ABORT_NOT_ELECTED);
                mark(
                        cut ? Phase.Kind.PROMOTION : Phase.Kind.ELECTION,
                        attempt.start().at(),
                        Math.min(until, elected));
                if (attempt.endedBy(EventType.ABORT_SLAVE_TIMEOUT))
                    timedOut.add(scope.clock().ms(until));
                if (attempt.elected() != null)
                    mark(Phase.Kind.PROMOTION, attempt.elected().at(), until);
            }
        }
    }

    /** An attempt that just stops, and is then retried, ended with its last line: its sentinel died. */
    private static long until(Attempt attempt, boolean latest) {
        if (attempt.promoted() != null) return attempt.promoted().at();
        boolean died = attempt.end() == null ? !latest : attempt.endedBy(EventType.MONITOR);
        return died
                ? attempt.last().at()
                : attempt.end() == null ? Time.NEVER : attempt.end().at();
    }

    private void mark(Phase.Kind kind, long from, long to) {
        long start = Math.max(begin, scope.clock().ms(from));
        long stop = Math.min(end, scope.clock().ms(to));
        if (start >= stop) return;
        edges.add(new Edge(start, RANK.indexOf(kind), 1));
        edges.add(new Edge(stop, RANK.indexOf(kind), -1));
    }

    private List<Phase> sweep() {
        edges.add(new Edge(end, 0, 0));
        edges.sort(Comparator.comparingLong(Edge::ms));
        int[] active = new int[RANK.size()];

        List<Phase> phases = new ArrayList<>();
        long from = begin;
        for (Edge edge : edges) {
            if (edge.ms() > from) {
                int rank = active.length - 1;
                while (rank > 0 && active[rank] == 0) rank--;
                Phase.Kind kind = RANK.get(rank);
                if (!phases.isEmpty() && last(phases).kind() == kind) {
                    from = phases.remove(phases.size() - 1).fromMs();
                }
                phases.add(new Phase(kind, from, edge.ms(), setting(kind, from, edge.ms())));
                from = edge.ms();
            }
            active[edge.rank()] += edge.change();
        }
        return phases;
    }

    /** Of very many, the later ones are summed by kind. They still add up, but no longer stand at their own times. */
    private static List<Phase> shorten(List<Phase> phases) {
        if (phases.size() <= MOST) return phases;
        List<Phase> kept = new ArrayList<>(phases.subList(0, MOST - RANK.size()));
        Map<Phase.Kind, List<Phase>> later = phases.stream()
                .skip(kept.size())
                .collect(Collectors.groupingBy(Phase::kind, TreeMap::new, Collectors.toList()));
        later.forEach((kind, alike) -> {
            long from = last(kept).toMs();
            long ms = alike.stream().mapToLong(Phase::ms).sum();
            kept.add(new Phase(
                    kind, from, from + ms, PhaseWords.summed(alike.get(0).setting(), alike.size())));
        });
        return kept;
    }

    private void follow(Attempt failover, List<Phase> phases) {
        Event done = find(
                failover.outage().events(),
                event -> event.type() == EventType.FAILOVER_END && event.node().equals(failover.node()));
        if (done != null) phases.add(after(Phase.Kind.REPOINTING, done.at(), setting(Phase.Kind.REPOINTING, end, end)));
        Event promotion = requireNonNull(failover.promoted());
        Fact.ClientState last = lastToArrive(promotion);
        if (last != null) phases.add(after(Phase.Kind.CLIENT_RECOVERY, last.at(), whatHeld(last, promotion)));
    }

    /** The first write on the promoted server by the client that came last; null if one never came. */
    private Fact.@Nullable ClientState lastToArrive(Event promotion) {
        Map<String, Fact.ClientState> arrivals = new HashMap<>();
        Set<String> clients = new HashSet<>();
        Fact.ClientState last = null;
        for (Fact.ClientState state : scope.master().facts(Fact.ClientState.class)) {
            if (scope.steps().runs(state.client(), promotion.at())) clients.add(state.client());
            // A client may be there before the leader has seen the promotion.
            boolean there = state.error() == null
                    && scope.subjectOf(promotion).equals(state.server())
                    && state.at() > promotion.at() - 5 * Time.SECOND;
            if (there && clients.contains(state.client()) && arrivals.putIfAbsent(state.client(), state) == null)
                last = state;
        }
        return arrivals.size() == clients.size() ? last : null;
    }

    private String whatHeld(Fact.ClientState arrival, Event promotion) {
        List<Fact.ClientState> before = Times.between(scope.statesOf(arrival.client()), Fact::at, 0, arrival.at() - 1);
        Fact.ClientState last = before.isEmpty() ? arrival : last(before);
        if ("NOREPLICAS".equals(last.error())) return PhaseWords.CLIENT_WITHOUT_REPLICA;
        if (scope.steps().separated(arrival.client(), scope.subjectOf(promotion), promotion.at(), promotion.at()))
            return PhaseWords.clientCutOff(arrival.client());
        Fact.ClientState then = Times.last(before, Fact::at, promotion.at() + Time.SECOND);
        boolean stayed = then != null && then.error() == null && arrival.at() > promotion.at() + Time.SECOND;
        String via = scope.node(arrival.client()).settings().get(ClientConf.VIA);
        if (!via.isEmpty()) return PhaseWords.clientVia(via, stayed);
        return stayed ? PhaseWords.CLIENT_ON_OLD_MASTER : PhaseWords.CLIENT;
    }

    private Phase after(Phase.Kind kind, long until, String setting) {
        return new Phase(kind, end, Math.max(end, scope.clock().ms(until)), setting);
    }

    private String setting(Phase.Kind kind, long fromMs, long toMs) {
        boolean slow = toMs - fromMs > Time.millis(QuorumRules.AGREEMENT);
        Setting timeout = scope.failoverTimeout();
        String setting = switch (kind) {
            case DETECTION -> detection(toMs);
            case AGREEMENT ->
                PhaseWords.agreement(scope.setting(SentinelConf.QUORUM), slow ? lastToAgree(fromMs, toMs) : null);
            case ELECTION -> slow && !won.contains(toMs) ? PhaseWords.failedElection(timeout) : PhaseWords.ELECTION;
            case COOL_DOWN -> PhaseWords.coolDown(timeout);
            case PROMOTION -> timedOut.contains(toMs) ? PhaseWords.failedPromotion(timeout) : PhaseWords.PROMOTION;
            case REPOINTING -> PhaseWords.repointing(scope.setting(SentinelConf.PARALLEL_SYNCS));
            case CLIENT_RECOVERY -> PhaseWords.CLIENT;
        };
        return slow && inTilt((fromMs + toMs) / 2) ? PhaseWords.inTilt(setting) : setting;
    }

    private boolean inTilt(long ms) {
        Set<String> tilted = new HashSet<>();
        for (Event event : tilts) {
            if (scope.clock().ms(event.at()) > ms) break;
            if (event.type() == EventType.TILT) tilted.add(event.node());
            else tilted.remove(event.node());
        }
        return !tilted.isEmpty();
    }

    private @Nullable String lastToAgree(long fromMs, long toMs) {
        Map.Entry<Long, Event> last = verdicts.floorEntry(toMs);
        return last != null && last.getKey() > (fromMs + toMs) / 2
                ? last.getValue().node()
                : null;
    }

    private String detection(long toMs) {
        Event marked = verdicts.get(toMs);
        Steps.Turn start = marked == null ? null : scope.steps().turnAt(marked.node(), marked.at());
        boolean late = start != null && scope.clock().ms(start.at()) > begin;
        return PhaseWords.detection(
                scope.downAfter(),
                late ? requireNonNull(marked).node() : null,
                scope.when(start == null ? 0 : start.at()),
                marked != null && DetectionRules.isReplica(scope, marked));
    }
}
