package org.sentinelsim.kernel;

/**
 * A process's periodic timer, which sleeps through the ticks on which nothing would happen.
 *
 * <p>A tick reads the clock only through {@link Process#isOlder}, which notes when the answer will change. Until the earliest
 * such moment every further tick would decide as this one did, unless the state changes, and whoever changes it calls
 * {@link #wake}. The pauses of skipped ticks are still drawn, so the ticks that run are at the same times either way.
 */
public final class Ticker {
    /** Bounds the pauses that are drawn ahead. */
    private static final long LONGEST_SLEEP = 2 * Time.SECOND;

    private final Process process;
    private final Runnable action;
    private final long[] pauses;
    private final Rng rng;
    private final Timer timer;

    /** On the node's clock: when the tick before the next one began. */
    private long previous;

    private boolean asleep;
    private int ticks;
    private int awaited;
    private long lastRun;
    private long firstSkipped;
    private long rngAtFirstSkipped;

    /** After each tick it waits for one of the pauses, drawn at random. */
    public Ticker(Process process, long[] pauses, Rng rng, Runnable action) {
        this.process = process;
        this.action = action;
        this.pauses = pauses;
        this.rng = rng;
        this.timer = new Timer(process, this::tick, true);
        process.ticker = this;
    }

    /** Runs the first tick now. */
    public void start() {
        previous = process.clock();
        tick();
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
        timer.set(pause - elapsed);
        previous = process.clock() - elapsed;
    }

    /** What the node's clock showed at the tick before this one, run or skipped. */
    public long previousTick() {
        return previous;
    }

    /** Makes sure that the next tick runs. */
    public void wake() {
        process.idleUntil = Time.LONG_AGO;
        if (!asleep) return;
        asleep = false;
        rng.state = rngAtFirstSkipped;
        skipTo(process.events.now());
    }

    /** Keeps it awake until {@link #replied} is called with the result. */
    public int awaitReply() {
        awaited++;
        return ticks;
    }

    /** A reply has changed nothing but moments that {@link Process#isOlder} has since been asked about. */
    public void replied(int tick) {
        if (tick != ticks) wake();
        else if (--awaited == 0) sleepIfIdle();
    }

    private void tick() {
        asleep = false;
        ticks++;
        awaited = 0;
        long began = process.clock();
        process.idleUntil = began + LONGEST_SLEEP;
        action.run();
        lastRun = began;
        firstSkipped = process.now() + drawPause();
        rngAtFirstSkipped = rng.state;
        sleepIfIdle();
    }

    private void sleepIfIdle() {
        long wanted = awaited > 0 ? Time.LONG_AGO : process.idleUntil + 1 - process.node.clockOffset;
        asleep = firstSkipped < wanted;
        skipTo(wanted);
    }

    private void skipTo(long time) {
        long next = firstSkipped;
        previous = lastRun;
        for (; next < time; next += drawPause()) previous = next + process.node.clockOffset;
        timer.setAt(next);
    }

    private long drawPause() {
        return pauses[rng.nextInt(pauses.length)];
    }
}
