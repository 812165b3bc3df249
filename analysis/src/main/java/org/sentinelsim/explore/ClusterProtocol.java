package org.sentinelsim.explore;

import java.util.List;
import org.sentinelsim.Simulation;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.explore.FaultKind.Victim;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/** How a Redis Cluster differs. */
final class ClusterProtocol extends Protocol {
    ClusterProtocol(Scenario deployment) {
        super(deployment);
    }

    /** A node is pinged every half timeout, PFAIL takes as long again to spread, and a replica retries after four. */
    @Override
    Timescale pace() {
        long timeout = Time.SECOND;
        for (NodeSpec node : deployment.servers())
            timeout = Math.max(timeout, node.settings().get(ServerConf.NODE_TIMEOUT));
        return new Timescale(timeout * 3 / 2, 2 * timeout, 0);
    }

    @Override
    List<DeploymentState> states(Simulation simulation) {
        return DeploymentState.ofShards(deployment, simulation);
    }

    /** Its servers have the config file and take the orders that sentinels would; none knows FAILOVER. */
    @Override
    Victim victimOf(FaultKind kind) {
        if (kind == FaultKind.SLOW_DISK || kind == FaultKind.MANUAL_FAILOVER) return Victim.SERVER;
        return kind == FaultKind.HANDOVER ? Victim.SENTINEL : kind.victim;
    }

    @Override
    List<ProtocolMoment> moments() {
        return ProtocolMoment.IN_A_CLUSTER;
    }

    /** The masters vote, so most shards must be spared altogether. */
    @Override
    int spareMasters() {
        return Math.max(1, (deployment.masters().size() - 1) / 2);
    }

    @Override
    List<String> engines() {
        return super.engines().stream()
                .filter(engine -> engine.startsWith("redis"))
                .toList();
    }

    @Override
    List<String> changes() {
        return List.of(
                "cluster-replica-no-failover yes", "cluster-require-full-coverage no", "min-replicas-to-write 1");
    }

    @Override
    String manualFailover(FaultMaker maker) {
        return "CLUSTER FAILOVER" + maker.choices().oneOf("", " FORCE", " TAKEOVER");
    }

    @Override
    String replicaOf(FaultMaker maker, Target target) {
        return "CLUSTER REPLICATE "
                + maker.choices().pick(deployment.nodes(Role.MASTER)).name();
    }
}
