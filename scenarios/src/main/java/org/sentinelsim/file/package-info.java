/** Scenarios as text: reading with file and line for errors, writing, the bundled ones and the schema. */
@NullMarked
package org.sentinelsim.file;

import org.jspecify.annotations.NullMarked;
