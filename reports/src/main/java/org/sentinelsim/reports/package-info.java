/** HTML pages, each one file that works offline. */
@NullMarked
package org.sentinelsim.reports;

import org.jspecify.annotations.NullMarked;
