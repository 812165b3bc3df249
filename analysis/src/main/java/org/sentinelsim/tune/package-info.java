/** Searches for the smallest change of settings that meets goals. */
@NullMarked
package org.sentinelsim.tune;

import org.jspecify.annotations.NullMarked;
