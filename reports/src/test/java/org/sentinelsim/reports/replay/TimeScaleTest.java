package org.sentinelsim.reports.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.sentinelsim.kernel.Time;

class TimeScaleTest {
    @Example
    void twoMinutesOfWaitingLeaveRoomForAFifthOfASecond() {
        TimeScale scale = new TimeScale(0, 2 * Time.MINUTE, List.of(200 * Time.MS));
        assertThat(scale.place(200 * Time.MS) / scale.length()).isGreaterThan(0.15);
    }

    @Property(seed = "1", tries = 200)
    void laterIsFurtherRight(
            @ForAll @Size(max = 20) List<@LongRange(min = -1000, max = 2 * Time.HOUR) Long> moments,
            @ForAll @LongRange(max = Time.HOUR - Time.MS) long time) {
        TimeScale scale = new TimeScale(0, Time.HOUR, moments);
        assertThat(scale.place(time)).isNotNegative().isLessThan(scale.place(time + Time.MS));
        assertThat(scale.place(Time.HOUR)).isEqualTo(scale.length());
    }
}
