package org.sentinelsim.kinds;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.sentinelsim.cluster.ClusterSetup;
import org.sentinelsim.diagnosis.cluster.ClusterDiagnoser;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.draft.Kind;
import org.sentinelsim.draft.NodeDraft;
import org.sentinelsim.draft.ScenarioDraft;
import org.sentinelsim.evidence.Picture;
import org.sentinelsim.invariant.Invariants;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.ShardMeter;
import org.sentinelsim.remedy.ClusterRemedies;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Workload;
import org.sentinelsim.slots.Sharding;

/** Redis Cluster: servers with {@code cluster-enabled}, which share the keys and fail over by themselves. */
final class ClusterKind implements Kind {
    @Override
    public void resolve(ScenarioDraft draft) {
        boolean enabled = draft.drafts().stream()
                .anyMatch(node ->
                        node.role().isServer() && draft.node(node).settings().get(ServerConf.CLUSTER_ENABLED));
        for (NodeDraft node : draft.drafts())
            ClusterRules.checkNode(node, draft.node(node), draft.shared(node.role()), enabled);
        if (!enabled) return;
        Sharding sharding = ShardingReader.read(draft);
        for (NodeDraft client : draft.drafts(Role.CLIENT))
            draft.replace(
                    draft.node(client).withMaster(requireNonNull(sharding.shardOf(sharding.keyOf(client.name()))), ""));
        draft.add(sharding);
    }

    @Override
    public void check(Step step, Entry where, Scenario scenario) {
        ClusterRules.checkStep(step, where, scenario.part(Sharding.class).orElse(null));
    }

    @Override
    public void complete(ScenarioDraft draft, Scenario scenario) {
        Sharding sharding = scenario.part(Sharding.class).orElse(null);
        if (sharding == null) return;
        ClusterRules.checkLayout(draft, scenario, sharding);
        draft.add(Workload.perSecond(gossip(scenario), scenario))
                .run(new ClusterSetup(scenario))
                .measure(ShardMeter::measure)
                .check(Invariants::ofCluster)
                .diagnose(ClusterDiagnoser::diagnose)
                .cure(ClusterRemedies::new)
                .add(new Picture(Role.MASTER, history -> history.cluster()::nodeOf));
    }

    /** In a second: each node looks at each other on every tick, and pings it twice in a node timeout. */
    private static double gossip(Scenario scenario) {
        List<NodeSpec> servers = scenario.servers();
        double perPeer = 0;
        for (NodeSpec server : servers) {
            double pings =
                    Math.min(10, 2.0 * Time.SECOND / (double) server.settings().get(ServerConf.NODE_TIMEOUT));
            perPeer += 3 + pings * (2 + servers.size() / 20.0);
        }
        return perPeer * servers.size();
    }
}
