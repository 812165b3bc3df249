package org.sentinelsim.kernel;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The event clock. Tasks and packets come in order of time, and ties in the order that they were scheduled.
 *
 * <p>Most packets arrive in the order that they were sent. Those go through a plain linked list, and only the others
 * pay for a heap. A handler's packets leave when it returns, but few handlers do anything that
 * would delay them. So they are put in that list at once, and are {@link #recall recalled} if the handler then blocks.
 */
public final class Clock {
    /** Whether idle work is skipped. That changes no result, which is tested by turning it off. */
    public final boolean takesShortcuts;

    private final EventQueue queue = new EventQueue();

    /** On a jittery network most packets are here. They are kept apart from the timers, which are due far later. */
    private final TaskHeap overtaking = new TaskHeap();

    private long now;
    private long scheduled;
    /** Nothing after this moment is run for now. */
    private long limit;
    /** Before this moment there is nothing to run but that list. */
    private long horizon;

    /** The packet that arrived last. Its {@code next} is the head of the list. */
    private Task arrived = Task.of(() -> {});

    private Task last = arrived;
    private long lastAt;
    /** What was last in the list before the running handler added to it; null if it has not. */
    private @Nullable Task mark;

    public Clock(long start) {
        this(start, true);
    }

    public Clock(long start, boolean takesShortcuts) {
        this.takesShortcuts = takesShortcuts;
        now = start;
        arrived.at = start;
        lastAt = start;
    }

    public long now() {
        return now;
    }

    public void at(long time, Runnable action) {
        schedule(time, Task.of(action));
    }

    /** Runs everything up to and including {@code end}, unless a task interrupts. */
    public void runUntil(long end) {
        limit = end;
        horizon = Time.LONG_AGO;
        Task before = arrived;
        while (true) {
            Packet packet = (Packet) before.next;
            if (packet != null && (packet.at < horizon || leads(packet))) {
                now = packet.at;
                // Else a dead packet that the collector has promoted would keep all later ones alive.
                before.next = null;
                before = packet;
                packet.run();
            } else if (overtaking.leads(queue.first())) {
                if (overtaking.firstAt() > limit) break;
                now = overtaking.firstAt();
                Packet first = (Packet) overtaking.removeFirst();
                if (first.next != null) overtaking.add(first.next);
                first.next = null;
                findHorizon();
                first.run();
            } else {
                Task task = queue.first();
                if (task.at > limit) break;
                now = task.at;
                queue.removeFirst();
                findHorizon();
                // Most are ticks, and are spared the indirect call.
                if (task instanceof TickTimer tick) tick.run();
                else task.run();
            }
        }
        arrived = before;
        now = Math.max(now, limit);
    }

    private void findHorizon() {
        horizon = Math.min(Math.min(queue.first().at, overtaking.firstAt()), limit);
    }

    /** When the next task or packet is due. Only between two calls of {@link #runUntil}. */
    public long nextAt() {
        return Math.min(
                Math.min(queue.first().at, overtaking.firstAt()), arrived.next == null ? Time.NEVER : arrived.next.at);
    }

    private boolean leads(Packet packet) {
        return packet.at <= limit && packet.isBefore(queue.first()) && !overtaking.leads(packet);
    }

    /** Makes {@link #runUntil} return once the present task is done. */
    public void interrupt() {
        limit = Time.LONG_AGO;
        horizon = limit;
    }

    void schedule(long time, Task task) {
        // A tie with a packet of the running handler must be broken as if the packet had waited for the handler to end.
        if (time <= lastAt) recall();
        add(time, scheduled++, task);
    }

    /** After all other tasks of that time, and among its own kind by rank. */
    void scheduleLast(long time, int rank, Task task) {
        add(time, Time.NEVER + rank, task);
    }

    private void add(long time, long sequence, Task task) {
        task.at = time;
        task.sequence = sequence;
        horizon = Math.min(horizon, time);
        queue.add(task);
    }

    /** Takes back a task that was scheduled, other than a packet. */
    void cancel(Task task) {
        queue.remove(task);
    }

    /** It must not arrive before an earlier packet of the same socket. */
    void scheduleArrival(long time, Packet packet, Socket from) {
        if (time >= lastAt) append(time, packet);
        else overtake(time, packet, from);
    }

    /** Only a socket's first packet stands in the heap, and the others wait behind it. A burst would else make the heap deep. */
    private void overtake(long time, Packet packet, Socket from) {
        recall();
        packet.at = time;
        packet.sequence = scheduled++;
        horizon = Math.min(horizon, time);
        Packet ahead = from.lastOvertaking;
        if (ahead != null && ahead.at > now) ahead.next = packet;
        else overtaking.add(packet);
        from.lastOvertaking = packet;
    }

    private void append(long time, Packet packet) {
        packet.at = time;
        packet.sequence = scheduled++;

        last.next = packet;
        last = packet;
        lastAt = time;
    }

    /** Puts a packet of the running handler in the list, if it belongs at the end. */
    boolean sendAtOnce(long transit, Socket to, Message message) {
        if (now + transit < lastAt) return false;
        if (mark == null) mark = last;
        append(now + transit, new Packet(to, message));
        return true;
    }

    /** Gives the running handler's packets back to its process. */
    void recall() {
        if (mark == null) return;
        Packet first = (Packet) requireNonNull(mark.next);
        first.from().process.takeBack(first, (Packet) last);
        mark.next = null;
        last = mark;
        lastAt = last.at;
        mark = null;
    }

    /** From now on the packets in the list have left for good. */
    void endHandler() {
        mark = null;
    }
}
