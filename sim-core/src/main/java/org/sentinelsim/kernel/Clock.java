package org.sentinelsim.kernel;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The event clock. Tasks run in order of time, and ties in the order that they were scheduled.
 *
 * <p>Most tasks are packets, and most packets arrive in the order that they were sent. Those go through a plain list,
 * and only timers and stragglers pay for the heap.
 */
public final class Clock {
    private long now;
    private long scheduled;
    private boolean interrupted;
    private Task[] heap = new Task[32];
    private int size;
    private @Nullable Task first;
    private @Nullable Task last;

    public Clock(long start) {
        now = start;
    }

    public long now() {
        return now;
    }

    public void at(long time, Runnable action) {
        schedule(time, new Task() {
            @Override
            void run() {
                action.run();
            }
        });
    }

    /** Runs everything up to and including {@code end}, unless a task interrupts. */
    public void runUntil(long end) {
        interrupted = false;
        while (!interrupted) {
            Task task = first;
            boolean fromHeap = size > 0 && (task == null || heap[0].isBefore(task));
            if (fromHeap) task = heap[0];
            if (task == null || task.at > end) {
                now = Math.max(now, end);
                return;
            }
            now = task.at;
            if (fromHeap) {
                removeTop();
            } else {
                first = task.next;
                if (first == null) last = null;
                // Else a dead task that the collector has promoted would keep all later ones alive.
                task.next = null;
            }
            // The two usual kinds are called directly: a virtual call is what costs most here.
            if (task instanceof Packet packet) packet.run();
            else if (task instanceof Timer.Alarm alarm) alarm.run();
            else task.run();
        }
    }

    /** Makes {@link #runUntil} return once the present task is done. */
    public void interrupt() {
        interrupted = true;
    }

    void schedule(long time, Task task) {
        push(time, scheduled++, task);
    }

    /** After all other tasks of that time, and among its own kind by rank. */
    void scheduleLast(long time, int rank, Task task) {
        push(time, Time.NEVER + rank, task);
    }

    private void push(long time, long sequence, Task task) {
        task.at = time;
        task.sequence = sequence;
        if (size == heap.length) heap = Arrays.copyOf(heap, size * 2);
        int hole = size++;
        while (hole > 0 && task.isBefore(heap[(hole - 1) >> 1])) {
            heap[hole] = heap[(hole - 1) >> 1];
            hole = (hole - 1) >> 1;
        }
        heap[hole] = task;
    }

    /** As {@link #schedule}, for a task that probably comes after all others that were scheduled this way. */
    void scheduleSoon(long time, Task task) {
        if (last != null && time < last.at) {
            schedule(time, task);
            return;
        }
        task.at = time;
        task.sequence = scheduled++;
        task.next = null;
        if (last == null) first = task;
        else last.next = task;
        last = task;
    }

    private void removeTop() {
        Task moved = heap[--size];
        int hole = 0;
        for (int child = 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && heap[child + 1].isBefore(heap[child])) child++;
            if (!heap[child].isBefore(moved)) break;
            heap[hole] = heap[child];
            hole = child;
        }
        heap[hole] = moved;
    }
}
