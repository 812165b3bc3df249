package org.sentinelsim.reports.replay;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.Subject;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.NodeNames;
import org.sentinelsim.evidence.Picture;
import org.sentinelsim.kinds.Kinds;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/**
 * The nodes that the pictures of one master show: all of them if there is room, or else those nearest to it.
 *
 * @param roles what each node is at the start, in the order of the pictures
 * @param leftOut how many other nodes there are
 */
public record ShownNodes(String master, Map<String, Role> roles, int leftOut, Function<Object, String> nameOfId) {
    private static final int NODES = 40;

    public static ShownNodes of(Evidence evidence, String master) {
        Scenario scenario = evidence.scenario();
        Map<String, Role> all = new LinkedHashMap<>();
        if (scenario == null)
            evidence.events()
                    .forEach(event -> discover(master, event, evidence.history().names(), all));
        else candidates(master, scenario, Picture.of(evidence)).forEach(node -> all.put(node.name(), node.role()));
        Set<String> shown = fewest(all);
        Map<String, Role> roles = new LinkedHashMap<>();
        all.keySet().stream()
                .filter(shown::contains)
                .sorted(order(scenario, all))
                .forEach(name -> roles.put(name, all.get(name)));
        int leftOut = (scenario == null ? all.size() : scenario.nodes().size()) - roles.size();
        return new ShownNodes(master, roles, leftOut, Picture.of(evidence).ids().apply(evidence.history()));
    }

    /** The master's own nodes come first. A voter that does not choose its masters votes on all. */
    private static List<NodeSpec> candidates(String master, Scenario scenario, Picture picture) {
        Predicate<NodeSpec> own =
                node -> node.masterName().equals(master) || node.monitors().containsKey(master);
        Predicate<NodeSpec> wanted = node -> scenario.nodes().size() <= NODES
                || (node.role() == picture.voters() && node.monitors().isEmpty());
        return Stream.concat(
                        scenario.nodes().stream().filter(own),
                        scenario.nodes().stream().filter(wanted))
                .distinct()
                .toList();
    }

    /** A server whose log is missing is still known from what the sentinels say of it. */
    private static void discover(String master, Event event, NodeNames names, Map<String, Role> all) {
        if (event.role() == 'X') all.put(event.node(), Role.SENTINEL);
        else all.putIfAbsent(event.node(), event.role() == 'M' ? Role.MASTER : Role.REPLICA);
        Subject subject = event.subject();
        if (subject == null || !subject.master().equals(master)) return;
        all.putIfAbsent(names.of(subject.masterAddress()), Role.MASTER);
        if (subject.kind() == Subject.Kind.SLAVE) all.putIfAbsent(names.of(subject.address()), Role.REPLICA);
    }

    /** If there are too many, the roles with the most nodes give way. */
    private static Set<String> fewest(Map<String, Role> all) {
        for (int each = NODES; ; each--) {
            Set<String> shown = new HashSet<>();
            for (Role role : Kinds.ROLES) {
                all.keySet().stream()
                        .filter(name -> all.get(name) == role)
                        .limit(each)
                        .forEach(shown::add);
            }
            if (shown.size() <= NODES) return shown;
        }
    }

    /** Each master with its replicas, then sentinels, then clients. */
    private static Comparator<String> order(@Nullable Scenario scenario, Map<String, Role> all) {
        Comparator<String> byRole = Comparator.comparingInt(name -> Kinds.ROLES.indexOf(all.get(name)));
        if (scenario == null) return byRole;
        List<String> masters = List.copyOf(scenario.masters().keySet());
        return Comparator.comparing(
                        scenario::requireNode,
                        Comparator.comparingInt(
                                node -> node.role().isServer() ? masters.indexOf(node.masterName()) : masters.size()))
                .thenComparing(byRole)
                .thenComparingInt(name -> scenario.requireNode(name).index());
    }

    public List<String> names() {
        return List.copyOf(roles.keySet());
    }

    /** The sentinel, or the node of a cluster, that has an id. */
    public String nameOf(Object id) {
        return nameOfId.apply(id);
    }

    /** Whether an event is on one of these nodes, and not a sentinel's word on another master. */
    public boolean shows(Event event) {
        return roles.containsKey(event.node())
                && (event.role() != 'X' || event.master() == null || master.equals(event.master()));
    }
}
