package org.sentinelsim.cli;

/** What to do if the process is told to stop, by Ctrl-C or a signal, before this is closed. */
public final class Interruption implements AutoCloseable {
    private final Thread hook;

    /** The clean-up runs on a thread of its own, while the others go on. */
    public Interruption(Runnable cleanUp) {
        hook = new Thread(cleanUp, "sentinel-sim clean-up");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyStopping) {
            // The hook is running, and the process ends with it.
        }
    }
}
