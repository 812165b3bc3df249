package org.sentinelsim.audit;

import static org.sentinelsim.audit.AuditFinding.Severity.NOTE;
import static org.sentinelsim.audit.AuditFinding.Severity.WARNING;
import static org.sentinelsim.directive.SentinelConf.DOWN_AFTER;
import static org.sentinelsim.directive.SentinelConf.QUORUM;
import static org.sentinelsim.directive.ServerConf.APPENDONLY;
import static org.sentinelsim.directive.ServerConf.LOAD_SPEED;
import static org.sentinelsim.directive.ServerConf.MAX_LAG;
import static org.sentinelsim.directive.ServerConf.MIN_REPLICAS;
import static org.sentinelsim.directive.ServerConf.REPLICA_PRIORITY;
import static org.sentinelsim.kubernetes.spec.KubernetesConf.ANNOUNCE;
import static org.sentinelsim.kubernetes.spec.KubernetesConf.ANTI_AFFINITY;
import static org.sentinelsim.kubernetes.spec.KubernetesConf.FIXED_IDS;
import static org.sentinelsim.kubernetes.spec.KubernetesConf.MAX_UNAVAILABLE;
import static org.sentinelsim.kubernetes.spec.KubernetesConf.NEVER_MASTER;
import static org.sentinelsim.kubernetes.spec.KubernetesConf.POD_MANAGEMENT;
import static org.sentinelsim.kubernetes.spec.KubernetesConf.PRE_STOP_WAITS;
import static org.sentinelsim.kubernetes.spec.KubernetesConf.SENTINEL_PRE_STOP;
import static org.sentinelsim.kubernetes.spec.KubernetesConf.SERVER_PRE_STOP;
import static org.sentinelsim.kubernetes.spec.KubernetesConf.VOLUME;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Fault;
import org.sentinelsim.audit.AuditFinding.Severity;
import org.sentinelsim.audit.Suspect.Remedy;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.Origins;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.KubernetesConf.Announce;
import org.sentinelsim.kubernetes.spec.KubernetesConf.AntiAffinity;
import org.sentinelsim.kubernetes.spec.KubernetesConf.PodManagement;
import org.sentinelsim.kubernetes.spec.KubernetesConf.SentinelHook;
import org.sentinelsim.kubernetes.spec.KubernetesConf.ServerHook;
import org.sentinelsim.kubernetes.spec.KubernetesConf.Volume;
import org.sentinelsim.kubernetes.spec.ProbeSpec;
import org.sentinelsim.kubernetes.spec.ReleaseSpec;
import org.sentinelsim.metrics.Metric;

