/** Recordings of real servers, and the rule that says whether simulated runs agree with them. */
@NullMarked
package org.sentinelsim.agreement;

import org.jspecify.annotations.NullMarked;
