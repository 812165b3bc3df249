package org.sentinelsim.diagnosis.sentinel;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.words.SetupReason;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.event.Subject;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.evidence.Steps;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Settings;

/** Sentinels that do not recognise each other, and nodes that are not where others look for them. */
final class AddressRules {
    /** A node that has not answered in this long is not just slow. */
    private static final long LASTING = 10 * Time.SECOND;

    private AddressRules() {}

    static void judge(Scope scope, Findings findings) {
        for (Map<String, List<Event>> clones : scope.history().names().clones()) {
            if (scope.sentinels().stream().noneMatch(clones::containsKey)) continue;
            findings.add(
                    Cause.DUPLICATE_ID,
                    SetupReason.sameId(clones.keySet()),
                    clones.values().stream().flatMap(List::stream).toList());
        }
        Scenario scenario = scope.history().evidence().scenario();
        if (scenario == null || findings.has(Cause.Kind.SETUP)) return;
        for (Outage outage : scope.outages()) {
            Event mark = outage.firstSdown();
            if (mark == null) continue;
            String master = scope.master().masterAt(mark.at());
            boolean elsewhere = !scenario.requireNode(master)
                    .host()
                    .equals(scenario.requireNode(mark.node()).host());
            if (mark.about().address().isLoopback() && elsewhere && scenario.node(scope.subjectOf(mark)) == null)
                findings.add(
                        Cause.WRONG_ADDRESS,
                        SetupReason.loopback(mark.node(), mark.about().address(), master),
                        mark);
            if (!DetectionRules.isReplica(scope, mark) && !scope.isMarkedFor(Fact.Trouble.SLOW, mark))
                judge(scope, mark, scenario.requireNode(master), mark.about().address(), findings);
        }
        judgeNames(scope, scenario, findings);
        judgeMarks(scope, scenario, findings);
        if (!scope.promotions().isEmpty()) return;
        Map<String, Event> dialling = new LinkedHashMap<>();
        for (Event event : scope.context(EventType.CONNECTING, EventType.MASTER_REPLIED)) {
            if (event.type() == EventType.CONNECTING) dialling.putIfAbsent(event.node(), event);
            else dialling.remove(event.node());
        }
        for (Event line : dialling.values()) {
            NodeSpec replica = scenario.requireNode(line.node());
            if (scope.end() - line.at() > LASTING && !replica.replicaOf().isEmpty())
                judge(scope, line, scenario.requireNode(replica.replicaOf()), line.address(Field.ADDRESS), findings);
        }
    }

    /** Sentinels and clients that call one master by different names know nothing of each other. */
    private static void judgeNames(Scope scope, Scenario scenario, Findings findings) {
        String master = scope.master().name();
        Map<String, String> askers = new LinkedHashMap<>();
        for (NodeSpec node : scenario.nodes()) {
            Settings monitor = node.monitors().get(master);
            if (monitor != null) askers.putIfAbsent(nameIn(monitor, SentinelConf.MONITOR_NAME, master), node.name());
            if (node.role() == Role.CLIENT
                    && node.masterName().equals(master)
                    && node.settings().get(ClientConf.USE_SENTINELS))
                askers.putIfAbsent(nameIn(node.settings(), ClientConf.MONITOR_NAME, master), node.name());
        }
        if (askers.size() > 1) findings.add(Cause.WRONG_NAME, SetupReason.namesDiffer(askers));
    }

    private static String nameIn(Settings settings, Directive<String> name, String usual) {
        return settings.has(name) ? settings.get(name) : usual;
    }

    /** The replicas and peers that a sentinel marked down for good, although they were running. */
    private static void judgeMarks(Scope scope, Scenario scenario, Findings findings) {
        Map<List<Object>, Event> marks = new LinkedHashMap<>();
        for (Event event : scope.context(EventType.SDOWN, EventType.SDOWN_OVER)) {
            List<Object> pair = List.of(event.node(), event.about().address());
            if (event.type() == EventType.SDOWN) marks.putIfAbsent(pair, event);
            else marks.remove(pair);
        }
        for (Event mark : marks.values()) {
            if (scope.end() - mark.at() < LASTING || !scope.promotions().isEmpty()) continue;
            Address address = mark.about().address();
            scenario.nodes().stream()
                    .filter(node -> node.name().equals(scope.subjectOf(mark))
                            || (node.role() == Role.REPLICA
                                    && mark.about().kind() == Subject.Kind.SLAVE
                                    && node.settings()
                                            .get(ServerConf.ANNOUNCE_IP)
                                            .equals(address.host())))
                    .findFirst()
                    .ifPresent(node -> judge(scope, mark, node, address, findings));
        }
    }

    /** Blames an address only if no step has hit the caller or the callee, so that no fault can explain the line. */
    private static void judge(Scope scope, Event line, NodeSpec callee, Address address, Findings findings) {
        Steps steps = scope.steps();
        boolean untouched = steps.aimedAt(callee.name(), 0, line.at()).isEmpty()
                && steps.aimedAt(line.node(), 0, line.at()).isEmpty()
                && steps.aimedAt(scope.name(address), 0, line.at()).isEmpty()
                && steps.runs(callee.name(), line.at());
        if (untouched) findings.add(Cause.WRONG_ADDRESS, SetupReason.notThere(line.node(), callee, address), line);
    }
}
