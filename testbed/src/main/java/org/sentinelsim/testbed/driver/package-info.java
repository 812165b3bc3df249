/**
 * The process that plays trials. It is a JVM of its own so that it can live in the servers' network namespace, at their
 * priority, and do nothing there that would make it late.
 */
@NullMarked
package org.sentinelsim.testbed.driver;

import org.jspecify.annotations.NullMarked;
