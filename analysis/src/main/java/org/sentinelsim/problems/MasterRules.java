package org.sentinelsim.problems;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.find;
import static org.sentinelsim.kernel.Lists.last;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Subject;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.logs.LoggedNode;

/** Whether a sentinel monitors the right server, and whether that server answers it. */
record MasterRules(LogSummaries summaries, ProblemCollector findings, MonitorLog watch, Address address) {
    /** Each instance is pinged once a second, so one fault marks all down within this time. */
    static final long TOGETHER = 1500 * Time.MS;

    /** Returns whether it found a problem that accounts for all else in the sentinel's log. */
    boolean apply() {
        boolean accounted = loopback() || monitorsReplica() || neverAnswered();
        if (accounted) return true;
        allAtOnce();
        watch.ofMaster(EventType.SDOWN)
                .forEach(down -> summaries.fell.add(down.about().address()));
        return false;
    }

    private boolean loopback() {
        if (!LogSummaries.isLoopback(address.host())) return false;
        Event remote = find(
                watch.events,
                event -> event.subject() != null
                        && !LogSummaries.isLoopback(event.about().address().host()));
        long hosts = summaries.logs.nodes().stream()
                .map(LoggedNode::host)
                .filter(host -> host != null && !LogSummaries.isLoopback(host))
                .distinct()
                .count();
        if (remote == null && hosts < 2) return false;
        findings.add(ProblemKind.LOOPBACK_MASTER, watch).at(address).cite(watch.events.get(0), remote);
        return true;
    }

    /** A sentinel that starts with an outdated address is soon told better, and that is no problem. */
    private boolean monitorsReplica() {
        Event down = watch.masterDown();
        if (watch.start == null || (down == null ? watch.switched() : watch.switchedBefore(down))) return false;
        long from = watch.start.at();
        long to = down == null ? from + MonitorLog.DISCOVERY : down.at();
        LoggedNode server = summaries.serverAt(address);
        Event proof;
        if (server != null) {
            List<Event> then =
                    server.events().stream().filter(event -> event.at() < to).toList();
            boolean ordered =
                    then.stream().anyMatch(event -> event.type() == EventType.REPLICAOF_ENABLED && event.at() > from);
            proof = then.isEmpty() || ordered || last(then).role() != 'S' ? null : last(then);
        } else {
            proof = summaries
                    .besides(watch)
                    .filter(other -> down != null && !address.equals(other.address()))
                    .flatMap(other -> other.all(EventType.SLAVE).stream())
                    .filter(found -> found.about().address().equals(address) && found.at() < to)
                    .findFirst()
                    .orElse(null);
        }
        if (proof == null) return false;
        findings.add(ProblemKind.MONITORS_REPLICA, watch).at(address).cite(watch.events.get(0), down, proof);
        return true;
    }

    private boolean neverAnswered() {
        Event start = watch.start;
        Event down = watch.masterDown();
        if (start == null || down == null || watch.switchedBefore(down)) return false;
        long time = down.at() - start.at();
        boolean heard = watch.all(EventType.SLAVE).stream().anyMatch(found -> found.at() < down.at())
                // A hello that comes long after the start may have come by way of a replica.
                || (watch.discovers(EventType.SENTINEL)
                        && requireNonNull(watch.first(EventType.SENTINEL)).at() < down.at());
        boolean soon = MonitorLog.isDownAfter(time) || (watch.justStarted && !heard && time < Time.MINUTE);
        if (!soon || time <= 0 || cameBack() || !fitsLaterSilence(time) || fellBefore(down)) return false;
        // A real server that was late to start, and was replaced, is only an incident.
        if (watch.switched() && summaries.serverAt(address) != null) return false;
        SyncAttempts withoutMaster = withoutMasterBefore(down);
        if (withoutMaster != null && (requireNonNull(withoutMaster.lost).at() > start.at() || watch.switched()))
            return false;
        if (heard && !isRefusedEverywhere(time)) return false;
        ProblemCollector.Draft draft;
        if (heard) draft = findings.add(ProblemKind.MASTER_REFUSES_PING, watch);
        else if (withoutMaster != null)
            draft = findings.add(ProblemKind.MASTER_WAS_DOWN, watch)
                    .text(withoutMaster.replica.name())
                    .cite(withoutMaster.lost);
        else draft = silent(down);
        draft.at(address).duration(time).cite(watch.first(EventType.MONITOR), down);
        return !watch.switched();
    }

    private boolean cameBack() {
        return watch.ofMaster(EventType.SDOWN_OVER).findAny().isPresent();
    }

    /** Whether a sentinel that had been running for longer saw it fail: then this one started during an outage. */
    private boolean fellBefore(Event down) {
        return summaries
                .besides(watch)
                .anyMatch(other -> other.ofMaster(EventType.SDOWN)
                        .filter(fall -> fall.about().address().equals(address) && fall.at() < down.at())
                        .anyMatch(fall -> other.start == null
                                || other.switchedBefore(fall)
                                || (other.namesReplica() && !MonitorLog.isDownAfter(fall.at() - other.start.at()))));
    }

    /** After a failover the old master is marked down again, which shows what {@code down-after-milliseconds} is. */
    private boolean fitsLaterSilence(long time) {
        Event change = watch.first(EventType.SWITCH_MASTER);
        return change == null
                || watch.all(EventType.SDOWN).stream()
                        .anyMatch(again -> again.about().address().equals(address)
                                && Math.abs(again.at() - change.at() - time) < TOGETHER / 3);
    }

