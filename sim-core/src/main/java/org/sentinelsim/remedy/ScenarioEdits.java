package org.sentinelsim.remedy;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.words.Actions;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/** Turns "set this on every sentinel" into changes to a scenario, wherever it happens to state the value. */
final class ScenarioEdits {
    private final Scenario scenario;

    ScenarioEdits(Scenario scenario) {
        this.scenario = scenario;
    }

    List<NodeSpec> nodes(Role role) {
        return scenario.nodes().stream()
                .filter(node -> node.role().section().equals(role.section()))
                .toList();
    }

    /** Each value that is in force on some node of a role. A sentinel may have one for each master. */
    <T> List<T> values(Role role, Directive<T> directive) {
        return nodes(role).stream()
                .flatMap(node -> directive.is(Directive.Trait.PER_MASTER)
                        ? node.monitors().values().stream()
                        : Stream.of(node.settings()))
                .map(settings -> settings.get(directive))
                .distinct()
                .toList();
    }

    /** Gives every node of a role these values; those that all have already are left out. */
    Optional<Remedy> set(Role role, List<Map.Entry<Directive<?>, Object>> values) {
        Map<String, Object> named = new LinkedHashMap<>();
        Map<String, @Nullable Object> set = new LinkedHashMap<>();
        for (Map.Entry<Directive<?>, Object> value : values) {
            Directive<?> directive = value.getKey();
            Object wanted = directive.type().parse(value.getValue());
            if (values(role, directive).stream().allMatch(wanted::equals)) continue;
            named.put(directive.name(), value.getValue());
            set.putAll(paths(role, directive, value.getValue()));
        }
        return set.isEmpty() ? Optional.empty() : Optional.of(new Remedy(Actions.set(role, named), set));
    }

    Optional<Remedy> set(Role role, Directive<?> directive, Object value) {
        return set(role, List.of(Map.entry(directive, value)));
    }

    /** The role's section, and each place that overrides it. */
    Map<String, @Nullable Object> paths(Role role, Directive<?> directive, @Nullable Object value) {
        Map<String, @Nullable Object> set = new LinkedHashMap<>();
        set.put(role.section() + "." + directive.name(), value);
        Map<String, Entry> entries = scenario.section("nodes").named();
        for (String key : groups(role).keySet()) {
            entries.getOrDefault(key, new Entry(null, List.of())).named().forEach((name, own) -> {
                if (directive.names().contains(name.toLowerCase(Locale.ROOT)))
                    set.put("nodes." + key + "." + name, value);
                if (!name.equalsIgnoreCase("masters")) return;
                own.named()
                        .forEach((master, settings) -> settings.named().keySet().stream()
                                .filter(each -> directive.names().contains(each.toLowerCase(Locale.ROOT)))
                                .forEach(each ->
                                        set.put("nodes." + key + "." + name + "." + master + "." + each, value)));
            });
        }
        return set;
    }

    /** Gives each node of a role a value of its own. */
    Remedy setEach(Role role, Directive<?> directive, Function<NodeSpec, Object> value) {
        Map<String, Object> byNode = new LinkedHashMap<>();
        Map<String, @Nullable Object> set = new LinkedHashMap<>();
        groups(role).forEach((key, nodes) -> {
            nodes.forEach(node -> byNode.put(node.name(), value.apply(node)));
            set.put(
                    "nodes." + key + "." + directive.name(),
                    nodes.size() == 1
                            ? value.apply(nodes.get(0))
                            : nodes.stream().map(value).toList());
        });
        return new Remedy(Actions.setOn(directive, byNode), set);
    }

    /** More nodes, on hosts that no fault names. The quorum stays as it is. */
    Optional<Remedy> add(Role role, int count) {
        if (scenario.nodes(role).isEmpty() && role != Role.REPLICA) return Optional.empty();
        Map<String, Object> node = new LinkedHashMap<>();
        node.put("role", role.name());
        node.put("count", count);
        Map<String, @Nullable Object> set = new LinkedHashMap<>();
        set.put("nodes.added-" + role.name(), node);
        if (role == Role.SENTINEL) set.put("sentinel.quorum", Collections.max(values(role, SentinelConf.QUORUM)));
        return Optional.of(new Remedy(Actions.add(role, count), set));
    }

    /** The nodes of a role, by the key of their entry. */
    Map<String, List<NodeSpec>> groups(Role role) {
        Map<String, List<NodeSpec>> groups = scenario.groups();
        groups.values().removeIf(nodes -> !nodes.get(0).role().section().equals(role.section()));
        return groups;
    }
}
