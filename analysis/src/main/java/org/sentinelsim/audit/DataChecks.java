package org.sentinelsim.audit;

import static org.sentinelsim.audit.Finding.Severity.NOTE;
import static org.sentinelsim.audit.Finding.Severity.WARNING;
import static org.sentinelsim.scenario.ServerConf.APPENDONLY;
import static org.sentinelsim.scenario.ServerConf.MAX_LAG;
import static org.sentinelsim.scenario.ServerConf.MIN_REPLICAS;
import static org.sentinelsim.scenario.ServerConf.REPLICA_PRIORITY;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.sentinelsim.audit.Suspect.Basis;
import org.sentinelsim.audit.Suspect.Charge;
import org.sentinelsim.audit.Suspect.Remedy;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.ClientConf;
import org.sentinelsim.scenario.NodeSpec;

/** What may cost the data, or leave no server to take it over. */
final class DataChecks {
    private final Site site;
    private final NodeSpec master;
    private final List<NodeSpec> followers;

    private DataChecks(Site site) {
        this.site = site;
        this.master = site.master();
        this.followers = site.replicas().stream()
                .filter(replica -> replica.replicaOf().equals(master.name()))
                .toList();
    }

    static List<Suspect> of(Site site, List<Outcome> table) {
        DataChecks checks = new DataChecks(site);
        return Stream.of(
                        checks.promotable(),
                        checks.restart(),
                        checks.unboundedLoss(),
                        checks.refusedWrites(table),
                        checks.manualFailover())
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Suspect> promotable() {
        List<NodeSpec> eligible = followers.stream()
                .filter(replica -> replica.settings().get(REPLICA_PRIORITY) > 0)
                .toList();
        if (eligible.stream().anyMatch(replica -> !isBesideMaster(replica))) return Optional.empty();
        List<NodeSpec> barred =
                followers.stream().filter(replica -> !isBesideMaster(replica)).toList();
        Remedy remedy = barred.isEmpty()
                ? addReplicas(1)
                : new Remedy(
                        "Give " + barred.get(0) + " a replica-priority above 0.",
                        on -> on.set(barred.subList(0, 1), REPLICA_PRIORITY, null));
        String message = followers.isEmpty()
                ? "The master has no replica."
                : eligible.isEmpty()
                        ? "Every replica has replica-priority 0, which means never to be promoted."
                        : "Every replica that may be promoted is on the master's host.";
        Drill drill = eligible.isEmpty() ? Drill.killMaster(site) : Drill.lose(site, master.host());
        Basis basis = Basis.of(eligible.isEmpty() ? List.of() : Site.names(site.servers()), Topic.PLACEMENT);
        return Optional.of(new Suspect(
                "no-promotable-replica", WARNING, message, List.of(new Charge(drill, Harm.NO_MASTER)), remedy, basis));
    }

    private boolean isBesideMaster(NodeSpec node) {
        return node.host().equals(master.host());
    }

    private Remedy addReplicas(int count) {
        Map<String, Object> role = Map.of("role", "replica", REPLICA_PRIORITY.name(), 100);
        return new Remedy("Add " + Words.count(count, "replica") + " on another host.", on -> {
            Site larger = on;
            for (int i = 0; i < count; i++) larger = larger.addLike(on.master(), "new-replica", role);
            List<NodeSpec> added = larger.replicas()
                    .subList(on.replicas().size(), larger.replicas().size());
            return AccessChecks.letFollow(larger, added);
        });
    }

    private Optional<Suspect> restart() {
        if (master.settings().get(APPENDONLY)) return Optional.empty();
        boolean snapshots = Trial.persists(master);
        return Optional.of(new Suspect(
                snapshots ? "stale-restart" : "empty-restart",
                snapshots ? NOTE : WARNING,
                "A master that is restarted before down-after-milliseconds is up stays master. " + master
                        + (snapshots ? " comes back with its last snapshot" : " saves nothing, so it comes back empty")
                        + ", and its replicas copy that.",
                List.of(new Charge(Drill.restart(site), snapshots ? Harm.LOSS : Harm.WIPE)),
                new Remedy("Set 'appendonly yes' on every server.", on -> on.set(on.servers(), APPENDONLY, "yes")),
                Basis.of(List.of(master.name()), Topic.SERVER_SETTINGS)));
    }

    private Optional<Suspect> unboundedLoss() {
        List<NodeSpec> stranded = new ArrayList<>(List.of(master));
        if (!followers.stream().allMatch(this::isBesideMaster))
            followers.stream().filter(this::isBesideMaster).forEach(stranded::add);
        int needed = stranded.size();
        int asked = master.settings().get(MAX_LAG) == 0 ? 0 : master.settings().get(MIN_REPLICAS);
        if (asked >= needed || followers.isEmpty()) return Optional.empty();
        List<String> side = Site.names(stranded);
        long lag = master.settings().get(MAX_LAG) == 0
                ? 10
                : Math.min(10, master.settings().get(MAX_LAG) / Time.SECOND);
        return Optional.of(new Suspect(
                "unbounded-write-loss",
                WARNING,
                "A master that is cut off keeps taking writes from the clients on its side for as long as the cut"
                        + " lasts, and all are lost when it is demoted"
                        + (asked == 0 ? "." : ": the replicas on its own host satisfy min-replicas-to-write."),
                List.of(new Charge(Drill.strand(site, Words.list(side), side, Drill.cutLength(site)), Harm.LOSS)),
                new Remedy(
                        "Set 'min-replicas-to-write " + needed + "' and 'min-replicas-max-lag " + lag
                                + "' on every server"
                                + (followers.size() > needed
                                        ? "."
                                        : ". Writes then stop while any server is down, unless you add a replica."),
                        on -> on.set(on.servers(), MIN_REPLICAS, needed).set(on.servers(), MAX_LAG, lag)),
                Basis.of(List.of(master.name()), Topic.SERVER_SETTINGS)));
    }

    private Optional<Suspect> refusedWrites(List<Outcome> table) {
        int asked = site.servers().stream()
                .mapToInt(server -> server.settings().get(MIN_REPLICAS))
                .max()
                .orElse(0);
        int onOneHost = site.hosts().values().stream()
                .mapToInt(nodes -> (int)
                        nodes.stream().filter(node -> node.role().isServer()).count())
                .max()
                .orElse(1);
        int lacking = Math.min(asked, 8) + onOneHost - followers.size();
        if (lacking <= 0) return Optional.empty();
        return table.stream()
                .filter(Harm.NO_WRITES::isCertain)
                .findFirst()
                .map(outcome -> new Suspect(
                        "writes-refused",
                        WARNING,
                        "min-replicas-to-write is " + asked + ", and one fault can leave the master fewer replicas than"
                                + " that. It then refuses every write.",
                        List.of(new Charge(outcome.drill, Harm.NO_WRITES)),
                        addReplicas(lacking),
                        Basis.of(Site.names(site.servers()), Topic.SERVER_SETTINGS, Topic.REPLICA_COUNT)));
    }

    private Optional<Suspect> manualFailover() {
        if (site.sentinels().isEmpty() || site.clients().get(0).settings().get(ClientConf.SUBSCRIBE))
            return Optional.empty();
        return Optional.of(new Suspect(
                "manual-failover-loss",
                NOTE,
                "SENTINEL FAILOVER leaves the old master writable for some seconds, and a client that keeps its"
                        + " connection loses what it writes there.",
                List.of(new Charge(Drill.manualFailover(site), Harm.LOSS)),
                new Remedy(
                        "Use a client that subscribes to +switch-master.",
                        on -> on.set(on.clients(), ClientConf.SUBSCRIBE, "yes")),
                Basis.of(List.of(), Topic.CLIENT)));
    }
}
