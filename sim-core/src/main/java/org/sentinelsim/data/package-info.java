/** What servers hold and clients were promised: histories of writes, kept as ranges, and the ledger that counts losses. */
@NullMarked
package org.sentinelsim.data;

import org.jspecify.annotations.NullMarked;
