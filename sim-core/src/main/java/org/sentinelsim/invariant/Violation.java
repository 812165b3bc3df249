package org.sentinelsim.invariant;

/** A promise that a run broke. */
public record Violation(String invariant, long at, String detail) {}
