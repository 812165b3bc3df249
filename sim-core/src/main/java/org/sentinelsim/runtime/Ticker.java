package org.sentinelsim.runtime;

import java.util.function.LongConsumer;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kernel.TickTimer;
import org.sentinelsim.kernel.Time;

/**
 * A process's periodic timer, which skips the ticks before the first deadline that its rules asked about. The pauses of
 * skipped ticks are still drawn, so the ticks that run are at the same times either way.
 */
public final class Ticker extends TickTimer {
    /** Bounds the pauses that are drawn ahead. */
    private static final int MOST_SKIPPED = 32;

    final TimedProcess process;

    private final LongConsumer routine;
    private final long[] pauses;
    private final Rng rng;

    /** On the node's clock: when the tick before the next one began, whether it ran or was skipped. */
    private long previous;

    /** Ticks that run are numbered. These are the latest, the last that must run, and the last that must run every rule. */
    int tick;

    private int wokenFor = 1;
    private int allWokenFor = 1;

    private long idleUntil = Time.NEVER;
    private long lastRun;
    private long lastEnded;
    private long rngAtLastEnd;

    /** After each tick it waits for one of the pauses, drawn at random. The routine gets the time since the last tick. */
    public Ticker(TimedProcess process, long[] pauses, Rng rng, LongConsumer routine) {
        super(process);
        this.process = process;
        this.routine = routine;
        this.pauses = pauses;
        this.rng = rng;

        process.rerunAll = this::wakeAll;
    }

    /** Runs the first tick now. */
    public void start() {
        previous = process.peekClock();
        fire();
    }

    /** Starts as if it had always ticked, and returns when it last did. A long pause is likelier to be met. */
    public long startAtRandomPhase() {
        long longest = 0;
        for (long pause : pauses) longest = Math.max(longest, pause);
        long pause;
        long elapsed;
        do {
            pause = drawPause();
            elapsed = rng.nextLong(longest);
        } while (elapsed >= pause);
        previous = process.peekClock() - elapsed;
        setTo(process.now() + pause - elapsed);
        return previous;
    }

    /** Makes sure that the next tick runs. Returns its number. */
    int wake() {
        if (wokenFor <= tick && waiting) skipTo(process.node().now());
        wokenFor = tick + 1;
        return wokenFor;
    }

    /** Makes every rule run, in the rest of this tick and in the next. */
    void wakeAll() {
        allWokenFor = wake();
    }

    /** The clock, or the end of time while every rule has to run. */
    long runsRulesDueBefore() {
        return allWokenFor >= tick ? Long.MAX_VALUE : process.peekClock();
    }

    @Override
    public void fire() {
        tick++;
        lastRun = process.peekClock();
        if (!process.takesShortcuts()) wakeAll();
        // What a rule changes at its deadline may matter to an earlier rule, which sees it only on the next tick.
        if (lastRun > idleUntil) wake();
        process.deadline = Time.NEVER;
        routine.accept(lastRun - previous);
        idleUntil = process.deadline;
        lastEnded = process.now();
        rngAtLastEnd = rng.position();
        skipTo(wokenFor > tick ? lastEnded : lastEnded + idleUntil + 1 - process.peekClock());
    }

    /** Sets the timer to the first tick at or after a time. */
    private void skipTo(long time) {
        rng.rewind(rngAtLastEnd);
        long skipped = lastEnded;
        long next = skipped + drawPause();
        for (int i = 0; i < MOST_SKIPPED && next < time; i++) {
            skipped = next;
            next += drawPause();
        }
        previous = lastRun + skipped - lastEnded;
        setTo(next);
    }

    private long drawPause() {
        return pauses[rng.nextInt(pauses.length)];
    }
}
