/** jqwik arbitraries for deployments and fault timelines. Start at {@link org.sentinelsim.jqwik.SentinelArbitraries}. */
@NullMarked
package org.sentinelsim.jqwik;

import org.jspecify.annotations.NullMarked;
