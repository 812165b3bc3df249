package org.sentinelsim.server;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.data.Dataset;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Settings;

/** The files of one server. */
public final class Disk {
    Settings settings;
    /** The {@code replicaof} line of its config; null if there is none. */
    @Nullable
    Address replicaOf;

    @Nullable
    Snapshot snapshot;
    /** The append-only file, and the part of it that a power failure leaves. */
    @Nullable
    Dataset appended;

    @Nullable
    Dataset synced;
    /** Whether any process has run on it. */
    boolean used;

    Disk(Settings settings, @Nullable Address replicaOf) {
        this.settings = settings;
        this.replicaOf = replicaOf;
    }

    /** For a server that keeps its master in another file than its config. Null is none. */
    public void follow(@Nullable Address master) {
        replicaOf = master;
    }
}
