package org.sentinelsim.kernel;

/** Anything that one process sends to another. Immutable, since sender and receiver share it. */
public interface Message {
    /** What a trace calls it, such as {@code PING}. */
    String label();
}
