package org.sentinelsim.cli;

import org.sentinelsim.file.InputException;
import org.sentinelsim.sweep.Parallel;
import org.sentinelsim.sweep.Workers;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code --threads}, as a mixin. */
public final class ThreadsOption {
    private static final int MOST = 1024;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Default: one for each core. Results do not depend on it.")
    private int threads = Math.min(MOST, Parallel.onAllCores().threads());

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    private CommandSpec command;

    /** The cluster that the program was started on, or else this machine's threads. */
    public Workers workers() {
        Parallel local = parallel();
        return command.root().userObject() instanceof Main main ? main.cluster().orElse(local) : local;
    }

    public Parallel parallel() {
        if (threads < 1 || threads > MOST) throw new InputException("--threads must be from 1 to " + MOST);
        return new Parallel(threads);
    }
}
