package org.sentinelsim.sweep;

import java.io.Serializable;
import java.util.function.Predicate;

/** Where numbered tasks run: on this machine's threads, or on a cluster. No result depends on which. */
public interface Workers {
    /** What the tasks do. It may be sent to another machine, and so may its results. */
    @FunctionalInterface
    interface Job<R> extends Serializable {
        R run(long task);
    }

    /**
     * Runs tasks 0 to {@code tasks - 1}, and hands their results to the calling thread in order until {@code enough}
     * says so. Only a bounded number wait at a time. A task's exception is thrown here, in its turn.
     */
    <R> void share(long tasks, Job<R> job, Predicate<R> enough);
}
