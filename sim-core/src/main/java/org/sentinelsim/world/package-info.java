/** Puts a scenario's nodes on a network, plays its timeline, and watches from outside. */
@NullMarked
package org.sentinelsim.world;

import org.jspecify.annotations.NullMarked;
