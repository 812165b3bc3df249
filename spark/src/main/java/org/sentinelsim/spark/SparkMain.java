package org.sentinelsim.spark;

import org.sentinelsim.cli.Main;

/** What {@code spark-submit} starts. It takes the command line of {@code sentinel-sim}. */
public final class SparkMain {
    private SparkMain() {}

    public static void main(String[] args) {
        int status;
        try (SparkWorkers workers = new SparkWorkers()) {
            status = Main.start(workers, args);
        }
        // In cluster mode, Spark takes any exit for a failure.
        if (status != 0) System.exit(status);
    }
}
