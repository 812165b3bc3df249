package org.sentinelsim.reports.replay;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.Evidence;
import org.sentinelsim.event.Subject;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/**
 * The nodes that a picture of one master shows, by role.
 *
 * @param leftOut how many others there are
 */
public record Cast(Map<String, Role> roles, int leftOut) {
    private static final int NODES = 40;

    public static Cast of(Evidence evidence, String master) {
        Scenario scenario = evidence.scenario();
        Map<String, Role> all = new LinkedHashMap<>();
        if (scenario == null) {
            evidence.events().forEach(event -> discover(event, evidence, master, all));
        } else {
            for (NodeSpec node : scenario.nodes()) {
                if (node.masterName().equals(master) || node.monitors().containsKey(master)) {
                    all.put(node.name(), node.role());
                }
            }
        }
        Map<String, Role> shown = fewest(all);
        return new Cast(shown, (scenario == null ? all.size() : scenario.nodes().size()) - shown.size());
    }

    /** A server whose log is missing is still known from what the sentinels say of it. */
    private static void discover(Event event, Evidence evidence, String master, Map<String, Role> all) {
        if (event.role() == 'X') all.put(event.node(), Role.SENTINEL);
        else all.putIfAbsent(event.node(), event.role() == 'M' ? Role.MASTER : Role.REPLICA);
        Subject subject = event.subject();
        if (subject == null || !subject.master().equals(master)) return;
        all.putIfAbsent(evidence.nameOf(subject.masterAddress()), Role.MASTER);
        if (subject.kind() == Subject.Kind.SLAVE) all.putIfAbsent(evidence.nameOf(subject.address()), Role.REPLICA);
    }

    /** If there are too many, the roles with the most nodes give way. */
    private static Map<String, Role> fewest(Map<String, Role> all) {
        for (int each = NODES; ; each--) {
            Map<String, Role> shown = new LinkedHashMap<>();
            for (Role role : Role.values()) {
                int limit = shown.size() + each;
                all.forEach((name, its) -> {
                    if (its == role && shown.size() < limit) shown.put(name, role);
                });
            }
            if (shown.size() <= NODES) return shown;
        }
    }

    public List<String> names() {
        return new ArrayList<>(roles.keySet());
    }

    /** Whether an event is on one of these nodes, and not about another master. */
    public boolean shows(Event event, String master) {
        return roles.containsKey(event.node()) && (event.master() == null || master.equals(event.master()));
    }
}
