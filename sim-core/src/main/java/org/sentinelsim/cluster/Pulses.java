package org.sentinelsim.cluster;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.cluster.BusMessage.Rumour;
import org.sentinelsim.kernel.Time;

/**
 * When each node of a table last answered, and which of them are calm: linked, in good health, and owing no pong. Nearly
 * all are, and then ticks and gossip need nothing but these arrays. That keeps a million {@link Peer}s out of the way.
 */
final class Pulses {
    /** Both go by a node's place in the table. Only a calm node has a rumour. */
    private long[] lastPongs = new long[8];

    private @Nullable Rumour[] rumours = new Rumour[8];
    private final BitSet restless = new BitSet();
    private int size;

    /** No calm node's last pong is older. */
    private long oldest = Time.NEVER;

    void add() {
        if (size == lastPongs.length) {
            lastPongs = Arrays.copyOf(lastPongs, size * 3 / 2);
            rumours = Arrays.copyOf(rumours, size * 3 / 2);
        }
        lastPongs[size] = 0;
        disturb(size++);
    }

    void remove(int place) {
        System.arraycopy(lastPongs, place + 1, lastPongs, place, --size - place);
        for (int moved = place; moved < size; moved++) disturb(moved);
    }

    long lastPong(int place) {
        return lastPongs[place];
    }

    /** For a calm node it may only rise. */
    void setLastPong(int place, long time) {
        lastPongs[place] = time;
    }

    /** What there is to say of a calm node; null for any other. */
    @Nullable
    Rumour rumour(int place) {
        return rumours[place];
    }

    void calm(int place, Rumour rumour) {
        rumours[place] = rumour;
        restless.clear(place);
        oldest = Math.min(oldest, lastPongs[place]);
    }

    void disturb(int place) {
        rumours[place] = null;
        restless.set(place);
    }

    void disturbSilentSince(long time) {
        if (oldest >= time) return;
        long least = Time.NEVER;
        for (int place = 0; place < size; place++) {
            if (rumours[place] == null) continue;
            if (lastPongs[place] < time) disturb(place);
            else least = Math.min(least, lastPongs[place]);
        }
        oldest = least;
    }

    /** The next place after this one whose node is not calm, or -1. */
    int restlessAfter(int place) {
        int next = restless.nextSetBit(place + 1);
        return next < size ? next : -1;
    }
}
