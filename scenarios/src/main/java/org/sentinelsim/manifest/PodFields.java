package org.sentinelsim.manifest;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.sentinelsim.file.YamlValue;
import org.sentinelsim.kubernetes.spec.HelmChart;

/**
 * Reads Kubernetes' own fields, which manifests have and the charts' values pass on.
 *
 * @param knownProbes what a probe's command checks, if it is one of the chart's scripts
 * @param knownHooks the same for what a hook does
 */
record PodFields(
        PodDraft draft, Function<String, Optional<String>> knownProbes, Function<String, Optional<String>> knownHooks) {
    static final List<String> PROBES = List.of("startup", "liveness", "readiness");

    private static final String PING = "(timeout \\S+ )?(redis|valkey)-cli( [^|;&]*)? (?i:ping)";
    private static final Pattern SLEEP = Pattern.compile("(?:/bin/)?sleep (\\d{1,5})s?");

    /** What an {@code exec} runs, without the shell that runs it. */
    static String command(YamlValue action) {
        return String.join(" ", action.get("exec.command").texts())
                .replaceFirst("^(\\S*/)?(ba|a)?sh +(-\\w+ +)?", "")
                .strip();
    }

    /** The timing of a chart's own probe, which the values may change in part. */
    void chartProbe(String key, YamlValue values) {
        if (!values.get("enabled").isTrue(true)) draft.set(key, "none", values.get("enabled"));
        else if (!timing(values, false).isEmpty()) draft.set(key, timing(values, false), values);
    }

    /** A whole probe; an absent one checks nothing. */
    void probe(String key, YamlValue probe) {
        if (!probe.isSet()) {
            draft.set(key, "none", probe);
            return;
        }
        String command = command(probe);
        Optional<String> check = probe.get("tcpSocket").isSet()
                ? Optional.of("tcp")
                : command.matches(PING)
                        ? Optional.of("any-reply")
                        : command.matches(PING + " *\\| *grep( -\\w+)* [\"']?PONG[\"']?")
                                ? Optional.of("ping")
                                : knownProbes.apply(command);
        if (check.isEmpty())
            draft.unrecognised(probe, "What this probe runs", "the probe checks that the port is open");
        Map<String, Object> fields = new LinkedHashMap<>(Map.of("check", check.orElse("tcp")));
        fields.putAll(timing(probe, true));
        draft.set(key, fields, probe);
    }

    /** @param whole whether to fill in Kubernetes' defaults */
    private static Map<String, Object> timing(YamlValue probe, boolean whole) {
        record Field(String name, String key, long usual) {}
        Map<String, Object> timing = new LinkedHashMap<>();
        for (Field field : List.of(
                new Field("initialDelaySeconds", "initial-delay", 0),
                new Field("periodSeconds", "period", 10),
                new Field("timeoutSeconds", "timeout", 1),
                new Field("failureThreshold", "failures", 3),
                new Field("successThreshold", "successes", 1))) {
            YamlValue given = probe.get(field.name());
            long number = given.number(0) == 0 ? field.usual() : given.number(0);
            if (whole || given.isSet())
                timing.put(field.key(), field.name().endsWith("Seconds") ? number + "s" : number);
        }
        return timing;
    }

    /** @param container {@code server} or {@code sentinel} */
    void preStop(String container, YamlValue lifecycle) {
        YamlValue hook = lifecycle.get("preStop");
        String command = hook.get("sleep.seconds").isSet()
                ? "sleep " + hook.get("sleep.seconds").text()
                : command(hook);
        Matcher sleep = SLEEP.matcher(command);
        Optional<String> behaviour = sleep.matches()
                ? Optional.of("sleep")
                : command.equals(ValuesKeys.PAUSE_AND_HAND_OVER) && draft.chart == HelmChart.REDIS_HA
                        ? Optional.of("pause-and-failover")
                        : knownHooks.apply(command);
        if (sleep.matches()) sleep(sleep.group(1) + "s", hook);
        if (hook.isSet() && behaviour.isEmpty())
            draft.unrecognised(hook, "This preStop hook", "the container has no hook");
        draft.set(container + "-pre-stop", behaviour.orElse("none"), hook);
        if (lifecycle.get("postStart").isSet())
            draft.unrecognised(lifecycle.get("postStart"), "This postStart hook", "the container has no hook");
    }

    private void sleep(String length, YamlValue hook) {
        Object other = draft.get("pre-stop-sleep");
        if (other == null) draft.set("pre-stop-sleep", length, hook);
        else if (!other.equals(length))
            draft.notSimulated(hook, "Both containers sleep for " + other + " in the runs.");
    }

    /** A rule that keeps the pods apart, by anti-affinity or by a spread that may not be broken. */
    void spread(YamlValue affinity, List<YamlValue> constraints) {
        YamlValue rules = affinity.get("podAntiAffinity");
        Optional<YamlValue> required = Stream.concat(
                        rules.get("requiredDuringSchedulingIgnoredDuringExecution").items().stream(),
                        constraints.stream().filter(PodFields::isStrict))
                .findFirst();
        Optional<YamlValue> rule = required.or(() -> Stream.concat(
                        rules.get("preferredDuringSchedulingIgnoredDuringExecution").items().stream()
                                .map(weighted -> weighted.get("podAffinityTerm")),
                        constraints.stream())
                .findFirst());
        draft.set(
                "anti-affinity",
                required.isPresent() ? "required" : rule.isPresent() ? "preferred" : "none",
                rule.orElse(affinity));
        rule.map(found -> found.get("topologyKey"))
                .filter(key -> key.text().endsWith("zone"))
                .ifPresent(key -> draft.set("spread-over", "zones", key));
    }

    static boolean isStrict(YamlValue constraint) {
        return constraint.get("whenUnsatisfiable").text().equals("DoNotSchedule");
    }

    /** The spec of a PodDisruptionBudget. Kubernetes rounds a percentage up. */
    void budget(YamlValue spec) {
        YamlValue most = spec.get("maxUnavailable");
        YamlValue least = spec.get("minAvailable");
        if (most.isSet()) draft.set("max-unavailable", pods(most), most);
        else if (least.isSet()) draft.set("max-unavailable", Math.max(0, draft.replicas() - pods(least)), least);
        else draft.set("max-unavailable", "none", spec);
    }

    private long pods(YamlValue amount) {
        return amount.text().matches("\\d{1,3}%")
                ? (Long.parseLong(amount.text().replace("%", "")) * draft.replicas() + 99) / 100
                : amount.number(0);
    }

    /** @param storageClass of the claim; absent for the cluster's default */
    void volume(boolean kept, YamlValue place, YamlValue storageClass) {
        boolean local = storageClass.text().matches("(?i).*(local|hostpath).*");
        draft.set("volume", !kept ? "none" : local ? "local" : "zonal", place);
    }

    /** The fields of a StatefulSet's spec that all charts name as Kubernetes does. */
    void management(YamlValue policy, YamlValue minReadySeconds, YamlValue updateStrategy) {
        if (policy.isSet())
            draft.set("pod-management", policy.text().equals("Parallel") ? "parallel" : "ordered-ready", policy);
        if (minReadySeconds.number(0) > 0) draft.setSeconds("min-ready", minReadySeconds);
        if (updateStrategy.get("type").text().equals("OnDelete")
                || updateStrategy.get("rollingUpdate.partition").isTrue(false))
            draft.notSimulated(updateStrategy, "A simulated rollout replaces every pod, the highest ordinal first.");
    }
}
