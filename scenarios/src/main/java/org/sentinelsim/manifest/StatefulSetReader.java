package org.sentinelsim.manifest;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.ConfLine;
import org.sentinelsim.conf.EmbeddedConfigs;
import org.sentinelsim.conf.Import;
import org.sentinelsim.container.ServerCommand;
import org.sentinelsim.file.YamlValue;
import org.sentinelsim.kubernetes.spec.HelmChart;
import org.sentinelsim.scenario.Engine;

/** Reads a StatefulSet whose pods hold a server and a sentinel. Its scripts decide which chart it is of, not its labels. */
final class StatefulSetReader {
    private final PodOwner set;
    private final YamlValue server;
    private final YamlValue sentinel;
    private final Map<String, YamlValue> files;
    private final PodDraft draft;
    private final PodFields fields;

    private StatefulSetReader(PodOwner set) {
        this.set = set;
        this.sentinel = set.sentinel().orElseThrow();
        this.server = set.server()
                .filter(found -> set.object().get("kind").text().equals("StatefulSet"))
                .orElseThrow(
                        () -> set.object()
                                .fail(
                                        "the sentinels of " + set.name()
                                                + " do not run beside a server in the pods of a"
                                                + " StatefulSet, which is the only layout that is modelled. To audit what Sentinel does"
                                                + " by itself, give the config files of the running pods, or what redis-cli prints there"));
        this.files = set.files();
        this.draft = new PodDraft(chart(), set.object());
        this.fields = new PodFields(
                draft, command -> inFile(command, KnownScripts::probe), command -> inFile(command, KnownScripts::hook));
    }

    static Import read(PodOwner set, @Nullable Engine engine) {
        StatefulSetReader reader = new StatefulSetReader(set);
        reader.readPods();
        if (reader.draft.chart.isBitnami()) reader.readBitnami();
        else if (reader.draft.chart == HelmChart.REDIS_HA) reader.readRedisHa();
        else new HandWrittenPods(set, reader.files, reader.draft).read(reader.server, reader.sentinel);
        reader.readVolumes();
        return reader.draft.finish(set.name(), engine, false);
    }

    private HelmChart chart() {
        if (runs(server, "start-node.sh")
                && runs(sentinel, "start-sentinel.sh")
                && KnownScripts.isBitnamisStart(text("start-node.sh"), text("start-sentinel.sh")))
            return files.containsKey("prestop-valkey.sh") ? HelmChart.BITNAMI_VALKEY : HelmChart.BITNAMI;
        return set.containers().stream().anyMatch(container -> runs(container, "init.sh"))
                        && KnownScripts.isRedisHasInit(text("init.sh"))
                ? HelmChart.REDIS_HA
                : HelmChart.PLAIN;
    }

    private boolean runs(YamlValue container, String script) {
        return PodOwner.command(container).stream().anyMatch(word -> word.matches("\\S*/" + Pattern.quote(script)));
    }

    private YamlValue file(String name) {
        return files.getOrDefault(name, set.pod().get("volumes." + name.replace('.', '-')));
    }

    private String text(String name) {
        return file(name).text();
    }

    /** What a command does that only runs one of the files, with at most a number after it. */
    private Optional<String> inFile(String command, BiFunction<String, String, Optional<String>> meaning) {
        String name = command.replaceFirst("^\\S*/(\\S+)( \\d+)?$", "$1");
        return meaning.apply(name, text(name));
    }

    private void readPods() {
        YamlValue spec = set.object().get("spec");
        String label = Stream.of("helm.sh/chart", "chart")
                .map(key -> set.object().get("metadata.labels").child(key).text())
                .filter(chart -> chart.matches("[\\w.+-]{1,60}"))
                .findFirst()
                .orElse("");
        HelmChart chart = draft.chart;
        draft.configs.remark("The pods are those of " + set.name() + " at " + EmbeddedConfigs.place(set.object())
                + (chart == HelmChart.PLAIN
                        ? ", which is of no known chart."
                        : ", whose start scripts are those of " + chart.source + "."));
        if (chart != HelmChart.PLAIN && !label.endsWith("-" + chart.version()))
            draft.configs.assume(
                    Topic.OTHER,
                    "the scripts" + (label.isEmpty() ? "" : " of " + label) + " work as those of version "
                            + chart.version() + ", which send the same commands");
        draft.images.add(PodOwner.image(server));
        draft.set("replicas", spec.get("replicas").number(1), spec.get("replicas"));
        fields.management(spec.get("podManagementPolicy"), spec.get("minReadySeconds"), spec.get("updateStrategy"));
        YamlValue grace = set.pod().get("terminationGracePeriodSeconds");
        draft.set("grace-period", grace.number(30) + "s", grace);
        fields.spread(
                set.pod().get("affinity"),
                set.pod().get("topologySpreadConstraints").items());
        fields.budget(set.selecting("PodDisruptionBudget", "spec.selector.matchLabels")
                .findFirst()
                .orElse(spec)
                .get("spec"));
        set.selecting("Service", "spec.selector")
                .filter(service ->
                        Manifests.name(service).equals(spec.get("serviceName").text()))
                .findFirst()
                .map(service -> service.get("spec.publishNotReadyAddresses"))
                .ifPresent(unready -> draft.set("publish-not-ready", unready.isTrue(false), unready));
        readContainer("server", server);
        readContainer("sentinel", sentinel);
    }

