/** What the labs share, and for each lab a class that checks its exercises. */
@NullMarked
package org.sentinelsim.labs;

import org.jspecify.annotations.NullMarked;
