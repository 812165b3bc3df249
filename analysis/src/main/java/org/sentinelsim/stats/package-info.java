/** Exact statistics of runs, in which what never happened counts as infinite. */
@NullMarked
package org.sentinelsim.stats;

import org.jspecify.annotations.NullMarked;
