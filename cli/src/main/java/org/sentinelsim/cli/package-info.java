/** The commands. Each reads its options, calls a library and prints. */
@NullMarked
package org.sentinelsim.cli;

import org.jspecify.annotations.NullMarked;
