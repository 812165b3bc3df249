package org.sentinelsim.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ParallelTest {
    @Property(seed = "1", tries = 50)
    void resultsComeInOrder(@ForAll List<Integer> items, @ForAll @IntRange(min = 1, max = 5) int threads) {
        assertThat(new Parallel(threads).map(items, item -> item)).isEqualTo(items);
    }

    @Example
    void itRunsOnlyALittleAhead() {
        AtomicLong started = new AtomicLong();
        new Parallel(2)
                .until(Long.MAX_VALUE, index -> started.incrementAndGet() > 0 ? index : -1, index -> index == 10);
        assertThat(started.get()).isBetween(11L, 40L);
    }

    @Example
    void aFailureComesInItsTurn() {
        List<Long> seen = new ArrayList<>();
        assertThatThrownBy(() -> new Parallel(3).forEach(9, index -> 6 / (3 - index), seen::add))
                .isInstanceOf(ArithmeticException.class);
        assertThat(seen).containsExactly(2L, 3L, 6L);
    }
}
