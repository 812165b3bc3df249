package org.sentinelsim.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SocketTest {
    private final Wire wire = new Wire();

    @Property(seed = "1", tries = 150)
    void deliversEverythingInOrderThroughJitterLossAndCuts(
            @ForAll long seed,
            @ForAll @IntRange(max = 100) int lossPercent,
            @ForAll @IntRange(max = 20_000) int faultMillis) {
        Wire rough = new Wire(seed, new Distribution.Exponential(20 * Time.MS));
        Socket socket = rough.open();
        List<String> sent = IntStream.range(0, 40).mapToObj(Integer::toString).toList();
        for (int i = 0; i < sent.size(); i++) rough.sendAt(i * 30L * Time.MS, socket, sent.get(i));
        rough.impair(100 * Time.MS, (100L + faultMillis) * Time.MS, lossPercent / 100.0);
        rough.run();
        assertThat(rough.far.heard).isEqualTo(sent);
    }

    /** The windows hold what Linux did, with a tick of 4 ms, in a network namespace. */
    @ParameterizedTest
    @CsvSource({"100, 204, 213", "300, 410, 425", "600, 820, 860", "1000, 1640, 1730", "5000, 6600, 7100"})
    void retransmitsAsLinuxDoes(long healMillis, long earliest, long latest) {
        wire.impair(0, healMillis * Time.MS, 1);
        wire.sendAt(0, wire.open(), "a");
        wire.run();
        assertThat(Time.millis(wire.far.times.get(0))).isBetween(earliest, latest);
    }

    @ParameterizedTest
    @CsvSource({"500, 1000, 1036", "4500, 5090, 5132", "6000, 7100, 7170", "8000, 11100, 11430"})
    void retriesAConnectAsLinuxDoes(long healMillis, long earliest, long latest) {
        wire.impair(0, healMillis * Time.MS, 1);
        wire.clock.at(0, wire::connect);
        wire.run();
        assertThat(wire.near.heard).containsExactly("connected");
        assertThat(Time.millis(wire.near.times.get(0))).isBetween(earliest, latest);
    }

    @Test
    void keepsTheOrderWhenAConnectSucceedsWhileItsProcessIsBusy() {
        wire.near.submit(() -> {
            Socket socket = wire.near.connect(wire.far.node().address(), wire.near.listener);
            socket.send(new Wire.Text("first"));
            new Timer(wire.near, () -> wire.near.block(10 * Time.MS)).set(Time.MS);
            new Timer(wire.near, () -> socket.send(new Wire.Text("second"))).set(5 * Time.MS);
        });
        wire.run();
        assertThat(wire.far.heard).containsExactly("first", "second");
    }

    @Test
    void aKilledProcessClosesAndRefuses() {
        wire.open();
        wire.far.kill();
        wire.connect();
        wire.run();
        assertThat(wire.near.heard).containsExactly("closed", "closed");
        assertThat(wire.near.times).containsExactly(Time.MS, 2 * Time.MS);
    }

    @Test
    void aHostWithoutPowerIsSilentUntilTcpGivesUp() {
        wire.sendAt(0, wire.open(), "a");
        wire.far.node().powerOff();
        wire.run();
        assertThat(wire.near.heard).containsExactly("closed");
        assertThat(wire.near.times.get(0)).isBetween(15 * Time.MINUTE, 17 * Time.MINUTE);
    }

    @Test
    void aPausedProcessAcceptsAndReadsLater() {
        wire.far.pause();
        wire.near.submit(() ->
                wire.near.connect(wire.far.node().address(), wire.near.listener).send(new Wire.Text("a")));
        wire.clock.at(Time.SECOND, wire.far::resume);
        wire.run();
        assertThat(wire.near.times).containsExactly(2 * Time.MS);
        assertThat(wire.far.times).containsExactly(Time.SECOND);
    }

    @Test
    void whatAHandlerQueuedLeavesOnlyWhenItReturns() {
        Socket socket = wire.open();
        wire.near.submit(() -> {
            socket.send(new Wire.Text("a"));
            wire.near.block(80 * Time.MS);
        });
        wire.run();
        assertThat(wire.far.times).containsExactly(81 * Time.MS);
    }
}
