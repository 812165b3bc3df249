/** The messages between sentinels, servers and clients. They are all that these three know of each other. */
@NullMarked
package org.sentinelsim.wire;

import org.jspecify.annotations.NullMarked;
