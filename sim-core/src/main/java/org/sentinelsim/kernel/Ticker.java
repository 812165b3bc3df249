package org.sentinelsim.kernel;

/**
 * A process's periodic timer, which sleeps through the ticks on which nothing would happen.
 *
 * <p>Two things tell it how long that is. The process says when its next chore is due, and calls {@link #reconsider}
 * when that may have changed. Any other part of a tick reads the clock only through {@link Process#isOlder}, which notes
 * when the answer will change, and whoever changes the state that such a part reads calls {@link #wake}. The pauses of
 * skipped ticks are still drawn, so the ticks that run are at the same times either way.
 */
public final class Ticker extends Task implements Alarm {
    /** What a process does periodically. */
    public interface Routine {
        void tick();

        /** The last moment of the node's clock at which a tick would find no chore to do. */
        long nextChore();
    }

    /** Bounds the pauses that are drawn ahead. */
    private static final int MOST_SKIPPED = 32;

    /** It stays up this long after a tick, since the replies are about to move its chores. Less than any pause. */
    private static final long BEDTIME = 2 * Time.MS;

    private final Process process;
    private final Clock events;
    private final int rank;
    private final Routine routine;
    private final long[] pauses;
    private final Rng rng;

    /** On the node's clock: when the tick before the next one began. */
    private long previous;

    /** Whether it waits for its bedtime rather than for a tick. */
    private boolean drowsy;

    private boolean asleep;
    private boolean stirred;
    private long lastRun;
    private long lastEnded;
    private long rngAtLastEnd;

    /** After each tick it waits for one of the pauses, drawn at random. */
    public Ticker(Process process, long[] pauses, Rng rng, Routine routine) {
        this.process = process;
        this.events = process.events;
        this.rank = process.node.index;
        this.routine = routine;
        this.pauses = pauses;
        this.rng = rng;
        process.ticker = this;
    }

    /** Runs the first tick now. */
    public void start() {
        previous = process.clock();
        fire();
    }

    /** Starts as if it had always ticked. A long pause is likelier to be met. */
    public void startAtRandomPhase() {
        long longest = 0;
        for (long pause : pauses) longest = Math.max(longest, pause);
        long pause;
        long elapsed;
        do {
            pause = drawPause();
            elapsed = rng.nextLong(longest);
        } while (elapsed >= pause);
        previous = process.clock() - elapsed;
        schedule(process.now() + pause - elapsed);
    }

    /** What the node's clock showed at the tick before this one, run or skipped. */
    public long previousTick() {
        return previous;
    }

    /** Whether the present tick may have more to do than chores. */
    public boolean isStirred() {
        return stirred;
    }

    /** Makes sure that the next tick runs. */
    public void wake() {
        process.idleUntil = Time.LONG_AGO;
        stirred = true;
        reconsider();
    }

    /** Makes sure that the next tick runs if a chore is due by then. */
    public void reconsider() {
        if (asleep) getUp();
    }

    private void getUp() {
        asleep = false;
        events.cancel(this);
        skipTo(events.now());
    }

    @Override
    void run() {
        asleep = drowsy;
        drowsy = false;
        if (asleep) sleep();
        else process.onAlarm(this);
    }

    @Override
    public void fire() {
        lastRun = process.clock();
        stirred = lastRun > process.idleUntil;
        if (stirred) process.idleUntil = Time.NEVER;
        routine.tick();
        lastEnded = process.now();
        rngAtLastEnd = rng.state;
        drowsy = true;
        schedule(lastEnded + BEDTIME);
    }

    private void sleep() {
        long idleUntil = Math.min(process.idleUntil, routine.nextChore());
        skipTo(idleUntil + 1 - process.node.clockOffset);
    }

    private void skipTo(long time) {
        rng.state = rngAtLastEnd;
        long skipped = lastEnded;
        long next = skipped + drawPause();
        for (int i = 0; i < MOST_SKIPPED && next < time; i++) {
            skipped = next;
            next += drawPause();
        }
        previous = lastRun + skipped - lastEnded;
        schedule(next);
    }

    private void schedule(long time) {
        events.scheduleLast(time, rank, this);
    }

    private long drawPause() {
        return pauses[rng.nextInt(pauses.length)];
    }
}
