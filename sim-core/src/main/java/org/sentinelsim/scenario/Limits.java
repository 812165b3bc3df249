package org.sentinelsim.scenario;

import java.util.List;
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
        // A replay skips a cache's reads.
        return (work(scenario) - reads(scenario)) * Time.SECOND > (double) REPLAYED_WORK * (double) scenario.duration();
    }

    /** A rough count of the messages, ticks and cache reads in one run. */
    public static double work(Scenario scenario) {
        double perSecond = 0;
        List<NodeSpec> sentinels = scenario.nodes(Role.SENTINEL);
        for (NodeSpec node : scenario.nodes()) {
            perSecond += switch (node.role()) {
                case SENTINEL -> 15 + (2.0 + node.monitors().size()) * sentinels.size();
                case MASTER, REPLICA -> 3 + sentinels.size() * (3 + sentinels.size() / 2.0);
                case CLIENT ->
                    5.0
                            * Time.SECOND
                            / (double) Math.min(
                                    node.settings().get(ClientConf.WRITE_EVERY),
                                    node.settings().get(ClientConf.RETRY_AFTER));
            };
        }
        if (scenario.isCluster()) perSecond += gossip(scenario);
        return perSecond * (double) scenario.duration() / Time.SECOND + reads(scenario);
    }

    private static double reads(Scenario scenario) {
        CacheSpec cache = scenario.cache();
        return cache == null ? 0 : cache.work(scenario.timeline(), scenario.duration());
    }

    /** In a second: each node looks at each other on every tick, and pings it twice in a node timeout. */
    private static double gossip(Scenario scenario) {
        List<NodeSpec> servers =
                scenario.nodes().stream().filter(node -> node.role().isServer()).toList();
        double perPeer = 0;
        for (NodeSpec server : servers) {
            double pings =
                    Math.min(10, 2.0 * Time.SECOND / (double) server.settings().get(ServerConf.NODE_TIMEOUT));
            perPeer += 3 + pings * (2 + servers.size() / 20.0);
        }
        return perPeer * servers.size();
    }

    static void check(Scenario scenario, Entry nodes, Entry duration) {
        List<NodeSpec> sentinels = scenario.nodes(Role.SENTINEL);
        long instances = 0;
        for (NodeSpec sentinel : sentinels) {
            instances += (long) sentinel.monitors().size() * sentinels.size()
                    + scenario.nodes().size();
        }
        if (instances > INSTANCES) {
            throw nodes.fail("the sentinels would track " + instances + " instances; the limit is " + INSTANCES);
        }
        double reads = reads(scenario);
        if (reads > (double) READS) {
            throw duration.fail(
                    "one run would read or place keys " + (long) (reads / 1e6) + " million times; the limit is "
                            + READS / 1_000_000 + " million. Shorten it, or lower cache.reads-per-second");
        }
        if (work(scenario) > (double) WORK) {
            throw duration.fail(
                    "one run would take about " + (long) (work(scenario) / 1e6) + " million messages; the limit is "
                            + WORK / 1_000_000 + " million. Shorten it, or let clients use writes-per-request");
        }
    }
}
