package org.sentinelsim.cluster;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.cluster.BusMessage.Header;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.event.EventType;
import org.sentinelsim.fact.ClusterFact;
import org.sentinelsim.slots.Slots;

/** Who serves which slot. Of two masters that claim one, the higher config epoch wins, whatever data they hold. */
final class SlotClaims {
    private final ClusterServer server;
    private final NodeTable table;

    /** Slots whose owner has stopped claiming them. It still gets their clients, but any other claim wins. */
    private Slots disowned = Slots.NONE;

    SlotClaims(ClusterServer server, NodeTable table) {
        this.server = server;
        this.table = table;
    }

    void onHeartbeat(ClusterPeer sender, Header header) {
        learnRole(sender, header.follows());
        ClusterPeer master = sender.shardMaster();
        if (master != null && !master.slots.equals(header.slots())) {
            if (sender.isMaster) updateSlotsFrom(sender, header.configEpoch(), header.slots());
            ClusterPeer newer = newerOwner(header);
            if (newer != null && !newer.equals(sender))
                sender.send(new BusMessage.Update(server.bus.header(), newer.name, newer.configEpoch, newer.slots));
        }
        if (header.configEpoch() == table.myself.configEpoch) resolveEpochCollision(sender);
    }

    private void learnRole(ClusterPeer sender, @Nullable NodeId follows) {
        if (sender.isMaster != (follows == null)) {
            if (follows == null) sender.becomeMaster();
            else sender.becomeReplica();
            server.changed();
        }
        ClusterPeer master = follows == null ? null : table.find(follows);
        if (master == null || master.equals(sender.master)) return;
        sender.follow(master);
        table.mayHaveOrphans = true;
    }

    /** A master that holds any of the header's slots under a higher config epoch. */
    @Nullable
    ClusterPeer newerOwner(Header header) {
        Slots claimed = header.slots().minus(disowned);
        for (ClusterPeer peer : table.all) {
            if (peer.configEpoch > header.configEpoch() && peer.slots.overlaps(claimed)) return peer;
        }
        return null;
    }

    void onUpdate(BusMessage.Update update) {
        ClusterPeer owner = table.find(update.owner());
        if (owner == null || owner.configEpoch >= update.configEpoch()) return;
        owner.becomeMaster();
        owner.configEpoch = update.configEpoch();
        server.changed();
        server.syncSoon();
        if (!owner.equals(table.myself)) updateSlotsFrom(owner, update.configEpoch(), update.slots());
    }

    private void updateSlotsFrom(ClusterPeer claimant, long epoch, Slots claimed) {
        disowned = disowned.minus(claimant.slots).plus(claimant.slots.minus(claimed));
        Slots won = claimed.minus(claimant.slots).minus(server.slotMigration.importing());
        long beaten = -1;
        for (ClusterPeer holder : table.all) {
            if (!holder.slots.overlaps(won)) continue;
            Slots held = holder.slots.minus(disowned);
            if (holder.configEpoch >= epoch) won = won.minus(held);
            else if (held.overlaps(won)) beaten = Math.max(beaten, holder.configEpoch);
        }
        ClusterPeer ours = table.myself.shardMaster();
        Slots lost = ours == null ? Slots.NONE : ours.slots.sharedWith(won);
        if (!won.isEmpty()) {
            give(won, claimant);
            server.syncSoon();
            server.note(new ClusterFact.Reassigned(server.now(), server.name(), claimant.name.node(), epoch, beaten));
        }
        // With the sender's own object, the comparison on each later heartbeat is one of references.
        if (claimant.slots.equals(claimed)) claimant.slots = claimed;
        if (ours != null) react(ours, lost, claimant, lost.count() == claimed.count());
    }

    /** {@code replaced} is whether the claimant has just what was lost, as after a failover. */
    private void react(ClusterPeer ours, Slots lost, ClusterPeer claimant, boolean replaced) {
        if (!lost.isEmpty() && ours.slots.isEmpty() && (replaced || server.setting(ServerConf.REPLICA_MIGRATION))) {
            server.follow(claimant, EventType.RECONFIGURED);
            server.syncSoon();
        } else if (ours.master != null && !ours.master.equals(table.myself)) {
            server.follow(ours.master, EventType.SUB_REPLICA);
            server.syncSoon();
        } else if (table.myself.isMaster) {
            server.slotMigration.deleteKeysIn(lost);
        }
    }

    void give(Slots slots, ClusterPeer owner) {
        disowned = disowned.minus(slots);
        table.assign(slots, owner);
        server.changed();
    }

    /** Of two masters with one config epoch, the one with the lower id moves on. */
    private void resolveEpochCollision(ClusterPeer other) {
        if (!table.myself.isMaster || !other.isMaster) return;
        if (table.myself.name.id().compareTo(other.name.id()) >= 0) return;
        table.myself.configEpoch = ++table.currentEpoch;
        server.sync();
    }

    /** Takes a new config epoch without asking anybody, unless its own is the highest. */
    void bumpEpoch() {
        ClusterPeer myself = table.myself;
        if (myself.configEpoch != 0 && myself.configEpoch == table.highestEpoch()) return;
        myself.configEpoch = ++table.currentEpoch;
        server.syncSoon();
        server.say(EventType.CONFIG_EPOCH_BUMPED, myself.configEpoch);
    }
}
