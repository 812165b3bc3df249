/** Puts a deployment through a standard set of faults. {@link org.sentinelsim.audit.Audit} is the way in. */
@NullMarked
package org.sentinelsim.audit;

import org.jspecify.annotations.NullMarked;
