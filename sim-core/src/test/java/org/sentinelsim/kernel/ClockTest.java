package org.sentinelsim.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ClockTest {
    @Property(seed = "1", tries = 200)
    void runsTasksByTimeAndThenInTheOrderOfScheduling(
            @ForAll List<@IntRange(max = 20) Integer> times, @ForAll long ways) {
        Clock clock = new Clock(0);
        List<Integer> ran = new ArrayList<>();
        for (int i = 0; i < times.size(); i++) {
            int number = i;
            Task task = new Task() {
                @Override
                void run() {
                    assertThat(clock.now()).isEqualTo((long) times.get(number));
                    ran.add(number);
                }
            };
            if ((ways >> i & 1) == 0) clock.schedule(times.get(i), task);
            else clock.scheduleSoon(times.get(i), task);
        }
        clock.runUntil(20);
        assertThat(ran)
                .isEqualTo(IntStream.range(0, times.size())
                        .boxed()
                        .sorted(Comparator.comparing(times::get))
                        .toList());
    }

    @Test
    void aTimerGoesOffOnceAtItsLastSetting() {
        Wire wire = new Wire();
        List<Long> rings = new ArrayList<>();
        Timer timer = new Timer(wire.near, () -> rings.add(wire.near.now()));
        timer.set(50);
        timer.set(10);
        timer.set(70);
        wire.run();
        assertThat(rings).containsExactly(70L);
    }
}
