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
import org.sentinelsim.fact.Fact;
import org.sentinelsim.fact.Fact.Mechanism;
import org.sentinelsim.kernel.Time;

/** Every write that one master's clients saw acknowledged from time 0. No node reads it. */
public final class Ledger {
    private final String master;
    private final Map<Term, Ranges> acked = new LinkedHashMap<>();
    private final List<Burst> bursts = new ArrayList<>();
    private final Map<Term, Burst> growing = new HashMap<>();
    private final List<WriteGaps> clients = new ArrayList<>();
    private final Map<String, ClientLedger> accounts = new LinkedHashMap<>();
    private final Dataset initial;
    private String currentMaster;

    private @Nullable Long staleReads;

    /** Of those that are growing, the one that grew last. Nearly every write continues it. */
    private @Nullable Burst latest;

    private @Nullable ClientLedger lastAccount;

    private static final class Burst {
        final Term term;
        final Ranges acked;
        final long from;
        long to;
        long acks;
        long writes;

        Burst(Term term, Ranges acked, long from) {
            this.term = term;
            this.acked = acked;
            this.from = from;
        }

        boolean isContinuedAt(long at) {
            return acks < 2 || at - to <= Math.max(3 * (to - from) / (acks - 1), 300 * Time.MS);
        }
    }

    public Ledger(String master, String firstServer) {
        this.master = master;
        this.currentMaster = firstServer;
        this.initial = new Dataset(new Term(null, 0, firstServer, Time.LONG_AGO, Term.Cause.FIRST, false), 0);
    }

    /** The data that all servers share when the run begins. */
    public Dataset initial() {
        return initial;
    }

    /** The server that sentinels promoted last, or else the first master. */
    public String currentMaster() {
        return currentMaster;
    }

    public void promoted(String server) {
        currentMaster = server;
    }

    /** A server becomes a master. What it appends to the result is its own history. */
    public Dataset beginTerm(String server, Dataset data, long at, boolean byRestart) {
        Term.Cause cause = !byRestart
                ? Term.Cause.PROMOTION
                : server.equals(currentMaster) ? Term.Cause.RESTART : Term.Cause.RETURN;
        endBursts();
        return new Dataset(new Term(data.term, data.writes(), server, at, cause, data.isWiped()), data.writes());
    }

    /** No burst spans this moment, so that losses before and after it can be told apart. */
    public void endBursts() {
        growing.clear();
        latest = null;
    }

    /** A client's part, which is opened when it is first asked for. */
    public ClientLedger account(String client, long writesPerRequest) {
        if (lastAccount == null || !lastAccount.client.equals(client))
            lastAccount = accounts.computeIfAbsent(client, unseen -> new ClientLedger(client, writesPerRequest));
        return lastAccount;
    }

    /** A client was told that the last {@code count} writes of {@code data} succeeded. It had sent them at {@code sent}. */
    public void acknowledge(String client, Dataset data, long count, long sent, long now) {
        if (now < 0) return;
        long at = Math.max(0, sent);

        Term term = requireNonNull(data.term);
        account(client, count).acknowledge(term, data.writes());
        if (latest == null || !latest.term.equals(term)) latest = growing.get(term);
        Burst burst = latest;
        // A late reply starts a new burst, since the server may have been replaced in the meantime.
        boolean late = now - sent > Time.SECOND;
        if (late || burst == null || !burst.isContinuedAt(at)) {
            burst = new Burst(term, acked.computeIfAbsent(term, unseen -> new Ranges()), at);
            bursts.add(burst);
            if (!late) growing.put(term, burst);
            latest = null;
        }
        burst.acked.add(data.writes() - count, data.writes());
        burst.to = Math.max(burst.to, at);
        burst.acks++;
        burst.writes += count;
    }

    public void countStaleReads(long count) {
        staleReads = (staleReads == null ? 0 : staleReads) + count;
    }

    public boolean hasClients() {
        return !clients.isEmpty();
    }

    public WriteGaps addClient(String name, long pause) {
        WriteGaps client = new WriteGaps(name, pause);
        clients.add(client);
        return client;
    }

    /** Compares what was acknowledged with what the final master holds. */
    public Fact.Writes close(Dataset kept, long end) {
        Lineage lineage = new Lineage(kept);
        Map<Term, Long> missing = new HashMap<>();
        acked.forEach((term, ranges) -> missing.put(term, ranges.countAbove(lineage.lastWriteOf(term))));
        Deque<Fact.Burst> result = new ArrayDeque<>();
        Map<Fact.Loss, Long> losses = new LinkedHashMap<>();
        // A term always loses its last writes, so its losses are assigned to its bursts from the last one backwards.
        for (int i = bursts.size() - 1; i >= 0; i--) {
            Burst burst = bursts.get(i);
            long lost = Math.min(burst.writes, missing.getOrDefault(burst.term, 0L));
            missing.merge(burst.term, -lost, Long::sum);
            result.addFirst(new Fact.Burst(burst.term.server(), burst.from, burst.to, burst.writes, lost));
            if (lost > 0)
                losses.merge(
                        new Fact.Loss(
                                mechanism(burst, kept, lineage.divergenceFrom(burst.term)), burst.term.server(), 0),
                        lost,
                        Long::sum);
        }
        Deque<Fact.Loss> summed = new ArrayDeque<>();
        losses.forEach((loss, writes) -> summed.addFirst(new Fact.Loss(loss.mechanism(), loss.server(), writes)));
        List<Fact.Silence> silences = new ArrayList<>();
        for (WriteGaps client : clients) silences.add(client.close(end));
        return new Fact.Writes(
                end,
                master,
                result.stream().mapToLong(Fact.Burst::acked).sum(),
                result.stream().mapToLong(Fact.Burst::lost).sum(),
                silences,
                accounts.values().stream()
                        .map(account -> account.close(kept, lineage))
                        .toList(),
                staleReads,
                List.copyOf(result),
                List.copyOf(summed));
    }

    /** Why a burst of writes was lost, judged by the term in which the final data diverged from it. */
    private static Mechanism mechanism(Burst burst, Dataset kept, @Nullable Term divergence) {
        if (divergence == null) return kept.term == null ? Mechanism.EMPTY_RESTART : Mechanism.UNREPLICATED_TAIL;
        if (divergence.cause() == Term.Cause.RESTART && burst.from <= divergence.since())
            return Mechanism.EMPTY_RESTART;
        if (divergence.cause() != Term.Cause.PROMOTION) return Mechanism.STALE_PROMOTION;
        boolean followed = burst.term.equals(divergence.parent());
        boolean replaced = followed || burst.term.cause() != Term.Cause.PROMOTION;
        if (replaced && burst.from >= divergence.since()) return Mechanism.SPLIT_BRAIN;
        return followed ? Mechanism.UNREPLICATED_TAIL : Mechanism.STALE_PROMOTION;
    }
}
