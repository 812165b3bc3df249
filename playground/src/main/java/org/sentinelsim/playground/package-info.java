/** The simulation as a browser calls it. TeaVM compiles this package, and all that it reaches, to WebAssembly. */
@NullMarked
package org.sentinelsim.playground;

import org.jspecify.annotations.NullMarked;
