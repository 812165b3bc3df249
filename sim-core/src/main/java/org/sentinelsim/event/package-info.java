/** What a run leaves behind: the events that real servers log, and the facts that no log holds. */
@NullMarked
package org.sentinelsim.event;

import org.jspecify.annotations.NullMarked;
