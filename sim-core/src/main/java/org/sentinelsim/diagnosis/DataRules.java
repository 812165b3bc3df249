package org.sentinelsim.diagnosis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Fact;
import org.sentinelsim.event.Field;
import org.sentinelsim.kernel.Address;

/** What became of the data: lost writes, and the ways that they are lost. */
final class DataRules {
    private final Scope scope;
    private final List<Fact.Writes> ledgers;

    DataRules(Scope scope) {
        this.scope = scope;
        this.ledgers = scope.facts(Fact.Writes.class);
    }

    long lost() {
        return ledgers.stream().mapToLong(Fact.Writes::lost).sum();
    }

    private List<Fact.Loss> losses(Fact.Mechanism mechanism) {
        return ledgers.stream()
                .flatMap(ledger -> ledger.losses().stream())
                .filter(loss -> loss.mechanism() == mechanism && loss.writes() > 0)
                .toList();
    }

    Optional<Finding> twoMasters() {
        List<Event> takeovers = scope.context(EventType.MASTER_MODE);
        for (Fact.Writes ledger : ledgers) {
            for (Fact.Burst burst : ledger.bursts()) {
                Event takeover = lastBefore(takeovers, burst.to());
                if (takeover == null || takeover.node().equals(burst.server())) continue;
                // A server that came back as master is promoted without a line of its own.
                Event promotion = lastBefore(scope.promotions(), burst.to());
                boolean rightful = promotion != null
                        && promotion.at() > takeover.at()
                        && scope.masterAt(burst.to()).equals(burst.server());
                if (rightful) continue;
                String text = takeover.node() + " became master" + scope.at(takeover.at()) + ", yet " + burst.server()
                        + " acknowledged its last write" + scope.at(burst.to()) + ".";
                return Optional.of(new Finding(Cause.TWO_MASTERS, text, List.of(takeover)));
            }
        }
        return losses(Fact.Mechanism.SPLIT_BRAIN).stream()
                .findFirst()
                .map(loss -> new Finding(
                        Cause.TWO_MASTERS,
                        loss.server() + " acknowledged writes after its successor was promoted.",
                        List.of()));
    }

    private static @Nullable Event lastBefore(List<Event> events, long at) {
        return events.stream()
                .filter(event -> event.at() < at)
                .reduce((a, b) -> b)
                .orElse(null);
    }

    /** It starts as master with nothing loaded, does not know its replicas' history, and syncs them. */
    Optional<Finding> emptyRestart() {
        Set<String> loaded = new HashSet<>();
        Map<String, List<Event>> empty = new HashMap<>();
        for (Event event : scope.context()) {
            List<Event> signs = empty.get(event.node());
            switch (event.type()) {
                case DB_LOADED -> loaded.add(event.node());
                case READY -> {
                    empty.remove(event.node());
                    if (!loaded.remove(event.node()) && event.role() == 'M') {
                        empty.put(event.node(), new ArrayList<>(List.of(event)));
                    }
                }
                case REPLICAOF_ENABLED -> empty.remove(event.node());
                case PSYNC_ID_MISMATCH -> {
                    if (signs != null && signs.size() == 1) signs.add(event);
                }
                case REPLICA_SYNCED -> {
                    if (signs == null || signs.size() < 2) continue;
                    signs.add(event);
                    String text = event.node() + " came back as master with no data"
                            + scope.at(signs.get(0).at())
                            + ", and " + scope.name(event.address(Field.ADDRESS)) + " replaced its own data with that"
                            + scope.at(event.at()) + ".";
                    return Optional.of(new Finding(Cause.EMPTY_RESTART, text, signs));
                }
                default -> {}
            }
        }
        return losses(Fact.Mechanism.EMPTY_RESTART).stream()
                .findFirst()
                .map(loss -> new Finding(
                        Cause.EMPTY_RESTART,
                        loss.server() + " came back as master without " + Words.count(loss.writes(), "write")
                                + " that it had acknowledged.",
                        List.of()));
    }

    /** The promoted server never synced after the promotion before its own. */
    Optional<Finding> stalePromotion() {
        List<Event> promotions = scope.isWhole() ? scope.promotions() : List.of();
        List<Event> syncs = scope.context(EventType.PSYNC_SUCCEEDED, EventType.SYNC_FINISHED);
        for (int i = 1; i < promotions.size(); i++) {
            Event earlier = promotions.get(i - 1);
            Event promotion = promotions.get(i);
            Address last = earlier.about().address();
            String server = scope.name(promotion.about().address());
            boolean followed = syncs.stream()
                    .anyMatch(sync ->
                            sync.node().equals(server) && sync.at() > earlier.at() && sync.at() < promotion.at());
            if (followed || !promotion.about().masterAddress().equals(last)) continue;
            String text = server + " was promoted" + scope.at(promotion.at()) + " without ever having synced with "
                    + scope.name(last) + ", the master since"
                    + scope.at(earlier.at()).substring(3)
                    + ". Sentinel does not check whom a candidate follows.";
            return Optional.of(new Finding(Cause.STALE_PROMOTION, text, List.of(earlier, promotion)));
        }
        return losses(Fact.Mechanism.STALE_PROMOTION).stream()
                .findFirst()
                .map(loss -> new Finding(
                        Cause.STALE_PROMOTION,
                        "The promoted server had not been following " + loss.server() + ".",
                        List.of()));
    }

    Optional<Note> lostWrites() {
        return lost() == 0 ? Optional.empty() : Optional.of(noteOn(ledgers.get(0)));
    }

    static Note noteOn(Fact.Writes ledger) {
        List<String> parts = ledger.losses().stream().map(DataRules::describe).toList();
        String text = ledger.lost() + " of " + Words.count(ledger.acked(), "acknowledged write")
                + (ledger.lost() == 1 ? " is" : " are") + " gone"
                + (parts.isEmpty() ? "." : ": " + Words.list(parts) + ".");
        return new Note(Note.Topic.LOST_WRITES, text, List.of());
    }

    private static String describe(Fact.Loss loss) {
        return loss.writes() + " that " + loss.server()
                + switch (loss.mechanism()) {
                    case BROKEN_MIGRATION -> " left behind when their slot moved (broken migration)";
                    case UNREPLICATED_TAIL -> " had not yet passed to its successor (unreplicated tail)";
                    case SPLIT_BRAIN -> " acknowledged after its successor was promoted (split brain)";
                    case EMPTY_RESTART -> " lost in a restart (empty restart)";
                    case STALE_PROMOTION -> " acknowledged while its successor was not following it (stale promotion)";
                };
    }
}
