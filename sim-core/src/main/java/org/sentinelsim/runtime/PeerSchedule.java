package org.sentinelsim.runtime;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Time;

/**
 * Lets a tick pass over the idle peers of a large table, until one changes or its rule's deadline has passed. It keeps a
 * summary of each idle peer, so that the peers themselves, which would all be cache misses, need not be read.
 */
public final class PeerSchedule<P, S> {
    private final TimedProcess process;
    private final List<P> peers;
    private final Function<P, @Nullable S> summaryIfIdle;

    /** All three go by a peer's index in the table. */
    private final BitSet idle = new BitSet();

    private long[] deadlines = {};
    private @Nullable Object[] summaries = {};

    /** No idle peer's deadline is earlier. */
    private long earliest = Time.NEVER;

    /** The first of the {@code peers} is the process itself, for which no rule runs. */
    public PeerSchedule(TimedProcess process, List<P> peers, Function<P, @Nullable S> summaryIfIdle) {
        this.process = process;
        this.peers = peers;
        this.summaryIfIdle = summaryIfIdle;
        process.rerunAll = this::wakeAll;
    }

    /** Null unless the peer is idle. */
    @SuppressWarnings("unchecked") // Only summaries are stored.
    public @Nullable S summary(int index) {
        return index < summaries.length ? (S) summaries[index] : null;
    }

    public void onChange(int index) {
        if (summary(index) == null) return;
        summaries[index] = null;
        idle.clear(index);
    }

    public void wakeAll() {
        if (!idle.isEmpty()) Arrays.fill(summaries, null);
        idle.clear();
    }

    /** Runs a rule that has nothing to do for an idle peer, and does not ask the time. */
    public void forEach(Consumer<P> rule) {
        for (int i = idle.nextClearBit(1); i < peers.size(); i = idle.nextClearBit(i + 1)) rule.accept(peers.get(i));
    }

    /** Runs the timed rule for each peer that needs it. */
    public void watchEach(Consumer<P> rule) {
        if (process.peekClock() > earliest) wakeOverdue();
        for (int i = idle.nextClearBit(1); i < peers.size(); i = idle.nextClearBit(i + 1)) {
            process.deadline = Time.NEVER;
            rule.accept(peers.get(i));
            S summary = process.takesShortcuts() ? summaryIfIdle.apply(peers.get(i)) : null;
            if (summary != null) setIdle(i, summary);
        }
    }

    private void wakeOverdue() {
        earliest = Time.NEVER;
        for (int i = 0; i < deadlines.length; i++) {
            if (summaries[i] == null) continue;
            if (process.peekClock() > deadlines[i]) onChange(i);
            else earliest = Math.min(earliest, deadlines[i]);
        }
    }

    private void setIdle(int index, S summary) {
        if (index >= deadlines.length) {
            deadlines = Arrays.copyOf(deadlines, peers.size());
            summaries = Arrays.copyOf(summaries, peers.size());
        }
        idle.set(index);
        summaries[index] = summary;
        deadlines[index] = process.deadline;
        earliest = Math.min(earliest, process.deadline);
    }
}
