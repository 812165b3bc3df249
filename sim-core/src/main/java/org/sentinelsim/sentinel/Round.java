package org.sentinelsim.sentinel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tick's way through the instances: each master, then its replicas, then its peers. */
final class Round {
    private @Nullable Stop first;

    /** Most instances are idle, and their links say so. Links are shared and few, so asking them spares cache misses. */
    private record Stop(
            Link link,
            Instance instance,
            @Nullable Master master,
            @Nullable Stop next) {}

    Round(List<Master> watched) {
        for (int i = watched.size() - 1; i >= 0; i--) {
            Master master = watched.get(i);
            prepend(master.peers);
            prepend(master.replicas);
            first = new Stop(master.link, master, master, first);
        }
    }

    private void prepend(List<? extends Instance> instances) {
        for (int i = instances.size() - 1; i >= 0; i--) {
            Instance instance = instances.get(i);
            first = new Stop(instance.link, instance, null, first);
        }
    }

    /** Returns the last master whose failover is finished. */
    @Nullable
    Master make(Sentinel sentinel) {
        Master finished = null;
        for (Stop stop = first; stop != null; stop = stop.next) {
            if (stop.link.hasChoresAt(sentinel.clock())) stop.instance.tend();
            Master master = stop.master;
            if (master == null || !sentinel.ticker.isStirred() || !master.needsAttention()) continue;
            master.attend();
            if (master.failover.isFinished()) finished = master;
        }
        return finished;
    }
}
