package org.sentinelsim.kernel;

/** One entry of the trace: a message that left a node and will arrive at another, or that the network dropped. */
public record Transmission(long sentAt, long arrivesAt, String from, String to, Message message, boolean dropped) {}
