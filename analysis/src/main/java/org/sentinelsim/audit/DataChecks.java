package org.sentinelsim.audit;

import static org.sentinelsim.audit.AuditFinding.Severity.NOTE;
import static org.sentinelsim.audit.AuditFinding.Severity.WARNING;
import static org.sentinelsim.audit.Nodes.listed;
import static org.sentinelsim.audit.Nodes.names;
import static org.sentinelsim.audit.Nodes.where;
import static org.sentinelsim.directive.ServerConf.APPENDONLY;
import static org.sentinelsim.directive.ServerConf.MAX_LAG;
import static org.sentinelsim.directive.ServerConf.MIN_REPLICAS;
import static org.sentinelsim.directive.ServerConf.REPLICA_PRIORITY;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sentinelsim.audit.Suspect.Remedy;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.ClientPolicy;
import org.sentinelsim.scenario.NodeSpec;

/** What may cost the data, or leave no server to take it over. */
record DataChecks(MasterSetup setup, Suspects suspects) {
    private static final int MOST_ADDED = 8;

    void apply(List<FaultOutcome> table) {
        promotable();
        restart();
        unboundedLoss();
        refusedWrites();
        stuckClient(table);
        manualFailover();
    }

    private void promotable() {
        List<NodeSpec> followers = setup.followers();
        List<NodeSpec> eligible = where(followers, replica -> replica.settings().get(REPLICA_PRIORITY) > 0);
        Optional<String> shared = setup.domains().keySet().stream()
                .filter(domain -> setup.holdsMaster(domain) && setup.in(domain).containsAll(eligible))
                .findFirst();
        if (shared.isEmpty()) return;
        List<NodeSpec> barred =
                where(followers, replica -> !setup.in(shared.get()).contains(replica));
        Remedy remedy = barred.isEmpty()
                ? addReplicas(1)
                : new Remedy(
                        "Give " + listed(barred) + " a replica-priority above 0.",
                        on -> on.set(barred, REPLICA_PRIORITY, 100));
        String message = followers.isEmpty()
                ? "The master has no replica."
                : eligible.isEmpty()
                        ? "Every replica has replica-priority 0, which means never to be promoted."
                        : "Every replica that may be promoted is "
                                + (setup.isZone(shared.get()) ? "in the master's zone." : "on the master's host.");
        Suspect suspect = suspects.add("no-promotable-replica", WARNING, message)
                .causing(Harm.NO_MASTER, eligible.isEmpty() ? Drill.killMaster(setup) : Drill.lose(setup, shared.get()))
                .remedy(remedy);
        if (!eligible.isEmpty()) suspect.assuming(setup.servers(), Topic.PLACEMENT);
        if (barred.isEmpty()) suspect.at(followers, ServerConf.REPLICAOF_ADDRESS);
        if (followers.isEmpty()) suspect.at(setup.sentinels(), SentinelConf.MONITOR_ADDRESS);
    }

    private Remedy addReplicas(int count) {
        Map<String, Object> role = Map.of("role", "replica", REPLICA_PRIORITY.name(), 100);
        boolean zoned = !setup.master().zone().isEmpty();
        return new Remedy(
                "Add " + Words.count(count, "replica") + (count > 1 ? ", each" : "")
                        + (zoned ? " in a further zone." : " on a host of its own."),
                on -> {
                    MasterSetup larger = on;
                    for (int i = 0; i < count; i++) larger = larger.addLike(on.master(), "new-replica", role);
                    List<NodeSpec> added = larger.replicas()
                            .subList(on.replicas().size(), larger.replicas().size());
                    // The master's own file need not have the password that a replica must give it.
                    String password = on.master().settings().get(ServerConf.REQUIREPASS);
                    return password.isEmpty() || on.master().settings().has(ServerConf.MASTERAUTH)
                            ? larger
                            : larger.set(added, ServerConf.MASTERAUTH, password);
                });
    }

    private void restart() {
        NodeSpec master = setup.master();
        if (master.settings().get(APPENDONLY)) return;
        boolean snapshots = RunDamage.persists(master);
        String message = "A master that is restarted before down-after-milliseconds is up stays master. " + master
                + (snapshots ? " comes back with its last snapshot" : " saves nothing, so it comes back empty")
                + ", and its replicas copy that.";
        suspects.add(snapshots ? "stale-restart" : "empty-restart", snapshots ? NOTE : WARNING, message)
                .causing(snapshots ? Harm.LOSS : Harm.WIPE, Drill.restart(setup))
                .remedy(
                        "Keep an append-only file on every server. Turn it on with CONFIG SET first, since a server that restarts without that file starts empty.",
                        on -> on.set(on.servers(), APPENDONLY, "yes"))
                .assuming(List.of(master), Topic.SERVER_SETTINGS)
                .at(snapshots ? List.of() : List.of(master), ServerConf.SAVE);
    }

