package org.sentinelsim.testbed.driver;

import java.io.IOException;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.apache.commons.io.function.IORunnable;
import org.sentinelsim.kernel.Time;

/** What a trial's thread has yet to do, in order of time and then of entry. */
final class TrialSchedule {
    /** With nothing to do it still wakes this often, so that the clock can tell whether it is late. */
    private static final long HEARTBEAT = 50 * Time.MS;

    private record Item(long at, long sequence, IORunnable task) {}

    private final WallClock clock;
    private final long taskTime;
    private final PriorityQueue<Item> items =
            new PriorityQueue<>(Comparator.comparingLong(Item::at).thenComparingLong(Item::sequence));
    private long entered;

    /** A task that takes longer than {@code taskTime} counts as late. */
    TrialSchedule(WallClock clock, long taskTime) {
        this.clock = clock;
        this.taskTime = taskTime;
    }

    void add(long at, IORunnable task) {
        items.add(new Item(at, entered++, task));
    }

    /** Stops early once the clock has seen a lag. */
    void runUntil(long end) throws IOException {
        while (!clock.lagged()) {
            Item next = items.peek();
            long due = next == null ? end : Math.min(end, next.at());
            clock.sleepUntil(Math.min(due, WallClock.now() + HEARTBEAT));
            if (WallClock.now() < due) continue;
            if (next == null || next.at() > end) return;
            long began = WallClock.now();
            items.remove().task().run();
            clock.expect(began + taskTime);
        }
    }
}
