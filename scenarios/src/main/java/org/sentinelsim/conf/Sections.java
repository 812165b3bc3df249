package org.sentinelsim.conf;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sentinelsim.Fault;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.kinds.Kinds;
import org.sentinelsim.reader.ScenarioReader;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/** Writes once what all nodes of a kind have in common, as a person would. */
public final class Sections {
    private Sections() {}

    /** The scenario of an import, in which one of the nodes crashes. */
    static Scenario scenario(
            String subject, Engine engine, String duration, Map<String, Map<String, Object>> nodes, String crashed) {
        OrderedMap tree = OrderedMap.of("name", "Imported: " + subject)
                .with("engine", engine.toString())
                .with("duration", duration);
        tree.putAll(of(nodes));
        return ScenarioReader.read(
                tree.with("timeline", List.of(Fault.crash(crashed).at("2s").tree())));
    }

    /** The {@code sentinel}, {@code server} and {@code nodes} of a scenario, from nodes that spell out everything. */
    public static Map<String, Object> of(Map<String, Map<String, Object>> spelledOut) {
        Map<String, Map<String, Object>> nodes = new LinkedHashMap<>();
        spelledOut.forEach((name, node) -> nodes.put(name, new LinkedHashMap<>(node)));
        Map<String, Object> tree = new LinkedHashMap<>();
        for (List<Role> kind : List.of(List.of(Role.SENTINEL), List.of(Role.MASTER, Role.REPLICA))) {
            List<String> roles = kind.stream().map(Role::name).toList();
            List<Map<String, Object>> alike = nodes.values().stream()
                    .filter(node -> roles.contains(node.get("role")))
                    .toList();
            Map<String, Object> common = common(alike);
            common.keySet().removeIf(key -> Kinds.table(kind.get(0)).find(key) == null && !key.equals("masters"));
            alike.forEach(node -> node.keySet().removeAll(common.keySet()));
            if (!common.isEmpty()) tree.put(kind.get(0).section(), common);
        }
        tree.put("nodes", nodes);
        return tree;
    }

    /** The entries that all the maps have. */
    static Map<String, Object> common(Collection<Map<String, Object>> maps) {
        Map<String, Object> common =
                new LinkedHashMap<>(maps.stream().findFirst().orElse(Map.of()));
        maps.forEach(map -> common.entrySet().retainAll(map.entrySet()));
        return common;
    }
}
