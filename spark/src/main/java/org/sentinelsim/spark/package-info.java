/** Runs the simulations of {@code sweep} and {@code explore} on Apache Spark. Planning and merging stay on the driver. */
@NullMarked
package org.sentinelsim.spark;

import org.jspecify.annotations.NullMarked;
