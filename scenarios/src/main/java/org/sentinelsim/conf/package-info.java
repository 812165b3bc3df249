/** Turns sentinel.conf and redis.conf files into a scenario. {@link org.sentinelsim.conf.Import} is the way in. */
@NullMarked
package org.sentinelsim.conf;

import org.jspecify.annotations.NullMarked;
