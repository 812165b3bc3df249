package org.sentinelsim.audit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.Sections;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.SentinelConf;
import org.sentinelsim.scenario.Settings;

/** One master with its replicas, sentinels and client. Each node spells out its settings, so an edit is simple. */
final class Site {
    private final Map<String, Object> world;
    private final Map<String, Map<String, Object>> nodes;
    private final Scenario scenario;

    /** @param world the keys of a scenario that are not about nodes */
    Site(Map<String, Object> world, Map<String, Map<String, Object>> nodes) {
        this.world = world;
        this.nodes = nodes;
        Map<String, Object> tree = new LinkedHashMap<>(Map.of("name", "Audit"));
        tree.put("duration", "1s");
        tree.putAll(world);
        tree.putAll(Sections.of(nodes));
        this.scenario = Scenario.of(tree);
    }

    /** The deployment at rest. */
    Scenario scenario() {
        return scenario;
    }

    NodeSpec master() {
        return scenario.nodes(Role.MASTER).get(0);
    }

    List<NodeSpec> replicas() {
        return scenario.nodes(Role.REPLICA);
    }

    List<NodeSpec> servers() {
        return scenario.nodes().stream().filter(node -> node.role().isServer()).toList();
    }

    List<NodeSpec> sentinels() {
        return scenario.nodes(Role.SENTINEL);
    }

    List<NodeSpec> clients() {
        return scenario.nodes(Role.CLIENT);
    }

    /** The servers and sentinels of each host, the master's first. */
    Map<String, List<NodeSpec>> hosts() {
        Map<String, List<NodeSpec>> hosts = new LinkedHashMap<>(Map.of(master().host(), new ArrayList<>()));
        for (NodeSpec node : scenario.nodes()) {
            if (node.role() != Role.CLIENT)
                hosts.computeIfAbsent(node.host(), host -> new ArrayList<>()).add(node);
        }
        return hosts;
    }

    /** A sentinel's settings for the master. */
    Settings watch(NodeSpec sentinel) {
        return requireNonNull(sentinel.monitors().get(master().masterName()));
    }

    /** Each sentinel's value of a directive. */
    <T> List<T> values(Directive<T> directive) {
        return sentinels().stream().map(node -> watch(node).get(directive)).toList();
    }

    long longest(Directive<Long> directive) {
        return values(directive).stream().max(Long::compare).orElse(0L);
    }

    int majority() {
        return sentinels().size() / 2 + 1;
    }

    int deadPeers() {
        return values(SentinelConf.DEAD_PEERS).stream().min(Integer::compare).orElse(0);
    }

    /** A node's entry, as the scenario would have it. */
    Map<String, Object> entry(NodeSpec node) {
        return new LinkedHashMap<>(requireNonNull(nodes.get(node.name())));
    }

    Site set(Collection<NodeSpec> whose, Directive<?> directive, @Nullable Object value) {
        return set(whose, directive.name(), value);
    }

    /** @param value null removes the key */
    Site set(Collection<NodeSpec> whose, String key, @Nullable Object value) {
        Map<String, Map<String, Object>> edited = new LinkedHashMap<>(nodes);
        for (NodeSpec node : whose) {
            Map<String, Object> entry = entry(node);
            entry.compute(key, (same, old) -> value);
            edited.put(node.name(), entry);
        }
        return new Site(world, edited);
    }

    /** With one more node, set up like another but on a host of its own. */
    Site addLike(NodeSpec model, String stem, Map<String, Object> changes) {
        Map<String, Object> entry = entry(model);
        entry.keySet().removeIf(key -> key.matches("host|address|hostname|myid|(replica-)?announce-.*"));
        if (model.role() == Role.MASTER) entry.remove("master-name");
        entry.putAll(changes);
        Map<String, Map<String, Object>> edited = new LinkedHashMap<>(nodes);
        edited.put(freeName(stem), entry);
        return new Site(world, edited);
    }

    /** A name that no node, host or zone has. */
    String freeName(String stem) {
        return freeName(scenario, stem);
    }

    static String freeName(Scenario scenario, String stem) {
        Set<String> taken = scenario.nodes().stream()
                .flatMap(node -> List.of(node.name(), node.host(), node.zone()).stream())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        String name = stem;
        for (int number = 2; taken.contains(name); number++) name = stem + "-" + number;
        return name;
    }

    /** The same for two sites that differ only in names and addresses. */
    Object shape() {
        List<String> names = List.copyOf(nodes.keySet());
        List<String> hosts = List.copyOf(hosts().keySet());
        List<Object> shape = new ArrayList<>(List.of(world));
        for (NodeSpec node : scenario.nodes()) {
            Map<String, Object> entry = entry(node);
            entry.keySet().removeAll(List.of("address", "master-name"));
            entry.put("host", hosts.indexOf(node.host()));
            entry.put("hostname", node.contact().named());
            entry.put("replicaof", names.indexOf(node.replicaOf()));
            shape.add(entry);
        }
        return shape;
    }

    static List<String> names(Collection<NodeSpec> nodes) {
        return nodes.stream().map(NodeSpec::name).toList();
    }
}
