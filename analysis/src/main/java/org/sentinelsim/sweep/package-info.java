/** Many runs over a grid of settings: planning them, running them in chunks, and merging the rows. */
@NullMarked
package org.sentinelsim.sweep;

import org.jspecify.annotations.NullMarked;
