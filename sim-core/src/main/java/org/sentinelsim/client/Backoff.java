package org.sentinelsim.client;

import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kernel.Time;

/** Lettuce's waits between reconnects. They double from 1 ms, but each lasts until Netty's timer next ticks. */
final class Backoff {
    private static final long TICK = 100 * Time.MS;

    private final long longest;
    private final long phase;
    private long wait;

    Backoff(long longest, Rng rng) {
        this.longest = longest;
        this.phase = rng.nextLong(TICK);
    }

    long next(long now) {
        wait = Math.min(longest, Math.max(Time.MS, 2 * wait));
        return wait + Math.floorMod(phase - now - wait, TICK);
    }

    void reset() {
        wait = 0;
    }
}
