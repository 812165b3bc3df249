package org.sentinelsim.sentinel;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;

import java.time.Duration;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Id;
import org.sentinelsim.fact.Fact.Unfit;
import org.sentinelsim.kernel.Time;

/** Which replica a leader promotes. It goes by each one's last INFO, and never checks the role in it. */
public final class ReplicaChoice {
    /** What the leader knows of a replica. */
    public record Candidate(
            boolean sdown,
            boolean connected,
            Duration sincePong,
            Duration sinceInfo,
            Duration linkDown,
            int priority,
            long offset,
            @Nullable Id runId) {}

    /** The lower priority, then the higher offset, then the smaller run id, which is a matter of chance. */
    static final Comparator<Candidate> BEST_FIRST = comparingInt(Candidate::priority)
            .thenComparingLong(replica -> -replica.offset())
            .thenComparing(Candidate::runId, nullsLast(naturalOrder()));

    private ReplicaChoice() {}

    /** Why a replica cannot be promoted, or null if it can. {@code sdownFor} is the time since the master's SDOWN. */
    static @Nullable Unfit unfit(Candidate replica, long downAfter, boolean masterSdown, long sdownFor) {
        if (replica.sdown()) return Unfit.DOWN;
        if (!replica.connected()) return Unfit.DISCONNECTED;
        if (Time.of(replica.sincePong()) > 5 * Periods.PING) return Unfit.NO_RECENT_PONG;
        if (replica.priority() == 0) return Unfit.PRIORITY_ZERO;
        if (Time.of(replica.sinceInfo()) > (masterSdown ? 5 * Periods.PING : 3 * Periods.INFO))
            return Unfit.NO_RECENT_INFO;
        if (Time.of(replica.linkDown()) > 10 * downAfter + (masterSdown ? sdownFor : 0))
            return Unfit.LINK_DOWN_TOO_LONG;
        return null;
    }
}
