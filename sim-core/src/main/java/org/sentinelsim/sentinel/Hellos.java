package org.sentinelsim.sentinel;

import static java.util.Objects.requireNonNull;

import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Id;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Feature;
import org.sentinelsim.wire.Hello;

/** Hellos: how sentinels find each other, and how the newest configuration spreads. */
final class Hellos {
    private Hellos() {}

    static Hello helloTo(Instance receiver) {
        Master master = receiver.master;
        Sentinel sentinel = master.sentinel;
        Address called = receiver.endpoint.ip();
        Address own = called.isLoopback() ? sentinel.addressToldTo(called) : sentinel.ownAddress();
        Hello last = master.hello;
        boolean holds = last != null
                && last.currentEpoch() == sentinel.currentEpoch
                && last.configEpoch() == master.configEpoch
                && last.sentinel().equals(own)
                && last.masterAddress().equals(master.currentAddress());
        if (!holds)
            master.hello = new Hello(
                    own, sentinel.id, sentinel.currentEpoch, master.name, master.currentAddress(), master.configEpoch);
        return requireNonNull(master.hello);
    }

    static void receive(Sentinel sentinel, Hello hello) {
        if (sentinel.oldNews.dismisses(hello)) return;
        Master master = sentinel.masters.named(hello.master());
        if (master == null) return;
        Endpoint from = sentinel.lookUpOrKeep(hello.sentinel());
        Peer peer = from == null ? null : recognise(master, hello.id(), from);
        sentinel.learnEpoch(hello.currentEpoch(), master);
        if (peer == null || hello.configEpoch() <= master.configEpoch) return;
        master.configEpoch = hello.configEpoch();
        sentinel.markUnsaved(master);
        if (master.isAt(hello.masterAddress())) return;
        Address before = master.address();
        peer.announce(EventType.CONFIG_UPDATE_FROM);
        master.switchTo(hello.masterAddress(), hello.masterAddress());
        sentinel.scripts.reconfigureClients(master, "observer", before, master.address());
    }

    /** Finds the sender among the known peers, or makes it one. */
    private static Peer recognise(Master master, Id id, Endpoint from) {
        Peer known = master.peer(id);
        if (known != null && known.endpoint.isSameAs(from)) return known;
        Peer peer;
        if (known != null) {
            master.forget(known);
            master.announce(
                    EventType.SENTINEL_ADDRESS_SWITCH,
                    from.told().host(),
                    (long) from.told().port(),
                    id);
            peer = master.addPeer(id, from);
            moveInOtherMasters(peer);
        } else {
            master.peers.stream()
                    .filter(other -> other.endpoint.isSameAs(from))
                    .findFirst()
                    .ifPresent(Hellos::displace);
            peer = master.addPeer(id, from);
            peer.announce(EventType.SENTINEL);
        }
        master.sentinel.rewriteConfig(master);
        return peer;
    }

    private static void moveInOtherMasters(Peer moved) {
        long others = 0;
        moved.link.close();
        for (Master master : moved.sentinel.masters.all()) {
            Peer same = master.peer(moved.id);
            if (same == null || same.equals(moved)) continue;
            same.endpoint = moved.endpoint;
            moved.sentinel.markUnsaved(master);
            others++;
        }
        if (others > 0) moved.announce(EventType.SENTINEL_ADDRESS_UPDATE, others);
    }

    /** A sentinel with another id now has this peer's address. */
    private static void displace(Peer old) {
        old.announce(EventType.SENTINEL_INVALID_ADDR);
        if (!old.sentinel.engine().has(Feature.FORGETS_REPLACED_PEER)) {
            old.loseAddress();
            return;
        }
        for (Master master : old.sentinel.masters.all()) {
            Peer same = master.peer(old.id);
            if (same != null) master.forget(same);
        }
    }
}
