package org.sentinelsim.runtime;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Time;

/**
 * The rules of a tick, in order. One is skipped unless its deadline has passed, it acted on the last tick, its
 * {@link Inbox} has had input, or the whole process has changed.
 */
public final class RuleSchedule {
    /** Stands for the inputs that some rules share. A {@link CommandLink} reports to it. */
    public static final class Inbox {
        /** The number of the last tick in which its rules must run. */
        private int wokenFor;

        private @Nullable RuleSchedule schedule;
        private int lastRule;

        /** Makes its rules run, in the rest of this tick and in the next. */
        void wake(Ticker ticker) {
            if (wokenFor > ticker.tick) return;
            wokenFor = ticker.wake();
            if (schedule == null) return;
            for (int i = lastRule; i >= 0; i = schedule.previousOfInbox[i]) schedule.idleUntil[i] = Time.LONG_AGO;
        }
    }

    private final Ticker ticker;

    /** Most rules are skipped, and arrays tell so with the fewest cache misses. */
    private final Runnable[] rules;

    private final Inbox[] inboxes;
    private final int[] previousOfInbox;
    private final long[] deadlines;

    /** A rule's deadline, or long ago if it has had input. */
    private final long[] idleUntil;

    private int size;

    public RuleSchedule(Ticker ticker, int capacity) {
        this.ticker = ticker;
        this.rules = new Runnable[capacity];
        this.inboxes = new Inbox[capacity];
        this.previousOfInbox = new int[capacity];
        this.deadlines = new long[capacity];
        this.idleUntil = new long[capacity];
    }

    /** The rule runs in the present tick. */
    public void add(Runnable rule, Inbox inbox) {
        rules[size] = rule;
        inboxes[size] = inbox;
        previousOfInbox[size] = equals(inbox.schedule) ? inbox.lastRule : -1;
        deadlines[size] = Time.NEVER;
        idleUntil[size] = Time.LONG_AGO;
        inbox.schedule = this;
        inbox.lastRule = size++;
    }

    public void run() {
        TimedProcess process = ticker.process;
        long earliest = process.deadline;
        long now = ticker.runsRulesDueBefore();
        for (int i = 0; i < size; i++) {
            if (now > idleUntil[i]) {
                run(i, process);
                now = ticker.runsRulesDueBefore();
            }
            earliest = Math.min(earliest, deadlines[i]);
        }
        process.deadline = earliest;
    }

    private void run(int i, TimedProcess process) {
        boolean due = process.peekClock() > deadlines[i];
        process.deadline = Time.NEVER;
        rules[i].run();
        boolean acted = process.deadline == Time.LONG_AGO;
        deadlines[i] = acted ? Time.NEVER : process.deadline;
        if (acted || due) inboxes[i].wake(ticker);
        idleUntil[i] = inboxes[i].wokenFor > ticker.tick ? Time.LONG_AGO : deadlines[i];
    }
}
