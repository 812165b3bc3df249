package org.sentinelsim.server;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.data.Dataset;
import org.sentinelsim.event.Id;

/** An RDB file. Its {@code id} is null if the server had no backlog, and so no place in a stream to record. */
record Snapshot(Dataset data, @Nullable Id id, long offset) {}
