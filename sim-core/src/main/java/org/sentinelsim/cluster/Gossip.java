package org.sentinelsim.cluster;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.sentinelsim.cluster.BusMessage.Rumour;
import org.sentinelsim.cluster.Peer.Health;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;

/** What a heartbeat says about third nodes: a tenth of them at random, and all that the sender suspects. */
final class Gossip {
    private static final int FEWEST = 3;
    private static final int DRAWS_FOR_EACH = 3;

    /** How far ahead of its own clock a node still believes another's pong. */
    private static final long CLOCK_TOLERANCE = 500 * Time.MS;

    private final ClusterServer server;
    private final BitSet picked = new BitSet();

    Gossip(ClusterServer server) {
        this.server = server;
    }

    List<Rumour> pick() {
        List<Peer> all = server.table.all;
        int left = all.size() - 2;
        int wanted = Math.min(left, Math.max(FEWEST, all.size() / 10));
        List<Rumour> gossip = new ArrayList<>(Math.max(0, wanted));
        picked.clear();
        for (int draws = wanted * DRAWS_FOR_EACH; draws > 0 && left > 0 && gossip.size() < wanted; draws--) {
            int index = server.rng().nextInt(all.size());
            Peer peer = all.get(index);
            if (picked.get(index) || peer.equals(server.table.myself) || peer.health == Health.PFAIL) continue;
            left--;
            if (peer.isBeingMet() || peer.address == null || (peer.link == null && peer.slots.isEmpty())) continue;
            picked.set(index);
            gossip.add(rumourOf(peer, peer.address));
        }
        for (Peer peer : server.detector.suspects) {
            if (peer.health == Health.PFAIL && peer.address != null) gossip.add(rumourOf(peer, peer.address));
        }
        return gossip;
    }

    private static Rumour rumourOf(Peer peer, Address address) {
        return new Rumour(peer.name, address, peer.isMaster, peer.health, peer.lastPong / Time.SECOND * Time.SECOND);
    }

    void absorb(Peer sender, List<Rumour> gossip) {
        for (int i = 0; i < gossip.size(); i++) {
            Rumour rumour = gossip.get(i);
            Peer peer = server.table.find(rumour.name());
            if (peer == null) server.membership.hearOf(rumour);
            else if (!peer.equals(server.table.myself)) absorb(sender, peer, rumour);
        }
    }

    private void absorb(Peer sender, Peer peer, Rumour rumour) {
        boolean fine = rumour.health() == Health.FINE;
        if (sender.isMaster) server.detector.onReport(sender, peer, fine);
        if (!fine) return;
        // Another node's pong is as good as its own, which spares a large cluster most of its pings.
        if (peer.pingSent == 0
                && rumour.lastPong() > peer.lastPong
                && rumour.lastPong() <= server.clock() + CLOCK_TOLERANCE
                && server.detector.countReports(peer) == 0) {
            peer.lastPong = rumour.lastPong();
        }
        if (peer.health != Health.FINE && !rumour.address().equals(peer.address)) {
            peer.dropLink();
            peer.address = rumour.address();
        }
    }
}
