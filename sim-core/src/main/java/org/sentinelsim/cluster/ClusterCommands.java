package org.sentinelsim.cluster;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.event.EventType;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.slots.Slots;
import org.sentinelsim.wire.Argv;
import org.sentinelsim.wire.Failure;
import org.sentinelsim.wire.Reply;

/** An operator's commands to a node of a cluster. A node's name stands for its id, and a range for each of its slots. */
record ClusterCommands(ClusterServer server, NodeTable table) {

    private static final Reply OK = Reply.Status.OK;
    private static final Comparator<ClusterPeer> BY_AGE = Comparator.comparingInt(peer -> peer.name.serial());

    Reply run(Argv command) {

        return switch (command.name()) {
            case CLUSTER_FAILOVER -> promote(command.has("FORCE"), command.has("TAKEOVER"));
            case CLUSTER_MEET -> meet(requireNonNull(command.address()));
            case CLUSTER_FORGET -> forget(command.arg(0));
            case CLUSTER_REPLICATE -> replicate(command.arg(0));
            case CLUSTER_ADDSLOTS -> addSlots(Slots.parse(String.join(" ", command.args())));
            case CLUSTER_SETSLOT ->
                setSlot(Slots.parse(command.arg(0)), command.arg(1).toUpperCase(Locale.ROOT), command.arg(-1));
            default -> migrate(requireNonNull(command.address()), command.arg(2), command.duration(-1));
        };
    }

    private Reply meet(Address address) {
        if (address.named()) return Reply.error("ERR Invalid node address specified: " + address);
        server.membership.invite(address);
        return OK;
    }

    private Reply promote(boolean force, boolean takeOver) {
        ClusterPeer master = table.myself.master;
        if (master == null) return Reply.error("ERR You should send CLUSTER FAILOVER to a replica");
        if (!force && !takeOver && (master.hasFailed() || master.link == null))
            return Reply.error("ERR Master is down or failed, please use CLUSTER FAILOVER FORCE");
        server.manualFailover.begin(force, takeOver, master);
        return OK;
    }

    /** Of a node that came back under a new id, the old one is meant. */
    private Reply forget(String node) {
        ClusterPeer peer = identities(node).min(BY_AGE).orElse(null);
        if (peer == null) return Reply.error("ERR Unknown node " + node);
        if (peer.equals(table.myself)) return Reply.error("ERR I tried hard but I can't forget myself...");
        if (peer.equals(table.myself.master)) return Reply.error("ERR Can't forget my master!");
        server.membership.forget(peer);
        return OK;
    }

    private Reply replicate(String node) {
        ClusterPeer master = latest(node);
        if (master == null) return Reply.error("ERR Unknown node " + node);
        if (master.equals(table.myself)) return Reply.error("ERR Can't replicate myself");
        if (!master.isMaster) return Reply.error("ERR I can only replicate a master, not a replica.");
        if (table.myself.isMaster
                && !(table.myself.slots.isEmpty()
                        && server.slotMigration.keysIn(Slots.ALL).isEmpty())) {
            return Reply.error("ERR To set a master the node must be empty and without assigned slots.");
        }
        server.follow(master);
        return OK;
    }

    private Reply addSlots(Slots slots) {
        if (!table.myself.isMaster) return Reply.error("ERR Only a master serves slots");
        for (ClusterPeer peer : table.all) {
            if (peer.slots.overlaps(slots))
                return Reply.error("ERR Slot " + peer.slots.sharedWith(slots).first() + " is already busy");
        }
        server.slotMigration.close(slots, true);
        server.claims.give(slots, table.myself);
        return OK;
    }

    private Reply setSlot(Slots slots, String state, String node) {
        ClusterPeer myself = table.myself;

        if (!myself.isMaster) return Reply.error("ERR Please use SETSLOT only with masters.");
        if (state.equals("STABLE")) {
            server.slotMigration.close(slots, true);
            server.slotMigration.close(slots, false);
            return OK;
        }
        if (state.equals("MIGRATING") && !slots.minus(myself.slots).isEmpty())
            return Reply.error("ERR I'm not the owner of hash slot "
                    + slots.minus(myself.slots).first());
        if (state.equals("IMPORTING") && slots.overlaps(myself.slots))
            return Reply.error("ERR I'm already the owner of hash slot "
                    + slots.sharedWith(myself.slots).first());
        ClusterPeer other = latest(node);
        if (other == null) return Reply.error("ERR I don't know about node " + node);
        if (!other.isMaster) return Reply.error("ERR Target node is not a master");
        if (state.equals("NODE")) return assign(slots, other);
        server.slotMigration.open(slots, other, state.equals("IMPORTING"));
        return OK;
    }

    private Reply assign(Slots slots, ClusterPeer owner) {
        ClusterPeer myself = table.myself;
        Slots given = owner.equals(myself) ? Slots.NONE : slots.sharedWith(myself.slots);
        List<Key> held = server.slotMigration.keysIn(given);
        if (!held.isEmpty()) {
            return Reply.error("ERR Can't assign hashslot " + held.get(0).slot
                    + " to a different node while I still hold keys for this hash slot.");
        }
        server.slotMigration.close(slots, false);
        server.claims.give(slots, owner);
        if (!given.isEmpty() && myself.slots.isEmpty() && server.setting(ServerConf.REPLICA_MIGRATION)) {
            server.follow(owner, EventType.RECONFIGURED);
            server.syncSoon();
        }
        if (owner.equals(myself) && slots.overlaps(server.slotMigration.importing())) {
            server.claims.bumpEpoch();
            server.slotMigration.close(slots, true);
            server.bus.announceTo(table.all);
        }
        return OK;
    }

    private Reply migrate(Address to, String name, long timeout) {
        Key key = requireNonNull(server.cluster.keys.get(name));
        ClusterPeer owner = table.ownerOf(key.slot);
        if (owner == null || !server.state.isOk()) return Failure.CLUSTERDOWN;
        if (!owner.equals(table.myself) && !server.slotMigration.importing().contains(key.slot))
            return Reply.error("MOVED " + key.slot + " " + owner.address);
        if (!key.isIn(server.data())) return Reply.of("NOKEY");
        new KeyTransfer(server, key).start(to, timeout);
        return Reply.of("nothing yet: the key is on its way");
    }

    private @Nullable ClusterPeer latest(String node) {
        return identities(node).max(BY_AGE).orElse(null);
    }

    /** The ids under which it knows one of the scenario's nodes. */
    private Stream<ClusterPeer> identities(String node) {
        return table.all.stream().filter(peer -> peer.name.node().equals(node));
    }
}
