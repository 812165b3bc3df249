package org.sentinelsim.cluster;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Slots;

/** Every node that one node knows, itself too, with their slots, and its epochs: what nodes.conf holds. */
final class NodeTable {
    final Peer myself;
    final List<Peer> all = new ArrayList<>();

    long currentEpoch;
    long lastVoteEpoch;

    /** {@code currentEpoch} at the last save. One that was only heard of is not worth a write. */
    long savedEpoch;

    private final Bus bus;
    private @Nullable Peer[] bySerial = new Peer[8];

    NodeTable(Bus bus, Name name, Address address) {
        this.bus = bus;
        this.myself = add(name, address);
        myself.isMaster = true;
    }

    /** Reads what an earlier process left. */
    void load(NodeTable saved, long now) {
        currentEpoch = saved.savedEpoch;
        lastVoteEpoch = saved.lastVoteEpoch;
        for (Peer old : saved.all) {
            if (old.isBeingMet()) continue;
            Peer peer = old.name.is(myself.name) ? myself : add(old.name, old.address);
            peer.isMaster = old.isMaster;
            peer.slots = old.slots;
            peer.configEpoch = old.configEpoch;
            peer.noFailover = old.noFailover;
            peer.lastPong = now;
            peer.health = old.hasFailed() ? Peer.Health.FAIL : Peer.Health.FINE;
            peer.failedAt = now;
        }
        for (Peer old : saved.all) {
            if (old.master != null) requireNonNull(find(old.name)).follow(find(old.master.name));
        }
        currentEpoch = highestEpoch();
        savedEpoch = currentEpoch;
    }

    Peer add(Name name, @Nullable Address address) {
        Peer peer = new Peer(bus, Name.UNKNOWN, address);
        all.add(peer);
        if (!name.is(Name.UNKNOWN)) identify(peer, name);
        return peer;
    }

    void identify(Peer peer, Name name) {
        peer.name = name;
        if (name.serial() >= bySerial.length) bySerial = Arrays.copyOf(bySerial, name.serial() * 3 / 2 + 1);
        bySerial[name.serial()] = peer;
    }

    @Nullable
    Peer find(Name name) {
        return name.serial() < bySerial.length ? bySerial[name.serial()] : null;
    }

    void remove(Peer gone) {
        all.remove(gone);
        if (!gone.isBeingMet()) bySerial[gone.name.serial()] = null;
        gone.dropLink();
        gone.follow(null);
        gone.replicas.forEach(replica -> replica.master = null);
        for (Peer peer : all) {
            if (!peer.reports.isEmpty())
                peer.reports.removeIf(report -> report.by().equals(gone));
        }
    }

    @Nullable
    Peer ownerOf(int slot) {
        if (myself.slots.contains(slot)) return myself;
        for (Peer peer : all) {
            if (peer.slots.contains(slot)) return peer;
        }
        return null;
    }

    /** Gives slots to a master, and takes them from whoever had them. */
    void assign(Slots slots, Peer owner) {
        boolean anyReplica = false;
        for (Peer peer : all) {
            anyReplica |= peer.isMaster && !peer.replicas.isEmpty();
            if (!peer.equals(owner)) peer.slots = peer.slots.minus(slots);
        }
        owner.wantsReplicas |= owner.slots.isEmpty() && anyReplica;
        owner.slots = owner.slots.plus(slots);
    }

    long highestEpoch() {
        long highest = currentEpoch;
        for (Peer peer : all) highest = Math.max(highest, peer.configEpoch);
        return highest;
    }
}
