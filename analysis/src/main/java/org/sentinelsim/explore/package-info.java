/** Fault search: generate timelines, run them, group what goes wrong by cause, and shrink an example of each. */
@NullMarked
package org.sentinelsim.explore;

import org.jspecify.annotations.NullMarked;
