/** An application that finds the master through the sentinels and writes to it, under one of several policies. */
@NullMarked
package org.sentinelsim.client;

import org.jspecify.annotations.NullMarked;
