package org.sentinelsim.problems;

import static org.sentinelsim.kernel.Lists.find;
import static org.sentinelsim.kernel.Lists.groupBy;
import static org.sentinelsim.kernel.Lists.last;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.logs.LogSymptom;
import org.sentinelsim.logs.LoggedNode;
import org.sentinelsim.logs.SymptomLine;

/** Whether a sentinel finds its peers, tells them apart and reaches them. */
record PeerRules(LogSummaries summaries, ProblemCollector findings, MonitorLog watch) {

    /** One sentinel's lines may come in pieces, which then follow each other. Clones run side by side. */
    static void sharedIds(LogSummaries summaries, ProblemCollector findings) {
        for (LoggedNode node : summaries.logs.nodes()) {
            Event own = find(
                    node.all(EventType.SENTINEL_ID),
                    line -> summaries.ids.getOrDefault(line.value(Field.ID), List.of()).stream()
                            .anyMatch(other -> !other.node().equals(node.name())));
            if (own == null) continue;
            MonitorLog watch = find(summaries.watches, any -> any.node.equals(node));
            findings.add(ProblemKind.SHARED_ID, node)
                    .at(watch == null ? null : watch.address())
                    .text(own.value(Field.ID).toString())
                    .cite(own);
        }
    }

    void apply() {
        boolean churns = churn();
        if (!watch.hasPeer()) {
            alone();
            unsupported();
        } else if (!churns) quorum();
        if (!churns) down();
    }

    private boolean churn() {
        boolean found = false;
        for (List<Event> replaced :
                group(EventType.SENTINEL_INVALID_ADDR, event -> event.about().address())) {
            // A pod that restarts with a new id replaces its predecessor too, but the predecessor stays away.
            long ids = replaced.stream()
                    .map(event -> event.about().id())
                    .distinct()
                    .count();
            boolean returns = ids + 1 < replaced.size();
            if (!returns && hostsAnnouncing(replaced.get(0).about().address()) < 2) continue;
            findings.add(ProblemKind.PEERS_SHARE_ADDRESS, watch)
                    .at(replaced.get(0).about().address())
                    .counting(replaced);
            found = true;
        }
        for (List<Event> moves : group(EventType.SENTINEL_ADDRESS_SWITCH, event -> event.value(Field.ID))) {
            long places = moves.stream().map(Event::values).distinct().count();
            if (places + 1 >= moves.size()) continue;
            boolean stays = places == 1;
            findings.add(stays ? ProblemKind.PEER_RENAMED : ProblemKind.PEER_MOVES, watch)
                    .at(watch.address())
                    .text(stays ? moves.get(0).value(Field.NAME).toString() : "")
                    .counting(moves);
            found = true;
        }
        List<SymptomLine> duplicates = watch.node.showing(LogSymptom.PEER_REPLACED);
        if (duplicates.size() > 2 && !found)
            findings.add(ProblemKind.PEERS_REPLACED, watch)
                    .at(watch.address())
                    .count(duplicates.size())
                    .quote(duplicates);
        return found;
    }

    /** How many hosts have a log whose sentinel announced the address. */
    private long hostsAnnouncing(Address address) {
        return watch.peers().stream()
                .filter(peer -> peer.address().equals(address))
                .map(this::logOf)
                .map(own -> own == null ? null : own.host())
                .filter(Objects::nonNull)
                .distinct()
                .count();
    }

    private Collection<List<Event>> group(EventType type, Function<Event, Object> key) {
        return groupBy(watch.all(type), key).values();
    }

    /** A sentinel does not log the peers that its file lists, so silence says something only of one that had none. */
    private void alone() {
        Address address = watch.address();
        if (watch.start == null
                || !(watch.justStarted || watch.discovers(EventType.SLAVE))
                || findings.has(ProblemKind.SHARED_ID)) return;
        Event monitor = watch.first(EventType.MONITOR);
        Optional<MonitorLog> renamed = summaries.watches.stream()
                .filter(other -> !other.node.equals(watch.node) && !other.master.equals(watch.master))
                .filter(other -> Objects.equals(other.address(), address)
                        && summaries.besides(watch).noneMatch(same -> same.node.equals(other.node)))
                .findFirst();
        Optional<MonitorLog> moved = summaries
                .besides(watch)
                .filter(other -> other.address() != null && !Objects.equals(other.address(), address))
                .findFirst();
        if (renamed.isPresent()) {
            findings.add(ProblemKind.NAMES_DIFFER, watch)
                    .at(address)
                    .text(renamed.get().master)
                    .cite(monitor, renamed.get().events.get(0));
        } else if (moved.isPresent()) {
            findings.add(ProblemKind.MASTERS_DIFFER, watch)
                    .at(address)
                    .text(String.valueOf(moved.get().address()))
                    .cite(monitor, moved.get().events.get(0));
        } else if (monitor != null && watch.discovers(EventType.SLAVE) && missesPeers(monitor)) {
            findings.add(ProblemKind.NO_PEER, watch).at(address).cite(monitor, watch.first(EventType.SLAVE));
        }
    }

