package org.sentinelsim.file;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NetworkConf;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Table;

/** Finds the values in a scenario that win over an edit of a whole section. */
public final class Overrides {
    private static final int NAMED = 4;

    private Overrides() {}

    static Optional<String> note(Assignment edit, Scenario scenario) {
        String start = edit.option() + " " + edit.path();
        List<String> keys = edit.keys();
        if (keys.size() == 2
                && Arrays.stream(Role.values()).anyMatch(role -> role.section().equalsIgnoreCase(keys.get(0)))
                && scenario.nodes().stream()
                        .noneMatch(node -> node.role().section().equalsIgnoreCase(keys.get(0)))) {
            return Optional.of(start + " has no effect: the scenario has no " + keys.get(0));
        }
        List<String> winners = of(edit.path(), scenario);
        if (winners.isEmpty()) return Optional.empty();
        return Optional.of(start + " is overridden by "
                + String.join(", ", winners.subList(0, Math.min(NAMED, winners.size())))
                + (winners.size() > NAMED ? " and " + (winners.size() - NAMED) + " more" : "")
                + ": the more specific value still wins");
    }

    /** The paths of the more specific values of a setting, such as a node's own for {@code sentinel.quorum}. */
    public static List<String> of(String path, Scenario scenario) {
        List<String> keys = List.of(path.split("\\.", -1));
        List<String> found = new ArrayList<>();
        Map<String, Object> tree = scenario.tree();
        if (keys.equals(List.of("engine"))) {
            children(child(tree, "nodes")).forEach((name, node) -> {
                if (child(node, "engine") != null) found.add("nodes." + name + ".engine");
            });
        }
        if (keys.size() < 2) return found;
        String section = keys.get(0);
        if (section.equalsIgnoreCase("network") && child(child(tree, section), "links") instanceof List<?> links) {
            for (int i = 0; i < links.size(); i++) {
                find(links.get(i), "network.links." + i, NetworkConf.TABLE, keys.get(1), found);
            }
        }
        for (Role role : Role.values()) {
            if (!role.section().equalsIgnoreCase(section)) continue;
            inMasters(child(tree, section), section, role.table(), keys.get(1), found);
            children(child(tree, "nodes")).forEach((name, node) -> {
                if (!role.name()
                        .equalsIgnoreCase(String.valueOf(child(node, "role")).strip())) return;
                find(node, "nodes." + name, role.table(), keys.get(1), found);
                inMasters(node, "nodes." + name, role.table(), keys.get(1), found);
            });
        }
        return found;
    }

    private static void inMasters(@Nullable Object map, String path, Table table, String key, List<String> found) {
        children(child(map, "masters"))
                .forEach((master, own) -> find(own, path + ".masters." + master, table, key, found));
    }

    private static void find(@Nullable Object map, String path, Table table, String key, List<String> found) {
        Directive<?> directive = table.find(key);
        for (Object own : children(map).keySet()) {
            if (directive != null && directive.equals(table.find(own.toString()))) found.add(path + "." + own);
        }
    }

    private static @Nullable Object child(@Nullable Object map, String key) {
        for (Map.Entry<?, ?> entry : children(map).entrySet()) {
            if (key.equalsIgnoreCase(String.valueOf(entry.getKey()))) return entry.getValue();
        }
        return null;
    }

    private static Map<?, ?> children(@Nullable Object value) {
        return value instanceof Map<?, ?> map ? map : Map.of();
    }
}
