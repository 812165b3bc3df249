package org.sentinelsim.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ClockTest {
    @Property(seed = "1", tries = 200)
    void runsWhatIsNotCancelledByTimeAndThenInTheOrderOfScheduling(
            @ForAll @Size(max = 150) List<@IntRange(max = 20) Integer> times, @ForAll long cancelled) {
        Clock clock = new Clock(0);
        List<Integer> ran = new ArrayList<>();
        List<Task> tasks = new ArrayList<>();
        for (int time : times) {
            int number = tasks.size();
            tasks.add(Task.of(() -> {
                assertThat(clock.now()).isEqualTo(time);
                ran.add(number);
            }));
            clock.schedule(time, tasks.get(number));
        }
        IntPredicate isCancelled = number -> times.get(number) > 5 && (cancelled >> number & 1) == 1;
        clock.runUntil(5);
        IntStream.range(0, times.size()).filter(isCancelled).forEach(number -> clock.cancel(tasks.get(number)));
        clock.runUntil(20);
        assertThat(ran)
                .isEqualTo(IntStream.range(0, times.size())
                        .filter(isCancelled.negate())
                        .boxed()
                        .sorted(Comparator.comparing(times::get))
                        .toList());
    }

    @Test
    void aTimerComesBeforeAPacketOfTheSameHandlerAndTime() {
        Wire wire = new Wire();
        Socket socket = wire.open();
        List<List<String>> heardByThen = new ArrayList<>();
        wire.near.submit(() -> {
            socket.send(new Wire.Text("a"));
            new Timer(wire.near, () -> heardByThen.add(List.copyOf(wire.far.heard))).set(Time.MS);
        });
        wire.run();
        assertThat(heardByThen).containsExactly(List.of());
        assertThat(wire.far.heard).containsExactly("a");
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
