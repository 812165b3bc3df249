package org.sentinelsim.scenario;

import org.sentinelsim.kernel.Time;

/** The largest scenario that is accepted. Each limit is far above a real deployment's needs. */
public final class Limits {
    public static final int NODES = 5_000;

    /** The size that Redis Cluster is designed for. Every node is connected to every other. */
    public static final int CLUSTER_NODES = 1_000;

    public static final int STEPS = 10_000;
    public static final int NESTING = 16;
    public static final long DURATION = 31 * 24 * Time.HOUR;
    /** Instances that all sentinels together keep track of. */
    public static final long INSTANCES = 2_000_000;
    /** The messages and ticks of one run, as {@link #work} estimates them: a few minutes of computing. */
    public static final long WORK = 2_000_000_000L;
    /** Events and facts that one run may record. */
    public static final int RECORDS = 2_000_000;

    /** Keys of a cache, and again those that exist nowhere. Each takes about 30 bytes. */
    public static final int KEYS = 10_000_000;

    /** Masters that a cache spreads its keys over. */
    public static final int SHARDS = 1_000;

    /** The reads of a cache in one run, and the keys that it places: a few minutes of computing. */
    public static final long READS = 1_000_000_000L;

    /** Past this {@link #work} a second, a run is too dear to be played again for a report's pictures. */
    private static final long REPLAYED_WORK = 50_000;

    private Limits() {}

    public static boolean isTooBusyToReplay(Scenario scenario) {
        double work = scenario.parts(Workload.class).stream()
                .filter(Workload::replayed)
                .mapToDouble(Workload::work)
                .sum();
        return work * Time.SECOND > (double) REPLAYED_WORK * (double) scenario.end();
    }

    /** A rough count of the messages, ticks and cache reads in one run. */
    public static double work(Scenario scenario) {
        return scenario.parts(Workload.class).stream()
                .mapToDouble(Workload::work)
                .sum();
    }
}
