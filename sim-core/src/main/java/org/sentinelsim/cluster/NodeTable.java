package org.sentinelsim.cluster;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.cluster.BusMessage.GossipEntry;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.runtime.PeerSchedule;
import org.sentinelsim.slots.Slots;

/** Every node that one node knows, itself too, with their slots, and its epochs: what nodes.conf holds. */
final class NodeTable {
    final ClusterPeer myself;
    final List<ClusterPeer> all = new ArrayList<>();

    final PeerSchedule<ClusterPeer, GossipEntry> schedule;

    /** By a node's place. Gossip reads them all the time, so they stand side by side. */
    long[] lastPongs = new long[8];

    long currentEpoch;

    /** Cleared by {@link #hasOrphans}, and set again by whatever might leave a master without replicas. */
    boolean mayHaveOrphans = true;

    long lastVoteEpoch;

    /** {@code currentEpoch} as last saved. Learning a higher epoch from another node does not by itself cause a save. */
    long savedEpoch;

    private final ClusterServer server;
    /** By a name's serial: its place, plus one. */
    private int[] places = new int[8];

    NodeTable(ClusterServer server, NodeId name) {
        this.server = server;
        this.schedule =
                new PeerSchedule<>(server, all, peer -> peer.isIdle() ? server.cluster.shared(peer.entry()) : null);
        this.myself = add(name, server.node().address());
        myself.isMaster = true;
    }

    /** Reads what an earlier process left. */
    void load(NodeTable saved, long now) {
        currentEpoch = saved.savedEpoch;
        lastVoteEpoch = saved.lastVoteEpoch;
        for (ClusterPeer old : saved.all) {
            if (old.isInHandshake()) continue;
            ClusterPeer peer = old.name.is(myself.name) ? myself : add(old.name, old.address);
            peer.isMaster = old.isMaster;
            peer.slots = old.slots;
            peer.configEpoch = old.configEpoch;
            peer.noFailover = old.noFailover;
            peer.setLastPong(now);
            peer.setHealth(old.hasFailed() ? ClusterPeer.Health.FAIL : ClusterPeer.Health.FINE);
            peer.failedAt = now;
        }
        for (ClusterPeer old : saved.all) {
            if (old.master != null) requireNonNull(find(old.name)).follow(find(old.master.name));
        }
        currentEpoch = highestEpoch();
        savedEpoch = currentEpoch;
    }

    ClusterPeer add(NodeId name, @Nullable Address address) {
        ClusterPeer peer = new ClusterPeer(server.bus, this, address);
        peer.place = all.size();
        if (peer.place == lastPongs.length) lastPongs = Arrays.copyOf(lastPongs, peer.place * 3 / 2);
        lastPongs[peer.place] = 0;
        all.add(peer);
        if (!name.is(NodeId.UNKNOWN)) identify(peer, name);
        return peer;
    }

    void identify(ClusterPeer peer, NodeId name) {
        peer.name = name;
        if (name.serial() >= places.length) places = Arrays.copyOf(places, name.serial() * 3 / 2 + 1);
        places[name.serial()] = peer.place + 1;
    }

    /** Negative for a node that it does not know. */
    int placeOf(NodeId name) {
        return name.serial() < places.length ? places[name.serial()] - 1 : -1;
    }

    @Nullable
    ClusterPeer find(NodeId name) {
        int place = placeOf(name);
        return place < 0 ? null : all.get(place);
    }

    void remove(ClusterPeer gone) {
        gone.dropLink();
        all.remove(gone.place);
        System.arraycopy(lastPongs, gone.place + 1, lastPongs, gone.place, all.size() - gone.place);
        schedule.wakeAll();
        if (!gone.isInHandshake()) places[gone.name.serial()] = 0;
        for (ClusterPeer moved : all.subList(gone.place, all.size())) {
            moved.place--;
            if (!moved.isInHandshake()) identify(moved, moved.name);
        }
        gone.follow(null);
        gone.replicas.forEach(replica -> replica.master = null);
        for (ClusterPeer peer : all) {
            if (!peer.reports.isEmpty())
                peer.reports.removeIf(report -> report.by().equals(gone));
        }
    }

    @Nullable
    ClusterPeer ownerOf(int slot) {
        if (myself.slots.contains(slot)) return myself;
        for (ClusterPeer peer : all) {
            if (peer.slots.contains(slot)) return peer;
        }
        return null;
    }

    /** Gives slots to a master, and takes them from whoever had them. */
    void assign(Slots slots, ClusterPeer owner) {
        boolean anyReplica = false;
        for (ClusterPeer peer : all) {
            anyReplica |= peer.isMaster && !peer.replicas.isEmpty();
            if (!peer.equals(owner)) peer.slots = peer.slots.minus(slots);
        }
        owner.wantsReplicas |= owner.slots.isEmpty() && anyReplica;
        owner.slots = owner.slots.plus(slots);
    }

    boolean hasOrphans() {
        if (mayHaveOrphans || !server.takesShortcuts())
            mayHaveOrphans = all.stream().anyMatch(ClusterPeer::isOrphan);
        return mayHaveOrphans;
    }

    long highestEpoch() {
        long highest = currentEpoch;
        for (ClusterPeer peer : all) highest = Math.max(highest, peer.configEpoch);
        return highest;
    }
}
