package org.sentinelsim.kubernetes.spec;

import static org.sentinelsim.scenario.Values.DISTRIBUTION;
import static org.sentinelsim.scenario.Values.DURATION;
import static org.sentinelsim.scenario.Values.YES_NO;
import static org.sentinelsim.scenario.Values.choice;
import static org.sentinelsim.scenario.Values.duration;
import static org.sentinelsim.scenario.Values.integer;
import static org.sentinelsim.scenario.Values.listOf;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/** The keys of the {@code kubernetes} section. The defaults are those of a plain StatefulSet; a chart brings its own. */
public final class KubernetesConf {
    public static final Table TABLE = new Table();

    public static final int MOST_PODS = 100;

    public static final ValueType<String> LABEL = Values.matching(
            "[a-z0-9]([a-z0-9-]{0,48}[a-z0-9])?", "a name of up to 50 lower-case letters, digits and '-'");

    public enum PodManagement {
        ORDERED_READY,
        PARALLEL
    }

    public enum AntiAffinity {
        NONE,
        PREFERRED,
        REQUIRED
    }

    public enum Spread {
        NODES,
        ZONES
    }

    public enum Volume {
        NONE,
        ZONAL,
        LOCAL
    }

    public enum FindMaster {
        ASK_SERVICE,
        ASK_AND_VERIFY,
        ASK_OR_FIRST_POD,
        FIRST_POD
    }

    public enum Announce {
        HOSTNAME,
        POD_IP,
        SERVICE,
        SERVICE_HOSTNAME
    }

    public enum ServerHook {
        NONE,
        SLEEP,
        FAILOVER,
        PAUSE_AND_FAILOVER
    }

    public enum SentinelHook {
        NONE,
        SLEEP,
        WAIT_FOR_FAILOVER
    }

    public enum Asked {
        LOCAL,
        SERVICE
    }

    public enum Entrance {
        PODS,
        SERVICE,
        MASTER_SERVICE
    }

    public static final Directive<HelmChart> CHART = TABLE.row(
            "chart", choice(HelmChart.values()), "plain", "The chart whose defaults replace those in this table");
    public static final Directive<String> NAME =
            TABLE.row("name", LABEL, "redis", "What the names of the pods begin with");
    public static final Directive<Integer> REPLICAS =
            TABLE.row("replicas", integer(1, MOST_PODS), 3, "Pods, each with a server and a sentinel");
    public static final Directive<String> MASTER_NAME =
            TABLE.row("master-name", Values.MASTER_NAME, "mymaster", "The name that the sentinels know the master by");
    public static final Directive<Integer> FIRST_MASTER =
            TABLE.row("first-master", integer(0, MOST_PODS), 0, "The number of the pod that is master at time 0");
    public static final Directive<List<Integer>> NEVER_MASTER = TABLE.row(
            "never-master", listOf(integer(0, MOST_PODS)), null, "The numbers of the pods with replica-priority 0");
    public static final Directive<PodManagement> POD_MANAGEMENT = TABLE.row(
            "pod-management",
            choice(PodManagement.values()),
            "ordered-ready",
            "Whether a pod is created only once those before it are ready");
    public static final Directive<Long> MIN_READY = TABLE.row(
            "min-ready", DURATION, "0s", "How long a pod must have been ready before the StatefulSet goes on");
    public static final Directive<AntiAffinity> ANTI_AFFINITY = TABLE.row(
            "anti-affinity", choice(AntiAffinity.values()), "none", "Whether the scheduler keeps the pods apart");
    public static final Directive<Spread> SPREAD_OVER =
            TABLE.row("spread-over", choice(Spread.values()), "nodes", "What the anti-affinity keeps them apart by");
    public static final Directive<Optional<Integer>> MAX_UNAVAILABLE = TABLE.row(
            "max-unavailable",
            new ValueType<Optional<Integer>>(
                    ValueType.Shape.TEXT,
                    entry -> entry.word().equals("none")
                            ? Optional.empty()
                            : Optional.of(integer(0, MOST_PODS).read(entry))),
            "none",
            "The disruption budget: how many pods a drain may leave unready, or 'none'");
    public static final Directive<Volume> VOLUME = TABLE.row(
            "volume",
            choice(Volume.values()),
            "zonal",
            "Whether a pod's data outlives it, and then ties its successor to the same zone or the same node");
    public static final Directive<Boolean> SENTINEL_VOLUME =
            TABLE.row("sentinel-volume", YES_NO, false, "Whether sentinel.conf outlives the pod");
    public static final Directive<Long> GRACE_PERIOD =
            TABLE.row("grace-period", DURATION, "30s", "How long the preStop hook and the shutdown together may take");

