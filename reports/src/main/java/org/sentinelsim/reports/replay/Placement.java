package org.sentinelsim.reports.replay;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.kubernetes.spec.KubernetesSpec.PodSpec;
import org.sentinelsim.kubernetes.spec.NodeChanged;
import org.sentinelsim.kubernetes.spec.PodFact.StageChanged;

/** The pods that hold the shown containers, and the Kubernetes nodes that those were ever on, each with its changes. */
public record Placement(
        Map<String, String> podOfContainer,
        Map<String, List<StageChanged>> pods,
        Map<String, List<NodeChanged>> nodes) {
    /** It is empty for a run without Kubernetes. */
    public Placement(Evidence evidence, ShownNodes shown) {
        this(new LinkedHashMap<>(), new LinkedHashMap<>(), new LinkedHashMap<>());
        evidence.parts(KubernetesSpec.class).forEach(spec -> read(evidence, spec, shown));
    }

    private void read(Evidence evidence, KubernetesSpec spec, ShownNodes shown) {
        for (PodSpec pod : spec.pods()) {
            if (pod.containers().stream().noneMatch(shown.roles()::containsKey)) continue;
            pod.containers().forEach(container -> podOfContainer.put(container, pod.name()));
            pods.put(pod.name(), new ArrayList<>());
        }
        List<String> used = new ArrayList<>();
        for (StageChanged change : evidence.facts(StageChanged.class)) {
            List<StageChanged> own = pods.get(change.pod());
            if (own == null) continue;
            own.add(change);
            used.add(change.node());
        }
        spec.nodes().stream()
                .map(KubernetesSpec.Worker::name)
                .filter(used::contains)
                .forEach(node ->
                        nodes.put(node, new ArrayList<>(List.of(new NodeChanged(0, node, NodeChanged.Health.READY)))));
        for (NodeChanged change : evidence.facts(NodeChanged.class))
            nodes.getOrDefault(change.node(), new ArrayList<>()).add(change);
    }

    Optional<String> podOf(String container) {
        return Optional.ofNullable(podOfContainer.get(container));
    }

    /** Where a pod is, in the form of a track of {@link Beliefs}. */
    List<Object> track(String pod) {
        List<Object> track = new ArrayList<>();
        for (StageChanged change : pods.getOrDefault(pod, List.of())) {
            track.add(change.at());
            track.add(
                    switch (change.stage()) {
                        case GONE -> "no pod";
                        case PENDING -> "Pending";
                        case NOT_READY -> change.node() + ", not ready";
                        case READY -> "on " + change.node();
                        case TERMINATING -> "Terminating";
                    });
        }
        return track;
    }
}
