package org.sentinelsim.manifest;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.ConfLine;
import org.sentinelsim.conf.EmbeddedConfigs;
import org.sentinelsim.container.ServerCommand;
import org.sentinelsim.file.YamlValue;

/** Reads the values of Bitnami's redis and valkey charts. With Sentinel, the keys under {@code replica} hold for every pod. */
final class BitnamiValues {
    private static final String SENTINEL_KEYS = "enabled image annotations masterSet primarySet quorum getMasterTimeout"
            + " getPrimaryTimeout automateClusterRecovery redisShutdownWaitFailover valkeyShutdownWaitFailover"
            + " downAfterMilliseconds failoverTimeout parallelSyncs replicaSyncCheck configuration command args"
            + " enableServiceLinks preExecCmds extraEnvVars extraEnvVarsCM extraEnvVarsSecret externalMaster externalPrimary"
            + " containerPorts startupProbe livenessProbe readinessProbe customStartupProbe customLivenessProbe"
            + " customReadinessProbe persistence persistentVolumeClaimRetentionPolicy resourcesPreset resources"
            + " containerSecurityContext lifecycleHooks extraVolumes extraVolumeMounts service masterService"
            + " terminationGracePeriodSeconds extraPodSpec externalAccess";

    private final PodDraft draft;
    private final PodFields fields;
    private final YamlValue values;
    private final YamlValue pods;
    private final YamlValue sentinel;
    private final String master;
    private final String capitalMaster;

    BitnamiValues(PodDraft draft) {
        this.draft = draft;
        this.fields = new PodFields(draft, KnownScripts::probeByName, command -> Optional.empty());
        this.values = draft.root;
        this.pods = values.get("replica");
        this.sentinel = values.get("sentinel");
        this.master = draft.chart.master;
        this.capitalMaster = Character.toUpperCase(master.charAt(0)) + master.substring(1);
    }

    void read() {
        refuseWhatIsNotModelled();
        if (!sentinel.get("enabled").isTrue(false)) noteThatSentinelIsOff();
        readConfigs();
        readPods();
        readContainer("server", pods);
        readContainer("sentinel", sentinel);
        readScripts();
        ValuesFile.noteUnknownKeys(draft, sentinel, SENTINEL_KEYS);
        if (values.get(master).isSet() && !values.get(master + ".count").isPresent())
            draft.notSimulated(
                    values.get(master), "With Sentinel, the chart makes every pod from the keys under 'replica'.");
    }

    private void refuseWhatIsNotModelled() {
        if (values.get("architecture").text().equals("standalone"))
            throw values.get("architecture")
                    .fail("'standalone' is one server, without replicas or Sentinel, so nothing can fail over");
        for (YamlValue key : List.of(
                values.get("existingConfigmap"),
                values.get("diagnosticMode.enabled"),
                pods.get("args"),
                sentinel.get("args"),
                sentinel.get("command"),
                pods.get("external" + capitalMaster + ".enabled"),
                sentinel.get("external" + capitalMaster + ".enabled"))) {
            if (key.isTrue(false))
                throw key.fail(
                        key.path().endsWith("existingConfigmap")
                                ? "the config is not in this file; give the output of 'kubectl get statefulset,configmap,service,pdb -o yaml'"
                                : "changes how the pods start in a way that is not modelled");
        }
    }

    private void noteThatSentinelIsOff() {
        draft.configs.doubt(
                "sentinel-disabled",
                true,
                "These values leave Sentinel off, so nothing replaces a master that is lost: writes fail until its pod is"
                        + " back. The runs are of the chart with sentinel.enabled: true.",
                List.of(EmbeddedConfigs.place(sentinel.get("enabled"))));
    }

    private void readConfigs() {
        YamlValue common = values.get("commonConfiguration");
        draft.server.addAll(EmbeddedConfigs.lines(pods.get("configuration")));
        for (YamlValue command : pods.get("disableCommands").items())
            draft.server.add(PodDraft.line("rename-command " + ConfLine.quote(command.text()) + " \"\"", command));
        if (common.isPresent()) draft.server.addAll(EmbeddedConfigs.lines(common));
        else List.of("appendonly yes", "save \"\"").forEach(line -> draft.server.add(PodDraft.line(line, common)));
        draft.server.addAll(ServerCommand.options(pods.get("extraFlags").texts(), pods.get("extraFlags")));

        String name = sentinel.get(master + "Set").text("my" + master);
        draft.sentinel.add(PodDraft.monitor(name, number("quorum", 2), sentinel.get("quorum")));
        addSetting("down-after-milliseconds", name, "downAfterMilliseconds", 60_000);
        addSetting("failover-timeout", name, "failoverTimeout", 180_000);
        addSetting("parallel-syncs", name, "parallelSyncs", 1);
        draft.sentinel.addAll(EmbeddedConfigs.lines(sentinel.get("configuration")));
    }

