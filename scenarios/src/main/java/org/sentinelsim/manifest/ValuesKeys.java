package org.sentinelsim.manifest;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.EmbeddedConfigs;
import org.sentinelsim.conf.Origins.Instruction;
import org.sentinelsim.conf.Place;
import org.sentinelsim.file.YamlValue;
import org.sentinelsim.kubernetes.spec.HelmChart;

/**
 * Says a change of a scenario's setting in the keys of its chart, or in the fields of a hand-written StatefulSet.
 *
 * @param values null if the user gave manifests
 */
record ValuesKeys(HelmChart chart, @Nullable YamlValue values) {
    /** A server's preStop hook for redis-ha that holds writes back while the chart's own script hands over. */
    static final String PAUSE_AND_HAND_OVER =
            "REDISCLI_AUTH=$AUTH redis-cli client pause 30000 write; sh /readonly-config/trigger-failover-if-master.sh";

    /** @param sentence has {@code %} for the key */
    private record Change(String key, String sentence) {}

    /** @param line where the setting stands now */
    Optional<Instruction> instruction(String path, @Nullable Object value, Place line) {
        String text = value == null ? "" : value.toString();
        Change change = chart.isBitnami()
                ? ofBitnami(path, text)
                : chart == HelmChart.REDIS_HA ? ofRedisHa(path, text) : ofStatefulSet(path, text);
        if (change == null) return Optional.empty();
        YamlValue given = values == null ? null : values.get(change.key());
        String key = given == null ? change.key() : given.path();
        Place place =
                given == null ? new Place(line.file(), line.line(), key, line.present()) : EmbeddedConfigs.place(given);
        String where = given == null && chart != HelmChart.PLAIN ? "in the chart's values, " : "";
        return Optional.of(new Instruction(place, where + change.sentence().replace("%", key)));
    }

    private @Nullable Change ofBitnami(String path, String value) {
        return switch (path) {
            case "sentinel.down-after-milliseconds" -> set("sentinel.downAfterMilliseconds", value);
            case "sentinel.failover-timeout" -> set("sentinel.failoverTimeout", value);
            case "sentinel.parallel-syncs" -> set("sentinel.parallelSyncs", value);
            case "sentinel.quorum" -> set("sentinel.quorum", value);
            case "kubernetes.replicas" -> set("replica.replicaCount", value);
            case "kubernetes.volume" -> set("replica.persistence.enabled", "true");
            case "kubernetes.anti-affinity" -> set("replica.podAntiAffinityPreset", "hard");
            case "kubernetes.max-unavailable" -> set("replica.pdb", "{create: true, maxUnavailable: " + value + "}");
            case "kubernetes.pod-management" -> set("replica.podManagementPolicy", "OrderedReady");
            case "kubernetes.announce" -> set("useHostnames", "true");
            case "kubernetes.grace-period" -> set("sentinel.terminationGracePeriodSeconds", value.replace("s", ""));
            case "kubernetes.pre-stop-waits" -> set("sentinel." + chart.product + "ShutdownWaitFailover", "true");
            case "kubernetes.server-pre-stop" -> remove("replica.lifecycleHooks");
            case "kubernetes.sentinel-pre-stop" -> value.equals("sleep") ? null : remove("sentinel.lifecycleHooks");
            case "kubernetes.server-liveness.check" -> remove("replica.customLivenessProbe");
            case "server.rename-command" -> enable("replica.disableCommands");
            default ->
                path.startsWith("server.")
                        ? inCommonConfiguration(path, value)
                        : inText("sentinel.configuration", path, value);
        };
    }

    /** Any value of that key replaces the chart's lines. */
    private @Nullable Change inCommonConfiguration(String path, String value) {
        Change change = inText("commonConfiguration", path, value);
        return change == null || (values != null && values.get(change.key()).isPresent())
                ? change
                : new Change(
                        change.key(),
                        change.sentence() + ", and keep the chart's 'appendonly yes' and 'save \"\"' there");
    }

    private @Nullable Change ofRedisHa(String path, String value) {
        return switch (path) {
            case "sentinel.quorum" -> set("sentinel.quorum", value);
            case "kubernetes.replicas" -> set("replicas", value);
            case "kubernetes.volume" -> set("persistentVolume.enabled", "true");
            case "kubernetes.anti-affinity" -> set("hardAntiAffinity", "true");
            case "kubernetes.max-unavailable" -> set("podDisruptionBudget", "{maxUnavailable: " + value + "}");
            case "kubernetes.pod-management" -> set("podManagementPolicy", "OrderedReady");
            case "kubernetes.never-master" -> remove("ro_replicas");
            case "kubernetes.grace-period" -> set("redis.terminationGracePeriodSeconds", value.replace("s", ""));
            case "kubernetes.server-pre-stop" ->
                set("redis.lifecycle.preStop.exec.command", "[sh, -c, '" + PAUSE_AND_HAND_OVER + "']");
            case "kubernetes.sentinel-pre-stop" ->
                value.equals("sleep") ? set("sentinel.lifecycle.preStop.exec.command", "[sleep, '10']") : null;
            case "server.rename-command" -> enable("redis.disableCommands");
            default -> {
                String key = path.replaceFirst("^server\\.", "redis.").replaceFirst("\\.", ".config.");
                // Helm would turn a bare yes into true, and a large number into 1e+06.
                String quoted = value.matches("\\d{1,6}") ? value : '"' + value + '"';
                yield path.startsWith("kubernetes.") ? null : value.isEmpty() ? remove(key) : set(key, quoted);
            }
        };
    }

    private static @Nullable Change ofStatefulSet(String path, String value) {
        return switch (path) {
            case "kubernetes.replicas" -> set("spec.replicas", value);
            case "kubernetes.pod-management" -> set("spec.podManagementPolicy", "OrderedReady");
            case "kubernetes.volume" -> new Change("spec.volumeClaimTemplates", "keep the data on a volume of %");
            case "kubernetes.anti-affinity" ->
                new Change("spec.template.spec.affinity.podAntiAffinity", "require % on kubernetes.io/hostname");
            case "kubernetes.max-unavailable" ->
                new Change("PodDisruptionBudget", "add a % for these pods, with maxUnavailable: " + value);
            case "kubernetes.server-liveness.check" ->
                new Change("livenessProbe", "let the server's % accept LOADING as well as PONG");
            case "sentinel.quorum" -> new Change("quorum", "end the 'sentinel monitor' line with the % " + value);
            default -> inText(path.startsWith("server.") ? "redis.conf" : "sentinel.conf", path, value);
        };
    }

    private static @Nullable Change inText(String key, String path, String value) {
        if (path.startsWith("kubernetes.")) return null;
        String directive = path.substring(path.indexOf('.') + 1);
        if (value.isEmpty()) return new Change(key, "take " + directive + " out of %");
        return new Change(
                key,
                path.startsWith("server.")
                        ? "write '" + directive + " " + value + "' in %"
                        : "set " + directive + " to " + value + " in %");
    }

    private static Change set(String key, String value) {
        return new Change(key, "set %: " + value);
    }

    private static Change enable(String key) {
        return new Change(key, "take the commands that Sentinel needs out of %, and out of any rename-command line");
    }

    private static Change remove(String key) {
        return new Change(key, "remove %");
    }
}
