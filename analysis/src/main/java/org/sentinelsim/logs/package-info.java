/** Reads the logs of real sentinels and servers into events. Start at {@link org.sentinelsim.logs.Logs}. */
@NullMarked
package org.sentinelsim.logs;

import org.jspecify.annotations.NullMarked;
