package org.sentinelsim.diagnosis.cluster;

import static org.sentinelsim.kernel.Lists.lastOrNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.words.ClusterReason;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.evidence.ClusterHistory;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.fact.ClusterFact;
import org.sentinelsim.kernel.Time;

/** Why one shard's failover was slow, missing or needless. */
record ShardRules(ShardScope scope, ClusterHistory cluster, ClusterHistory.Shard shard, long end, Findings findings) {

    /** Returns where its failover stands; null if its master is at work in the end. */
    static @Nullable Gate judge(ShardScope scope, Findings findings) {
        ShardRules rules = new ShardRules(scope, scope.cluster(), scope.shard(), scope.end(), findings);
        scope.shard().events(EventType.ELECTION_STARTED).forEach(rules::judge);
        ClusterHistory.Shard shard = scope.shard();
        for (Event order : shard.orders())
            findings.add(
                    Cause.MANUAL_FAILOVER,
                    ClusterReason.ordered(order.node(), scope.clock().when(order.at())),
                    order);
        for (Event promotion : shard.needless()) {
            if (promotion.at() >= scope.clock().origin())
                findings.add(
                        Cause.FALSE_FAILOVER, ClusterReason.needless(shard.masterAt(promotion.at() - 1)), promotion);
        }
        return rules.gate();
    }

    /** An attempt counts against the failover if its shard had no new master by the time that it expired. */
    private void judge(Event stand) {
        long expiry = stand.at() + Math.max(2 * Time.SECOND, 2 * cluster.nodeTimeout(shard));
        if (!Times.between(shard.promotions(), Event::at, stand.at(), expiry).isEmpty()) return;
        long epoch = stand.number(Field.EPOCH);
        List<Event> ballot = cluster.ballot(epoch);
        List<Event> votes = Event.ofType(ballot, EventType.AUTH_GRANTED);
        List<Event> denials = Times.between(shard.events(EventType.AUTH_DENIED), Event::at, stand.at(), expiry).stream()
                .filter(denial -> cluster.subjectOf(denial).equals(stand.node()))
                .toList();
        Map<String, Integer> tally = new LinkedHashMap<>();
        votes.forEach(vote -> tally.merge(cluster.subjectOf(vote), 1, Integer::sum));
        ClusterReason.Count count =
                new ClusterReason.Count(stand.node(), epoch, tally.getOrDefault(stand.node(), 0), cluster.majority());
        if (votes.size() >= count.needed() && tally.values().stream().allMatch(got -> got < count.needed())) {
            List<String> rivals = tally.keySet().stream()
                    .filter(node -> !node.equals(stand.node()))
                    .toList();
            findings.add(Cause.SPLIT_VOTE, ClusterReason.split(count, rivals), ballot);
        } else if (says(denials, "already voted") || says(denials, "reqEpoch")) {
            findings.add(Cause.EPOCH_OVERTAKEN, ClusterReason.epochUsed(count), denials);
        } else if (says(denials, "can't vote")) {
            findings.add(Cause.COOL_DOWN, ClusterReason.votedLately(count), denials);
        } else if (denials.isEmpty() && expiry <= end) {
            findings.add(Cause.MAJORITY_UNREACHABLE, ClusterReason.tooFewMasters(count), ballot);
        }
    }

    private static boolean says(List<Event> denials, String start) {
        return denials.stream()
                .anyMatch(denial -> denial.value(Field.TEXT).toString().startsWith(start));
    }

    private @Nullable Gate gate() {
        if (!cluster.voters().contains(shard.master())) return null;
        Event mark = lastOrNull(since(shard.since(), EventType.MARKED_FAILING, EventType.FAIL_CLEARED));
        if (mark != null && mark.type() == EventType.MARKED_FAILING) return afterFail(mark);
        List<Event> blank = since(shard.since(), EventType.NODE_CONFIG_MISSING).stream()
                .filter(event -> event.node().equals(shard.master()))
                .toList();
        if (!blank.isEmpty() && !servesInTheEnd(shard.master()))
            return stop(Cause.EMPTY_RESTART, Gate.Kind.DOWN, ClusterReason.newId(shard.master()), blank);
        return scope.steps().runs(shard.master(), end)
                ? null
                : beforeFail(scope.steps().downSince(shard.master(), end));
    }

    private Gate stop(Cause cause, Gate.Kind kind, Reason reason, List<Event> events) {
        findings.add(cause, reason, events);
        return new Gate(
                kind, reason, cause == Cause.RUN_TOO_SHORT ? Gate.Waiting.HELPS : Gate.Waiting.DOES_NOT_HELP, events);
    }

    private boolean servesInTheEnd(String node) {
        return scope.history().evidence().facts(ClusterFact.Ended.class).stream()
                .anyMatch(last -> last.node().equals(node) && !last.slots().isEmpty());
    }

    private Gate beforeFail(long stopped) {
        List<String> suspecting = shard.suspicions().stream()
                .filter(suspicion -> suspicion.at() >= stopped)
                .map(ClusterFact.TimedOut::node)
                .distinct()
                .toList();
        List<String> voters = cluster.voters();
        boolean hope = voters.stream().anyMatch(this::reachesMajority);
        if (suspecting.isEmpty() && hope)
            return stop(Cause.RUN_TOO_SHORT, Gate.Kind.DOWN, ClusterReason.notYetSuspected(shard.master()), List.of());
        Reason reason = ClusterReason.tooFewSuspect(
                shard.master(),
                suspecting.stream().filter(voters::contains).count(),
                voters.size(),
                cluster.majority());
        return stop(hope ? Cause.RUN_TOO_SHORT : Cause.QUORUM_NOT_REACHED, Gate.Kind.QUORUM, reason, List.of());
    }

    private boolean reachesMajority(String node) {
        return cluster.voters().stream()
                        .filter(voter -> !scope.steps().separated(node, voter, end, end))
                        .count()
                >= cluster.majority();
    }

    private Gate afterFail(Event fail) {
        if (reachesMajority(shard.master()))
            return new Gate(Gate.Kind.DOWN, ClusterReason.back(shard.master()), Gate.Waiting.NOT_NEEDED, List.of(fail));
        List<Event> bids = since(fail.at() - 2 * cluster.nodeTimeout(shard), EventType.ELECTION_DELAYED).stream()
                .filter(bid -> bid.at() >= shard.since() && scope.steps().runs(bid.node(), end))
                .toList();
        List<String> stale = shard.stale().stream()
                .filter(fact -> fact.at() >= fail.at())
                .map(ClusterFact.TooStale::node)
                .distinct()
                .toList();
        // A replica acts on FAIL at its next tick.
        if (bids.stream().map(Event::node).allMatch(stale::contains) && end - fail.at() >= 200 * Time.MS)
            return stop(
                    Cause.NO_GOOD_REPLICA,
                    Gate.Kind.REPLICA,
                    ClusterReason.noCandidate(shard.master(), stale),
                    List.of(fail));
        boolean hope = bids.isEmpty() || bids.stream().map(Event::node).anyMatch(this::reachesMajority);
        return stop(
                hope ? Cause.RUN_TOO_SHORT : Cause.MAJORITY_UNREACHABLE,
                Gate.Kind.MAJORITY,
                ClusterReason.noWinner(shard.master(), cluster.majority()),
                bids);
    }

    private List<Event> since(long from, EventType... types) {
        return Times.between(shard.events(types), Event::at, from, Time.NEVER);
    }
}
