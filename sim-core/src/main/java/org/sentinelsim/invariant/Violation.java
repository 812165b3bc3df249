package org.sentinelsim.invariant;

import java.time.Duration;

/** A safety rule that a run broke, such as "one leader for each epoch". Its time counts from time 0. */
public record Violation(String invariant, Duration time, String detail) {}
