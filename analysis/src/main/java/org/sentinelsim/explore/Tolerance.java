package org.sentinelsim.explore;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/** What a deployment should be able to lose at one time. See {@link FaultBudget#survivable}. */
final class Tolerance {
    private static final class Group {
        int servers;
        int sentinels;
        int quorum;

        int spareSentinels() {
            return Math.max(0, sentinels - Math.max(quorum, sentinels / 2 + 1));
        }
    }

    private final Map<String, Group> masters = new HashMap<>();

    private final int spareShards;

    Tolerance(Scenario deployment) {
        spareShards = Protocol.of(deployment).spareMasters();
        for (NodeSpec node : deployment.nodes()) {
            if (node.role().isServer()) group(node.masterName()).servers++;
            node.monitors().forEach((master, settings) -> {
                Group group = group(master);
                group.sentinels++;
                group.quorum = Math.max(group.quorum, settings.get(SentinelConf.QUORUM));
            });
        }
    }

    private Group group(String master) {
        return masters.computeIfAbsent(master, name -> new Group());
    }

    boolean allows(List<FaultSpan> hits) {
        List<FaultSpan> inOrder =
                hits.stream().sorted(Comparator.comparingLong(FaultSpan::from)).toList();
        for (int i = 0; i < inOrder.size(); i++) {
            if (!allowsAfter(inOrder.subList(0, i), inOrder.get(i))) return false;
        }
        return true;
    }

    /** Whether the deployment should survive one more fault, which starts no sooner than any of the earlier ones. */
    boolean allowsAfter(List<FaultSpan> earlier, FaultSpan next) {
        List<Target> together = new ArrayList<>(List.of(next.target()));
        for (FaultSpan hit : earlier) {
            if (hit.to() >= next.from()) together.add(hit.target());
        }
        if (together.size() == 1 && !next.forGood()) return allowsAlone(next.target());
        return sparesVoters(together)
                && spares(together, true, group -> group.servers - 1)
                && (together.size() == 1 || spares(together, false, Group::spareSentinels));
    }

    /** A master without replicas has no stand-in, but users still want to know what its passing faults cost. */
    boolean allowsAlone(Target target) {
        return sparesVoters(List.of(target)) && spares(List.of(target), true, group -> Math.max(1, group.servers - 1));
    }

    private boolean sparesVoters(List<Target> targets) {
        long parts = targets.stream().filter(target -> target.part() != null).count();
        // A replica may have become its shard's master by the time of a later fault.
        long shards = targets.stream()
                .flatMap(target -> target.nodes().stream())
                .filter(node -> targets.size() > 1 ? node.role().isServer() : node.role() == Role.MASTER)
                .map(NodeSpec::masterName)
                .distinct()
                .count();
        return parts + shards <= spareShards;
    }

    /** Whether no master loses more servers, or else sentinels, than it can spare. A part may be any master's. */
    private boolean spares(List<Target> targets, boolean servers, ToIntFunction<Group> spare) {
        long parts = targets.stream()
                .filter(target -> target.part() != null && target.isSentinel() != servers)
                .count();
        Map<String, Integer> lost = new HashMap<>();
        targets.stream().flatMap(target -> target.nodes().stream()).distinct().forEach(node -> {
            if (servers && node.role().isServer()) lost.merge(node.masterName(), 1, Integer::sum);
            if (!servers) node.monitors().keySet().forEach(master -> lost.merge(master, 1, Integer::sum));
        });
        return (parts > 0 ? masters : lost)
                .keySet().stream()
                        .allMatch(master -> parts + lost.getOrDefault(master, 0) <= spare.applyAsInt(group(master)));
    }
}
