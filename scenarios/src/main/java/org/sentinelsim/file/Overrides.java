package org.sentinelsim.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.kinds.Kinds;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.NetworkConf;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Table;

/** Finds the values in a scenario that win over an edit of a whole section. */
public final class Overrides {
    private Overrides() {}

    static Optional<String> note(Assignment edit, Scenario scenario) {
        String start = edit.option() + " " + edit.path();
        String section = edit.keys().get(0);
        List<Role> roles = rolesOf(section);
        if (!roles.isEmpty()
                && roles.stream().allMatch(role -> scenario.nodes(role).isEmpty())) {
            return Optional.of(start + " has no effect: the scenario has no " + section);
        }
        List<String> winners = of(edit.keys(), scenario).stream()
                .map(path -> String.join(".", path))
                .toList();
        if (winners.isEmpty()) return Optional.empty();
        return Optional.of(start + " is overridden by " + Words.list(winners) + ": the more specific value still wins");
    }

    /** The paths of the more specific values of a setting, such as a node's own for {@code sentinel.quorum}. */
    public static List<List<String>> of(List<String> keys, Scenario scenario) {

        Entry section = scenario.section(keys.get(0));
        List<Entry> nodes = List.copyOf(scenario.section("nodes").named().values());
        List<Entry> found = new ArrayList<>();
        if (keys.size() == 1) {
            if (keys.get(0).equalsIgnoreCase("engine")) nodes.forEach(node -> found.add(node.get("engine")));
        } else if (keys.get(0).equalsIgnoreCase("network")) {
            section.get("links").items().forEach(link -> find(link, NetworkConf.TABLE, keys.get(1), found));
        } else {
            for (Role role : rolesOf(keys.get(0))) {
                Set<String> groups =
                        scenario.nodes(role).stream().map(NodeSpec::group).collect(Collectors.toSet());
                List<Entry> places =
                        new ArrayList<>(section.get("masters").named().values());
                for (Entry node : nodes) {
                    if (!groups.contains(node.path().get(1))) continue;
                    places.add(node);
                    places.addAll(node.get("masters").named().values());
                }
                places.forEach(place -> find(place, Kinds.table(role), keys.get(1), found));
            }
        }
        return found.stream()
                .filter(entry -> entry.value() != null)
                .map(Entry::path)
                .toList();
    }

    private static List<Role> rolesOf(String section) {
        return Kinds.ROLES.stream()
                .filter(role -> role.section().equalsIgnoreCase(section))
                .toList();
    }

    private static void find(Entry place, Table table, String key, List<Entry> found) {
        Directive<?> directive = table.find(key);
        if (directive != null) directive.names().forEach(name -> found.add(place.get(name)));
    }
}
