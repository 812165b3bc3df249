package org.sentinelsim.kernel;

import org.jspecify.annotations.Nullable;

/** An alarm of one process. If it goes off while the process is busy or paused, it waits; if dead, it is void. */
public final class Timer {
    private final Process process;
    private final Runnable action;
    private final boolean goesLast;
    private long dueAt = Time.NEVER;
    private @Nullable Alarm queued;
    private @Nullable Alarm spare;

    public Timer(Process process, Runnable action) {
        this(process, action, false);
    }

    /** One that {@code goesLast} comes after all else of its microsecond, however early it was set. */
    Timer(Process process, Runnable action, boolean goesLast) {
        this.goesLast = goesLast;
        this.process = process;
        this.action = action;
    }

    /** Replaces any earlier setting. */
    public void set(long delay) {
        setAt(process.now() + delay);
    }

    void setAt(long time) {
        dueAt = time;
        // An alarm that is queued too early stays there and moves itself on, so a time-out is cheap to renew.
        if (queued == null || dueAt < queued.at) queue(spare != null ? spare : new Alarm());
    }

    public void cancel() {
        dueAt = Time.NEVER;
    }

    private void queue(Alarm alarm) {
        queued = alarm;
        spare = null;
        if (goesLast) process.events.scheduleLast(dueAt, process.node.index, alarm);
        else process.events.schedule(dueAt, alarm);
    }

    void fireIfDue() {
        if (dueAt > process.now()) return;
        dueAt = Time.NEVER;
        action.run();
    }

    final class Alarm extends Task {
        @Override
        void run() {
            spare = this;
            if (queued != this) return;
            queued = null;
            if (dueAt <= at) process.onAlarm(Timer.this);
            else if (dueAt != Time.NEVER) queue(this);
        }
    }
}
