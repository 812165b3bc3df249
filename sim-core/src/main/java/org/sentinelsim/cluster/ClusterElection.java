package org.sentinelsim.cluster;

import org.sentinelsim.cluster.BusMessage.Header;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.event.EventType;
import org.sentinelsim.fact.ClusterFact;
import org.sentinelsim.kernel.Time;

/** A replica's bid for its failed master's slots: wait by rank, ask the masters, and take over with a majority. */
final class ClusterElection {
    /** It waits this long for FAIL to spread, and up to as long again so that replicas do not stand together. */
    private static final long DELAY = 500 * Time.MS;

    private static final long DELAY_PER_RANK = Time.SECOND;
    private static final long LEAST_TIMEOUT = 2 * Time.SECOND;

    /** It logs why it cannot fail over only once its master has been FAIL for a node timeout and this much. */
    private static final long QUIET = 5 * Time.SECOND;

    private static final long RELOG_PERIOD = 5 * Time.MINUTE;

    private static final String STALE = "Disconnected from master for longer than allowed."
            + " Please check the 'cluster-replica-validity-factor' configuration option.";

    private final ClusterServer server;
    private long startsAt;
    private int rank;
    private boolean asked;
    private long epoch;
    private int votes;
    private String cantFailover = "";
    private long cantFailoverLoggedAt;

    ClusterElection(ClusterServer server) {
        this.server = server;
    }

    void advance() {
        ClusterPeer master = server.table.myself.master;
        boolean ordered = server.manualFailover.mayStart();
        if (master == null
                || master.slots.isEmpty()
                || !(ordered || (master.hasFailed() && !server.setting(ServerConf.NO_FAILOVER)))) {
            cantFailover = "";
            return;
        }

        long endsAt = startsAt + timeout();
        if (!ordered && isTooStale()) {
            logCantFailover(STALE, master);
        } else if (server.isPast(endsAt + timeout())) {
            schedule(master);
        } else if (!isDue(master)) {
            logCantFailover("Waiting the delay before I can start a new failover.", master);
        } else if (server.isPast(endsAt)) {
            logCantFailover("Failover attempt expired.", master);
        } else if (!asked) {
            ask();
        } else if (votes >= server.state.majority()) {
            win(master);
        } else {
            logCantFailover("Waiting for votes, but majority still not reached.", master);
        }
    }

    /** Whether it has asked for votes, and still waits for them. */
    boolean isStanding() {
        return asked && !server.isMaster() && !server.isPast(startsAt + timeout());
    }

    private long timeout() {
        return Math.max(LEAST_TIMEOUT, 2 * server.nodeTimeout());
    }

    /** The time that it took to notice the failure is not held against it. */
    private boolean isTooStale() {
        int factor = server.setting(ServerConf.VALIDITY_FACTOR);
        double allowed = (double) server.setting(ServerConf.PING_PERIOD) * Time.SECOND
                + (factor + 1.0) * (double) server.nodeTimeout();
        return factor != 0 && (server.masterSilence() == Time.NEVER || (double) server.masterSilence() > allowed);
    }

    private void schedule(ClusterPeer master) {
        boolean manual = server.manualFailover.isUnderWay();
        rank = manual ? 0 : rankUnder(master);
        long delay = manual ? 0 : DELAY + server.rng().nextLong(DELAY) + rank * DELAY_PER_RANK;
        startsAt = server.clock() + delay;
        votes = 0;
        asked = false;
        server.say(EventType.ELECTION_DELAYED, Time.millis(delay), (long) rank, server.offset());
        // Its siblings need its offset for their own ranks.
        server.bus.announceTo(master.replicas);
        if (manual) advance();
    }

    /** The number of its siblings that may stand, and have more of the stream. */
    private int rankUnder(ClusterPeer master) {
        int ahead = 0;
        for (ClusterPeer sibling : master.replicas) {
            if (!sibling.noFailover && sibling.offset > server.offset()) ahead++;
        }
        return ahead;
    }

    private boolean isDue(ClusterPeer master) {
        int latest = asked || server.manualFailover.isUnderWay() ? rank : rankUnder(master);
        if (latest > rank) {
            long more = (latest - rank) * DELAY_PER_RANK;
            startsAt += more;
            rank = latest;
            server.say(EventType.RANK_UPDATED, (long) rank, Time.millis(more));
        }
        return server.hasReached(startsAt);
    }

    private void ask() {
        epoch = ++server.table.currentEpoch;
        asked = true;
        server.say(EventType.ELECTION_STARTED, epoch);
        server.bus.broadcast(new BusMessage.VoteRequest(server.bus.header(), server.manualFailover.isUnderWay()));
        server.changed();
        server.syncSoon();
    }

    void onVote(ClusterPeer voter, Header header) {
        if (voter.slots.isEmpty() || header.currentEpoch() < epoch) return;
        votes++;
        advance();
    }

    private void win(ClusterPeer master) {
        server.say(EventType.ELECTION_WON);
        server.note(new ClusterFact.Won(server.now(), server.name(), epoch, server.state.masters()));
        ClusterPeer myself = server.table.myself;
        if (myself.configEpoch < epoch) {
            myself.configEpoch = epoch;
            server.say(EventType.CONFIG_EPOCH_WON, epoch);
        }
        server.replace(master);
    }

    private void logCantFailover(String reason, ClusterPeer master) {
        if (!reason.equals(cantFailover)) {
            if (reason.equals(STALE)) server.note(new ClusterFact.TooStale(server.now(), server.name()));

        } else if (!server.hasReached(cantFailoverLoggedAt + RELOG_PERIOD)) {
            return;
        }
        cantFailover = reason;
        if (master.hasFailed() && !server.hasReached(master.failedAt + server.nodeTimeout() + QUIET)) return;
        cantFailoverLoggedAt = server.clock();
        server.say(EventType.UNABLE_TO_FAILOVER, reason);
    }
}
