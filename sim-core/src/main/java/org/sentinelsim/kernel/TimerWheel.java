package org.sentinelsim.kernel;

/**
 * When Linux's TCP timers go off. It counts ticks of 4 ms, and files a longer wait in a coarser slot that is due at its
 * end. So a retry after 1 s comes up to 32 ms late, and one after 4 s up to 256 ms.
 */
final class TimerWheel {
    private static final long TICK = 4 * Time.MS;
    private static final int SLOTS = 63;
    private static final int COARSER = 8;

    private TimerWheel() {}

    static long expiry(Node node, long from, long delay) {
        long uptime = node.uptime;
        long ticks = inWholeTicks(delay) / TICK;
        long slot = 1;
        while (ticks >= SLOTS * slot) slot *= COARSER;
        long due = Math.floorDiv(from + uptime, TICK) + ticks;
        return (Math.floorDiv(due, slot) + 1) * slot * TICK - uptime;
    }

    /** A duration as the kernel holds it. */
    static long inWholeTicks(long duration) {
        return (duration + TICK - 1) / TICK * TICK;
    }
}
