package org.sentinelsim.manifest;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.ConfLine;
import org.sentinelsim.conf.EmbeddedConfigs;
import org.sentinelsim.conf.EmbeddedConfigs.ProcessLines;
import org.sentinelsim.conf.Import;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.YamlValue;
import org.sentinelsim.kubernetes.spec.HelmChart;
import org.sentinelsim.scenario.Engine;

/** Objects of Kubernetes, as {@code helm template} or {@code kubectl get} prints them. Secrets are never looked into. */
public final class Manifests {
    static final String COLLECT = "kubectl get statefulset,configmap,service,pdb -o yaml";

    private static final String OF_AN_OPERATOR = "(Redis|Valkey)\\w*";
    private static final int MOST_DEPLOYMENTS = 100;

    private final Map<String, List<YamlValue>> byKind;
    private final Map<String, List<YamlValue>> configMaps;
    private final List<YamlValue> all = new ArrayList<>();

    private Manifests(List<YamlValue> documents) {
        for (YamlValue document : documents)
            all.addAll(
                    document.get("kind").text().endsWith("List")
                            ? document.get("items").items()
                            : List.of(document));
        byKind = all.stream().collect(groupingBy(object -> object.get("kind").text()));
        configMaps = of("ConfigMap").stream().collect(groupingBy(Manifests::name));
    }

    public static boolean is(YamlValue document) {
        return document.get("apiVersion").isSet() && document.get("kind").isSet();
    }

    /**
     * One import for each deployment.
     *
     * @throws InputException if there is none, or one that is not modelled
     */
    public static List<Import> read(List<YamlValue> documents, @Nullable Engine engine) {
        Manifests manifests = new Manifests(documents);
        manifests.refuseOperators();
        List<PodOwner> owners = Stream.of("StatefulSet", "Deployment", "DaemonSet", "ReplicationController")
                .flatMap(kind -> manifests.of(kind).stream())
                .map(object -> new PodOwner(object, manifests))
                .toList();
        List<PodOwner> watching =
                owners.stream().filter(owner -> owner.sentinel().isPresent()).toList();
        if (watching.size() > MOST_DEPLOYMENTS)
            throw watching.get(MOST_DEPLOYMENTS)
                    .object()
                    .fail("is one of more than " + MOST_DEPLOYMENTS + " deployments of Sentinel, the limit");
        List<Import> imports = new ArrayList<>(watching.stream()
                .map(owner -> StatefulSetReader.read(owner, engine))
                .toList());
        manifests
                .of("HelmRelease")
                .forEach(release -> release(release.get("spec.chart.spec.chart"), release.get("spec.values"), engine)
                        .ifPresent(imports::add));
        for (YamlValue application : manifests.of("Application")) {
            YamlValue helm = application.get("spec.source.helm");
            YamlValue values = helm.get("valuesObject").isSet()
                    ? helm.get("valuesObject")
                    : helm.get("values").parsed();
            release(application.get("spec.source.chart"), values, engine).ifPresent(imports::add);
        }
        if (!imports.isEmpty()) return imports;
        owners.stream().filter(owner -> owner.server().isPresent()).findFirst().ifPresent(owner -> {
            throw owner.object()
                    .fail(owner.name()
                            + " runs Redis, but no pod in these files runs a sentinel, so nothing would fail over");
        });
        return List.of(manifests.ofConfigMaps(documents.get(0), engine));
    }

    /** Flux and Argo CD hold a chart's values in an object of their own. */
    private static Optional<Import> release(YamlValue chart, YamlValue values, @Nullable Engine engine) {
        if (!chart.text().matches("redis|valkey|redis-ha") || !values.isMap()) return Optional.empty();
        Optional<HelmChart> known = chart.text().equals("redis-ha")
                ? Optional.of(HelmChart.REDIS_HA)
                : ValuesFile.chartOf(values)
                        .filter(HelmChart::isBitnami)
                        .map(either -> chart.text().equals("valkey") ? HelmChart.BITNAMI_VALKEY : HelmChart.BITNAMI);
        return known.map(found -> ValuesFile.read(found, values, "as line " + chart.line() + " names it", engine));
    }

    private void refuseOperators() {
        for (YamlValue object : all) {
            Stream.concat(Stream.of(object), object.get("metadata.ownerReferences").items().stream())
                    .map(owner -> owner.get("kind"))
                    .filter(kind -> kind.text().matches(OF_AN_OPERATOR))
                    .findFirst()
                    .ifPresent(kind -> {
                        throw kind.fail("an operator runs this " + kind.text() + ". It promotes and repoints servers by"
                                + " rules of its own, which are not modelled. To audit what Sentinel does by itself,"
                                + " give the config files of the running pods, or what redis-cli prints there");
                    });
        }
    }

    /** Without their pods, the files in ConfigMaps are read as any config files are. */
    private Import ofConfigMaps(YamlValue first, @Nullable Engine engine) {
        EmbeddedConfigs configs = new EmbeddedConfigs();
        List<ProcessLines> processes = new ArrayList<>();
        for (YamlValue map : of("ConfigMap")) {
            if (map.get("metadata.labels").entries().values().stream()
                    .anyMatch(label -> label.text().matches("(redis|valkey)(-ha)?-\\d.*")))
                throw map.fail(name(map)
                        + " is of a Helm chart, whose scripts complete it. Give the StatefulSet too, as from '"
                        + COLLECT + "'");
            map.get("data").entries().forEach((key, text) -> {
                List<ConfLine> lines = EmbeddedConfigs.lines(text);
                if (key.matches("(?i).*(redis|valkey|sentinel|master|primary|slave|replica).*\\.conf")
                        && !lines.isEmpty())
                    processes.add(new ProcessLines(
                            "the file at " + EmbeddedConfigs.place(text),
                            text.file(),
                            PodOwner.isSentinels(lines),
                            lines,
                            List.of()));
            });
        }
        if (processes.isEmpty())
            throw first.fail("no StatefulSet here runs a sentinel, and no ConfigMap holds"
                    + " a redis.conf or a sentinel.conf. Give the output of 'helm template', or of '" + COLLECT
                    + "'");
        configs.remark("Only ConfigMaps were given, so Kubernetes itself is not simulated. Give the StatefulSet too.");
        return configs.deployment(first.file().toString(), processes, List.of(), engine);
    }

    List<YamlValue> of(String kind) {
        return byKind.getOrDefault(kind, List.of());
    }

    Optional<YamlValue> configMap(String name, YamlValue user) {
        return configMaps.getOrDefault(name, List.of()).stream()
                .filter(map -> shareNamespace(map, user))
                .findFirst();
    }

    /** An object without a namespace is in whichever it is applied to. */
    static boolean shareNamespace(YamlValue one, YamlValue other) {
        String first = one.get("metadata.namespace").text();
        String second = other.get("metadata.namespace").text();
        return first.isEmpty() || second.isEmpty() || first.equals(second);
    }

    static String name(YamlValue object) {
        return object.get("metadata.name").text();
    }
}
