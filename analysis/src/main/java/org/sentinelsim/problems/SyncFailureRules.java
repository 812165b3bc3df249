package org.sentinelsim.problems;

import static org.sentinelsim.kernel.Lists.find;
import static org.sentinelsim.kernel.Lists.last;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.logs.LogSymptom;
import org.sentinelsim.logs.LoggedNode;
import org.sentinelsim.logs.SymptomLine;

/** Why a replica does not sync, by its own log. */
record SyncFailureRules(
        LogSummaries summaries,
        ProblemCollector findings,
        SyncAttempts attempts,
        @Nullable Address master) {
    /** A replica tries once a second, and a master may well start a few seconds after it. */
    private static final int TRIES = 3;

    /** A failover takes a while, and the replicas are repointed after it. */
    private static final long PATIENCE = 20 * Time.SECOND;

    private static final Pattern NOT_PUBLIC = Pattern.compile(
            "(0|10|127|169\\.254|192\\.168|172\\.(1[6-9]|2\\d|3[01])|100\\.(6[4-9]|[7-9]\\d|1[01]\\d|12[0-7]))\\.");

    static void apply(LogSummaries summaries, ProblemCollector findings) {
        for (SyncAttempts attempts : summaries.allAttempts) {
            SyncFailureRules rules = new SyncFailureRules(summaries, findings, attempts, attempts.master);
            // Errors before the first address in a log belong to the attempts that follow.
            if (attempts.events.isEmpty() || (attempts.master == null && !attempts.open)) continue;
            if (attempts.synced) rules.chain();
            else if (!rules.itself() && !rules.refused() && !rules.transfer()) rules.unreached();
        }
    }

    private void chain() {
        LoggedNode replica = attempts.replica;
        LoggedNode upstream = summaries.serverAt(master);
        if (upstream == null || summaries.watches.isEmpty() || summaries.monitored.contains(master)) return;
        // A master that is made a replica is an incident.
        if (!replica.all(EventType.ASKS_FOR_SYNC).isEmpty()
                && replica.events().get(0).role() == 'M') return;
        Event asked = find(upstream.all(EventType.ASKS_FOR_SYNC), event -> event.role() == 'S');
        if (asked != null) add(ProblemKind.FOLLOWS_REPLICA).cite(attempts.events.get(0), asked);
    }

    /** An order shows the server's own address as {@code laddr}. */
    private boolean itself() {
        if (master == null) return false;
        LoggedNode replica = attempts.replica;
        List<Event> orders = attempts.all(EventType.REPLICAOF_ENABLED).stream()
                .filter(order -> (order.value(Field.TEXT) + " ").contains("laddr=" + master + " "))
                .toList();
        boolean own = replica.host() != null && master.equals(summaries.addressOf(replica));
        boolean local = master.host().matches("127\\.0\\.0\\.1|localhost|::1")
                && !attempts.all(EventType.PSYNC_LATER).isEmpty()
                && master.port() == replica.port();
        if (orders.isEmpty() && !own && !local) return false;
        boolean ordered = !attempts.all(EventType.REPLICAOF_ENABLED).isEmpty();
        if (!findings.has(ProblemKind.OWN_REPLICA))
            add(ProblemKind.FOLLOWS_ITSELF)
                    .suspect(ordered ? List.of("replica-announce-ip", "known-replica", "monitor") : List.of())
                    .cite(attempts.events.get(0))
                    .cite(orders);
        return true;
    }

    /** The master's own answer is the best evidence. */
    private boolean refused() {
        for (Event error : attempts.errors()) {
            String reply = textOf(error);
            ProblemKind kind = kindOf(error.type(), reply);
            if (kind == null || (kind == ProblemKind.MASTER_HAS_NO_MASTER && !persists())) continue;
            List<Event> same = attempts.errors().stream()
                    .filter(other -> textOf(other).equals(reply))
                    .toList();
            String reason = ProcessRules.tlsReason(reply);
            // What refuses it may be no server at all.
            boolean sentinels = master != null
                    && summaries.logs.nodes().stream()
                            .anyMatch(node -> node.sentinel() && node.port() == master.port());
            add(kind)
                    .suspect(sentinels ? List.of("replicaof") : List.of())
                    .text(reason.isEmpty() ? reply : reason)
                    .count(kind == ProblemKind.MASTER_HAS_NO_MASTER ? attempts.tries() : same.size())
                    .cite(same);
            return true;
        }
        return false;
    }

    private static @Nullable ProblemKind kindOf(EventType type, String reply) {
        if (reply.startsWith("DENIED")) return ProblemKind.PROTECTED_MODE;
        if (reply.contains("max number of clients")) return ProblemKind.TOO_MANY_CLIENTS;
        if (reply.startsWith("NOMASTERLINK")) return ProblemKind.MASTER_HAS_NO_MASTER;
        if (reply.startsWith("NOPERM") || reply.contains("unknown command")) return ProblemKind.REPLICA_RIGHTS;
        if (type == EventType.MASTER_AUTH_FAILED || reply.startsWith("NOAUTH") || reply.contains("not permitted"))
            return ProblemKind.REPLICA_PASSWORD;
        String reason = ProcessRules.tlsReason(reply);
        ProblemKind tls = reason.isEmpty() ? null : ProcessRules.tlsKind(reason);
        return tls == ProblemKind.TLS_UNTRUSTED || (tls == ProblemKind.TLS_FAILS && !reason.contains("eof"))
                ? tls
                : null;
    }

    private static String textOf(Event error) {
        return error.type() == EventType.CONNECT_TIMEOUT
                ? "timed out"
                : error.value(Field.TEXT).toString();
    }

    private boolean transfer() {
        List<Event> starts = attempts.all(EventType.FULL_RESYNC);
        List<SymptomLine> unstored = attempts.showing(LogSymptom.CANNOT_STORE_SYNC);
        if (!unstored.isEmpty())
            findings.add(ProblemKind.SYNC_NOT_STORED, attempts.replica)
                    .text(unstored.get(0).text())
                    .quote(unstored);
        else if (starts.size() >= TRIES) add(ProblemKind.SYNC_LOOP).counting(starts);
        return !unstored.isEmpty() || starts.size() >= TRIES;
    }

    /** A replica that was soon sent elsewhere only saw a failover. */
    private boolean persists() {
        if (attempts.open && summaries.isPaste() && summaries.watches.isEmpty()) return true;
        return attempts.tries() >= TRIES && (attempts.open || attempts.to() - attempts.from() > PATIENCE);
    }

    private void unreached() {
        if (attempts.lost != null) {
            if (attempts.open) lost(attempts.lost);
            return;
        }
        List<SymptomLine> symptomLines = attempts.showing(LogSymptom.CANNOT_DIAL, LogSymptom.NO_HANDSHAKE_REPLY);
        List<Event> errors = attempts.errors();
        boolean stuck = errors.isEmpty()
                && symptomLines.isEmpty()
                && attempts.open
                && !attempts.reached()
                && summaries.since(attempts.from()) > PATIENCE;
        if (!stuck && (!persists() || (errors.isEmpty() && symptomLines.isEmpty()))) return;
        if (!stuck && attempts.tries() < 2 * TRIES && !summaries.watches.isEmpty()) return;
        String error = stuck
                ? "no answer"
                : errors.size() >= symptomLines.size()
                        ? commonest(errors)
                        : symptomLines.get(0).text();
        boolean cutOff = error.matches("(?i).*(reset by peer|SSL routines|respon|handshake).*");
        if (!cutOff && summaries.fell.contains(master)) return;
        if (master != null
                && master.named()
                && !attempts.showing(LogSymptom.CANNOT_DIAL).isEmpty()) {
            add(ProblemKind.MASTER_NAME_UNRESOLVED)
                    .text(master.host())
                    .cite(attempts.events.get(0))
                    .quote(symptomLines);
            return;
        }
        boolean stray = master != null
                && !summaries.monitored.isEmpty()
                && !findings.has(
                        ProblemKind.MONITORS_REPLICA, ProblemKind.LOOPBACK_MASTER, ProblemKind.MASTER_ELSEWHERE)
                && !summaries.monitored.contains(master)
                && summaries.monitored.stream().allMatch(other -> other.named() == master.named());
        ProblemKind kind =
                cutOff || (stuck && summaries.usesTls()) ? ProblemKind.SYNC_CUT_OFF : ProblemKind.MASTER_UNREACHABLE;
        if (stray) kind = ProblemKind.WRONG_MASTER;
        if (master != null && isStrange(master)) kind = ProblemKind.FOLLOWS_STRANGER;
        add(kind)
                .text(error.equals("(null)") ? "the TLS connection failed" : error)
                .count(attempts.tries())
                .cite(attempts.events.get(0))
                .cite(errors.stream()
                        .filter(line -> textOf(line).equals(error))
                        .limit(1)
                        .toList())
                .quote(symptomLines.stream().limit(1).toList());
    }

    /** Intruders make an open server follow one of theirs, in order to load code into it. */
    private boolean isStrange(Address address) {
        return address.host().matches("[\\d.]+")
                && !NOT_PUBLIC.matcher(address.host()).lookingAt()
                && !Integer.toString(address.port()).matches("\\d?6[34]\\d\\d")
                && !summaries.monitored.contains(address);
    }

    /** The first error that comes back. One before it may only show that the master started later. */
    private static String commonest(List<Event> errors) {
        List<String> texts =
                errors.stream().limit(100).map(SyncFailureRules::textOf).toList();
        return texts.stream()
                .filter(text -> !text.equals("Connection refused")
                        && !text.equals("(null)")
                        && texts.indexOf(text) != texts.lastIndexOf(text))
                .findFirst()
                .orElse(last(texts));
    }

    /** It had synced, so the master is gone. That is an incident's to tell, if the sentinels saw it. */
    private void lost(Event lost) {
        Optional<Event> replaced = summaries.watches.stream()
                .flatMap(watch -> watch.all(EventType.SWITCH_MASTER).stream())
                .filter(change -> change.values().contains(master) && change.at() > lost.at())
                .max(Comparator.comparingLong(Event::at))
                .filter(change -> change.address(Field.FROM).equals(master));
        Event last = last(attempts.events);
        long since = replaced.map(Event::at).orElse(lost.at());
        boolean noticed = summaries.watches.stream().anyMatch(watch -> watch.masterDown() != null);
        if (summaries.watches.isEmpty()
                && summaries.servers.size() < summaries.logs.nodes().size()) return;
        if (summaries.watches.isEmpty()
                ? attempts.tries() < TRIES
                : last.at() - since < PATIENCE || (replaced.isEmpty() && noticed)) return;
        ProblemKind kind = replaced.isPresent()
                ? ProblemKind.LEFT_BEHIND
                : summaries.watches.isEmpty() ? ProblemKind.MASTER_LOST : ProblemKind.UNNOTICED;
        boolean tilted = summaries.logs.nodes().stream()
                .flatMap(node -> node.all(EventType.TILT).stream())
                .anyMatch(tilt -> tilt.at() > lost.at());
        if (kind == ProblemKind.UNNOTICED && tilted) kind = ProblemKind.UNNOTICED_IN_TILT;
        add(kind).duration(last.at() - since).cite(lost, replaced.orElse(null), last);
    }

    private ProblemCollector.Draft add(ProblemKind kind) {
        return findings.add(kind, attempts.replica).at(master);
    }
}
