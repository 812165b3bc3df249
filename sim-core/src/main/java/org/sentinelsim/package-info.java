/** The library's front door: build a scenario, simulate it, read the run. */
@NullMarked
package org.sentinelsim;

import org.jspecify.annotations.NullMarked;
