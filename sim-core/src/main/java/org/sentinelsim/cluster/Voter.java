package org.sentinelsim.cluster;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.cluster.BusMessage.Header;
import org.sentinelsim.event.EventType;
import org.sentinelsim.kernel.Time;

/** How a master with slots grants its vote. It never answers no: a refused replica only hears nothing. */
record Voter(ClusterServer server, NodeTable table) {

    void consider(ClusterPeer candidate, BusMessage.VoteRequest request) {
        if (table.myself.slots.isEmpty()) return;
        String denialReason = denialReason(candidate, request);
        if (denialReason != null) {
            server.say(EventType.AUTH_DENIED, candidate.name.id(), denialReason);
            return;
        }
        table.lastVoteEpoch = table.currentEpoch;
        requireNonNull(candidate.master).votedAt = server.clock();
        candidate.send(new BusMessage.Vote(server.bus.header()));
        server.say(EventType.AUTH_GRANTED, candidate.name.id(), table.currentEpoch);
        server.syncSoon();
    }

    private @Nullable String denialReason(ClusterPeer candidate, BusMessage.VoteRequest request) {
        Header header = request.header();
        if (header.currentEpoch() < table.currentEpoch)
            return "reqEpoch (" + header.currentEpoch() + ") < curEpoch(" + table.currentEpoch + ")";
        if (table.lastVoteEpoch == table.currentEpoch) return "already voted for epoch " + table.currentEpoch;
        if (candidate.isMaster) return "it is a master node";
        ClusterPeer master = candidate.master;
        if (master == null) return "I don't know its master";
        if (!master.hasFailed() && !request.forced()) return "its master is up";
        long wait = master.votedAt + 2 * server.nodeTimeout() - server.clock();
        if (wait > 0) return "can't vote about this master before " + Time.millis(wait) + " milliseconds";
        ClusterPeer newer = server.claims.newerOwner(header);
        if (newer == null) return null;
        return "slot " + newer.slots.sharedWith(header.slots()).first() + " epoch (" + newer.configEpoch
                + ") > reqEpoch (" + header.configEpoch() + ")";
    }
}
