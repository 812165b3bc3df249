package org.sentinelsim.cluster;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.cluster.BusMessage.Ban;
import org.sentinelsim.cluster.BusMessage.GossipEntry;
import org.sentinelsim.cluster.BusMessage.Header;
import org.sentinelsim.event.EventType;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Feature;

/** How nodes come to know each other, follow each other to new addresses, and forget each other. */
final class Membership {
    private static final long BAN = Time.MINUTE;

    /** A node in handshake. */
    private record PendingMeet(ClusterPeer peer, long since) {}

    private final ClusterServer server;
    private final List<PendingMeet> pendingMeets = new ArrayList<>();

    /** Those that CLUSTER MEET named. Each is sent a MEET in place of its first PING. */
    private final List<ClusterPeer> invited = new ArrayList<>();

    private final List<Ban> bans = new ArrayList<>();

    Membership(ClusterServer server) {
        this.server = server;
    }

    /** {@code CLUSTER MEET}. */
    void invite(Address address) {
        if (pendingMeets.stream().noneMatch(pending -> address.equals(pending.peer.address)))
            invited.add(accept(address));
    }

    /** Starts a handshake with an unknown node. */
    ClusterPeer accept(Address address) {
        ClusterPeer peer = server.table.add(NodeId.UNKNOWN, address);
        pendingMeets.add(new PendingMeet(peer, server.clock()));
        return peer;
    }

    boolean needsMeet(ClusterPeer peer) {
        return peer.isInHandshake() && invited.contains(peer);
    }

    void onFirstPing(ClusterPeer peer) {
        invited.remove(peer);
    }

    void expire() {
        for (int i = pendingMeets.size() - 1; i >= 0; i--) {
            if (server.isPast(pendingMeets.get(i).since + Math.max(Time.SECOND, server.nodeTimeout())))
                server.table.remove(pendingMeets.remove(i).peer);
        }
        if (!bans.isEmpty()) bans.removeIf(ban -> server.isPast(ban.until()));
    }

    /** Checks who answered at an address that this node dialled, and says whether to go on listening to it. */
    boolean confirm(ClusterPeer dialled, @Nullable ClusterPeer known, Header header) {
        if (dialled.name.is(header.sender())) return true;
        if (!dialled.isInHandshake()) {
            // Without an address it is no longer pinged, and so never times out.
            dialled.address = null;
            dialled.dropLink();
            return false;
        }
        pendingMeets.removeIf(pending -> pending.peer.equals(dialled));
        if (known != null) {
            relocate(known, header.address());
            server.table.remove(dialled);
            return false;
        }
        server.table.identify(dialled, header.sender());
        dialled.isMaster = header.follows() == null;
        return true;
    }

    void relocate(ClusterPeer peer, Address address) {
        if (address.equals(peer.address)) return;
        peer.address = address;
        peer.dropLink();
        server.say(EventType.ADDRESS_UPDATED, peer.name.id(), address);
        if (peer.equals(server.table.myself.master)) server.becomeReplicaOf(address);
        server.changed();
    }

    /** A node that it trusts has mentioned one that it does not know. */
    void addFromGossip(GossipEntry entry) {
        if (bans.stream().anyMatch(ban -> ban.name().is(entry.name()))) return;
        ClusterPeer peer = server.table.add(entry.name(), entry.address());
        peer.isMaster = entry.master();
        peer.setHealth(entry.health());
    }

    /** {@code CLUSTER FORGET}. */
    void forget(ClusterPeer peer) {
        forget(peer, new Ban(peer.name, server.clock() + BAN));
    }

    private void forget(ClusterPeer peer, Ban ban) {
        bans.add(ban);
        server.table.remove(peer);
        server.detector.suspects.remove(peer);
        server.slotMigration.forget(peer.name);
        server.changed();
    }

    List<Ban> bansToSpread() {
        return bans.isEmpty() || !server.engine().has(Feature.SPREADS_FORGET) ? List.of() : List.copyOf(bans);
    }

    void adopt(List<Ban> others) {
        if (others.isEmpty() || !server.engine().has(Feature.SPREADS_FORGET)) return;
        ClusterPeer myself = server.table.myself;
        for (Ban ban : others) {
            ClusterPeer peer = server.table.find(ban.name());
            if (peer != null && !peer.equals(myself) && !peer.equals(myself.master)) forget(peer, ban);
        }
    }
}
