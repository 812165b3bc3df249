/** The immutable scenario, built and checked from plain maps and lists by the tables of directives. */
@NullMarked
package org.sentinelsim.scenario;

import org.jspecify.annotations.NullMarked;
