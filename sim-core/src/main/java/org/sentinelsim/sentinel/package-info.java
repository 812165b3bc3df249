/** Sentinel. Start at {@link org.sentinelsim.sentinel.Master#tick}, which names each step from PING to failover. */
@NullMarked
package org.sentinelsim.sentinel;

import org.jspecify.annotations.NullMarked;
