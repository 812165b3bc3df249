/** The event clock, processes and the network. It knows nothing of Redis, and all tricks for speed live here. */
@NullMarked
package org.sentinelsim.kernel;

import org.jspecify.annotations.NullMarked;
