package org.sentinelsim.sentinel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tick's way through the instances: each master, then its replicas, then its peers. */
final class Round {
    private final Instance[] instances;

    /** Most instances are idle, and their links say so. Links are shared and few, so asking them spares cache misses. */
    private final Link[] links;

    private final @Nullable Master[] masters;

    Round(List<Master> watched) {
        int size = 0;
        for (Master master : watched) size += 1 + master.replicas.size() + master.peers.size();
        instances = new Instance[size];
        links = new Link[size];
        masters = new Master[size];
        int place = 0;
        for (Master master : watched) {
            masters[place] = master;
            instances[place++] = master;
            for (Replica replica : master.replicas) instances[place++] = replica;
            for (Peer peer : master.peers) instances[place++] = peer;
        }
        for (int i = 0; i < size; i++) links[i] = instances[i].link;
    }

    /** Returns the last master whose failover is finished. */
    @Nullable
    Master make(Sentinel sentinel) {
        Master finished = null;
        for (int i = 0; i < links.length; i++) {
            if (links[i].hasChoresAt(sentinel.clock())) instances[i].tend();
            Master master = masters[i];
            if (master == null || !sentinel.ticker.isStirred() || !master.needsAttention()) continue;
            master.attend();
            if (master.failover.isFinished()) finished = master;
        }
        return finished;
    }
}
