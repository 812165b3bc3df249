/** Why a run or a log came out as it did, in plain words. Start at {@link org.sentinelsim.diagnosis.Diagnosis}. */
@NullMarked
package org.sentinelsim.diagnosis;

import org.jspecify.annotations.NullMarked;
