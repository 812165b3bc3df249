/** An application that reads through the masters as a cache, and the database behind them. */
@NullMarked
package org.sentinelsim.cache;

import org.jspecify.annotations.NullMarked;