    private void readContainer(String role, YamlValue container) {
        PodFields.PROBES.forEach(probe -> fields.probe(role + "-" + probe, container.get(probe + "Probe")));
        fields.preStop(role, container.get("lifecycle"));
    }

    private void readVolumes() {
        String folder = draft.server.stream()
                .filter(line -> line.keyword().equals("dir") && line.hasClosedQuotes())
                .flatMap(line -> line.arguments().stream())
                .filter(path -> path.startsWith("/"))
                .reduce((earlier, later) -> later)
                .orElse("/data");
        Optional<YamlValue> data = set.keeper(server, folder);
        YamlValue place = data.orElse(server.get("volumeMounts"));
        fields.volume(data.isPresent(), place, place.get("spec.storageClassName"));
        if (place.get("hostPath").isSet()) draft.set("volume", "local", place);
        String own = draft.chart.isBitnami()
                ? "/opt/bitnami/" + draft.chart.product + "-sentinel/etc"
                : PodOwner.command(sentinel).stream()
                        .filter(word -> word.matches("/\\S*\\.conf"))
                        .findFirst()
                        .orElse("/none");
        draft.set("sentinel-volume", set.keeper(sentinel, own).isPresent(), sentinel.get("volumeMounts"));
    }

    private void readBitnami() {
        String product = draft.chart.product;
        YamlValue start = file("start-node.sh");
        draft.server.addAll(EmbeddedConfigs.lines(file("replica.conf")));
        draft.server.addAll(EmbeddedConfigs.lines(file(product + ".conf")));
        // The chart puts the user's extra flags after its last include.
        String flags = start.text().substring(Math.max(0, start.text().lastIndexOf("\"--include\"")));
        draft.server.addAll(ServerCommand.options(
                Pattern.compile("ARGS\\+=\\(\"([^\"]*)\"\\)")
                        .matcher(flags)
                        .results()
                        .map(flag -> flag.group(1))
                        .toList(),
                start));
        draft.sentinel.addAll(HandWrittenPods.withoutAddress(EmbeddedConfigs.lines(file("sentinel.conf"))));
        draft.sentinel.removeIf(line -> line.statement().equals("client-reconfig-script"));
        if (draft.sentinel.stream().noneMatch(line -> line.statement().equals("monitor")))
            throw file("sentinel.conf").fail("has no 'sentinel monitor' line");
        find("timeout (\\d{1,5}) \\w+-cli", file("start-sentinel.sh"))
                .ifPresent(seconds -> draft.set("ask-timeout", seconds + "s", start));
        if (find("(while validate_quorum)", start).isPresent()) draft.set("force-recovery", true, start);
        if (find("(getent hosts \"\\$\\{full_hostname)", start).isPresent()) draft.set("announce", "pod-ip", start);
        YamlValue hook = file("prestop-" + product + ".sh");
        if (hook.isSet()) {
            draft.set("pre-stop-waits", hook.text().contains("retry_while"), hook);
            draft.set("pre-stop-asks", find("(-h \"\\$\\w+_SERVICE\")", hook).isPresent() ? "service" : "local", hook);
        }
        if (files.containsKey("push-master-label.sh"))
            BitnamiValues.useMasterService(draft, file("push-master-label.sh"));
    }

    private void readRedisHa() {
        YamlValue init = file("init.sh");
        draft.server.addAll(EmbeddedConfigs.lines(file("redis.conf")));
        draft.sentinel.add(PodDraft.monitor(
                find("MASTER_GROUP=\"([^\"]+)\"", init).orElse("mymaster"),
                find("QUORUM=\"(\\d+)\"", init).orElse("2"),
                init));
        draft.sentinel.addAll(EmbeddedConfigs.lines(file("sentinel.conf")));
        if (find("ANNOUNCE_HOSTNAMES=(true)", init).isPresent()) draft.set("announce", "service-hostname", init);
        RedisHaValues.neverMaster(draft, find("RO_REPLICAS=\"([^\"]*)\"", init).orElse(""), init);
        if (file("haproxy.cfg").isSet()) draft.addProxy(file("haproxy.cfg"));
        YamlValue fix = file("fix-split-brain.sh");
        boolean sidecar = set.containers().stream().anyMatch(container -> runs(container, "fix-split-brain.sh"));
        boolean known = sidecar && KnownScripts.isSplitBrainFix(fix.text());
        if (sidecar && !known) draft.unrecognised(fix, "This sidecar's script", "the pods have no such sidecar");
        draft.set("split-brain-fix", known, fix);
        if (known) {
            find("while true; do\\s+sleep (\\d{1,5})", fix)
                    .ifPresent(seconds -> draft.set("split-brain-interval", seconds + "s", fix));
            find("become master\"\\s+sleep (\\d{1,5})", fix)
                    .ifPresent(seconds -> draft.set("split-brain-retry", seconds + "s", fix));
        }
        for (YamlValue container : List.of(server, sentinel)) {
            Optional<ServerCommand> command = ServerCommand.of(PodOwner.command(container), container.get("args"));
            if (command.isEmpty())
                draft.unrecognised(container.get("command"), "This command", "the process starts as in the chart");
            List<ConfLine> lines = container.equals(server) ? draft.server : draft.sentinel;
            command.ifPresent(found -> lines.addAll(found.options()));
        }
    }

    private static Optional<String> find(String pattern, YamlValue script) {
        Matcher found = Pattern.compile(pattern).matcher(script.text());
        return found.find() ? Optional.of(found.group(1)) : Optional.empty();
    }
}
