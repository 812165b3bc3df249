package org.sentinelsim.explore;

import java.util.List;
import org.sentinelsim.Simulation;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.explore.FaultKind.Victim;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.kubernetes.spec.ReleaseSpec;
import org.sentinelsim.scenario.Feature;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.slots.Sharding;

/** What a search must know of the way in which a deployment replaces its masters. This one has sentinels. */
sealed class Protocol permits ClusterProtocol {
    final Scenario deployment;

    Protocol(Scenario deployment) {
        this.deployment = deployment;
    }

    static Protocol of(Scenario deployment) {
        return Sharding.isCluster(deployment) ? new ClusterProtocol(deployment) : new Protocol(deployment);
    }

    /** That of its slowest sentinel. */
    Timescale pace() {
        long downAfter = 0;
        long failoverTimeout = 0;
        for (NodeSpec sentinel : deployment.nodes(Role.SENTINEL)) {
            for (Settings monitor : sentinel.monitors().values()) {
                downAfter = Math.max(downAfter, monitor.get(SentinelConf.DOWN_AFTER));
                failoverTimeout = Math.max(failoverTimeout, monitor.get(SentinelConf.FAILOVER_TIMEOUT));
            }
        }
        int pods = KubernetesSpec.of(deployment).stream()
                .flatMap(cluster -> cluster.releases().stream())
                .mapToInt(ReleaseSpec::replicas)
                .max()
                .orElse(0);
        return new Timescale(downAfter, failoverTimeout, pods);
    }

    List<DeploymentState> states(Simulation simulation) {
        return DeploymentState.ofMasters(deployment, simulation);
    }

    Victim victimOf(FaultKind kind) {
        return kind.victim == Victim.POD && KubernetesSpec.of(deployment).isPresent() ? Victim.SERVER : kind.victim;
    }

    /** What a fault may be aimed at. */
    List<ProtocolMoment> moments() {
        return ProtocolMoment.ALL;
    }

    /** How many masters may have faults at one time. */
    int spareMasters() {
        return Integer.MAX_VALUE;
    }

    List<String> engines() {
        return DeploymentGenerator.ENGINES;
    }

    /** What {@code CONFIG SET} may change. */
    List<String> changes() {
        return List.of("replica-priority 0", "replica-priority 10", "min-replicas-to-write 1", "appendonly yes");
    }

    String manualFailover(FaultMaker maker) {
        boolean coordinates = deployment.engine().has(Feature.COORDINATED_FAILOVER);
        return "SENTINEL FAILOVER " + maker.masterName()
                + (coordinates ? maker.choices().oneOf("", " COORDINATED") : "");
    }

    String replicaOf(FaultMaker maker, Target target) {
        return "REPLICAOF "
                + (maker.choices().oneIn(2) ? "NO ONE" : maker.siblingOf(target).name());
    }
}
