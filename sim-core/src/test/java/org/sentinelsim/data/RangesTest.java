package org.sentinelsim.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RangesTest {
    @Property(seed = "1", tries = 200)
    void countsAsASetWould(
            @ForAll List<@IntRange(min = 1, max = 40) Integer> numbers, @ForAll @IntRange(max = 41) int floor) {
        Ranges ranges = new Ranges();
        numbers.stream().distinct().forEach(number -> ranges.add(number - 1, number));
        assertThat(ranges.countAbove(floor))
                .isEqualTo(numbers.stream()
                        .distinct()
                        .filter(number -> number > floor)
                        .count());
    }
}
