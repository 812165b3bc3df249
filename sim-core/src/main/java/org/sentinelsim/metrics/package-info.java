/** The figures of a run, computed from its evidence, whether that is simulated or real. */
@NullMarked
package org.sentinelsim.metrics;

import org.jspecify.annotations.NullMarked;
