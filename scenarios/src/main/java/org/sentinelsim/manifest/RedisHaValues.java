package org.sentinelsim.manifest;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.sentinelsim.conf.ConfLine;
import org.sentinelsim.conf.EmbeddedConfigs;
import org.sentinelsim.file.YamlValue;

/** Reads the values of the redis-ha chart. */
final class RedisHaValues {
    private static final String SENTINEL_KEYS = "port bind tlsPort tlsReplication authClients auth password"
            + " resolveHostnames announceHostnames existingSecret authKey customCommand customArgs livenessProbe"
            + " readinessProbe startupProbe quorum config customConfig resources lifecycle extraVolumeMounts";

    private static final Map<String, String> PROXY_TIMEOUTS =
            Map.of("connect", "4s", "client", "330s", "server", "330s", "check", "2s", "tunnel", "1h");

    private final PodDraft draft;
    private final PodFields fields;
    private final YamlValue values;
    private final YamlValue redis;
    private final YamlValue sentinel;

    RedisHaValues(PodDraft draft) {
        this.draft = draft;
        this.fields = new PodFields(
                draft,
                command -> Optional.empty(),
                command -> Optional.of("failover")
                        .filter(known -> command.equals("/readonly-config/trigger-failover-if-master.sh")));
        this.values = draft.root;
        this.redis = values.get("redis");
        this.sentinel = values.get("sentinel");
    }

    void read() {
        readServerConfig();
        readSentinelConfig();
        readPods();
        readContainer("server", redis);
        readContainer("sentinel", sentinel);
        draft.setSeconds("split-brain-interval", values.get("splitBrainDetection.interval"));
        draft.setSeconds("split-brain-retry", values.get("splitBrainDetection.retryInterval"));
        if (sentinel.get("announceHostnames").isTrue(false))
            draft.set("announce", "service-hostname", sentinel.get("announceHostnames"));
        neverMaster(draft, values.get("ro_replicas").text(), values.get("ro_replicas"));
        if (values.get("haproxy.enabled").isTrue(false)) readProxy(values.get("haproxy"));
        ValuesFile.noteUnknownKeys(draft, sentinel, SENTINEL_KEYS);
    }

    static void neverMaster(PodDraft draft, String ordinals, YamlValue place) {
        List<String> digits = Pattern.compile("\\d")
                .matcher(ordinals)
                .results()
                .map(MatchResult::group)
                .filter(ordinal -> Long.parseLong(ordinal) < draft.replicas())
                .distinct()
                .toList();
        if (!digits.isEmpty()) draft.set("never-master", digits, place);
    }

    private void readServerConfig() {
        if (redis.get("customConfig").isSet()) {
            draft.server.addAll(EmbeddedConfigs.lines(redis.get("customConfig")));
            return;
        }
        for (YamlValue command : redis.get("disableCommands").items())
            draft.server.add(PodDraft.line("rename-command " + ConfLine.quote(command.text()) + " \"\"", command));
        directives(
                redis.get("config"),
                draft.chart.server(),
                (text, place) -> draft.server.add(PodDraft.line(text, place)));
    }

    private void readSentinelConfig() {
        String name = redis.get("masterGroupName").text("mymaster");
        if (name.contains("{{"))
            throw redis.get("masterGroupName").fail("is a template; give the output of 'helm template'");
        YamlValue quorum = sentinel.get("quorum");
        draft.sentinel.add(PodDraft.monitor(name, quorum.text("2"), quorum));
        if (sentinel.get("customConfig").isSet()) {
            draft.sentinel.addAll(EmbeddedConfigs.lines(sentinel.get("customConfig")));
            return;
        }
        directives(
                sentinel.get("config"),
                draft.chart.sentinel(),
                (text, place) -> draft.sentinel.add(PodDraft.line(
                        text.startsWith("maxclients ")
                                ? text
                                : "sentinel " + text.substring(0, text.indexOf(' ')) + " " + ConfLine.quote(name)
                                        + text.substring(text.indexOf(' ')),
                        place)));
        if (sentinel.get("bind").isSet())
            draft.sentinel.add(PodDraft.line("bind " + sentinel.get("bind").text(), sentinel.get("bind")));
        for (String kind : List.of("resolve", "announce")) {
            YamlValue flag = sentinel.get(kind + "Hostnames");
            if (flag.isTrue(false)) draft.sentinel.add(PodDraft.line("sentinel " + kind + "-hostnames yes", flag));
        }
    }

