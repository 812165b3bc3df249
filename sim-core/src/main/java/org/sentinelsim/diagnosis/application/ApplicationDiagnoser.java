package org.sentinelsim.diagnosis.application;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.groupBy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Impact;
import org.sentinelsim.diagnosis.Note;
import org.sentinelsim.diagnosis.words.DataReason;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.fact.CacheUse;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;

/** What the clients of one master saw, and the causes that only their view shows. */
public final class ApplicationDiagnoser {
    /** Replication is asynchronous, so even a clean failover may lose the writes of this long. */
    private static final long TAIL = Time.SECOND;

    private final Service service;
    private final List<Wait> waits;
    private final Fact.@Nullable Writes ledger;

    /** What was found before any one client was looked at. */
    private List<Finding> shared = List.of();

    private boolean stuck;

    public ApplicationDiagnoser(Service service) {
        this.service = service;
        this.waits = Wait.of(service);
        this.ledger = service.master().ledger();
    }

    /** Adds to what the protocol's own rules have found. {@code gate} is where its failover stands. */
    public void judge(Findings findings, @Nullable Gate gate) {
        if (ledger == null) return;
        for (Fact.Loss loss : ledger.losses()) {
            switch (loss.mechanism()) {
                case SPLIT_BRAIN -> findings.add(Cause.TWO_MASTERS, DataReason.loss(loss));
                case EMPTY_RESTART -> findings.add(Cause.EMPTY_RESTART, DataReason.loss(loss));
                case STALE_PROMOTION -> findings.add(Cause.STALE_PROMOTION, DataReason.loss(loss));
                case BROKEN_MIGRATION -> findings.add(Cause.BROKEN_MIGRATION, DataReason.loss(loss));
                case UNREPLICATED_TAIL -> {}
            }
        }
        if (!findings.has(Cause.Kind.DATA)) ledger.losses().forEach(loss -> judgeTail(loss, ledger.bursts(), findings));
        shared = findings.list();
        stuck = gate != null && gate.isStuck();
        for (Wait wait : waits) new ClientRules(service, wait, findings).judge(stuck);
    }

    private void judgeTail(Fact.Loss loss, List<Fact.Burst> bursts, Findings findings) {
        for (Fact.Burst burst : bursts) {
            if (burst.lost() < 2 || !burst.server().equals(loss.server())) continue;
            long length =
                    (long) ((double) (burst.to() - burst.from()) * (double) burst.lost() / (double) burst.acked());
            if (length > TAIL)
                findings.add(
                        Cause.UNREPLICATED_WRITES,
                        DataReason.unreplicated(
                                burst.server(), burst.lost(), service.clock().between(0, length)));
        }
    }

    public Optional<Note> lostWrites() {
        return ledger == null || ledger.lost() == 0
                ? Optional.empty()
                : Optional.of(new Note(Note.Topic.LOST_WRITES, DataReason.lostWrites(ledger), List.of()));
    }

    public Impact impact() {
        if (ledger == null) return Impact.NOT_KNOWN;
        Map<String, List<Wait>> own = groupBy(waits, wait -> wait.client().name());
        List<Impact.Client> clients = new ArrayList<>();
        for (Fact.Silence silence : ledger.silences())
            clients.add(new ClientOutcome(service, ledger, silence, requireNonNull(own.get(silence.client())))
                    .of(shared, stuck));
        return new Impact(worstFirst(clients), ledger.acked(), ledger.lost(), null);
    }

    /** The impact on the clients of all masters together, and on the cache if they form one. */
    public static Impact together(Evidence evidence, Collection<Diagnosis> masters) {
        List<Impact> impacts = masters.stream().map(Diagnosis::impact).toList();
        List<CacheUse> uses = evidence.facts(CacheUse.class);
        return new Impact(
                worstFirst(impacts.stream()
                        .flatMap(impact -> impact.clients().stream())
                        .toList()),
                impacts.stream().mapToLong(Impact::acked).sum(),
                impacts.stream().mapToLong(Impact::lost).sum(),
                uses.isEmpty() ? null : uses.get(0).total(CacheUse.Count.REFUSED));
    }

    private static List<Impact.Client> worstFirst(List<Impact.Client> clients) {
        return clients.stream()
                .sorted(Comparator.comparing(Impact.Client::resumed)
                        .thenComparing(client -> client.trouble() == Impact.Trouble.NONE)
                        .thenComparingLong(client -> -client.outageMs()))
                .toList();
    }
}
