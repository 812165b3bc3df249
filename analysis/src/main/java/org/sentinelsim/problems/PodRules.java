package org.sentinelsim.problems;

import static org.sentinelsim.kernel.Lists.find;
import static org.sentinelsim.kernel.Lists.groupBy;
import static org.sentinelsim.logs.PodMessage.ANSWERED;
import static org.sentinelsim.logs.PodMessage.FOLLOWS;
import static org.sentinelsim.logs.PodMessage.NO_ANSWER;
import static org.sentinelsim.logs.PodMessage.NO_GOOD_REPLICA;
import static org.sentinelsim.logs.PodMessage.OWN_ADDRESS;
import static org.sentinelsim.logs.PodMessage.STARTS_AS_MASTER;
import static org.sentinelsim.logs.PodMessage.STARTS_AS_REPLICA;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.logs.LoggedNode;
import org.sentinelsim.logs.Logs;
import org.sentinelsim.logs.PodLine;
import org.sentinelsim.logs.PodMessage;

/** What the scripts of the Helm charts, and Kubernetes' events, show to have gone wrong with a pod. */
record PodRules(LogSummaries summaries, Logs logs, ProblemCollector findings) {
    private static final Map<PodMessage, ProblemKind> STATED = Map.of(
            PodMessage.FORCES_FAILOVER, ProblemKind.SCRIPT_FORCES_FAILOVER,
            PodMessage.NAME_MISSING, ProblemKind.POD_HAS_NO_NAME,
            PodMessage.NO_MASTER, ProblemKind.POD_FINDS_NO_MASTER,
            PodMessage.REINITIALISES, ProblemKind.SIDECAR_RESTARTS,
            PodMessage.RESETS, ProblemKind.SIDECAR_RESETS,
            PodMessage.PROBE_RESTARTS, ProblemKind.PROBE_RESTARTS,
            PodMessage.OOM_KILLED, ProblemKind.OOM_KILLED,
            PodMessage.HOOK_FAILED, ProblemKind.HOOK_FAILED,
            PodMessage.EVICTION_REFUSED, ProblemKind.DRAIN_BLOCKED,
            PodMessage.UNSCHEDULABLE, ProblemKind.POD_PENDING);

    private static final long TOGETHER = 3 * Time.SECOND;
    private static final List<EventType> ENDS_HANDOVER =
            List.of(EventType.SHUTDOWN, EventType.SWITCH_MASTER, EventType.PROMOTED_SLAVE);

    /** A pod's start as the master with no sentinel's word for it: the line that shows why, and the decision. */
    private record SelfPromotion(PodLine reason, PodLine decision) {}

    void apply() {
        Map<List<String>, List<PodLine>> byPod = groupBy(
                logs.podLines(),
                line -> List.of(line.pod(), line.pod().isEmpty() ? line.source().file() : ""));
        List<SelfPromotion> promotions = new ArrayList<>();
        for (List<PodLine> lines : byPod.values()) {
            promotions.addAll(selfPromotions(lines));
            ownReplica(lines);
            stated(lines);
        }
        logs.nodes().forEach(this::handovers);
        stoppedWithTheMaster();
        boolean firstInstall = promotions.size() == 1
                && (promotions.get(0).decision().isOfFirstPod()
                        || promotions.get(0).decision().pod().isEmpty())
                && promotions.get(0).reason().message() == NO_ANSWER
                && !hasFailedOverBefore(promotions.get(0).decision());
        if (firstInstall) return;
        for (SelfPromotion promotion : promotions) {
            findings.add(
                    promotion.reason().message() == NO_ANSWER ? ProblemKind.MASTER_UNASKED : ProblemKind.MASTER_BY_RULE,
                    List.of(promotion.reason(), promotion.decision()));
        }
    }

    /** The first pod of a new deployment rightly finds nobody. Earlier lines of its file show that this one is not new. */
    private boolean hasFailedOverBefore(PodLine start) {
        return logs.nodes().stream()
                .flatMap(node -> node.all(EventType.SWITCH_MASTER).stream())
                .map(Event::source)
                .anyMatch(line -> line != null
                        && line.file().equals(start.source().file())
                        && line.line() < start.source().line());
    }

