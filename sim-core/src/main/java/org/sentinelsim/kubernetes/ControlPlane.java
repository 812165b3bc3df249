package org.sentinelsim.kubernetes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.kernel.Network;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kubernetes.spec.KubernetesConf;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.kubernetes.spec.KubernetesSpec.PodSpec;
import org.sentinelsim.kubernetes.spec.PodFact;
import org.sentinelsim.kubernetes.spec.ReleaseSpec;
import org.sentinelsim.node.Installation;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.sentinel.SentinelNode;
import org.sentinelsim.server.ServerNode;
import org.sentinelsim.world.World;

/** One run's cluster: its nodes, its StatefulSets and the controllers between them. The control plane never fails. */
final class ControlPlane {
    final KubernetesSpec spec;
    final Network network;
    final Rng rng;
    final List<Kubelet> nodes = new ArrayList<>();
    final List<StatefulSet> sets = new ArrayList<>();
    final NodeController nodeController = new NodeController(this);

    private final World world;
    private final Map<String, PodSlot> byContainer = new HashMap<>();
    private boolean reconciling;

    ControlPlane(World world, KubernetesSpec spec, Function<ReleaseSpec, List<ContainerSpec>> templates) {
        this.world = world;
        this.spec = spec;
        this.network = world.network;
        this.rng = Rng.of(world.seed, "kubernetes control plane");
        spec.nodes().forEach(node -> nodes.add(new Kubelet(this, node)));
        spec.releases().forEach(release -> sets.add(new StatefulSet(this, release, templates.apply(release))));
        for (PodSpec pod : spec.pods()) {
            StatefulSet set = sets.get(pod.release().index());
            PodSlot slot = new PodSlot(
                    set, pod, (ServerNode) world.named(pod.containers().get(0)), (SentinelNode)
                            world.named(pod.containers().get(1)));
            set.slots.add(slot);
            pod.containers().forEach(container -> byContainer.put(container, slot));
        }
        sets.forEach(set -> set.services.publish());
    }

    /** At time 0, takes over the pods that run already, or installs the releases. */
    void launch(boolean cold) {
        for (Installation home : world.nodes) {
            Kubelet node = nodeNamed(home.spec().host());
            if (node != null && slotOf(home.spec().name()) == null) node.guests.add(home);
        }
        for (StatefulSet set : sets) {
            for (PodSlot slot : set.slots) {
                if (cold) leaveUninstalled(slot);
                else adopt(slot);
            }
            set.services.settle();
        }
        network.dropConnectsTo(ip -> ip.startsWith(KubernetesSpec.POD_NETWORK)
                && nodes.stream().noneMatch(node -> node.hasGivenOut(ip) && node.isPowered()));
        nodes.forEach(Kubelet::launch);
        nodeController.launch();
        reconcileSoon();
    }

    private void leaveUninstalled(PodSlot slot) {
        slot.show(PodFact.Stage.GONE, null);
        for (Installation home : slot.installations()) {
            home.loseDisk();
            note(new Fact.Supervised(now(), home.spec().name(), false));
        }
    }

    private void adopt(PodSlot slot) {
        Pod pod = new Pod(slot, 0, null);
        slot.pod = pod;
        pod.status.labelledMaster = pod.ordinal() == slot.set.spec.get(KubernetesConf.FIRST_MASTER);
        pod.adopt(nodes.get(slot.spec.node().number() - 1));
    }

    long now() {
        return world.now();
    }

    void after(long delay, Runnable action) {
        world.clock.at(now() + delay, action);
    }

    long draw(Directive<Distribution> time) {
        return spec.get(time).sample(rng);
    }

    void note(Fact fact) {
        world.eventLog.add(fact);
    }

    /** Lets the controllers look at the cluster, once whatever is changing it has finished. */
    void reconcileSoon() {
        if (reconciling) return;
        reconciling = true;
        after(0, () -> {
            reconciling = false;
            sets.forEach(StatefulSet::reconcile);
        });
    }

    @Nullable
    PodSlot slotOf(String container) {
        return byContainer.get(container);
    }

    PodSlot requireSlot(String container) {
        return requireNonNull(slotOf(container));
    }

    private @Nullable Kubelet nodeNamed(String name) {
        return nodes.stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    /** The pods that the API server has on a node. */
    List<Pod> boundTo(Kubelet node) {
        return sets.stream()
                .flatMap(set -> set.pods().stream())
                .filter(pod -> node.equals(pod.node()))
                .toList();
    }

    /**
     * The control plane is taken to be where most nodes are. So a node is cut off from it if all that runs there is cut
     * off from more than half of the other nodes that have anything on them.
     */
    boolean isCutOff(Kubelet node) {
        if (!network.isImpaired()) return false;
        List<Installation> here = node.residents();
        if (here.isEmpty()) return false;
        int others = 0;
        int lost = 0;
        for (Kubelet other : nodes) {
            List<Installation> there = other.residents();
            if (other.equals(node) || there.isEmpty()) continue;
            others++;
            if (here.stream().allMatch(one -> there.stream().allMatch(far -> network.isParted(one.node(), far.node()))))
                lost++;
        }
        return 2 * lost > others;
    }

    /** A pod that has come to another node leaves the old one's faults of the network behind, and gets its neighbours'. */
    void shareFaults(Pod pod) {
        List<Installation> own = pod.slot.installations();
        Kubelet here = requireNonNull(pod.node());
        List<Kubelet> nearestFirst = new ArrayList<>(List.of(here));
        nodes.stream().filter(node -> node.spec.zone().equals(here.spec.zone())).forEach(nearestFirst::add);
        nearestFirst.addAll(nodes);
        nearestFirst.stream()
                .filter(node -> node.equals(here) || node.isInTouch())
                .flatMap(node -> node.residents().stream())
                .filter(neighbour -> !own.contains(neighbour))
                .findFirst()
                .ifPresent(neighbour -> own.forEach(home -> network.impairLike(home.node(), neighbour.node())));
    }
}
