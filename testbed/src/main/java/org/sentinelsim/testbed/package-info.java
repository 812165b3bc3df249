/** Plays a scenario on real Redis or Valkey processes, and measures each trial as a simulated run is measured. */
@NullMarked
package org.sentinelsim.testbed;

import org.jspecify.annotations.NullMarked;
