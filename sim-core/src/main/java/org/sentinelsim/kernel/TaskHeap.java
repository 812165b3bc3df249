package org.sentinelsim.kernel;

import java.util.Arrays;

/** A binary heap of tasks. Their times stand in an array of their own, so that sorting seldom reads a task. */
final class TaskHeap {
    private long[] times = {Long.MAX_VALUE};
    private Task[] tasks = new Task[1];
    private int size;
    private long firstAt = Long.MAX_VALUE;

    boolean isEmpty() {
        return size == 0;
    }

    /** When the first one is due; the end of time if there is none. */
    long firstAt() {
        return firstAt;
    }

    /** Whether there is one that comes before a task. */
    boolean leads(Task task) {
        return firstAt <= task.at && size > 0 && tasks[0].isBefore(task);
    }

    void add(Task task) {
        if (size == times.length) {
            times = Arrays.copyOf(times, 8 * size);
            tasks = Arrays.copyOf(tasks, 8 * size);
        }
        raise(size++, task);
        firstAt = times[0];
    }

    Task removeFirst() {
        Task first = tasks[0];
        removeAt(0);
        return first;
    }

    void remove(Task task) {
        for (int place = 0; place < size; place++) {
            if (tasks[place].equals(task)) removeAt(place);
        }
    }

    /** The gap sinks to the bottom, and the last task rises from there as far as it must. */
    private void removeAt(int place) {
        int last = --size;
        for (int child = 2 * place + 1; child < last; child = 2 * place + 1) {
            if (times[child + 1] == times[child]) child += tasks[child + 1].isBefore(tasks[child]) ? 1 : 0;
            else child += (int) ((times[child + 1] - times[child]) >>> 63);
            if (child == last) break;
            move(child, place);
            place = child;
        }
        if (place < last) raise(place, tasks[last]);
        times[last] = Long.MAX_VALUE;
        firstAt = times[0];
    }

    private void raise(int place, Task task) {
        while (place > 0) {
            int parent = (place - 1) / 2;
            if (task.at > times[parent] || (task.at == times[parent] && !task.isBefore(tasks[parent]))) break;
            move(parent, place);
            place = parent;
        }
        times[place] = task.at;
        tasks[place] = task;
    }

    private void move(int from, int to) {
        times[to] = times[from];
        tasks[to] = tasks[from];
    }
}
