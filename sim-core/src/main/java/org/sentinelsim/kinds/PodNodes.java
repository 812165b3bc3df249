package org.sentinelsim.kinds;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.ProcessConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kubernetes.spec.HelmChart;
import org.sentinelsim.kubernetes.spec.KubernetesConf;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.kubernetes.spec.KubernetesSpec.PodSpec;
import org.sentinelsim.kubernetes.spec.KubernetesSpec.Worker;
import org.sentinelsim.kubernetes.spec.ReleaseSpec;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Table;

/**
 * Writes the {@code nodes} section of a scenario on Kubernetes: a server and a sentinel for each pod, with the chart's
 * config lines but for those that the scenario gives itself, and then the scenario's own nodes.
 */
final class PodNodes {
    /** What follows from the {@code kubernetes} section, so that a container's own entry may not say it. */
    private static final List<String> DERIVED = List.of(
            "role", "count", "host", "zone", "address", "hostname", "master-name", "replicaof", "monitor", "slots");

    /** The lines that the start scripts write anew. */
    private static final List<String> SCRIPTED =
            List.of("replicaof-address", "monitor-address", "known-replica", "known-slave", "known-sentinel");

    private final KubernetesSpec spec;
    private final Map<String, Entry> sections;
    private final Map<String, Entry> written;

    PodNodes(KubernetesSpec spec, Map<String, Entry> sections) {
        this.spec = spec;
        this.sections = sections;
        this.written = new LinkedHashMap<>(section("nodes").named());
    }

    private Entry section(String key) {
        return sections.getOrDefault(key, new Entry(null, List.of(key)));
    }

    Entry entry() {
        Map<String, @Nullable Object> nodes = new LinkedHashMap<>();
        for (PodSpec pod : spec.pods()) {
            nodes.put(pod.containers().get(0), server(pod));
            nodes.put(pod.containers().get(1), sentinel(pod));
        }
        written.forEach((name, entry) -> nodes.put(name, guest(entry)));
        return new Entry(nodes, List.of("nodes"));
    }

    private Map<String, @Nullable Object> server(PodSpec pod) {
        ReleaseSpec release = pod.release();
        Map<String, String> lines =
                new LinkedHashMap<>(release.get(KubernetesConf.CHART).server());
        if (!release.announcesPodIp()) lines.put("replica-announce-ip", release.stableHost(pod.ordinal()));
        Map<String, @Nullable Object> node = container(pod, pod.containers().get(0), "server", ServerConf.TABLE, lines);
        if (release.get(KubernetesConf.NEVER_MASTER).contains(pod.ordinal())) node.put("replica-priority", "0");
        int first = release.get(KubernetesConf.FIRST_MASTER);
        node.putAll(
                pod.ordinal() == first
                        ? Map.of("role", "master", "master-name", release.master())
                        : Map.of("role", "replica", "replicaof", release.server(first)));
        return node;
    }

    private Map<String, @Nullable Object> sentinel(PodSpec pod) {
        ReleaseSpec release = pod.release();
        Map<String, String> lines =
                new LinkedHashMap<>(release.get(KubernetesConf.CHART).sentinel());
        if (!release.announcesPodIp()) lines.put("announce-ip", release.stableHost(pod.ordinal()));
        if (release.announcesNames()) lines.putAll(Map.of("resolve-hostnames", "yes", "announce-hostnames", "yes"));
        if (release.get(KubernetesConf.FIXED_IDS))
            lines.put("myid", release.sentinelId(pod.ordinal()).toString());
        String called = release.get(KubernetesConf.MASTER_NAME);
        if (!called.equals(release.master())) lines.put("monitor-name", called);
        Entry ofMaster = section("sentinel").get("masters").named().get(release.master());
        if (ofMaster != null) yieldTo(ofMaster, SentinelConf.TABLE, lines);
        Map<String, @Nullable Object> node =
                container(pod, pod.containers().get(1), "sentinel", SentinelConf.TABLE, lines);
        node.putAll(Map.of("role", "sentinel", "monitor", release.master()));
        return node;
    }

    private Map<String, @Nullable Object> container(
            PodSpec pod, String name, String section, Table table, Map<String, String> lines) {
        Entry own = written.containsKey(name) ? written.remove(name) : new Entry(null, List.of("nodes", name));
        yieldTo(section(section), table, lines);
        yieldTo(own, table, lines);
        Map<String, @Nullable Object> node = new LinkedHashMap<>(lines);
        if (pod.release().get(KubernetesConf.CHART) == HelmChart.BITNAMI_VALKEY && !sections.containsKey("engine"))
            node.put("engine", "valkey-8.1");
        own.named().forEach((key, entry) -> {
            String lower = key.toLowerCase(Locale.ROOT);
            if (DERIVED.contains(lower)) throw entry.fail("is decided by the 'kubernetes' section");
            node.put(lower, entry.value());
        });
        Map<String, Entry> ports = new LinkedHashMap<>();
        for (Entry layer : List.of(section(section), own)) {
            layer.named().forEach((key, entry) -> {
                if (List.of("port", "tls-port").contains(key.toLowerCase(Locale.ROOT))) ports.put(key, entry);
            });
        }
        var settings = table.defaults(Engine.DEFAULT).read(ports);
        int port = ProcessConf.of(settings).firstPort(settings);
        node.put("address", pod.node().podIp(pod.place()) + ":" + port);
        place(node, pod.node());
        return node;
    }

    private static void yieldTo(Entry given, Table table, Map<String, String> lines) {
        given.named().forEach((key, entry) -> {
            Directive<?> directive = table.find(key);
            if (directive == null) return;
            if (SCRIPTED.contains(directive.name()))
                throw entry.fail("has no effect on Kubernetes, where the start scripts write that line");
            lines.remove(directive.name());
        });
    }

    private static void place(Map<String, @Nullable Object> node, Worker host) {
        node.put("host", host.name());
        if (!host.zone().isEmpty()) node.put("zone", host.zone());
    }

    private static @Nullable Object guest(Entry entry) {
        if (entry.path().get(1).matches(".*-\\d+-(server|sentinel)")
                && entry.get("role").value() == null) throw entry.fail("no pod has a container of that name");
        entry.named().forEach((key, role) -> {
            if (key.equalsIgnoreCase("role")
                    && List.of("master", "replica", "sentinel").contains(role.word()))
                throw role.fail(
                        "on Kubernetes the pods bring the servers and sentinels; 'kubernetes.replicas' says how many");
        });
        return entry.value();
    }
}
