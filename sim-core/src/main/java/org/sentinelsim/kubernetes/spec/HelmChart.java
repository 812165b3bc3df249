package org.sentinelsim.kubernetes.spec;

import static java.util.Map.entry;
import static org.sentinelsim.kubernetes.spec.ProbeSpec.Check.PING;
import static org.sentinelsim.kubernetes.spec.ProbeSpec.Check.PING_OR_LOADING;
import static org.sentinelsim.kubernetes.spec.ProbeSpec.Check.PING_OR_STALE;
import static org.sentinelsim.kubernetes.spec.ProbeSpec.Check.SYNCED;

import java.util.HashMap;
import java.util.Map;

/** The defaults of a chart, as a scenario would write them. */
public enum HelmChart {
    BITNAMI("Bitnami's redis chart 23.1.1", "redis", "master", "8.2"),
    BITNAMI_VALKEY("Bitnami's valkey chart 4.0.2", "valkey", "primary", "8.1"),
    REDIS_HA("the redis-ha chart 4.39.0", "redis", "master", "8.8"),
    PLAIN("a plain StatefulSet", "redis", "master", "");

    private static final Map<String, String> BITNAMI_KEYS = Map.ofEntries(
            entry("anti-affinity", "preferred"),
            entry("max-unavailable", "1"),
            entry("find-master", "ask-service"),
            entry("announce", "hostname"),
            entry("fixed-ids", "yes"),
            entry("publish-not-ready", "yes"),
            entry("server-pre-stop", "pause-and-failover"),
            entry("sentinel-pre-stop", "wait-for-failover"));

    /** The chart and version that it was read from. */
    public final String source;

    // The words that it makes its keys and names of.
    public final String product;
    public final String master;

    /** The version of the image that it runs by default. */
    public final String defaultTag;

    HelmChart(String source, String product, String master, String defaultTag) {
        this.source = source;
        this.product = product;
        this.master = master;
        this.defaultTag = defaultTag;
    }

    public String version() {
        return source.substring(source.lastIndexOf(' ') + 1);
    }

    public boolean isBitnami() {
        return this == BITNAMI || this == BITNAMI_VALKEY;
    }

    /** Of the {@code kubernetes} section. */
    public Map<String, String> keys() {
        return switch (this) {
            case BITNAMI -> BITNAMI_KEYS;
            case BITNAMI_VALKEY -> {
                Map<String, String> keys = new HashMap<>(BITNAMI_KEYS);
                keys.putAll(Map.of("master-name", "myprimary", "pre-stop-asks", "service"));
                yield keys;
            }
            case REDIS_HA ->
                Map.ofEntries(
                        entry("anti-affinity", "required"),
                        entry("sentinel-volume", "yes"),
                        entry("grace-period", "60s"),
                        entry("find-master", "ask-and-verify"),
                        entry("announce", "service"),
                        entry("fixed-ids", "yes"),
                        entry("server-pre-stop", "failover"),
                        entry("split-brain-fix", "yes"));
            case PLAIN -> Map.of();
        };
    }

    /** The lines of its redis.conf that differ from Redis's defaults. */
    public Map<String, String> server() {
        return switch (this) {
            case BITNAMI, BITNAMI_VALKEY -> Map.of("appendonly", "yes", "save", "");
            case REDIS_HA ->
                Map.ofEntries(
                        entry("min-replicas-to-write", "1"),
                        entry("min-replicas-max-lag", "5"),
                        entry("save", "900 1"),
                        entry("repl-diskless-sync", "yes"));
            case PLAIN -> Map.of();
        };
    }

    /** Those of its sentinel.conf. */
    public Map<String, String> sentinel() {
        return switch (this) {
            case BITNAMI, BITNAMI_VALKEY -> Map.of("quorum", "2", "down-after-milliseconds", "60000");
            case REDIS_HA -> Map.of("quorum", "2", "down-after-milliseconds", "10000", "parallel-syncs", "5");
            case PLAIN -> Map.of();
        };
    }

    /** By their keys. The figures are the initial delay, the period, the time-out and the failures allowed. */
    Map<String, ProbeSpec> probes() {
        return switch (this) {
            case BITNAMI, BITNAMI_VALKEY ->
                Map.ofEntries(
                        entry("server-startup", ProbeSpec.of(PING_OR_STALE, 10, 10, 5, 22)),
                        entry("server-liveness", ProbeSpec.of(PING_OR_STALE, 20, 5, 5, 5)),
                        entry("server-readiness", ProbeSpec.of(PING, 20, 5, 1, 5)),
                        entry("sentinel-startup", ProbeSpec.of(PING, 10, 10, 5, 22)),
                        entry("sentinel-liveness", ProbeSpec.of(PING, 20, 10, 5, 6)),
                        entry("sentinel-readiness", ProbeSpec.of(PING, 20, 5, 1, 6)));
            case REDIS_HA ->
                Map.ofEntries(
                        entry("server-startup", ProbeSpec.of(SYNCED, 30, 15, 15, 5)),
                        entry("server-liveness", ProbeSpec.of(PING_OR_LOADING, 30, 15, 15, 5)),
                        entry("server-readiness", ProbeSpec.of(SYNCED, 30, 15, 15, 5)),
                        entry("sentinel-startup", ProbeSpec.of(PING, 5, 10, 15, 3)),
                        entry("sentinel-liveness", ProbeSpec.of(PING, 30, 15, 15, 5)),
                        entry(
                                "sentinel-readiness",
                                ProbeSpec.of(PING, 30, 15, 15, 5).needing(3)));
            case PLAIN -> Map.of();
        };
    }
}
