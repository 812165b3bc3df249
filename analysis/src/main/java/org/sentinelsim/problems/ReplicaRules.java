package org.sentinelsim.problems;

import static org.sentinelsim.kernel.Lists.find;
import static org.sentinelsim.kernel.Lists.last;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Subject;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.logs.LoggedNode;

/** Whether a sentinel finds the replicas, reaches them, and is obeyed by them. */
record ReplicaRules(LogSummaries summaries, ProblemCollector findings, MonitorLog watch) {
    /** Two sentinels may give one order on the same tick; a later one shows that the first did not hold. */
    private static final long APART = 2 * Time.SECOND;

    void apply() {
        if (!watch.namesReplica()) none();
        if (!ownReplica()) orders();
        watch.servers().forEach(this::down);
    }

    /** A sentinel does not log the replicas that its file lists, so silence says something only of one that had none. */
    private void none() {
        boolean hadNone = watch.justStarted || watch.discovers(EventType.SENTINEL);
        Event monitor = watch.first(EventType.MONITOR);
        if (monitor == null
                || !hadNone
                || watch.switched()
                || summaries.besides(watch).anyMatch(other -> other.discovers(EventType.SLAVE) && !watch.justStarted))
            return;
        boolean answered = watch.discovers(EventType.SENTINEL) || summaries.since(monitor.at()) > MonitorLog.DISCOVERY;
        if (!answered) return;
        Event abort = watch.first(EventType.ABORT_NO_GOOD_SLAVE);
        List<String> synced = summaries.syncAttemptsOf(watch.address()).stream()
                .filter(attempts -> attempts.synced && summaries.since(attempts.to()) > MonitorLog.DISCOVERY)
                .map(attempts -> attempts.replica.name())
                .distinct()
                .toList();
        findings.add(synced.isEmpty() ? ProblemKind.NO_REPLICA : ProblemKind.REPLICAS_HIDDEN, watch)
                .at(watch.address())
                .text(Words.list(synced))
                .cite(monitor, abort);
    }

    /** Where addresses are blanked out, every replica seems to be its own master. */
    private boolean ownReplica() {
        List<Event> lines = watch.events.stream()
                .filter(event -> event.isAbout(Subject.Kind.SLAVE))
                .filter(event -> event.about().address().equals(event.about().masterAddress()))
                .filter(event -> !event.about().address().host().matches("(?i).*(\\bx+\\b|[*<]).*"))
                .toList();
        if (lines.isEmpty()) return false;
        boolean announced = lines.get(0).type() == EventType.SLAVE && !watch.switchedBefore(lines.get(0));
        findings.add(ProblemKind.OWN_REPLICA, watch)
                .at(lines.get(0).about().address())
                .suspect(announced ? List.of() : List.of("known-replica"))
                .cite(lines);
        return true;
    }

    /** The orders to each server that no failover, restart or outage came between. */
    private void orders() {
        Map<Address, List<Event>> runs = new LinkedHashMap<>();
        Map<Address, List<Event>> repeated = new LinkedHashMap<>();
        List<Event> all = new ArrayList<>(watch.events);
        summaries.besides(watch).forEach(other -> {
            all.addAll(other.all(EventType.CONVERT_TO_SLAVE));
            all.addAll(other.all(EventType.FIX_SLAVE_CONFIG));
            all.addAll(other.all(EventType.REBOOT));
        });
        all.sort(Comparator.comparingLong(Event::at));
        for (Event event : all) {
            switch (event.type()) {
                case SWITCH_MASTER -> runs.clear();
                case REBOOT, SDOWN_OVER -> runs.remove(event.about().address());
                case CONVERT_TO_SLAVE, FIX_SLAVE_CONFIG -> {
                    Address server = event.about().address();
                    List<Event> run = runs.computeIfAbsent(server, first -> new ArrayList<>());
                    long since = run.isEmpty() ? 0 : event.at() - last(run).at();
                    if (since > 10 * Time.MINUTE) run.clear();
                    else if (since > APART) repeated.put(server, run);
                    run.add(event);
                }
                default -> {}
            }
        }
        repeated.forEach((server, run) -> {
            List<Event> own = run.stream()
                    .filter(order -> order.node().equals(watch.node.name()))
                    .toList();
            if (own.isEmpty() || run.size() < 2) return;
            boolean converts = run.get(0).type() == EventType.CONVERT_TO_SLAVE;
            findings.add(converts ? ProblemKind.NOT_DEMOTED : ProblemKind.REPOINTED, watch)
                    .at(server)
                    .counting(own);
        });
    }

    private void down(LoggedInstance replica) {
        Event down = replica.down;
        if (down == null
                || replica.flaps()
                || down.about().kind() != Subject.Kind.SLAVE
                || watch.fellTogether.contains(down)) return;
        LoggedNode server = summaries.serverAt(replica.address());
        long silence = replica.wasMaster ? -1 : summaries.silence(watch, replica);
        ProblemKind kind;
        if (server != null && runsAfter(server, down, silence >= 0)) kind = ProblemKind.REPLICA_IGNORES_SENTINELS;
        else if (replica.wasMaster) return;
        else if (silence < 0) kind = ProblemKind.REPLICA_DOWN;
        else
            kind = server == null && replica.found != null && isUnclaimed(replica.address())
                    ? ProblemKind.REPLICA_ANNOUNCES_ELSEWHERE
                    : ProblemKind.REPLICA_SILENT;
        findings.add(kind, watch)
                .at(replica.address())
                .duration(silence)
                .suspect(suspects(replica, kind))
                .cite(replica.found, down);
    }

    private List<String> suspects(LoggedInstance replica, ProblemKind kind) {
        // A replica gives its port with REPLCONF.
        if (replica.address().port() == 0) return List.of("port", "rename-command", "user", "replica-announce-port");
        if (kind == ProblemKind.REPLICA_SILENT && replica.found == null) return List.of("known-replica");
        return kind == ProblemKind.REPLICA_IGNORES_SENTINELS && summaries.usesTls() ? List.of("tls-port") : List.of();
    }

    /** Whether its own log goes on for long enough that the sentinel should have logged its return. */
    private boolean runsAfter(LoggedNode server, Event down, boolean neverAnswered) {
        Event later = find(server.events(), event -> event.at() > down.at());
        if (later == null) return false;
        Event last = last(watch.node.events());
        return neverAnswered || last.at() - later.at() > MonitorLog.DISCOVERY;
    }

    /** Whether a replica's log is here under an address that the sentinel does not know. */
    private boolean isUnclaimed(Address announced) {
        return !announced.named()
                && summaries.syncAttemptsOf(watch.address()).stream()
                        .map(attempts -> summaries.addressOf(attempts.replica))
                        .anyMatch(own -> own != null
                                && watch.servers().stream()
                                        .noneMatch(known -> known.address().equals(own)));
    }
}
