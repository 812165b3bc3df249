/** What every kind of node has: an installation that outlives its processes, a log, and access control. */
@NullMarked
package org.sentinelsim.node;

import org.jspecify.annotations.NullMarked;