    /** Whether there should be peers, and there was time to hear of them. */
    private boolean missesPeers(Event monitor) {
        boolean expected = monitor.number(Field.QUORUM) > 1
                || summaries.besides(watch).findAny().isPresent();
        boolean elected = !watch.all(EventType.ELECTED_LEADER).isEmpty() && monitor.number(Field.QUORUM) > 1;
        return expected && !elected && summaries.since(monitor.at()) > MonitorLog.DISCOVERY;
    }

    /** A log that begins later, and is the only one, shows no more than that nobody agreed. */
    private void unsupported() {
        Event down = watch.masterDown();
        if (watch.start != null
                || down == null
                || watch.first(EventType.ODOWN) != null
                || watch.switched()
                || summaries.besides(watch).findAny().isPresent()) return;
        Event end = watch.ofMaster(EventType.SDOWN_OVER)
                .filter(up -> up.at() > down.at())
                .findFirst()
                .orElse(null);
        if (end != null && end.at() - down.at() > MonitorLog.DISCOVERY)
            findings.add(ProblemKind.NOBODY_AGREES, watch)
                    .duration(end.at() - down.at())
                    .cite(down, end);
    }

    private void quorum() {
        Event monitor = watch.first(EventType.MONITOR);
        if (monitor == null
                || !watch.discovers(EventType.SENTINEL)
                || !(watch.justStarted || watch.discovers(EventType.SLAVE))) return;
        long quorum = monitor.number(Field.QUORUM);
        boolean changed = Stream.of(EventType.SET, EventType.RESET_MASTER, EventType.ODOWN)
                .anyMatch(type -> watch.first(type) != null);
        if (changed || quorum <= watch.peers().size() + 1 || summaries.since(monitor.at()) < MonitorLog.DISCOVERY)
            return;
        findings.add(ProblemKind.QUORUM_TOO_HIGH, watch)
                .text(Long.toString(quorum))
                .count(watch.peers().size() + 1L)
                .cite(monitor)
                .cite(watch.all(EventType.SENTINEL));
    }

    private void down() {
        for (LoggedInstance peer : watch.peers()) {
            if (peer.down == null || peer.flaps() || watch.fellTogether.contains(peer.down)) continue;
            long silence = summaries.silence(watch, peer);
            LoggedNode own = logOf(peer);
            Event last = own == null ? null : last(own.events());
            boolean ranOn = last != null && last.at() > peer.down.at();
            boolean stopped = last != null && last.type() == EventType.SHUTDOWN;
            if (silence >= 0 && !stopped && (peer.found != null || ranOn)) {
                silent(peer, own, silence);
            } else {
                ProblemKind kind = ranOn && !stopped
                        ? ProblemKind.PEER_CUT_OFF
                        : silence >= 0 && !stopped ? ProblemKind.PEER_GONE : ProblemKind.PEER_DOWN;
                findings.add(kind, watch).at(peer.address()).duration(silence).cite(peer.down);
            }
        }
    }

    private void silent(LoggedInstance peer, @Nullable LoggedNode own, long silence) {
        Address announced = peer.address();
        String host = own == null ? null : own.host();
        int port = own == null ? 0 : own.port();
        boolean otherHost = host != null && !announced.named() && !host.equals(announced.host());
        boolean otherPort = port > 0 && port != announced.port();
        ProblemCollector.Draft draft = otherHost || otherPort
                ? findings.add(ProblemKind.PEER_ANNOUNCES_ELSEWHERE, watch)
                        .text(otherHost ? Objects.requireNonNull(host) : "port " + port)
                        .suspect(otherHost ? List.of() : List.of("announce-port"))
                : findings.add(ProblemKind.PEER_SILENT, watch).suspect(suspects(host != null));
        draft.at(announced).duration(silence).cite(peer.found, peer.down);
    }

    /** @param placed whether its own log confirms the address that it announces */
    private List<String> suspects(boolean placed) {
        if (summaries.usesTls()) return List.of("tls-port", "requirepass", "bind", "tls-replication");
        return placed ? List.of("requirepass", "bind", "protected-mode", "sentinel-pass") : List.of();
    }

    private @Nullable LoggedNode logOf(LoggedInstance peer) {
        List<Event> own = summaries.ids.getOrDefault(peer.subject.id(), List.of());
        return own.isEmpty() ? null : summaries.node(own.get(0).node());
    }
}
