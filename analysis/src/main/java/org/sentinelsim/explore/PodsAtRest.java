package org.sentinelsim.explore;

import static org.sentinelsim.kernel.Lists.last;
import static org.sentinelsim.kubernetes.spec.KubernetesConf.MIN_READY;
import static org.sentinelsim.kubernetes.spec.KubernetesConf.SPLIT_BRAIN_RETRY;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.sentinelsim.Simulation;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.kubernetes.spec.KubernetesSteps;
import org.sentinelsim.kubernetes.spec.PodFact;
import org.sentinelsim.kubernetes.spec.ReleaseSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Verb;
import org.sentinelsim.view.NodeState;

/** Watches one run for the moment when Kubernetes and the chart's scripts have nothing left to do. */
final class PodsAtRest {
    /** The steps that leave every node in touch, so that the stages of the pods tell the truth. */
    static final Set<Verb> STEPS = Set.of(
            KubernetesSteps.DELETE_POD, KubernetesSteps.DRAIN, KubernetesSteps.ROLLOUT, KubernetesSteps.OOM_KILL);

    /** For the kubelet to notice, and for a script's own commands. */
    private static final long SLACK = 5 * Time.SECOND;

    private final Scenario scenario;

    /** A sentinel, a rollout or a sidecar may wait this long without a sign before it acts. */
    private final long silence;

    private final Set<String> notReady = new HashSet<>();
    private long changedAt;
    private int read;

    PodsAtRest(Scenario scenario, KubernetesSpec cluster) {
        this.scenario = scenario;
        long longest = Timescale.of(scenario).detection();
        for (ReleaseSpec release : cluster.releases())
            longest = Math.max(longest, Math.max(release.get(MIN_READY), release.get(SPLIT_BRAIN_RETRY)));
        silence = longest + SLACK;
    }

    boolean isReachedIn(Simulation simulation) {
        List<Fact> facts = simulation.facts();
        for (; read < facts.size(); read++) {
            if (facts.get(read) instanceof PodFact fact) note(fact);
        }
        if (!simulation.events().isEmpty())
            changedAt = Math.max(changedAt, last(simulation.events()).at());
        return notReady.isEmpty() && Time.of(simulation.now()) >= changedAt + silence && !hasChain(simulation);
    }

    /** A replica that follows another is corrected only after failover-timeout. */
    private boolean hasChain(Simulation simulation) {
        return scenario.nodes().stream()
                .anyMatch(node -> simulation.view(node.name()).belief() instanceof NodeState.ServerBelief server
                        && server.following() != null
                        && server.replicas() > 0);
    }

    private void note(PodFact fact) {
        changedAt = Math.max(changedAt, fact.at());
        if (!(fact instanceof PodFact.StageChanged change)) return;
        if (change.stage() == PodFact.Stage.READY) notReady.remove(change.pod());
        else notReady.add(change.pod());
    }
}
