package org.sentinelsim.cluster;

import java.util.List;
import org.sentinelsim.cluster.BusMessage.GossipEntry;
import org.sentinelsim.cluster.BusMessage.GossipSection;
import org.sentinelsim.cluster.ClusterPeer.Health;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kernel.Time;

/** What a heartbeat says about third nodes: a tenth of them at random, and all that the sender suspects. */
final class ClusterGossip {
    private static final int FEWEST = 3;
    private static final int DRAWS_FOR_EACH = 3;

    /** How far ahead of its own clock a node still believes another's pong. */
    private static final long CLOCK_TOLERANCE = 500 * Time.MS;

    private final ClusterServer server;

    /** By a node's place in the table: the number of the last heartbeat that it was picked for. */
    private int[] pickedFor = {};

    private int heartbeat;

    ClusterGossip(ClusterServer server) {
        this.server = server;
    }

    GossipSection pick() {
        List<ClusterPeer> all = server.table.all;
        int left = all.size() - 2;
        int wanted = Math.max(0, Math.min(left, Math.max(FEWEST, all.size() / 10)));
        GossipSection gossip = new GossipSection(wanted + server.detector.suspects.size());
        Rng rng = server.rng();
        if (pickedFor.length < all.size()) pickedFor = new int[2 * all.size()];
        heartbeat++;
        for (int draws = wanted * DRAWS_FOR_EACH; draws > 0 && left > 0 && gossip.size < wanted; draws--) {
            int place = rng.nextInt(all.size());
            GossipEntry entry = server.table.schedule.summary(place);
            if (pickedFor[place] == heartbeat || (entry == null && isPassedOver(all.get(place)))) continue;
            left--;
            if (entry == null && isWorthGossip(all.get(place)))
                entry = all.get(place).entry();
            if (entry == null) continue;
            pickedFor[place] = heartbeat;
            gossip.add(entry, server.table.lastPongs[place]);
        }
        for (int i = 0; i < server.detector.suspects.size(); i++) {
            ClusterPeer peer = server.detector.suspects.get(i);
            if (peer.health() == Health.PFAIL && peer.address != null) gossip.add(peer.entry(), peer.lastPong());
        }
        return gossip;
    }

    private boolean isPassedOver(ClusterPeer peer) {
        return peer.equals(server.table.myself) || peer.health() == Health.PFAIL;
    }

    private static boolean isWorthGossip(ClusterPeer peer) {
        return !peer.isInHandshake() && peer.address != null && (peer.link != null || !peer.slots.isEmpty());
    }

    void process(ClusterPeer sender, GossipSection gossip) {
        NodeTable table = server.table;
        for (int i = 0; i < gossip.size; i++) {
            GossipEntry entry = gossip.about[i];
            int place = table.placeOf(entry.name());
            if (place < 0) server.membership.addFromGossip(entry);
            else if (entry.health() == Health.FINE && table.schedule.summary(place) != null)
                adoptPong(place, gossip.lastPongs[i]);
            else if (place != table.myself.place) process(sender, table.all.get(place), entry, gossip.lastPongs[i]);
        }
    }

    /** A pong that another node has received counts like its own, which spares a large cluster most of its pings. */
    private void adoptPong(int place, long lastPong) {
        long[] lastPongs = server.table.lastPongs;
        if (server.hasReached(lastPong - CLOCK_TOLERANCE)) lastPongs[place] = Math.max(lastPong, lastPongs[place]);
    }

    private void process(ClusterPeer sender, ClusterPeer peer, GossipEntry entry, long lastPong) {
        boolean fine = entry.health() == Health.FINE;
        if (sender.isMaster) server.detector.onReport(sender, peer, fine);
        if (!fine) return;
        if (peer.pingSent() == 0 && server.detector.countReports(peer) == 0) adoptPong(peer.place, lastPong);
        if (peer.health() != Health.FINE && !entry.address().equals(peer.address)) {
            peer.dropLink();
            peer.address = entry.address();
        }
    }
}
