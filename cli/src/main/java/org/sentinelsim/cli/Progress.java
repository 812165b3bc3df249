package org.sentinelsim.cli;

import java.util.function.Function;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error, if that is a terminal. */
public final class Progress implements AutoCloseable {
    private static final int WIDTH = 79;

    private final @Nullable ProgressBar bar;

    public Progress(String task, long total) {
        bar = onTerminal()
                ? new ProgressBarBuilder()
                        .setTaskName(task)
                        .setInitialMax(total)
                        .setStyle(ProgressBarStyle.ASCII)
                        .setUpdateIntervalMillis(200)
                        .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
                        .clearDisplayOnFinish()
                        .build()
                : null;
    }

    /** Does some work, which calls back after each of so many steps. */
    static <T> T of(String task, long steps, Function<Runnable, T> work) {
        try (Progress progress = new Progress(task, steps)) {
            return work.apply(() -> progress.step(1));
        }
    }

    /** Java can tell only of standard input and output together, so the launcher looks at standard error for it. */
    private static boolean onTerminal() {
        return Boolean.getBoolean("sentinelsim.terminal");
    }

    /** Any thread may call this. */
    public void step(long amount) {
        if (bar != null) bar.stepBy(amount);
    }

    @Override
    public void close() {
        if (bar != null) bar.close();
    }
}
