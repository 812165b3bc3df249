package org.sentinelsim.diagnosis.cluster;

import static org.sentinelsim.kernel.Lists.find;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.sentinelsim.diagnosis.Phase;
import org.sentinelsim.diagnosis.Phase.Kind;
import org.sentinelsim.diagnosis.words.PhaseWords;
import org.sentinelsim.diagnosis.words.Setting;
import org.sentinelsim.diagnosis.words.Stopwatch;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.evidence.ClusterHistory.Shard;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;

/** Where the time of a shard's first failover went. */
final class ShardPhases {
    private final ShardScope scope;
    private final List<Phase> phases = new ArrayList<>();
    private final long end;
    private long reached;

    private ShardPhases(ShardScope scope, long end) {
        this.scope = scope;
        this.end = end;
        this.reached = scope.began(end);
    }

    /** Without a failover they run to the end of the evidence. */
    static List<Phase> of(ShardScope scope) {
        Event failover = scope.failover();
        ShardPhases phases = new ShardPhases(scope, failover == null ? scope.end() : failover.at());
        phases.untilPromotion(scope.shard());
        if (failover != null) phases.afterPromotion();
        return List.copyOf(phases.phases);
    }

    private void untilPromotion(Shard shard) {
        long timeoutMs = Time.millis(scope.cluster().nodeTimeout(shard));
        Setting timeout = new Setting(ServerConf.NODE_TIMEOUT.name(), List.of(timeoutMs, timeoutMs), true);
        long failed = first(shard.events(EventType.MARKED_FAILING).stream().map(Event::at));
        long ordered = first(shard.orders().stream().map(Event::at));
        long suspected = first(shard.suspicions().stream().map(Fact::at));
        add(Kind.DETECTION, Math.min(ordered, Math.min(suspected, failed)), PhaseWords.clusterDetection(timeout));
        add(
                Kind.AGREEMENT,
                Math.min(ordered, failed),
                PhaseWords.clusterAgreement(scope.cluster().majority()));
        String election = ordered < failed ? PhaseWords.CLUSTER_ORDER : PhaseWords.CLUSTER_ELECTION;
        for (Event bid : shard.events(EventType.ELECTION_DELAYED)) {
            long stood = first(shard.events(EventType.ELECTION_STARTED).stream()
                    .filter(stand -> stand.node().equals(bid.node()))
                    .map(Event::at));
            if (stood >= bid.at() || bid.at() > end) continue;
            add(Kind.ELECTION, stood, election);
            add(Kind.COOL_DOWN, bid.at(), PhaseWords.clusterCoolDown(timeout));
        }
        add(Kind.ELECTION, end, election);
    }

    private void afterPromotion() {
        Fact back = find(
                scope.master().facts(Fact.ClientState.class), client -> client.error() == null && client.at() >= end);
        Stopwatch clock = scope.clock();
        if (back != null)
            phases.add(new Phase(Kind.CLIENT_RECOVERY, clock.ms(end), clock.ms(back.at()), PhaseWords.CLUSTER_CLIENT));
    }

    /** The first of some moments that is still to come, or else the end. */
    private long first(Stream<Long> moments) {
        return moments.filter(at -> at >= reached).findFirst().orElse(end);
    }

    private void add(Kind kind, long until, String setting) {
        long to = Math.min(until, end);
        if (scope.clock().ms(to) <= scope.clock().ms(reached)) return;
        phases.add(new Phase(kind, scope.clock().ms(reached), scope.clock().ms(to), setting));
        reached = to;
    }
}
