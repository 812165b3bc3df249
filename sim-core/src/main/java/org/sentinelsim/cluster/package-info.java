/** Redis Cluster: servers that watch each other over a bus, own hash slots, and elect replicas by themselves. */
@NullMarked
package org.sentinelsim.cluster;

import org.jspecify.annotations.NullMarked;
