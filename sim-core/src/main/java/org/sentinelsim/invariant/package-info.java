/** What Sentinel really promises. Every run is checked against these. */
@NullMarked
package org.sentinelsim.invariant;

import org.jspecify.annotations.NullMarked;