    private void addSetting(String directive, String name, String key, long usual) {
        draft.sentinel.add(PodDraft.line(
                "sentinel " + directive + " " + ConfLine.quote(name) + " " + number(key, usual), sentinel.get(key)));
    }

    private String number(String key, long usual) {
        return sentinel.get(key).isSet() ? draft.printed(sentinel.get(key)) : Long.toString(usual);
    }

    private void readPods() {
        draft.set("replicas", pods.get("replicaCount").number(3), pods.get("replicaCount"));
        fields.management(pods.get("podManagementPolicy"), pods.get("minReadySeconds"), pods.get("updateStrategy"));
        draft.setSeconds("grace-period", sentinel.get("terminationGracePeriodSeconds"));
        YamlValue kept = pods.get("persistence.enabled");
        fields.volume(kept.isTrue(true), kept, pods.get("persistence.storageClass"));
        draft.setIfGiven(
                "sentinel-volume",
                sentinel.get("persistence.enabled").isTrue(false),
                sentinel.get("persistence.enabled"));
        YamlValue preset = pods.get("podAntiAffinityPreset");
        List<YamlValue> constraints = pods.get("topologySpreadConstraints").items();
        if (pods.get("affinity").isSet() || constraints.stream().anyMatch(PodFields::isStrict))
            fields.spread(pods.get("affinity"), constraints);
        else
            draft.setIfGiven(
                    "anti-affinity",
                    Map.of("hard", "required", "soft", "preferred").getOrDefault(preset.text(), "none"),
                    preset);
        YamlValue budget = values.get("pdb").isSet() ? values.get("pdb") : pods.get("pdb");
        if (!budget.get("create").isTrue(!values.get("pdb").isSet()))
            draft.set("max-unavailable", "none", budget.get("create"));
        else if (budget.get("minAvailable").isSet()
                || budget.get("maxUnavailable").isSet()) fields.budget(budget);
        draft.notSimulated(pods.get("autoscaling.enabled"), "The number of pods stays the same in the runs.");
    }

    private void readContainer(String container, YamlValue own) {
        for (String probe : PodFields.PROBES) {
            YamlValue custom =
                    own.get("custom" + Character.toUpperCase(probe.charAt(0)) + probe.substring(1) + "Probe");
            if (custom.isSet()) fields.probe(container + "-" + probe, custom);
            else fields.chartProbe(container + "-" + probe, own.get(probe + "Probe"));
        }
        if (own.get("lifecycleHooks").isSet()) fields.preStop(container, own.get("lifecycleHooks"));
        for (String key : container.equals("server") ? List.of("preExecCmds", "command") : List.of("preExecCmds")) {
            if (own.get(key).isSet())
                draft.unrecognised(own.get(key), "This command", "the process starts as in the chart");
        }
    }

    private void readScripts() {
        draft.setSeconds("ask-timeout", sentinel.get("get" + capitalMaster + "Timeout"));
        YamlValue recovery = sentinel.get("automateClusterRecovery");
        if (recovery.isTrue(false)) draft.set("force-recovery", true, recovery);
        YamlValue waits = sentinel.get(draft.chart.product + "ShutdownWaitFailover");
        if (!waits.isTrue(true)) draft.set("pre-stop-waits", false, waits);
        if (!values.get("useHostnames").isTrue(true)) draft.set("announce", "pod-ip", values.get("useHostnames"));
        YamlValue synced = sentinel.get("replicaSyncCheck");
        if (synced.isTrue(false)
                && !pods.get("customReadinessProbe").isSet()
                && !"none".equals(draft.get("server-readiness"))) {
            Map<Object, Object> probe = new LinkedHashMap<>(Map.of("check", "synced"));
            if (draft.get("server-readiness") instanceof Map<?, ?> timing) probe.putAll(timing);
            draft.set("server-readiness", probe, synced);
        }
        for (YamlValue service : List.of(sentinel.get("masterService.enabled"), sentinel.get("service.createMaster"))) {
            if (service.isTrue(false)) useMasterService(draft, service);
        }
        String outside =
                "The pods then announce addresses for use from outside the cluster; in the runs they announce their own.";
        draft.notSimulated(sentinel.get("externalAccess.enabled"), outside);
        draft.notSimulated(values.get("useExternalDNS.enabled"), outside);
        if (sentinel.get("service.type").text().equals("NodePort"))
            draft.notSimulated(sentinel.get("service.type"), outside);
    }

    static void useMasterService(PodDraft draft, YamlValue place) {
        draft.set("master-service", true, place);
        draft.set("clients-use", "master-service", place);
        draft.configs.assume(
                Topic.CLIENT,
                "the application uses the master's Service, and asks no sentinel ('kubernetes.clients-use')");
    }
}
