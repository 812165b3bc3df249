/** Sentinel. Start at {@code Round}, which leads a tick to each step from PING to failover. */
@NullMarked
package org.sentinelsim.sentinel;

import org.jspecify.annotations.NullMarked;
