package org.sentinelsim.remedy;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.words.PodReason;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.KubernetesConf;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.kubernetes.spec.ProbeSpec;
import org.sentinelsim.kubernetes.spec.ReleaseSpec;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Values;

/** What may cure a deployment on Kubernetes: other hooks, probes, volumes and addresses. */
public final class KubernetesRemedies extends Remedies {
    /** Below this, a short stall of the master is enough for a failover. */
    private static final long SHORTEST_DOWN_AFTER_MS = 5000;

    private final KubernetesSpec spec;

    public KubernetesRemedies(Scenario scenario) {
        super(scenario);
        this.spec = KubernetesSpec.of(scenario).orElseThrow();
    }

    @Override
    void suggest(Finding finding) {
        ReleaseSpec release = spec.releaseOf(finding.master()).orElse(null);
        if (release == null) return;
        switch (finding.cause()) {
            case HANDOVER_FAILED, SCRIPT_FAILOVER, OWN_REPLICA -> handOver(release);
            case PROBE_KILL -> {
                if (finding.reason() instanceof PodReason.ProbeKill kill) spare(release, kill);
            }
            case MASTER_BY_SCRIPT, EMPTY_RESTART -> {
                if (release.get(KubernetesConf.VOLUME) == KubernetesConf.Volume.NONE)
                    offer("Give each pod a persistent volume", release, Map.of(KubernetesConf.VOLUME, "zonal"));
                offer(
                        "Keep sentinel.conf on a persistent volume",
                        release,
                        Map.of(KubernetesConf.SENTINEL_VOLUME, "yes"));
            }
            case ALL_PODS_DOWN ->
                offer(
                        "Let the StatefulSet start its pods in parallel",
                        release,
                        Map.of(KubernetesConf.POD_MANAGEMENT, "parallel"));
            case ADDRESS_REUSED -> announceNames();
            default -> {}
        }
    }

    private void handOver(ReleaseSpec release) {
        offer(
                "Give the server a preStop hook that pauses writes and asks for a failover, and the sentinel one that"
                        + " waits for that failover",
                release,
                Map.of(
                        KubernetesConf.SERVER_PRE_STOP,
                        "pause-and-failover",
                        KubernetesConf.SENTINEL_PRE_STOP,
                        "wait-for-failover"));
        if (Time.millis(Collections.max(edits.values(Role.SENTINEL, SentinelConf.DOWN_AFTER))) > SHORTEST_DOWN_AFTER_MS)
            set(Role.SENTINEL, SentinelConf.DOWN_AFTER, SHORTEST_DOWN_AFTER_MS);
    }

    private void spare(ReleaseSpec release, PodReason.ProbeKill kill) {
        String container = kill.first().container().endsWith("server") ? "server" : "sentinel";
        ProbeSpec.Type type = kill.first().type();
        ProbeSpec probe = release.probe(container, type);
        if (probe == null) return;
        String path = release.pathOf(container + "-" + Values.wordFor(type));
        String which = "the " + container + "'s " + Values.wordFor(type) + " probe";
        if (List.of("LOADING", "MASTERDOWN").contains(kill.first().answer()))
            offer(
                    "Let " + which + " accept LOADING and MASTERDOWN (" + path + ".check: ping-or-stale).",
                    Map.of(path + ".check", "ping-or-stale"));
        for (int times : List.of(3, 10)) {
            int failures = (int) Math.min(100_000, (long) times * probe.failures());
            offer(
                    "Allow " + which + " " + failures + " failures (" + path + ".failures).",
                    Map.of(path + ".failures", failures));
        }
    }

    private void announceNames() {
        Map<String, @Nullable Object> set = new LinkedHashMap<>();
        for (ReleaseSpec release : spec.releases()) {
            if (!release.announcesPodIp()) continue;
            set.put(release.pathOf(KubernetesConf.ANNOUNCE.name()), "hostname");
            set.put(release.pathOf(KubernetesConf.PUBLISH_NOT_READY.name()), "yes");
        }
        offer("Let the pods announce their DNS names in place of their addresses" + keys(set), set);
    }

    private void offer(String action, ReleaseSpec release, Map<Directive<?>, String> values) {
        Map<String, @Nullable Object> set = new LinkedHashMap<>();
        for (Directive<?> directive : KubernetesConf.TABLE.directives()) {
            String value = values.get(directive);
            if (value != null && !release.get(directive).equals(directive.type().parse(value)))
                set.put(release.pathOf(directive.name()), value);
        }
        offer(action + keys(set), set);
    }

    private static String keys(Map<String, @Nullable Object> set) {
        return set.entrySet().stream()
                .map(each -> each.getKey() + ": " + each.getValue())
                .collect(Collectors.joining(", ", " (", ")."));
    }
}
