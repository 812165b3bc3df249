package org.sentinelsim.directive;

import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/** TCP's probes of a connection: the first after {@code idle}, and so many in vain before it gives up. */
public record Keepalive(long idle, long interval, int probes) {
    public static final Keepalive LINUX = new Keepalive(2 * Time.HOUR, 75 * Time.SECOND, 9);

    static final ValueType<Long> SECONDS = Values.whole(1, 32_767).map(seconds -> seconds * Time.SECOND);
    static final ValueType<Integer> PROBES = Values.integer(1, 127);

    /** With a {@code TCP_USER_TIMEOUT}, Linux counts no probes, and gives up once one is unanswered and that time is up. */
    public Keepalive under(long userTimeout) {
        if (userTimeout == Time.NEVER) return this;
        return new Keepalive(idle, interval, (int) Math.max(1, (userTimeout - idle + interval - 1) / interval));
    }
}
