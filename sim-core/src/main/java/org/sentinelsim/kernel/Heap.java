package org.sentinelsim.kernel;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Very many tasks in order of time. Only numbers are sifted, since each task that is touched is a cache miss. */
final class Heap {
    private @Nullable Task[] tasks = new Task[0];

    /** The heap, of places in {@link #tasks}. The free ones follow it. */
    private int[] slots = new int[0];

    /** For each entry its time, and then its sequence. */
    private long[] keys = new long[0];

    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    boolean hasAnyBefore(Task task) {
        return size > 0 && isBefore(0, task.at, task.sequence);
    }

    void push(Task task) {
        if (size == tasks.length) grow();
        int slot = slots[size];
        tasks[slot] = task;
        raise(size++, slot, task.at, task.sequence);
    }

    private void grow() {
        tasks = Arrays.copyOf(tasks, 2 * size + 16);
        slots = Arrays.copyOf(slots, tasks.length);
        keys = Arrays.copyOf(keys, 2 * tasks.length);
        for (int free = size; free < slots.length; free++) slots[free] = free;
    }

    Task pop() {
        return removeAt(0);
    }

    void remove(Task task) {
        int entry = 0;
        while (keys[2 * entry + 1] != task.sequence || !task.equals(tasks[slots[entry]])) entry++;
        removeAt(entry);
    }

    private Task removeAt(int entry) {
        int slot = slots[entry];
        size--;
        // The last entry belongs near the bottom, so the hole goes all the way down before it is filled.
        int hole = entry;
        for (int child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && isBefore(child + 1, keys[2 * child], keys[2 * child + 1])) child++;
            hole = move(child, hole);
        }
        if (hole < size) raise(hole, slots[size], keys[2 * size], keys[2 * size + 1]);
        slots[size] = slot;
        Task task = requireNonNull(tasks[slot]);
        tasks[slot] = null;
        return task;
    }

    private void raise(int from, int slot, long at, long sequence) {
        int hole = from;
        while (hole > 0 && !isBefore((hole - 1) / 2, at, sequence)) hole = move((hole - 1) / 2, hole);
        slots[hole] = slot;
        keys[2 * hole] = at;
        keys[2 * hole + 1] = sequence;
    }

    /** Returns the new hole. */
    private int move(int entry, int hole) {
        slots[hole] = slots[entry];
        keys[2 * hole] = keys[2 * entry];
        keys[2 * hole + 1] = keys[2 * entry + 1];
        return entry;
    }

    private boolean isBefore(int entry, long at, long sequence) {
        return keys[2 * entry] < at || (keys[2 * entry] == at && keys[2 * entry + 1] < sequence);
    }
}
