package org.sentinelsim.explore;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.find;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/**
 * Whom a generated fault hits.
 *
 * @param name of a node, a host, a zone or a part
 * @param nodes those that the name stands for; none for a part
 * @param part the role of whoever will play the part; null if the nodes are known
 */
record Target(String name, List<NodeSpec> nodes, @Nullable Role part) {
    static Target part(String name, Role role) {
        return new Target(name, List.of(), role);
    }

    /** Every node, host and zone of a deployment, by name. */
    static Map<String, Target> of(Scenario deployment) {
        Map<String, Target> named = new LinkedHashMap<>();
        for (NodeSpec node : deployment.nodes()) {
            for (String name : new LinkedHashSet<>(List.of(node.name(), node.host(), node.zone()))) {
                if (!name.isEmpty())
                    named.computeIfAbsent(name, unseen -> new Target(name, new ArrayList<>(), null))
                            .nodes
                            .add(node);
            }
        }
        return named;
    }

    boolean has(Role role) {
        return nodes.stream().anyMatch(node -> node.role() == role);
    }

    boolean suits(FaultKind kind, Protocol protocol) {
        FaultKind.Victim victim = protocol.victimOf(kind);
        if (part != null) return victim.includes(part);
        if (nodes.size() == 1) return victim.includes(nodes.get(0));
        return victim == FaultKind.Victim.ANY
                && kind != FaultKind.RECONFIGURE
                && nodes.stream().anyMatch(victim::includes);
    }

    boolean isSentinel() {
        return (part != null ? part : nodes.get(0).role()) == Role.SENTINEL;
    }

    /** All on the Kubernetes node of a container. The master's is taken to be the first master's. */
    Target withItsHost(Map<String, Target> named) {
        Target known = nodes.isEmpty() ? requireNonNull(find(named.values(), any -> any.has(Role.MASTER))) : this;
        NodeSpec node = known.nodes.get(0);
        return nodes.size() > 1 ? this : new Target(name, requireNonNull(named.get(node.host())).nodes, part);
    }
}