/** What may go wrong with pods. Each remedy is a change that the user's chart has a key for. */
record PodChecks(
        MasterSetup setup,
        ReleaseSpec release,
        PodDrills drills,
        Origins origins,
        DrillRunner runner,
        Suspects suspects) {
    private static final int FEWEST_PODS = 3;
    private static final long PROMPT_MS = 10_000;
    private static final Remedy NONE = new Remedy("", same -> same);

    void apply() {
        numbers();
        handover();
        lossesAtDeletion();
        detection();
        persistence();
        restartOfAll();
        cutOffMaster();
        placement();
        addresses();
        liveness();
    }

    /** @param changes dotted paths and their values, in turn */
    private Remedy change(String advice, @Nullable Object... changes) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int i = 0; i < changes.length; i += 2) values.put(String.valueOf(changes[i]), changes[i + 1]);
        boolean possible = values.keySet().stream()
                .allMatch(path -> origins.instruction(path, values.get(path)).isPresent());
        return possible ? new Remedy(advice, on -> on.with(values)) : NONE;
    }

    private Suspect add(String code, Severity severity, String message) {
        return suspects.add(code, severity, message).assuming(List.of(), Topic.SCRIPTS);
    }

    private String downAfter() {
        return "down-after-milliseconds (" + Words.duration(setup.longest(DOWN_AFTER)) + ")";
    }

    private String outage(Drill drill) {
        return Words.millis(Math.round(
                        runner.run(setup, drill).sample(Metric.WRITE_OUTAGE_MS).quantile(0.5) / 1000)
                * 1000);
    }

    private void numbers() {
        int pods = release.replicas();
        int quorum = setup.values(QUORUM).get(0);
        int needed = setup.master().settings().get(MIN_REPLICAS);

        if (pods < FEWEST_PODS) {
            String message = pods == 1
                    ? "There is only one pod, so nothing can replace the master."
                    : "Without the master's pod, 1 of 2 sentinels is left. A leader needs 2 votes, whatever the quorum.";
            add(pods == 1 ? "no-promotable-replica" : "no-majority-after-host-loss", WARNING, message)
                    .causing(Harm.NO_MASTER, drills.loseNode())
                    .remedy(
                            quorum == 2
                                    ? change("Run three pods.", "kubernetes.replicas", FEWEST_PODS)
                                    : change(
                                            "Run three pods, with a quorum of 2.",
                                            "kubernetes.replicas",
                                            FEWEST_PODS,
                                            "sentinel.quorum",
                                            2));
        } else if (quorum >= pods) {
            String message = "The quorum is " + quorum + ", but without the master's pod only "
                    + Words.count(pods - 1, "sentinel") + " can report it down.";
            add("quorum-unreachable", WARNING, message)
                    .causing(Harm.NO_MASTER, drills.loseNode())
                    .remedy(change("Set the quorum to " + setup.majority() + ".", "sentinel.quorum", setup.majority()));
        }
        if (pods >= FEWEST_PODS && needed > pods - 2) {
            String message = "min-replicas-to-write is " + needed
                    + ", and the loss of one pod leaves a master fewer replicas than that. It then refuses every write.";
            add("writes-refused", WARNING, message)
                    .causing(Harm.NO_WRITES, Drill.NONE, drills.loseNode())
                    .remedy(change(
                            "Ask for no more replicas than are left after any one fault.",
                            "server.min-replicas-to-write",
                            pods - 2));
        }
        if (pods > 1
                && setup.replicas().stream()
                        .allMatch(replica -> replica.settings().get(REPLICA_PRIORITY) == 0)) {
            String message = "Every replica has replica-priority 0, which means never to be promoted.";
            add("no-promotable-replica", WARNING, message)
                    .causing(Harm.NO_MASTER, drills.loseNode())
                    .remedy(change(
                            "Let the replicas be promoted.",
                            release.get(NEVER_MASTER).isEmpty() ? "server.replica-priority" : "kubernetes.never-master",
                            null));
        }
    }

    private void handover() {
        Drill delete = drills.delete();
        FaultOutcome outcome = runner.run(setup, delete);
        if (!Harm.PAUSE.isCommon(outcome) || Harm.NO_WRITES.isCommon(outcome) || release.replicas() < FEWEST_PODS)
            return;
        boolean asks = release.get(SERVER_PRE_STOP) == ServerHook.FAILOVER
                || release.get(SERVER_PRE_STOP) == ServerHook.PAUSE_AND_FAILOVER;
        String wait = outcome.failedOver().share() > 0.5
                ? " The other sentinels wait out " + downAfter() + ", as after a crash, and only then elect a leader."
                : " Writes wait until the pod is back as the master.";
        String reason = !asks
                ? " No preStop hook hands the master's role over." + wait
                : release.get(SENTINEL_PRE_STOP) == SentinelHook.NONE
                        ? " The server's preStop hook asks the pod's own sentinel for a failover. But that sentinel has no hook, so it is stopped at the same moment, before it can finish one."
                                + wait
                        : "";
        String message =
                "A planned deletion of the master's pod, as in every rollout and drain, stops writes for about "
                        + outage(delete) + "." + reason;
        add("slow-handover", WARNING, message).causing(Harm.PAUSE, delete).remedy(betterHooks());
    }

    private Remedy[] betterHooks() {
        String advice =
                "Pause writes on a master that is being stopped, and keep its sentinel alive until it has handed over.";
        String pausing = "pause-and-failover";
        return new Remedy[] {
            release.get(PRE_STOP_WAITS)
                    ? NONE
                    : change("Let the hook wait for the failover.", "kubernetes.pre-stop-waits", "yes"),
            change(advice, "kubernetes.server-pre-stop", pausing),
            change(advice, "kubernetes.server-pre-stop", pausing, "kubernetes.sentinel-pre-stop", "wait-for-failover"),
            change(advice, "kubernetes.server-pre-stop", pausing, "kubernetes.sentinel-pre-stop", "sleep")
        };
    }

    private void lossesAtDeletion() {
        for (Drill planned : List.of(drills.delete(), drills.rollout())) {
            FaultOutcome outcome = runner.run(setup, planned);
            if (Harm.LOSS.amount(outcome) == 0 || Harm.WIPE.isCommon(outcome)) continue;
            String message =
                    "When the master's pod is replaced, the old master acknowledges writes that its successor never gets.";
            add("handover-loses-writes", WARNING, message)
                    .causing(Harm.LOSS, planned)
                    .remedy(betterHooks());
            break;
        }
        FaultOutcome forced = runner.run(setup, drills.force());
        String message =
                "Deleting the master's pod with --force --grace-period=0 does more harm than an ordinary deletion. The hooks are cut off, and the new pod looks for the master while the sentinels still name its predecessor.";
        Stream.of(Harm.LOSS, Harm.LONG_PAUSE)
                .filter(harm -> harm.isCommon(forced)
                        && harm.amount(forced) > 0
                        && !harm.isCommon(runner.run(setup, drills.delete())))
                .findFirst()
                .ifPresent(harm -> add("forced-deletion", WARNING, message)
                        .causing(harm, drills.force())
                        .remedy(NONE));
    }

    private void detection() {
        FaultOutcome outcome = runner.run(setup, drills.loseNode());
        if (Time.millis(setup.longest(DOWN_AFTER)) <= 2 * PROMPT_MS || Harm.NO_WRITES.isCommon(outcome)) return;
        String message = "When the master's node is lost, writes stop for about " + outage(drills.loseNode())
                + ". No hook runs then, so the sentinels wait out " + downAfter() + ".";
        add("slow-failover", WARNING, message)
                .causing(Harm.LONG_PAUSE, drills.loseNode())
                .remedy(change(
                        "Wait " + Words.millis(PROMPT_MS) + ", if your servers never stall for that long.",
                        "sentinel.down-after-milliseconds",
                        PROMPT_MS));
    }

    private void persistence() {
        boolean logs = setup.master().settings().get(APPENDONLY);
        Remedy keepLog = change(
                "Keep an append-only file. Turn it on with CONFIG SET on every server first, since one that restarts without that file starts empty.",
                "server.appendonly",
                "yes");
        if (!logs) {
            boolean snapshots = RunDamage.persists(setup.master());
            String message = "Kubernetes restarts a crashed server at once, long before " + downAfter()
                    + " is up, so it stays the master. It comes back "
                    + (snapshots ? "with its last snapshot" : "empty")
                    + ", and its replicas copy that.";
            add(snapshots ? "stale-restart" : "empty-restart", WARNING, message)
                    .causing(snapshots ? Harm.LOSS : Harm.WIPE, drills.oomKill())
                    .remedy(keepLog);
        }
        if (release.get(VOLUME) != Volume.NONE) return;
        String message =
                "The pods have no volume, so each starts empty. One that comes back as the master is copied by the others.";
        add("empty-restart", WARNING, message)
                .causing(Harm.WIPE, drills.delete(), drills.force(), drills.restartAll(), drills.forceAll())
                .remedy(
                        change("Give each pod a volume.", "kubernetes.volume", "zonal"),
                        change(
                                "Give each pod a volume, and keep an append-only file on it.",
                                "kubernetes.volume",
                                "zonal",
                                "server.appendonly",
                                "yes"));
    }

    private void restartOfAll() {
        if (release.get(POD_MANAGEMENT) != PodManagement.PARALLEL) return;
        String message =
                "When all pods start side by side, no sentinel is ready to say who the master is, and each pod decides by itself.";
        add("split-after-restart", WARNING, message)
                .causing(Harm.NO_WRITES, drills.restartAll(), drills.forceAll())
                .causing(Harm.UNHEALTHY, drills.forceAll())
                .remedy(change(
                        "Start the pods one after the other. Kubernetes changes that only in a new StatefulSet.",
                        "kubernetes.pod-management",
                        "ordered-ready"));
    }

    private void cutOffMaster() {
        boolean bounded = setup.master().settings().get(MIN_REPLICAS) > 0
                && setup.master().settings().get(MAX_LAG) > 0;
        if (bounded || release.replicas() < FEWEST_PODS) return;
        String message =
                "A master that is cut off keeps taking writes from the clients on its side for as long as the cut lasts, and all are lost when it is demoted.";
        add("unbounded-write-loss", WARNING, message)
                .causing(Harm.LOSS, drills.cutOff())
                .remedy(change(
                        "Let a master refuse writes unless it has heard from a replica lately. It then also refuses them after a failover, until a replica has followed it.",
                        "server.min-replicas-to-write",
                        1));
    }

    private void placement() {
        if (release.replicas() < FEWEST_PODS) return;
        if (release.get(ANTI_AFFINITY) != AntiAffinity.REQUIRED) {
            Drill crowded = drills.loseNode().given("two nodes for the pods", PodChecks::onTwoNodes);
            String message =
                    "The scheduler may put several pods on one node, as it does when nodes are few or full. The loss of that node can then leave the sentinels without a majority.";
            add("pods-share-node", NOTE, message)
                    .causing(Harm.NO_MASTER, crowded)
                    .remedy(change(
                            "Require a node for each pod. A pod then stays Pending, where you can see it, until there is one.",
                            "kubernetes.anti-affinity",
                            "required"));
        }
        if (release.get(MAX_UNAVAILABLE).isEmpty()) {
            String message = "Without a disruption budget, drains of several nodes evict all their pods together.";
            add("no-disruption-budget", NOTE, message)
                    .causing(Harm.LONG_PAUSE, drills.drainAll())
                    .remedy(change("Let drains take one pod at a time.", "kubernetes.max-unavailable", 1));
        }
    }

    private static MasterSetup onTwoNodes(MasterSetup setup) {
        if (setup.pods().orElseThrow().release().get(ANTI_AFFINITY) == AntiAffinity.REQUIRED) return setup;
        Map<String, @Nullable Object> two = new LinkedHashMap<>(Map.of("kubernetes.nodes", 2));
        two.put("kubernetes.zones", null);
        return setup.with(two);
    }

    private void addresses() {
        if (release.get(ANNOUNCE) != Announce.POD_IP || release.replicas() < FEWEST_PODS) return;
        String message =
                "The pods are known by their IP addresses, and each new pod has a new one. The sentinels keep the old replicas"
                        + (release.get(FIXED_IDS)
                                ? " on their lists."
                                : " and peers on their lists, and dead peers count towards the majority that a leader needs.");
        add("dead-peers", WARNING, message)
                .causing(Harm.NO_WRITES, drills.loseNodeAfterRollout())
                .remedy(change("Let the pods be known by their host names.", "kubernetes.announce", "hostname"));
    }

    private void liveness() {
        ProbeSpec probe = release.probe("server", ProbeSpec.Type.LIVENESS);
        ProbeSpec startup = release.probe("server", ProbeSpec.Type.STARTUP);
        if (probe == null || !failsWhileLoading(probe) || (startup != null && failsWhileLoading(startup))) return;
        long patience = probe.initialDelay() + probe.failures() * probe.period();
        long size = 2 * patience / Time.SECOND * setup.master().settings().get(LOAD_SPEED);
        Drill loading = new Drill(
                        "a replica restarted",
                        Fault.crash(
                                setup.servers().get(setup.servers().size() - 1).name()),
                        8 * patience,
                        false)
                .given(
                        "data that takes " + Words.duration(2 * patience) + " to load",
                        on -> on.with(Map.of("server.data-size", size)));
        String message = "The liveness probe fails while a server loads its data, and restarts it after about "
                + Words.duration(patience) + ". A server that needs longer never finishes.";
        add("probe-kills-loading", WARNING, message)
                .causing(Harm.UNHEALTHY, loading)
                .remedy(change(
                        "Let the probe pass while the server loads.",
                        "kubernetes.server-liveness.check",
                        "ping-or-stale"));
    }

    private static boolean failsWhileLoading(ProbeSpec probe) {
        return probe.check() == ProbeSpec.Check.PING || probe.check() == ProbeSpec.Check.SYNCED;
    }
}
