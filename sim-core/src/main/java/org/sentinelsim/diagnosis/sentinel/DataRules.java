package org.sentinelsim.diagnosis.sentinel;

import static org.sentinelsim.kernel.Lists.findLast;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.Platform;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.words.DataReason;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Scenario;

/** The ways of losing data that the servers' own lines show. */
record DataRules(Scope scope, Findings findings) {

    static void judge(Scope scope, Findings findings) {
        DataRules rules = new DataRules(scope, findings);
        rules.twoMasters();
        rules.emptyRestart();
        rules.stalePromotion();
    }

    private void twoMasters() {
        Fact.Writes ledger = scope.master().ledger();
        if (ledger == null) return;
        List<Event> takeovers = scope.context(EventType.MASTER_MODE);
        for (Fact.Burst burst : ledger.bursts()) {
            Event takeover = Times.last(takeovers, Event::at, burst.to() - 1);
            if (takeover == null || takeover.node().equals(burst.server())) continue;
            // A promotion that no sentinel saw through is undone, and costs nothing if the master kept its writes.
            boolean undone = burst.lost() == 0
                    && burst.server().equals(scope.master().masterAt(burst.to()))
                    && scope.master().masterAt(takeover.at()).equals(burst.server());
            if (undone && !scope.history().evidence().parts(Platform.class).isEmpty()) continue;
            Fact.TookOver scripted = scope.master().lastTakeover(burst.to());
            if (scripted != null && scripted.server().equals(burst.server())) continue;
            // A server that came back as master is promoted without a line of its own.
            Event promotion = Times.last(scope.promotions(), Event::at, burst.to() - 1);
            if (promotion != null
                    && promotion.at() > takeover.at()
                    && scope.subjectOf(promotion).equals(burst.server())) continue;
            findings.add(
                    Cause.TWO_MASTERS,
                    DataReason.twoMasters(
                            takeover.node(), scope.when(takeover), burst.server(), scope.when(burst.to())),
                    takeover);
            return;
        }
    }

    /** It starts as master with nothing loaded, does not know its replicas' history, and syncs them. */
    private void emptyRestart() {
        Set<String> loaded = new HashSet<>();
        Map<String, List<Event>> empty = new HashMap<>();
        for (Event event : scope.context()) {
            List<Event> signs = empty.get(event.node());
            switch (event.type()) {
                case DB_LOADED -> loaded.add(event.node());
                case READY -> {
                    empty.remove(event.node());
                    if (!loaded.remove(event.node()) && event.role() == 'M')
                        empty.put(event.node(), new ArrayList<>(List.of(event)));
                }
                case REPLICAOF_ENABLED -> empty.remove(event.node());
                case PSYNC_ID_MISMATCH -> {
                    if (signs != null && signs.size() == 1) signs.add(event);
                }
                case REPLICA_SYNCED -> {
                    if (signs == null || signs.size() < 2 || !hadRunBefore(signs.get(0))) continue;
                    signs.add(event);
                    Reason reason = DataReason.copiedEmpty(
                            event.node(),
                            scope.when(signs.get(0)),
                            scope.name(event.address(Field.ADDRESS)),
                            scope.when(event));
                    findings.add(Cause.EMPTY_RESTART, reason, signs);
                    return;
                }
                default -> {}
            }
        }
    }

    /** A server that starts for the first time has nothing to lose, and nor have the replicas that copy it. */
    private boolean hadRunBefore(Event ready) {
        Scenario scenario = scope.history().evidence().scenario();
        if (scenario != null && scenario.start() == Scenario.Start.SETTLED) return true;
        boolean noticed = scope.outages().stream()
                .flatMap(outage -> outage.events().stream())
                .anyMatch(event -> event.type() == EventType.REBOOT);
        return noticed
                || Times.between(scope.master().context(), Event::at, Time.LONG_AGO, ready.at() - 1).stream()
                        .anyMatch(event -> event.type() == EventType.MASTER_LOST
                                || event.type() == EventType.REPLICA_SYNCED
                                || event.type() == EventType.SYNC_FINISHED);
    }

    /** The promoted server never synced after the promotion before its own. */
    private void stalePromotion() {
        List<Event> promotions = scope.isWhole() ? scope.promotions() : List.of();
        for (int i = 1; i < promotions.size(); i++) {
            Event earlier = promotions.get(i - 1);
            Event promotion = promotions.get(i);
            String server = scope.subjectOf(promotion);
            // A server may take its place as master well before a sentinel sees that.
            long from = i > 1 ? promotions.get(i - 2).at() : Time.LONG_AGO;
            Event takeover =
                    findLast(scope.context(from, earlier.at()), event -> event.type() == EventType.MASTER_MODE);
            List<Event> between = scope.context((takeover != null ? takeover : earlier).at(), promotion.at());
            boolean followed = Event.ofType(between, EventType.PSYNC_SUCCEEDED, EventType.SYNC_FINISHED).stream()
                    .anyMatch(sync -> sync.node().equals(server));
            if (followed
                    || !promotion.about().masterAddress().equals(earlier.about().address())) continue;
            Reason reason = DataReason.neverSynced(
                    server, scope.when(promotion), scope.subjectOf(earlier), scope.when(earlier));
            findings.add(Cause.STALE_PROMOTION, reason, earlier, promotion);
            return;
        }
    }
}
