package org.sentinelsim.cluster;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.cluster.BusMessage.GossipEntry;
import org.sentinelsim.data.Dataset;
import org.sentinelsim.data.Ledger;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.event.Id;
import org.sentinelsim.evidence.Shards;
import org.sentinelsim.fact.ClusterFact;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Network;
import org.sentinelsim.kernel.Node;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.node.EventLog;
import org.sentinelsim.node.Installation;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.slots.Sharding;
import org.sentinelsim.world.Participant;
import org.sentinelsim.world.Start;
import org.sentinelsim.world.World;

/** Sets up the cluster of one run, and at the end records where its slots and writes are. */
final class Cluster implements Participant {

    final EventLog eventLog;
    final Network network;
    final long seed;
    final Map<String, Key> keys = new LinkedHashMap<>();

    /** The nodes in a client's configuration. */
    final List<Address> seeds;

    private final Scenario scenario;
    private final World world;
    private final Consumer<Cluster> start;
    private final Rng ids;
    private final Shards shards;
    private final Map<String, ClusterNode> nodes = new LinkedHashMap<>();

    /** Those that are in the cluster at the start, masters first. */
    private final Map<NodeSpec, NodeId> firstMembers = new LinkedHashMap<>();

    /** The shared gossip entry of each node id, by its serial. */
    private final List<@Nullable GossipEntry> entries = new ArrayList<>();

    Cluster(World world, Consumer<Cluster> start) {
        this.world = world;
        this.start = start;
        this.scenario = world.scenario;
        this.seed = world.seed;
        this.network = world.network;
        this.eventLog = world.eventLog;
        this.ids = Rng.of(seed, "cluster ids");
        this.shards = new Shards(scenario, this::nodeAt);
        this.seeds = scenario.servers().stream().map(NodeSpec::address).toList();
        world.install(Start.ROLES, this::install);
    }

    private Installation install(NodeSpec spec, Node node) {
        Ledger ledger = world.ledger(spec.masterName());
        if (spec.role() == Role.CLIENT) {
            Key key = keys.computeIfAbsent(
                    Sharding.of(scenario).keyOf(spec.name()),
                    name -> new Key(name, spec.masterName(), ledger.initial()));
            return new ClusterClientNode(this, spec, node, ledger, key);
        }
        NodeSpec master = scenario.node(spec.replicaOf());
        ClusterNode home = new ClusterNode(this, spec, node, ledger, master == null ? null : master.address());
        nodes.put(spec.name(), home);
        return home;
    }

    @Override
    public void launch() {
        for (Role role : List.of(Role.MASTER, Role.REPLICA)) {
            for (NodeSpec spec : scenario.nodes(role)) {
                if (world.absent.get(spec.index())) continue;
                NodeId name = newName(spec.name());
                firstMembers.put(spec, name);
                shards.name(name.id(), spec.name());
            }
        }
        start.accept(this);
    }

    NodeId newName(String node) {
        entries.add(null);
        return new NodeId(Id.random(ids), entries.size() - 1, node);
    }

    /** Returns one shared copy of equal entries, since all nodes' tables say the same about most nodes. */
    GossipEntry shared(GossipEntry entry) {
        GossipEntry usual = entries.get(entry.name().serial());
        if (usual != null && usual.equals(entry)) return usual;
        entries.set(entry.name().serial(), entry);
        return entry;
    }

    NodeId firstName(NodeSpec spec) {
        return requireNonNull(firstMembers.get(spec));
    }

    /** As {@code redis-cli --cluster create} leaves it: each master has a config epoch of its own. */
    void writeFirstTable(NodeTable table) {
        firstMembers.forEach((spec, name) -> {
            ClusterPeer peer = name.is(table.myself.name) ? table.myself : table.add(name, spec.address());
            if (spec.role() == Role.MASTER) {
                peer.isMaster = true;
                peer.slots = Sharding.of(scenario).slotsOf(spec.masterName());
                peer.configEpoch = name.serial() + 1L;
                return;
            }
            ClusterPeer master = requireNonNull(table.find(firstName(scenario.requireNode(spec.replicaOf()))));
            peer.becomeReplica();
            peer.follow(master);
            peer.configEpoch = master.configEpoch;
        });
        table.currentEpoch = firstMembers.size();
        table.savedEpoch = table.currentEpoch;
    }