    /** A replica that had lost the master by then, and not got it back. */
    private @Nullable SyncAttempts withoutMasterBefore(Event down) {
        return summaries.syncAttemptsOf(address).stream()
                .filter(attempts -> attempts.lost != null && attempts.lost.at() < down.at())
                .filter(attempts -> !attempts.synced || attempts.to() > down.at())
                .findFirst()
                .orElse(null);
    }

    /** A master that died soon after it had answered looks the same, unless its replicas were marked down as soon. */
    private boolean isRefusedEverywhere(long time) {
        List<LoggedInstance> replicas =
                watch.servers().stream().filter(server -> !server.wasMaster).toList();
        return !replicas.isEmpty()
                && replicas.stream().allMatch(replica -> Math.abs(watch.silence(replica) - time) < TOGETHER / 3);
    }

    /** Those who did or did not reach the same address tell the possible reasons apart. */
    private ProblemCollector.Draft silent(Event down) {
        // Of each replica, only the last attempts that began by then say how things stood.
        Map<String, SyncAttempts> latest = new LinkedHashMap<>();
        for (SyncAttempts attempts : summaries.syncAttemptsOf(address)) {
            if (attempts.from() < down.at()) latest.put(attempts.replica.name(), attempts);
        }
        Collection<SyncAttempts> allAttempts = latest.values();
        List<String> reached = Stream.concat(
                        allAttempts.stream().filter(SyncAttempts::reached).map(attempts -> attempts.replica),
                        summaries
                                .besides(watch)
                                .filter(other -> address.equals(other.address()) && other.discovers(EventType.SLAVE))
                                .map(other -> other.node))
                .map(LoggedNode::name)
                .distinct()
                .toList();
        if (!reached.isEmpty()) {

            boolean local = reached.stream()
                    .allMatch(name -> address.host().equals(summaries.node(name).host()));
            ProblemCollector.Draft draft =
                    findings.add(ProblemKind.MASTER_IGNORES_SENTINELS, watch).text(Words.list(reached));
            if (local) return draft.suspect(List.of("bind", "protected-mode"));
            return draft.suspect(summaries.usesTls() ? List.of("auth-pass", "tls-replication") : List.of());
        }
        List<String> failed = allAttempts.stream()
                .filter(attempts -> !attempts.all(EventType.SYNC_SOCKET_ERROR).isEmpty()
                        && attempts.all(EventType.PING_REFUSED).isEmpty())
                .map(attempts -> attempts.replica.name())
                .distinct()
                .toList();
        if (!failed.isEmpty())
            return findings.add(ProblemKind.MASTER_LISTENS_ELSEWHERE, watch).text(Words.list(failed));
        Optional<Address> other = Stream.concat(
                        summaries
                                .besides(watch)
                                .filter(peer -> peer.discovers(EventType.SLAVE))
                                .map(MonitorLog::address),
                        summaries.allAttempts.stream()
                                .filter(attempts -> attempts.reached() && attempts.from() < down.at())
                                .map(attempts -> attempts.master))
                .filter(master -> master != null && !master.equals(address) && master.named() == address.named())
                .findFirst();
        boolean oneMaster = summaries.watches.stream().allMatch(any -> any.master.equals(watch.master));
        if (other.isPresent() && oneMaster)
            return findings.add(ProblemKind.MASTER_ELSEWHERE, watch)
                    .text(other.get().toString());
        return findings.add(ProblemKind.MASTER_SILENT, watch);
    }

    /** The first time that the master and every known replica went down together. */
    private void allAtOnce() {
        if (!summaries.logs.timed() || watch.servers().size() < 2) return;
        for (Event master : watch.falls) {
            if (!master.isOfMaster(EventType.SDOWN)) continue;
            List<Event> near = Times.between(watch.falls, Event::at, master.at() - TOGETHER, master.at() + TOGETHER);
            if (count(near, Subject.Kind.SLAVE) + 1 < watch.servers().size()) continue;
            boolean peers = !watch.peers().isEmpty()
                    && count(near, Subject.Kind.SENTINEL) == watch.peers().size();
            boolean brief = watch.ofMaster(EventType.SDOWN_OVER)
                    .anyMatch(up -> up.at() >= master.at() && up.at() - master.at() < MonitorLog.DISCOVERY);
            ProblemKind kind = peers
                    ? ProblemKind.ALL_DOWN_TOGETHER
                    : brief ? ProblemKind.SERVERS_BLINK : ProblemKind.SERVERS_DOWN_TOGETHER;
            findings.add(kind, watch)
                    .at(master.about().address())
                    .duration(last(near).at() - near.get(0).at())
                    .text(peers || !linksHeld(master) ? "" : " The replicas logged no break in their link to it.")
                    .cite(near);
            watch.fellTogether.addAll(near);
            return;
        }
    }

    private boolean linksHeld(Event down) {
        List<SyncAttempts> allAttempts = summaries.syncAttemptsOf(down.about().address());
        return !allAttempts.isEmpty()
                && allAttempts.stream().allMatch(attempts -> attempts.synced && attempts.lost == null);
    }

    private static long count(List<Event> downs, Subject.Kind kind) {
        return downs.stream()
                .map(Event::about)
                .filter(subject -> subject.kind() == kind && !subject.address().equals(subject.masterAddress()))
                .distinct()
                .count();
    }
}
