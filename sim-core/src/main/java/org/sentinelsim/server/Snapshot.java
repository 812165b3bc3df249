package org.sentinelsim.server;

/** An RDB file. Its {@code id} is null if the server had no backlog, and so no place in a stream to record. */
record Snapshot(Dataset data, @Nullable Id id, long offset) {}