    /** Connects servers that are settled, each with every other. */
    void settleBus() {
        List<ClusterServer> servers = firstMembers.keySet().stream()
                .map(spec -> requireNonNull(node(spec.name()).latest))
                .toList();
        for (ClusterServer server : servers) {
            for (ClusterPeer peer : server.table.all) {
                if (peer.equals(server.table.myself)) continue;
                ClusterServer other = servers.get(peer.name.serial());
                peer.link = server.joined(other, peer);
                requireNonNull(other.table.find(server.table.myself.name)).inbound = peer.link.peer();
                peer.setLastPong(server.clock() - server.rng().nextLong(server.nodeTimeout() / 2));
            }
            server.settle();
        }
    }

    @Override
    public void observe(Event event) {
        shards.observe(event);
        if (Shards.isPromotion(event)) world.ledger(shards.of(event.node())).promoted(event.node());
        if (event.type() != EventType.MARKED_FAILING) return;
        ClusterNode accused = node(shards.nodeOf(event.value(Field.ID)));
        ClusterNode accuser = node(event.node());
        if (accused.daemon() instanceof ClusterServer server
                && !server.isLoading()
                && server.startedAt() <= Math.max(0, event.at() - 2 * server.nodeTimeout())
                && !network.isCut(accuser.node(), accused.node())) {
            eventLog.add(new ClusterFact.Misjudged(event.at(), server.name()));
        }
    }

    void endBursts() {
        keys.values().forEach(Key::endBursts);
    }

    /** Notes where each node stands, and for each shard that clients wrote to, what became of their writes. */
    @Override
    public void close() {
        long end = world.now();
        for (ClusterNode home : nodes.values()) {
            if (home.daemon() instanceof ClusterServer server)
                eventLog.add(new ClusterFact.Ended(end, server.name(), server.table.myself.slots));
        }
        Map<String, List<Fact.Writes>> accounts = new LinkedHashMap<>();
        for (Key key : keys.values()) {
            for (Fact.Writes account : key.close(finalData(key), end))
                accounts.computeIfAbsent(account.master(), shard -> new ArrayList<>())
                        .add(account);
        }
        accounts.forEach((shard, parts) -> eventLog.add(sum(world.ledger(shard).close(Dataset.EMPTY, end), parts)));
    }

    /** The data of the master with the newest claim to the key's slot, or of the one that it sends clients on to. */
    private Dataset finalData(Key key) {
        ClusterServer owner = null;
        for (ClusterNode home : nodes.values()) {
            ClusterServer server = home.latest;
            if (server == null || !server.table.myself.slots.contains(key.slot)) continue;
            if (owner == null || server.table.myself.configEpoch > owner.table.myself.configEpoch) owner = server;
        }
        if (owner == null) return Dataset.EMPTY;
        ClusterPeer target = owner.slotMigration.targetOf(key.slot);
        return target == null || key.isIn(owner.data())
                ? owner.data()
                : node(target.name.node()).data();
    }

    /** The outage is the whole shard's; what was lost is known key by key. */
    private static Fact.Writes sum(Fact.Writes shard, List<Fact.Writes> parts) {
        return new Fact.Writes(
                shard.at(),
                shard.master(),
                shard.acked(),
                parts.stream().mapToLong(Fact.Writes::lost).sum(),
                shard.silences(),
                parts.stream().flatMap(part -> part.shares().stream()).toList(),
                null,
                parts.stream()
                        .flatMap(part -> part.bursts().stream())
                        .sorted(Comparator.comparingLong(Fact.Burst::from))
                        .toList(),
                parts.stream().flatMap(part -> part.losses().stream()).toList());
    }

    private String nodeAt(Address address) {
        Node node = network.owner(address);
        return node == null ? "" : node.name();
    }

    private ClusterNode node(String name) {
        return requireNonNull(nodes.get(name));
    }
}
