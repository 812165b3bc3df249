package org.sentinelsim.diagnosis.cluster;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.find;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.application.Service;
import org.sentinelsim.diagnosis.words.Stopwatch;
import org.sentinelsim.event.Event;
import org.sentinelsim.evidence.ClusterHistory;
import org.sentinelsim.evidence.History;
import org.sentinelsim.evidence.MasterHistory;
import org.sentinelsim.evidence.Steps;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;

/** What the diagnosis of one shard is about. */
record ShardScope(History history, ClusterHistory.Shard shard, Stopwatch clock) implements Service {
    ClusterHistory cluster() {
        return history.cluster();
    }

    Steps steps() {
        return history.steps();
    }

    long end() {
        return history.evidence().end();
    }

    /** The promotion that {@code failover_ms} measures. */
    @Nullable
    Event failover() {
        return find(shard.promotions(), promotion -> promotion.at() >= clock.origin());
    }

    /** When the fault came that called for a promotion, or for the failover that is missing at the end. */
    long began(long until) {
        long began = clock.origin();
        for (Event order : shard.orders()) {
            if (order.at() <= until && until - order.at() < ORDER_LASTS) return Math.max(began, order.at());
        }
        String master = shard.masterAt(until - 1);
        if (!steps().runs(master, until - 1)) return Math.max(began, steps().downSince(master, until - 1));
        Fact.Played hit =
                Times.last(steps().aimedAt(master, 0, until - cluster().nodeTimeout(shard)), Fact::at, until);
        return hit == null ? began : Math.max(began, hit.at());
    }

    /** A manual failover times out after this. */
    private static final long ORDER_LASTS = 5 * Time.SECOND;

    @Override
    public MasterHistory master() {
        return requireNonNull(history.masters().get(shard.name()));
    }

    @Override
    public List<Event> promotions() {
        return shard.promotions();
    }

    /** A key may have moved to another shard than the one that it began in. */
    @Override
    public String masterFor(String lastServer, long at) {
        return (lastServer.isEmpty() ? shard : cluster().shardOf(lastServer)).masterAt(at);
    }

    @Override
    public List<String> judgesOf(String server) {
        return cluster().voters().stream()
                .filter(voter -> !voter.equals(server))
                .toList();
    }

    /** A ping goes out at most half a node timeout after the last answer, and then has a whole one. */
    @Override
    public long detection() {
        return cluster().nodeTimeout(shard) * 3 / 2;
    }
}