    private static List<SelfPromotion> selfPromotions(List<PodLine> lines) {
        List<SelfPromotion> promotions = new ArrayList<>();
        PodLine reason = null;
        for (PodLine line : lines) {
            if (line.message() == STARTS_AS_MASTER && reason != null) promotions.add(new SelfPromotion(reason, line));
            if (line.message() == NO_ANSWER || line.message() == NO_GOOD_REPLICA) reason = line;
            else if (List.of(ANSWERED, STARTS_AS_MASTER, STARTS_AS_REPLICA).contains(line.message())) reason = null;
        }
        return promotions;
    }

    /** The init script of redis-ha also logs that it follows itself when it starts as the master, and then takes that back. */
    private void ownReplica(List<PodLine> lines) {
        PodLine own = null;
        for (PodLine line : lines) {
            if (line.message() == OWN_ADDRESS) own = line;
            else if (line.message() == STARTS_AS_MASTER) own = null;
            else if (line.message() == FOLLOWS && own != null && own.text().equals(line.text()))
                findings.add(ProblemKind.POD_FOLLOWS_ITSELF, List.of(own, line)).text(line.text());
        }
    }

    /** A sentinel tells the others of the new master once it has seen the promotion. */
    private void handovers(LoggedNode node) {
        Event asked = null;
        for (Event event : node.events()) {
            if (event.type() == EventType.SHUTDOWN && asked != null && event.at() - asked.at() < Time.MINUTE)
                findings.add(ProblemKind.HANDOVER_CUT_SHORT, node)
                        .duration(event.at() - asked.at())
                        .cite(asked, event);
            if (event.type() == EventType.USER_FAILOVER) asked = event;
            else if (ENDS_HANDOVER.contains(event.type()) || event.type().isAbort()) asked = null;
        }
    }

    /** A pod's sentinel and its master are shut down together, and the others then have to notice that the master is gone. */
    private void stoppedWithTheMaster() {
        if (findings.has(ProblemKind.HANDOVER_CUT_SHORT)) return;
        List<Event> stops = logs.nodes().stream()
                .flatMap(node -> node.all(EventType.SHUTDOWN).stream())
                .toList();
        for (Event stop : stops) {
            String pod = PodLine.podIn(stop.node());
            LoggedNode node = summaries.node(stop.node());
            if (pod.isEmpty() || !node.sentinel()) continue;
            Event master = find(
                    stops,
                    other -> other.role() == 'M'
                            && Math.abs(other.at() - stop.at()) < TOGETHER
                            && PodLine.podIn(other.node()).equals(pod));
            if (master != null && isMarkedDownAfter(stop))
                findings.add(ProblemKind.NO_HANDOVER, node).cite(stop, master);
        }
    }

    /** Whether the master was marked down, and not replaced on request, after a moment. */
    private boolean isMarkedDownAfter(Event stop) {
        return logs.evidence().events().stream()
                .filter(event -> event.at() > stop.at() - 2 * TOGETHER)
                .filter(event -> event.type() == EventType.ODOWN || event.type() == EventType.SWITCH_MASTER)
                .findFirst()
                .filter(event -> event.type() == EventType.ODOWN && event.at() > stop.at())
                .isPresent();
    }

    private void stated(List<PodLine> lines) {
        Map<PodMessage, List<PodLine>> byMessage = groupBy(lines, PodLine::message);
        List<PodLine> loading = byMessage.getOrDefault(PodMessage.PROBE_MEETS_LOADING, List.of());
        if (!loading.isEmpty()) findings.add(ProblemKind.PROBE_FAILS_LOADING, loading);
        byMessage.forEach((message, alike) -> {
            ProblemKind kind = STATED.get(message);
            if (kind == null || (kind == ProblemKind.PROBE_RESTARTS && !loading.isEmpty())) return;
            findings.add(kind, alike)
                    .count(alike.size())
                    .text(kind.message.contains("{text}") ? alike.get(0).text() : "");
        });
    }
}