    public static final Directive<FindMaster> FIND_MASTER = TABLE.row(
            "find-master",
            choice(FindMaster.values()),
            "ask-or-first-pod",
            "How a pod that starts decides who the master is");
    public static final Directive<Long> ASK_TIMEOUT =
            TABLE.row("ask-timeout", duration(Time.SECOND), "90s", "How long ask-service waits for each answer");
    public static final Directive<Boolean> FORCE_RECOVERY = TABLE.row(
            "force-recovery",
            YES_NO,
            false,
            "Whether ask-service waits for a master that is down, and forces failovers; only with a"
                    + " down-after-milliseconds of 2000 or less");
    public static final Directive<Announce> ANNOUNCE = TABLE.row(
            "announce",
            choice(Announce.values()),
            "pod-ip",
            "The address that a pod's server and sentinel give as theirs");
    public static final Directive<Boolean> FIXED_IDS =
            TABLE.row("fixed-ids", YES_NO, false, "Whether a sentinel's id follows from the name of its pod");
    public static final Directive<Boolean> PUBLISH_NOT_READY = TABLE.row(
            "publish-not-ready", YES_NO, false, "Whether the headless Service has names for pods that are not ready");
    public static final Directive<ServerHook> SERVER_PRE_STOP = TABLE.row(
            "server-pre-stop", choice(ServerHook.values()), "none", "The preStop hook of the server's container");
    public static final Directive<SentinelHook> SENTINEL_PRE_STOP = TABLE.row(
            "sentinel-pre-stop", choice(SentinelHook.values()), "none", "The preStop hook of the sentinel's container");
    public static final Directive<Long> PRE_STOP_SLEEP =
            TABLE.row("pre-stop-sleep", DURATION, "10s", "How long the hook 'sleep' lasts");
    public static final Directive<Boolean> PRE_STOP_WAITS =
            TABLE.row("pre-stop-waits", YES_NO, true, "Whether pause-and-failover waits until another master is named");
    public static final Directive<Asked> PRE_STOP_ASKS = TABLE.row(
            "pre-stop-asks",
            choice(Asked.values()),
            "local",
            "Whether the hooks ask the pod's own sentinel or the Service");
    public static final Directive<Boolean> SPLIT_BRAIN_FIX = TABLE.row(
            "split-brain-fix", YES_NO, false, "Whether a sidecar restarts a server that disagrees with Sentinel");
    public static final Directive<Long> SPLIT_BRAIN_INTERVAL = TABLE.row(
            "split-brain-interval", duration(Time.SECOND), "60s", "How long that sidecar sleeps between its checks");
    public static final Directive<Long> SPLIT_BRAIN_RETRY =
            TABLE.row("split-brain-retry", DURATION, "10s", "How long it waits before it checks a disagreement again");
    public static final Directive<Boolean> MASTER_SERVICE = TABLE.row(
            "master-service", YES_NO, false, "Whether a sidecar labels the master's pod, for a Service of its own");
    public static final Directive<Entrance> CLIENTS_USE = TABLE.row(
            "clients-use",
            choice(Entrance.values()),
            "pods",
            "Whether clients know each pod's sentinel, the one Service, or only the master's Service");

    public static final Directive<Entry> SERVER_STARTUP = probe("server", "startup");
    public static final Directive<Entry> SERVER_LIVENESS = probe("server", "liveness");
    public static final Directive<Entry> SERVER_READINESS = probe("server", "readiness");
    public static final Directive<Entry> SENTINEL_STARTUP = probe("sentinel", "startup");
    public static final Directive<Entry> SENTINEL_LIVENESS = probe("sentinel", "liveness");
    public static final Directive<Entry> SENTINEL_READINESS = probe("sentinel", "readiness");

    /** The keys so far, which each of several releases may set for itself. Those below are the cluster's. */
    public static final List<String> OF_RELEASE = List.copyOf(TABLE.keys());

    public static final Directive<Integer> NODES =
            TABLE.row("nodes", integer(1, 250), 3, "Nodes of the cluster; if not given, one for each pod of a release");
    public static final Directive<List<String>> ZONES =
            TABLE.row("zones", listOf(LABEL), null, "The zones, which the nodes take turns with");
    public static final Directive<Distribution> POD_START =
            TABLE.row("pod-start", DISTRIBUTION, "1s", "From the creation of a pod until it has its address");
    public static final Directive<Distribution> CONTAINER_START =
            TABLE.row("container-start", DISTRIBUTION, "100ms", "How long it takes to start a container or a hook");
    public static final Directive<Distribution> COMMAND_TIME = TABLE.row(
            "command-time", DISTRIBUTION, "20ms", "How long a script takes to start redis-cli or another tool");
    public static final Directive<Distribution> ENDPOINT_DELAY =
            TABLE.row("endpoint-delay", DISTRIBUTION, "100ms", "Until DNS and kube-proxy hear of a change in a pod");
    public static final Directive<Long> DNS_CACHE =
            TABLE.row("dns-cache", DURATION, "0s", "How long DNS keeps an answer, also that a name does not exist");
    public static final Directive<Long> NODE_GRACE = TABLE.row(
            "node-grace",
            duration(15 * Time.SECOND),
            "50s",
            "How long after its last heartbeat a node becomes NotReady");
    public static final Directive<Long> EVICTION_DELAY =
            TABLE.row("eviction-delay", DURATION, "300s", "How long after that its pods are evicted");
    public static final Directive<Integer> POD_ADDRESSES = TABLE.row(
            "pod-addresses",
            integer(1, 250),
            250,
            "The addresses that each node gives to its pods in turn; with few, they are soon used again");
    public static final Directive<Map<String, Entry>> RELEASES = TABLE.row(
            "releases",
            new ValueType<>(ValueType.Shape.NESTED, Entry::named),
            null,
            "Several deployments in one cluster, each under its name");

    private KubernetesConf() {}

    private static Directive<Entry> probe(String container, String kind) {
        return TABLE.row(
                container + "-" + kind,
                new ValueType<Entry>(ValueType.Shape.NESTED, entry -> entry),
                "none",
                "The " + kind + " probe of the " + container + "'s container");
    }
}
