package org.sentinelsim.cli;

import org.sentinelsim.file.InputException;
import org.sentinelsim.sweep.Parallel;
import picocli.CommandLine.Option;

/** {@code --threads}, as a mixin. */
public final class ThreadsOption {
    private static final int MOST = 1024;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Default: one for each core. Results do not depend on it.")
    private int threads = Math.min(MOST, Parallel.onAllCores().threads());

    public Parallel parallel() {
        if (threads < 1 || threads > MOST) throw new InputException("--threads must be from 1 to " + MOST);
        return new Parallel(threads);
    }
}
