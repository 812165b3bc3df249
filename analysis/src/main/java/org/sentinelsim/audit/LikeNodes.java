package org.sentinelsim.audit;

import static org.sentinelsim.kernel.Lists.groupBy;
import static org.sentinelsim.kernel.Lists.last;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sentinelsim.scenario.NodeSpec;

/**
 * Of many nodes or hosts that differ only in their names and addresses, the first and the last are drilled. The first is
 * the one that clients ask first, and a stagger makes it the quickest and the last the slowest.
 */
final class LikeNodes {
    /** A group up to this size is drilled whole. */
    private static final int FEW = 4;

    /** For each one that is drilled, how many others it stands for. */
    final Map<String, Integer> nodes;

    final Map<String, Integer> domains;

    /** @param ignored keys whose values may differ */
    LikeNodes(MasterSetup setup, Set<String> ignored) {
        Map<String, Object> own = new LinkedHashMap<>();
        setup.processes().forEach(node -> own.put(node.name(), traits(setup, node, ignored)));
        Map<String, Object> places = new LinkedHashMap<>();
        setup.domains()
                .forEach((domain, members) -> places.put(
                        domain,
                        List.of(
                                setup.isZone(domain) ? domain : "",
                                members.stream()
                                        .collect(Collectors.groupingBy(
                                                node -> own.get(node.name()), Collectors.counting())))));
        domains = drilled(places);
        own.replaceAll((name, traits) -> List.of(
                traits, places.getOrDefault(setup.scenario().requireNode(name).host(), "")));
        nodes = drilled(own);
    }

    LikeNodes(MasterSetup setup) {
        this(setup, Set.of());
    }

    private static Object traits(MasterSetup setup, NodeSpec node, Set<String> ignored) {
        Map<String, Object> entry = setup.entry(node);
        entry.keySet().removeAll(ignored);
        entry.keySet().removeAll(Set.of("address", "host", "hostname"));
        Function<Object, List<String>> words = value -> List.of(value.toString().split("[\\s,\\[\\]{}=]+", -1));
        List<String> names = Stream.of(node.address(), node.contact())
                .flatMap(address -> Stream.of(node.name(), address.toString(), address.host()))
                .toList();
        // Each sentinel has an id of its own and knows all but itself. Whom the others know counts below.
        entry.replaceAll((key, value) -> key.matches("myid|known-sentinels")
                ? words.apply(value).size()
                : words.apply(value).stream()
                        .map(word -> names.contains(word) ? "" : word)
                        .toList());
        long mentions = setup.scenario().nodes().stream()
                .filter(other -> !other.equals(node))
                .flatMap(other -> words.apply(setup.entry(other).values()).stream())
                .filter(names::contains)
                .count();
        List<List<Boolean>> links = setup.scenario().topology().rules().stream()
                .map(rule -> List.of(rule.one().contains(node), rule.other().contains(node)))
                .toList();
        return List.of(
                entry, mentions, links, node.contact().named(), node.address().isLoopback());
    }

    private static Map<String, Integer> drilled(Map<String, Object> traits) {

        Map<String, Integer> drilled = new HashMap<>();
        for (List<String> group : groupBy(traits.keySet(), traits::get).values()) {
            if (group.size() <= FEW) group.forEach(name -> drilled.put(name, 0));
            else drilled.putAll(Map.of(group.get(0), 0, last(group), group.size() - 2));
        }
        return drilled;
    }
}