    /** A map of directives, laid over the chart's. Null takes one of those away, and a list gives several lines. */
    private void directives(YamlValue config, Map<String, String> defaults, BiConsumer<String, YamlValue> take) {
        new TreeMap<>(defaults).forEach((key, value) -> {
            if (!config.isNull() && !config.child(key).isPresent() && !key.equals("quorum"))
                take.accept(key + " " + value, config);
        });
        config.entries().forEach((key, value) -> {
            for (YamlValue item : value.items().isEmpty() ? List.of(value) : value.items()) {
                if (!item.isNull()) take.accept(key + " " + draft.printed(item), item);
            }
        });
    }

    private void readPods() {
        draft.set("replicas", values.get("replicas").number(3), values.get("replicas"));
        fields.management(values.get("podManagementPolicy"), redis.get("minReadySeconds"), redis.get("updateStrategy"));
        draft.setSeconds("grace-period", redis.get("terminationGracePeriodSeconds"));
        YamlValue kept = values.get("persistentVolume.enabled");
        fields.volume(kept.isTrue(true), kept, values.get("persistentVolume.storageClass"));
        if (!kept.isTrue(true) && values.get("hostPath.path").isSet())
            draft.set("volume", "local", values.get("hostPath.path"));
        else if (!kept.isTrue(true)) draft.set("sentinel-volume", false, kept);
        YamlValue hard = values.get("hardAntiAffinity");
        YamlValue own = values.get("affinity");
        YamlValue spread = values.get("topologySpreadConstraints");
        // The chart takes its own affinity as a text, which is a template.
        if (!own.text().isBlank())
            draft.set(
                    "anti-affinity",
                    !own.text().contains("podAntiAffinity")
                            ? "none"
                            : own.text().matches("(?s).*podAntiAffinity:\\s+required.*") ? "required" : "preferred",
                    own);
        else draft.setIfGiven("anti-affinity", hard.isTrue(true) ? "required" : "preferred", hard);
        if (spread.get("enabled").isTrue(false) && PodFields.isStrict(spread))
            draft.set("anti-affinity", "required", spread);
        if (values.get("podDisruptionBudget").isSet()) fields.budget(values.get("podDisruptionBudget"));
    }

    private void readContainer(String container, YamlValue own) {
        PodFields.PROBES.forEach(probe -> fields.chartProbe(container + "-" + probe, own.get(probe + "Probe")));
        // Helm merges maps, so only null or another hook takes the chart's away.
        if (own.get("lifecycle").isNull() || own.get("lifecycle.preStop").isPresent())
            fields.preStop(container, own.get("lifecycle"));
        for (String key : List.of("customCommand", "customArgs")) {
            if (own.get(key).isSet())
                draft.unrecognised(own.get(key), "This command", "the process starts as in the chart");
        }
    }

    private void readProxy(YamlValue haproxy) {
        YamlValue own = haproxy.get("customConfig");
        if (own.text().contains("{{")) throw own.fail("is a template; give the output of 'helm template'");
        if (own.isSet()) {
            draft.addProxy(own);
            return;
        }
        String inter = time(haproxy.get("checkInterval"), "1s");
        Map<String, Object> settings = new LinkedHashMap<>(Map.of("inter", inter));
        settings.put("rise", 1);
        settings.put("fall", haproxy.get("checkFall").number(1));
        if (haproxy.get("stickyBalancing").isTrue(false)) settings.put("balance", "source");
        if (draft.replicas() > 1) {
            settings.put("ask-sentinels", 2);
            settings.put("sentinel-inter", inter);
        }
        new TreeMap<>(PROXY_TIMEOUTS)
                .forEach((kind, usual) -> settings.put("timeout-" + kind, time(haproxy.get("timeout." + kind), usual)));
        draft.addProxy(settings, own);
    }

    /** To HAProxy, a bare number is milliseconds. */
    private static String time(YamlValue value, String usual) {
        if (!value.text(usual).matches("\\d{1,9}(us|ms|s|m|h)?")) throw value.fail("must be a time, such as 3s");
        return value.text(usual).replaceFirst("(\\d)$", "$1ms");
    }
}
