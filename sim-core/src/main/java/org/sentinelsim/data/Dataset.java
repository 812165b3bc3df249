package org.sentinelsim.data;

import org.jspecify.annotations.Nullable;

/** A server's data: every write on the way down the tree of reigns, up to a certain one. Immutable. */
public final class Dataset {
    public static final Dataset EMPTY = new Dataset(null, 0);

    final @Nullable Reign reign;
    private final long writes;

    Dataset(@Nullable Reign reign, long writes) {
        this.reign = reign;
        this.writes = writes;
    }

    /** The number of client writes in it. */
    public long writes() {
        return writes;
    }

    /** Whether it lacks the data that the deployment had before the run. */
    public boolean isWiped() {
        return reign == null || reign.wiped();
    }

    /** Whether it goes back to a snapshot from before the run, which a master loaded when it restarted. */
    public boolean isRestored() {
        for (Reign step = reign; step != null; step = step.parent()) {
            if (step.inherited() == 0 && step.parent() != null && step.cause() != Reign.Cause.PROMOTION) return true;
        }
        return false;
    }

    public Dataset plus(long more) {
        return new Dataset(reign, writes + more);
    }

    /** Whether every write of the other is in this one, in the same order. */
    public boolean contains(Dataset other) {
        Reign writer = other.reign;
        while (writer != null && other.writes <= writer.inherited()) writer = writer.parent();
        return writer == null || lastWriteOf(writer) >= other.writes;
    }

    /** Whether the other's reign led to this one's, however many of its writes were passed on. */
    public boolean descendsFrom(Dataset other) {
        return reign != null && other.reign != null && reign.descendsFrom(other.reign);
    }

    /** The number of the last write by a reign that this holds; if none, the number before that reign's first. */
    long lastWriteOf(Reign writer) {
        long last = writes;
        for (Reign step = reign; step != null; step = step.parent()) {
            if (step.equals(writer)) return last;
            last = Math.min(last, step.inherited());
        }
        return writer.inherited();
    }
}
