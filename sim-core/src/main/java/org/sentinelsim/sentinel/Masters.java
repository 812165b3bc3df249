package org.sentinelsim.sentinel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Rng;

/** The masters that a sentinel watches, in the order that its tick visits them. */
final class Masters {
    private final List<Master> all = new ArrayList<>();
    private final Map<String, Master> byName = new HashMap<>();

    /** What {@link #at} has found, or not found. */
    private final Map<Endpoint, Optional<Master>> found = new HashMap<>();

    List<Master> all() {
        return all;
    }

    void add(Master master, Rng order) {
        order.scatter(all, master);
        byName.put(master.name, master);
        master.sentinel.oldNews.onMastersOrPeersChanged();
        onAddressChanged(master);
    }

    void remove(Master master) {
        all.remove(master);
        byName.remove(master.name);
        onAddressChanged(master);
    }

    @Nullable
    Master named(String name) {

        return byName.get(name);
    }

    @Nullable
    Master at(Endpoint endpoint) {
        return found.computeIfAbsent(endpoint, this::search).orElse(null);
    }

    private Optional<Master> search(Endpoint endpoint) {
        for (Master master : all) {
            if (master.endpoint.isSameAs(endpoint)) return Optional.of(master);
        }
        return Optional.empty();
    }

    void onAddressChanged(Master moved) {
        found.entrySet()
                .removeIf(entry ->
                        moved.equals(entry.getValue().orElse(null)) || moved.endpoint.isSameAs(entry.getKey()));
    }
}
