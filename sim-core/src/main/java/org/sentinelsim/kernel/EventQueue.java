package org.sentinelsim.kernel;

import static java.util.Objects.requireNonNull;

/**
 * Tasks in order of time. The earliest few stand in a sorted list, and the rest in a heap. A small deployment hardly
 * needs the heap, and most of what it schedules goes to the front of the list.
 */
final class EventQueue {
    private static final int LONGEST_LIST = 20;

    /** A task that is never due, which ends the list. */
    private final Task end = Task.of(() -> {});

    private final TaskHeap later = new TaskHeap();

    private Task first = end;

    EventQueue() {
        end.at = Long.MAX_VALUE;
    }

    /** The earliest task, or one that is never due. */
    Task first() {
        return first;
    }

    void add(Task task) {
        if (task.isBefore(first)) prepend(task);
        else addBehindFirst(task);
    }

    private void prepend(Task task) {
        task.next = first;
        first = task;
    }

    private void addBehindFirst(Task task) {
        if (later.leads(task) || !addToList(task)) later.add(task);
    }

    private boolean addToList(Task task) {
        Task before = first;
        for (int steps = 0; steps < LONGEST_LIST; steps++) {
            Task following = after(before);
            if (task.isBefore(following)) {
                insert(before, task);
                return true;
            }
            before = following;
        }
        spillAfter(before);
        return false;
    }

    private void spillAfter(Task last) {
        while (!after(last).equals(end)) later.add(removeAfter(last));
    }

    void removeFirst() {
        Task task = first;
        first = after(task);
        task.next = null;
        if (first.equals(end)) refill();
    }

    void remove(Task task) {
        if (task.next == null) {
            later.remove(task);
        } else if (task.equals(first())) {
            removeFirst();
        } else {
            Task before = first();
            while (!after(before).equals(task)) before = after(before);
            removeAfter(before);
        }
    }

    private void refill() {
        if (later.isEmpty()) return;
        prepend(later.removeFirst());
        Task last = first;
        for (int i = 1; i < LONGEST_LIST / 2 && !later.isEmpty(); i++) {
            insert(last, later.removeFirst());
            last = after(last);
        }
    }

    private static Task after(Task task) {
        return requireNonNull(task.next);
    }

    private static void insert(Task before, Task task) {
        task.next = before.next;
        before.next = task;
    }

    private static Task removeAfter(Task before) {
        Task task = after(before);
        before.next = task.next;
        task.next = null;
        return task;
    }
}
