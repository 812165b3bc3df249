package org.sentinelsim.cli;

import java.util.List;
import org.sentinelsim.file.InputException;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Values;
import org.sentinelsim.sweep.Parallel;
import org.sentinelsim.sweep.Workers;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that simulates many runs of a scenario, which {@code --set} can edit. */
abstract class ParallelCommand extends FolderCommand {
    private static final int MOST = 1024;

    @Option(
            names = "--threads",
            order = SHARED,
            paramLabel = "N",
            description = "Default: one for each core. Results do not depend on it.")
    private int threads = Math.min(MOST, Parallel.onAllCores().threads());

    @Mixin
    final SetOption set = new SetOption();

    /** The cluster that the program was started on, or else this machine's threads. */
    Workers workers() {
        Parallel local = parallel();
        return spec.root().userObject() instanceof Main main ? main.cluster().orElse(local) : local;
    }

    Parallel parallel() {
        if (threads < 1 || threads > MOST) throw new InputException("--threads must be from 1 to " + MOST);
        return new Parallel(threads);
    }

    static long time(String option, String typed, long least) {
        return Values.duration(least).read(new Entry(typed, List.of(option)));
    }
}
