package org.sentinelsim.manifest;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.EmbeddedConfigs;
import org.sentinelsim.conf.Import;
import org.sentinelsim.container.Image;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.YamlValue;
import org.sentinelsim.kubernetes.spec.HelmChart;
import org.sentinelsim.scenario.Engine;

/** Tells which chart a values file is for. No values file says so, and other charts use some of the same keys. */
public final class ValuesFile {
    /** Where the values stand if the chart is a dependency of another. */
    private static final List<String> SUBCHARTS = List.of("redis-ha", "redis", "valkey");

    private static final List<String> OF_VALKEY = words("sentinel.primarySet sentinel.getPrimaryTimeout"
            + " sentinel.valkeyShutdownWaitFailover primary global.valkey");
    private static final List<String> OF_BITNAMI =
            words("architecture sentinel.masterSet sentinel.downAfterMilliseconds"
                    + " replica.replicaCount commonConfiguration sentinel.failoverTimeout sentinel.enabled sentinel.masterService"
                    + " replica.persistence replica.podAntiAffinityPreset");
    private static final List<String> OF_REDIS_HA = words("redis.masterGroupName hardAntiAffinity splitBrainDetection"
            + " persistentVolume.enabled sentinel.config.down-after-milliseconds sentinel.config.failover-timeout"
            + " haproxy.enabled ro_replicas redis.config.save redis.config.min-replicas-to-write redisPassword"
            + " sentinel.lifecycle redis.lifecycle");
    /** Charts of other authors have these, and so have Bitnami's before version 14. */
    private static final List<String> OF_OTHERS = words(
            "haMode sentinel.masterName sentinel.masterGroupName sentinel.replicas"
                    + " sentinel.replicaCount sentinel.name redisSentinel redisReplication cluster.slaveCount cluster.nodes usePassword");

    private ValuesFile() {}

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }

    /**
     * Imports the deployment that some values make.
     *
     * @param files those that come later win, as with Helm's {@code -f}
     * @throws InputException if they are not of a known chart
     */
    public static Import read(List<YamlValue> files, @Nullable Engine engine) {
        YamlValue all = files.stream().reduce((base, later) -> later.over(base)).orElseThrow();
        YamlValue values = Stream.concat(Stream.of(all), SUBCHARTS.stream().map(all::child))
                .filter(candidate -> chartOf(candidate).isPresent())
                .max((one, other) -> marks(one).size() - marks(other).size())
                .orElseThrow(() -> unknown(all));
        return read(
                chartOf(values).orElseThrow(),
                values,
                "as it has " + Words.list(marks(values).stream().limit(2).toList()),
                engine);
    }

    /** Values that an object such as a HelmRelease gives to a chart that it names. */
    static Import read(HelmChart chart, YamlValue values, String reason, @Nullable Engine engine) {
        PodDraft draft = new PodDraft(chart, values);
        draft.configs.remark(EmbeddedConfigs.place(values) + " is taken for values of " + chart.source + ", " + reason
                + ". For another version of the chart, give the output of 'helm template'.");
        if (SUBCHARTS.contains(values.path()))
            draft.configs.remark(
                    "The chart that includes it may have defaults of its own for it, which are not known.");
        draft.images.add(Image.of((chart == HelmChart.BITNAMI_VALKEY ? "valkey:" : "redis:")
                + values.get("image.tag").text(chart.defaultTag)));
        if (chart.isBitnami()) new BitnamiValues(draft).read();
        else new RedisHaValues(draft).read();
        return draft.finish(values.file().toString(), engine, true);
    }

    static Optional<HelmChart> chartOf(YamlValue values) {
        boolean bitnami = !given(values, OF_BITNAMI).isEmpty();
        boolean ha = !given(values, OF_REDIS_HA).isEmpty() || (values.path().equals("redis-ha") && values.isSet());
        if (bitnami == ha || !foreign(values).isEmpty()) return Optional.empty();
        if (ha) return Optional.of(HelmChart.REDIS_HA);
        boolean valkey = !given(values, OF_VALKEY).isEmpty()
                || values.path().equals("valkey")
                || values.get("image.repository").text().endsWith("valkey");
        return Optional.of(valkey ? HelmChart.BITNAMI_VALKEY : HelmChart.BITNAMI);
    }

    /** Bitnami has a chart for every product, and they share many keys. */
    private static List<String> foreign(YamlValue values) {
        List<String> foreign = new ArrayList<>(given(values, OF_OTHERS));
        // Users often add these in the belief that Bitnami's chart has them.
        if (given(values, OF_BITNAMI).size() > 2)
            foreign.removeAll(List.of("sentinel.replicas", "sentinel.replicaCount", "usePassword"));
        String image = values.get("image.repository").text("bitnami/redis");
        if (!image.matches("(?i).*(redis|valkey).*")
                || (!given(values, OF_BITNAMI).isEmpty() && Image.of(image).isOfficial()))
            foreign.add("image.repository");
        boolean ofRedis = values.path().matches("redis|valkey")
                || values.get("image.repository").isSet()
                || Stream.of("sentinel", "replica", "master", "commonConfiguration")
                        .anyMatch(key -> values.get(key).isPresent());
        if (values.get("architecture").isSet() && !ofRedis) foreign.add("architecture");
        return foreign;
    }

    private static List<String> marks(YamlValue values) {
        List<String> marks = Stream.of(OF_VALKEY, OF_BITNAMI, OF_REDIS_HA)
                .flatMap(keys -> given(values, keys).stream())
                .toList();
        return marks.isEmpty() ? List.of("the key " + values.path()) : marks;
    }

    private static List<String> given(YamlValue values, List<String> keys) {
        return keys.stream().filter(key -> values.get(key).isPresent()).toList();
    }

    private static InputException unknown(YamlValue values) {
        String known = "Bitnami's redis or valkey chart, or of redis-ha";
        Optional<YamlValue> odd = Stream.concat(
                        Stream.of(values), SUBCHARTS.stream().map(values::child))
                .flatMap(candidate -> foreign(candidate).stream().map(candidate::get))
                .findFirst();
        return odd.map(key -> key.fail("shows that these are not the values of " + known + ", which are the charts that"
                        + " are known. Give the output of 'helm template' instead"))
                .orElseGet(() -> values.fail("is no scenario, manifest or Compose file, and no key shows it to be the"
                        + " values of " + known + ". For values, give the output of 'helm template' instead"));
    }

    /** Helm passes over a key that the chart does not have, and so a misspelt setting goes unnoticed. */
    static void noteUnknownKeys(PodDraft draft, YamlValue map, String known) {
        map.entries().keySet().stream()
                .filter(Predicate.not(words(known)::contains))
                .sorted()
                .filter(key -> key.matches("[\\w-]{1,40}") && !map.child(key).isNull())
                .limit(20)
                .forEach(key -> draft.configs.notSimulated(
                        EmbeddedConfigs.place(map.child(key)),
                        "Version " + draft.chart.version()
                                + " of the chart has no such key, and Helm passes over it."));
    }
}
