package org.sentinelsim.sweep;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/**
 * Runs numbered tasks on several threads and hands their results to the calling thread in order, so that nothing
 * depends on the number of threads. Only a few results wait at a time. A task should take a millisecond or more.
 */
public record Parallel(int threads) implements Workers {
    private static final int AHEAD_PER_THREAD = 8;

    public static Parallel onAllCores() {
        return new Parallel(Runtime.getRuntime().availableProcessors());
    }

    public <T, R> List<R> map(List<T> items, Function<T, R> task) {
        List<R> results = new ArrayList<>();
        forEach(items.size(), index -> task.apply(items.get((int) index)), results::add);
        return results;
    }

    public <R> void forEach(long tasks, LongFunction<R> task, Consumer<R> inOrder) {
        until(tasks, task, result -> {
            inOrder.accept(result);
            return false;
        });
    }

    @Override
    public <R> void share(long tasks, Job<R> job, Predicate<R> enough) {
        until(tasks, job::run, enough);
    }

    /** Stops as soon as {@code enough} says so. A task's exception is thrown here, in its turn. */
    public <R> void until(long tasks, LongFunction<R> task, Predicate<R> enough) {
        if (threads == 1) {
            for (long index = 0; index < tasks; index++) {
                if (enough.test(task.apply(index))) return;
            }
            return;
        }
        ExecutorService pool = Executors.newFixedThreadPool(threads, Parallel::daemon);
        try {
            Queue<Future<R>> pending = new ArrayDeque<>();
            long next = 0;
            while (next < tasks || !pending.isEmpty()) {
                while (next < tasks && pending.size() < threads * AHEAD_PER_THREAD) {
                    long index = next++;
                    pending.add(pool.submit(() -> task.apply(index)));
                }
                if (enough.test(await(pending.remove()))) return;
            }
        } finally {
            pool.shutdownNow();
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "sentinel-sim worker");
        thread.setDaemon(true);
        return thread;
    }

    private static <R> R await(Future<R> result) {
        try {
            return result.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) throw error;
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }
}
