package org.sentinelsim.sentinel;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Id;
import org.sentinelsim.kernel.Time;

/** All links of one sentinel. Each server has its own, and masters share the one to a peer. */
final class Links {
    private final Sentinel sentinel;

    private final Map<Id, Link> toPeers = new HashMap<>();

    /** The last look-up for each last digit of an id, since there is one for every hello. */
    private final @Nullable Link[] found = new Link[16];

    private Link[] all = new Link[8];
    private int size;

    Links(Sentinel sentinel) {
        this.sentinel = sentinel;
    }

    Link open() {
        return add(new Link(sentinel, null));
    }

    Link share(Id peer) {
        Link link = toPeer(peer);
        if (link != null) return link;
        link = add(new Link(sentinel, peer));
        toPeers.put(peer, link);
        return link;
    }

    private Link add(Link link) {
        if (size == all.length) all = Arrays.copyOf(all, 2 * size);
        all[size++] = link;
        return link;
    }

    @Nullable
    Link toPeer(Id peer) {
        int digit = peer.low() & 15;
        Link link = found[digit];
        if (link == null || !peer.equals(link.peer)) found[digit] = toPeers.get(peer);
        return found[digit];
    }

    /** The last instance to leave a link closes it. */
    void leave(Instance instance) {
        sentinel.masters.instancesChanged();
        Link link = instance.link;
        link.removeUser(instance);
        if (link.users() > 0) return;
        link.close();
        all[Arrays.asList(all).indexOf(link)] = all[--size];
        if (link.peer == null) return;
        toPeers.remove(link.peer);
        Arrays.fill(found, null);
    }

    long nextChore() {
        long clock = sentinel.clock();
        long next = Time.NEVER;
        for (int i = 0; i < size; i++) next = Math.min(next, all[i].nextChore(clock));
        return next;
    }

    void reconsiderAll() {
        for (int i = 0; i < size; i++) all[i].reconsider();
    }
}
