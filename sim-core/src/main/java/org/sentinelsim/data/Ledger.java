package org.sentinelsim.data;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Fact;
import org.sentinelsim.event.Fact.Mechanism;
import org.sentinelsim.kernel.Time;

/** Every write that one master's clients saw acknowledged from time 0. No node reads it. */
public final class Ledger {
    private final String master;
    private final Map<Reign, Ranges> acked = new LinkedHashMap<>();
    private final List<Burst> bursts = new ArrayList<>();
    private final Map<Reign, Burst> growing = new HashMap<>();
    private final Dataset initial;
    private String officeHolder;
    private long lastAckAt;
    private long outageFrom;
    private long outage;
    private @Nullable Long staleReads;

    private static final class Burst {
        final Reign reign;
        final long from;
        long to;
        long acks;
        long writes;

        Burst(Reign reign, long from) {
            this.reign = reign;
            this.from = from;
        }

        boolean isContinuedAt(long at) {
            return acks < 2 || at - to <= Math.max(3 * (to - from) / (acks - 1), 300 * Time.MS);
        }
    }

    public Ledger(String master, String firstServer) {
        this.master = master;
        this.officeHolder = firstServer;
        this.initial = new Dataset(new Reign(null, 0, firstServer, Time.LONG_AGO, Reign.Cause.FIRST, false), 0);
    }

    /** The data that all servers share when the run begins. */
    public Dataset initial() {
        return initial;
    }

    /** The server that sentinels promoted last, or else the first master. */
    public String officeHolder() {
        return officeHolder;
    }

    public void promoted(String server) {
        officeHolder = server;
    }

    /** A server becomes a master. What it appends to the result is its own history. */
    public Dataset beginReign(String server, Dataset data, long at, boolean byRestart) {
        Reign.Cause cause = !byRestart
                ? Reign.Cause.PROMOTION
                : server.equals(officeHolder) ? Reign.Cause.RESTART : Reign.Cause.RETURN;
        endBursts();
        return new Dataset(new Reign(data.reign, data.writes(), server, at, cause, data.isWiped()), data.writes());
    }

    /** No burst spans this moment, so that losses before and after it can be told apart. */
    public void endBursts() {
        growing.clear();
    }

    /** A client was told that the last {@code count} writes of {@code data} succeeded. */
    public void acknowledge(Dataset data, long count, long at) {
        if (at < 0) return;
        Reign reign = requireNonNull(data.reign);
        acked.computeIfAbsent(reign, unseen -> new Ranges()).add(data.writes() - count, data.writes());
        Burst burst = growing.get(reign);
        if (burst == null || !burst.isContinuedAt(at)) {
            burst = new Burst(reign, at);
            bursts.add(burst);
            growing.put(reign, burst);
        }
        burst.to = at;
        burst.acks++;
        burst.writes += count;
        noteSilenceUntil(at);
    }

    public void countStaleReads(long count) {
        staleReads = (staleReads == null ? 0 : staleReads) + count;
    }

    private void noteSilenceUntil(long at) {
        if (at - lastAckAt > outage) {
            outage = at - lastAckAt;
            outageFrom = lastAckAt;
        }
        lastAckAt = Math.max(lastAckAt, at);
    }

    /** Compares what was acknowledged with what the final master holds. */
    public Fact.Writes close(Dataset kept, long end) {
        noteSilenceUntil(end);
        Map<Reign, Long> missing = new HashMap<>();
        acked.forEach((reign, ranges) -> missing.put(reign, ranges.countAbove(kept.lastWriteOf(reign))));
        Deque<Fact.Burst> result = new ArrayDeque<>();
        Map<Fact.Loss, Long> losses = new LinkedHashMap<>();
        // A reign loses its last writes, so its losses are dealt out from its last burst backwards.
        for (int i = bursts.size() - 1; i >= 0; i--) {
            Burst burst = bursts.get(i);
            long lost = Math.min(burst.writes, missing.getOrDefault(burst.reign, 0L));
            missing.merge(burst.reign, -lost, Long::sum);
            result.addFirst(new Fact.Burst(burst.reign.server(), burst.from, burst.to, burst.writes, lost));
            if (lost > 0) losses.merge(new Fact.Loss(mechanism(burst, kept), burst.reign.server(), 0), lost, Long::sum);
        }
        Deque<Fact.Loss> summed = new ArrayDeque<>();
        losses.forEach((loss, writes) -> summed.addFirst(new Fact.Loss(loss.mechanism(), loss.server(), writes)));
        return new Fact.Writes(
                end,
                master,
                result.stream().mapToLong(Fact.Burst::acked).sum(),
                result.stream().mapToLong(Fact.Burst::lost).sum(),
                outageFrom,
                outage,
                staleReads,
                List.copyOf(result),
                List.copyOf(summed));
    }

    /** Judged by the reign with which the surviving history parted from the burst's. */
    private static Mechanism mechanism(Burst burst, Dataset kept) {
        Reign parting = null;
        for (Reign reign = kept.reign; reign != null && !burst.reign.descendsFrom(reign); reign = reign.parent()) {
            // A server that came back empty shares no history, but it is still the successor that outlived it.
            if (parting == null || reign.cause() != Reign.Cause.FIRST) parting = reign;
        }
        if (parting == null) return kept.reign == null ? Mechanism.EMPTY_RESTART : Mechanism.UNREPLICATED_TAIL;
        if (parting.cause() == Reign.Cause.RESTART && burst.from <= parting.since()) return Mechanism.EMPTY_RESTART;
        if (parting.cause() != Reign.Cause.PROMOTION) return Mechanism.STALE_PROMOTION;
        boolean followed = burst.reign.equals(parting.parent());
        boolean replaced = followed || burst.reign.cause() != Reign.Cause.PROMOTION;
        if (replaced && burst.from >= parting.since()) return Mechanism.SPLIT_BRAIN;
        return followed ? Mechanism.UNREPLICATED_TAIL : Mechanism.STALE_PROMOTION;
    }
}
