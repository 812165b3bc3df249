/** JMH benchmarks. Speed is stated as a ratio to SSJ in the same run, so that figures from different machines compare. */
@NullMarked
package org.sentinelsim.benchmarks;

import org.jspecify.annotations.NullMarked;
