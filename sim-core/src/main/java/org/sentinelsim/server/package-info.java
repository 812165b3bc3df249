/** A master or replica: its data, its clients, replication in both directions, and its disk. */
@NullMarked
package org.sentinelsim.server;

import org.jspecify.annotations.NullMarked;
