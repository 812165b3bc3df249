package org.sentinelsim.sentinel;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Subject;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.wire.Reply;

/** A server that a sentinel lists as a replica, whatever that server thinks it is. */
final class Replica extends WatchedServer {
    /** How long a replica may report itself a master before it is demoted: time for a newer configuration to arrive by hello. */
    private static final long DEMOTION_DELAY = 4 * Periods.HELLO;

    /** How far a leader has got with pointing it at the new master. */
    enum Reconf {
        NOT_YET,
        SENT,
        IN_PROGRESS,
        DONE
    }

    /** Its address when it was found, under which it stays listed. */
    final Address name;

    int priority = 100;
    long offset;
    long linkDown;
    boolean linkUp;
    boolean announced = true;

    @Nullable
    Address following;

    Reconf reconf = Reconf.NOT_YET;
    long reconfSentAt;

    private long followingSince;

    Replica(Master master, Endpoint endpoint) {
        super(master.sentinel, master, endpoint);
        this.name = address();
        this.followingSince = sentinel.clock();
    }

    /** Whether it is sent INFO every second, and not every ten. */
    boolean needsFrequentInfo() {
        return linkDown != 0 || master.objectiveDown.odown || master.failover.isInProgress();
    }

    @Override
    void read(Reply.Info info) {
        remember(info);
        if (sentinel.tilt.isOn()) return;
        if (info.following() == null) {
            if (master.failover.hasSelected(this)) master.failover.onPromotionSeen(this);
            else if (mayCorrect(DEMOTION_DELAY, roleSince)) pointAt(master, EventType.CONVERT_TO_SLAVE);
            return;
        }
        boolean followsWrongMaster = !master.isAt(info.following());
        long wrongSince = followsWrongMaster ? Math.max(roleSince, followingSince) : Time.NEVER;
        if (mayCorrect(master.failoverTimeout(), Math.min(wrongSince, handingOverSince))) {
            pointAt(master, EventType.FIX_SLAVE_CONFIG);
        }
        Replica promoted = master.failover.promoted();
        if (promoted != null) ReplicaReconfiguration.noteProgress(this, info.following(), promoted);
    }

    void remember(Reply.Info info) {
        linkDown = info.linkDown();

        if (info.following() == null) return;
        if (!info.following().equals(following)) followingSince = sentinel.clock();
        following = info.following();
        linkUp = info.linkUp();
        priority = info.priority();
        offset = info.offset();
        announced = info.announced();
    }

    private boolean mayCorrect(long delay, long wrongSince) {
        return master.looksHealthy() && sentinel.isPast(Math.max(sdownSince, wrongSince) + delay);
    }

    ReplicaChoice.Candidate candidate() {
        long clock = sentinel.clock();
        return new ReplicaChoice.Candidate(
                sdown,
                link.isConnected(),
                Time.toDuration(clock - link.lastAlive()),
                Time.toDuration(clock - lastInfo),
                Time.toDuration(linkDown),
                priority,
                offset,
                runId);
    }

    Fact.@Nullable Unfit unfit() {
        return ReplicaChoice.unfit(candidate(), master.downAfter(), master.sdown, sentinel.clock() - master.sdownSince);
    }

    void pointAt(Instance target, EventType event) {
        reconfigure(target.address());
        announce(event);
    }

    /** Null promotes it. */
    void reconfigure(@Nullable Address following) {
        link.send(this, Transactions.replicaOf(following, isHandingOver()));
    }

    @Override
    Subject subject() {
        return new Subject(Subject.Kind.SLAVE, null, address(), master.name, master.address());
    }
}
