package org.sentinelsim.kubernetes.spec;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.sentinelsim.kubernetes.spec.KubernetesConf.AntiAffinity;
import org.sentinelsim.kubernetes.spec.KubernetesSpec.PodSpec;
import org.sentinelsim.kubernetes.spec.KubernetesSpec.Worker;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Values;

/** Reads the {@code kubernetes} section. A release's own keys win over the section's, and those over its chart's. */
public final class KubernetesReader {
    private static final int MOST_RELEASES = 20;

    private final Entry section;
    private final Map<String, Entry> shared;
    private final Settings cluster;

    private KubernetesReader(Entry section) {
        this.section = section;
        this.shared = section.fields(KubernetesConf.TABLE.keys());
        this.cluster = KubernetesConf.TABLE.defaults(Engine.DEFAULT).read(shared);
    }

    public static KubernetesSpec read(Entry section) {
        return new KubernetesReader(section).spec();
    }

    private KubernetesSpec spec() {
        List<ReleaseSpec> releases = releases();
        int count = cluster.has(KubernetesConf.NODES)
                ? cluster.get(KubernetesConf.NODES)
                : releases.stream().mapToInt(ReleaseSpec::replicas).max().orElseThrow();
        List<String> zones = cluster.get(KubernetesConf.ZONES);
        if (zones.size() > count) throw section.require(shared, "zones").fail("has more zones than there are nodes");
        List<Worker> nodes = new ArrayList<>();
        for (int i = 0; i < count; i++)
            nodes.add(new Worker(i + 1, zones.isEmpty() ? "" : zones.get(i % zones.size())));
        List<PodSpec> pods = new ArrayList<>();
        int[] placed = new int[count];
        for (ReleaseSpec release : releases) {
            checkRoom(release, count, (int) zones.stream().distinct().count());
            for (int i = 0; i < release.replicas(); i++)
                pods.add(new PodSpec(release, i, nodes.get(i % count), placed[i % count]++));
        }
        if (placed[0] > cluster.get(KubernetesConf.POD_ADDRESSES))
            throw section.fail("node-1 would have " + placed[0] + " pods, which is more than 'pod-addresses'");
        return new KubernetesSpec(cluster, List.copyOf(nodes), releases, List.copyOf(pods));
    }

    private void checkRoom(ReleaseSpec release, int nodes, int zones) {
        boolean byZone = release.get(KubernetesConf.SPREAD_OVER) == KubernetesConf.Spread.ZONES;
        int places = byZone ? zones : nodes;
        if (release.get(KubernetesConf.ANTI_AFFINITY) != AntiAffinity.REQUIRED || release.replicas() <= places) return;
        String key = byZone ? "zones" : "nodes";
        throw shared.getOrDefault(key, section)
                .fail("the anti-affinity is required, so the " + release.replicas() + " pods of '" + release.name()
                        + "' need as many " + key + ", but the cluster has " + places);
    }

    private List<ReleaseSpec> releases() {
        Map<String, Entry> named = cluster.get(KubernetesConf.RELEASES);
        if (named.isEmpty()) return List.of(release(0, cluster.get(KubernetesConf.NAME), section, Map.of()));
        if (named.size() > MOST_RELEASES)
            throw section.require(shared, "releases").fail("the limit is " + MOST_RELEASES + " releases");
        List<ReleaseSpec> releases = new ArrayList<>();
        named.forEach((name, entry) -> {
            KubernetesConf.LABEL.read(entry.with(name));
            Map<String, Entry> own = entry.fields(KubernetesConf.OF_RELEASE);
            Entry renamed = own.getOrDefault("name", shared.get("name"));
            if (renamed != null) throw renamed.fail("has no effect here: a release is named by its key");
            releases.add(release(releases.size(), name, entry, own));
        });
        // Metrics and clients need a name of its own for each master.
        List<String> masters = releases.stream().map(ReleaseSpec::master).toList();
        releases.replaceAll(each -> Collections.frequency(masters, each.master()) == 1
                ? each
                : new ReleaseSpec(each.index(), each.name(), each.name(), each.path(), each.settings(), each.probes()));
        return List.copyOf(releases);
    }

    private ReleaseSpec release(int index, String name, Entry entry, Map<String, Entry> own) {
        HelmChart chart = cluster.read(own).get(KubernetesConf.CHART);
        Settings settings = KubernetesConf.TABLE
                .defaults(Engine.DEFAULT)
                .read(entry.with(chart.keys()).named())
                .read(shared)
                .read(own);
        Map<String, Entry> given = new LinkedHashMap<>(shared);
        given.putAll(own);
        int replicas = settings.get(KubernetesConf.REPLICAS);
        for (String key : List.of("first-master", "never-master")) {
            for (Entry ordinal : given.getOrDefault(key, entry.child(key, null)).items())
                Values.integer(0, replicas - 1).read(ordinal);
        }
        boolean needsLabel = settings.get(KubernetesConf.CLIENTS_USE) == KubernetesConf.Entrance.MASTER_SERVICE;
        if (needsLabel && !settings.get(KubernetesConf.MASTER_SERVICE))
            throw entry.require(given, "clients-use").fail("there is no such Service without 'master-service: yes'");
        return new ReleaseSpec(
                index, name, settings.get(KubernetesConf.MASTER_NAME), entry.path(), settings, probes(chart, own));
    }

    private Map<String, ProbeSpec> probes(HelmChart chart, Map<String, Entry> own) {
        Map<String, ProbeSpec> probes = new TreeMap<>(chart.probes());
        for (Map<String, Entry> layer : List.of(shared, own)) {
            for (String container : List.of("server", "sentinel")) {
                for (ProbeSpec.Type type : ProbeSpec.Type.values()) {
                    String key = container + "-" + Values.wordFor(type);
                    Entry entry = layer.get(key);
                    if (entry != null) probes.compute(key, (same, preset) -> ProbeSpec.read(entry, type, preset));
                }
            }
        }
        return Collections.unmodifiableMap(probes);
    }
}
