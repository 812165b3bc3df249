package org.sentinelsim.kernel;

import org.jspecify.annotations.Nullable;

/** Something that the {@link Clock} runs once. It carries its own place in the queue, so queueing allocates nothing. */
abstract class Task {
    long at;
    long sequence;

    @Nullable
    Task next;

    static Task of(Runnable action) {
        return new Task() {
            @Override
            void run() {
                action.run();
            }
        };
    }

    abstract void run();

    final boolean isBefore(Task other) {
        return at < other.at || (at == other.at && sequence < other.sequence);
    }
}
