/** What the replay in a browser is fed. The playground compiles this package to WebAssembly, so it does no I/O. */
@NullMarked
package org.sentinelsim.reports.replay;

import org.jspecify.annotations.NullMarked;