    private void unboundedLoss() {
        NodeSpec master = setup.master();
        List<NodeSpec> followers = setup.followers();
        List<NodeSpec> beside = where(followers, replica -> replica.host().equals(master.host()));
        List<NodeSpec> stranded = new ArrayList<>(List.of(master));
        if (beside.size() < followers.size()) stranded.addAll(beside);
        int needed = stranded.size();
        int asked = master.settings().get(MAX_LAG) == 0 ? 0 : master.settings().get(MIN_REPLICAS);
        if (asked >= needed || followers.isEmpty()) return;

        long lag = master.settings().get(MAX_LAG) == 0
                ? 10
                : Math.min(10, master.settings().get(MAX_LAG) / Time.SECOND);
        Remedy limit = new Remedy(
                "Let a master refuse writes unless it has heard from " + Words.count(needed, "replica")
                        + " in the last " + lag + " s.",
                on -> on.set(on.servers(), MIN_REPLICAS, needed).set(on.servers(), MAX_LAG, lag));
        Remedy more = addReplicas(Math.max(1, needed + mostInOneDomain() - followers.size()));
        Remedy both = new Remedy(
                limit.advice() + " To keep a single fault from then stopping all writes, a"
                        + more.advice().substring(1),
                on -> limit.change().apply(more.change().apply(on)));
        String message =
                "A master that is cut off keeps taking writes from the clients on its side for as long as the cut lasts, and all are lost when it is demoted"
                        + (asked == 0 ? "." : ": the replicas on its own host satisfy min-replicas-to-write.");
        suspects.add("unbounded-write-loss", WARNING, message)
                .causing(Harm.LOSS, Drill.strand(setup, listed(stranded), names(stranded), Drill.cutLength(setup)))
                .remedy(limit, both)
                .assuming(List.of(master), Topic.SERVER_SETTINGS)
                .at(List.of(master), MIN_REPLICAS);
    }

    private int mostInOneDomain() {
        return setup.domains().values().stream()
                .mapToInt(nodes -> (int)
                        nodes.stream().filter(node -> node.role().isServer()).count())
                .max()
                .orElse(1);
    }

    private void refusedWrites() {
        int followers = setup.followers().size();
        int spare = followers - mostInOneDomain();
        List<NodeSpec> demanding =
                where(setup.servers(), server -> server.settings().get(MIN_REPLICAS) > Math.max(0, spare));
        if (demanding.isEmpty()) return;
        int asked = demanding.stream()
                .mapToInt(server -> server.settings().get(MIN_REPLICAS))
                .max()
                .orElseThrow();

        // A lower number still bounds the loss in a partition, as long as it is not 0.
        Remedy remedy = spare > 0
                ? new Remedy(
                        "Ask for no more replicas than are left after any one fault.",
                        on -> on.set(demanding, MIN_REPLICAS, spare))
                : addReplicas(Math.min(asked, MOST_ADDED) - spare);
        String message = "min-replicas-to-write is " + asked + ", and "
                + (asked > followers
                        ? "the master has only " + Words.count(followers, "replica")
                        : "one fault can leave a master fewer replicas than that")
                + ". It then refuses every write.";
        Suspect suspect = suspects.add("writes-refused", WARNING, message)
                .causing(Harm.NO_WRITES, Drill.NONE, Drill.killMaster(setup))
                .remedy(remedy)
                .assuming(setup.servers(), Topic.SERVER_SETTINGS, Topic.REPLICA_COUNT)
                .at(demanding, MIN_REPLICAS);
        setup.domains().keySet().forEach(domain -> suspect.causing(Harm.NO_WRITES, Drill.lose(setup, domain)));
        if (mostInOneDomain() > 1 && asked < followers) suspect.assuming(setup.servers(), Topic.PLACEMENT);
    }

    private void stuckClient(List<FaultOutcome> table) {
        FaultOutcome outcome =
                table.stream().filter(Harm.CLIENT_STUCK::isCommon).findFirst().orElse(null);
        if (outcome == null || setup.clients().get(0).settings().get(ClientConf.POLICY) == ClientPolicy.DEFAULT) return;
        String message = "The servers recover, but the client stays on a connection that takes no writes.";
        suspects.add("client-stuck", WARNING, message)
                .causing(Harm.CLIENT_STUCK, outcome.drill)
                .remedy(
                        "Let the client drop its connection and ask the sentinels again after any error or time-out.",
                        on -> on.set(on.clients(), ClientConf.POLICY, null))
                .assuming(List.of(), Topic.CLIENT);
    }

    private void manualFailover() {
        if (setup.sentinels().isEmpty() || setup.clients().get(0).settings().get(ClientConf.SUBSCRIBE)) return;
        String message =
                "SENTINEL FAILOVER leaves the old master writable for some seconds, and a client that keeps its"
                        + " connection loses what it writes there.";
        suspects.add("manual-failover-loss", NOTE, message)
                .causing(Harm.LOSS, Drill.manualFailover(setup))
                .remedy(
                        "Use a client that subscribes to +switch-master.",
                        on -> on.set(on.clients(), ClientConf.SUBSCRIBE, "yes"))
                .assuming(List.of(), Topic.CLIENT);
    }
}
