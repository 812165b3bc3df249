package org.sentinelsim.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.slots.Sharding;

/** Takes things out of a deployment. What would leave it invalid is not offered. */
public final class Pruning {
    private static final List<String> OF_ONE_STORY =
            List.of("name", "description", "measure-from", "timeline", "risks", "expect");

    private Pruning() {}

    /** A scenario without its timeline, nor the nodes that only the timeline adds. */
    public static Scenario deploymentOf(Scenario scenario) {
        OrderedMap changes = OrderedMap.of("duration", Time.format(scenario.end()));
        OF_ONE_STORY.stream()
                .filter(key -> scenario.section(key).value() != null)
                .forEach(key -> changes.with(key, null));
        if (changes.size() == 1) return scenario;
        Scenario deployment = scenario.with(changes);
        for (NodeSpec node : Step.addedLater(scenario.timeline())) {
            deployment =
                    fewer(deployment, node.group()).reduce((one, next) -> next).orElse(deployment);
        }
        return deployment;
    }

    /** The deployment with fewer of the nodes that may go, the last ones first. */
    static Stream<Scenario> fewerNodes(Scenario deployment, Predicate<Role> mayGo) {
        List<String> names = new ArrayList<>();
        deployment.groups().forEach((entry, nodes) -> {
            if (mayGo.test(nodes.get(0).role())) names.add(0, entry);
        });
        return names.stream().flatMap(entry -> fewer(deployment, entry));
    }

    /** Without an entry of {@code nodes}; then, if it has a count, with half of it, and with one less. */
    private static Stream<Scenario> fewer(Scenario deployment, String entry) {
        int count = deployment.groups().getOrDefault(entry, List.of()).size();
        Stream<Scenario> counted = Stream.of(count / 2, count - 1)
                .filter(less -> less > 0)
                .distinct()
                .flatMap(less -> edit(deployment, "nodes." + entry + ".count", less));
        return Stream.concat(edit(deployment, "nodes." + entry, null), counted);
    }

    /** The deployment with one setting back at its default. Those that set its pace stay. */
    static Stream<Scenario> fewerSettings(Scenario deployment) {
        List<String> paths = new ArrayList<>(List.of("engine", "start", "network", "server", "client"));
        for (String section : List.of("network", "sentinel", "server", "client")) {
            deployment.section(section).named().keySet().forEach(key -> paths.add(section + "." + key));
        }
        deployment
                .section("nodes")
                .named()
                .forEach((name, node) -> node.named().keySet().forEach(key -> paths.add("nodes." + name + "." + key)));
        if (Sharding.isCluster(deployment)) paths.remove("server");
        paths.removeAll(List.of(
                "sentinel.down-after-milliseconds",
                "sentinel.failover-timeout",
                "server.cluster-enabled",
                "server.cluster-node-timeout"));
        return paths.stream()
                .flatMap(path -> edit(deployment, path, null))
                .filter(simpler -> !simpler.tree().equals(deployment.tree()));
    }

    private static Stream<Scenario> edit(Scenario deployment, String path, @Nullable Object value) {
        try {
            return Stream.of(deployment.with(path, value));
        } catch (ScenarioException stillNeeded) {
            return Stream.empty();
        }
    }
}
