package org.sentinelsim.testbed.driver;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;

/**
 * Stands in for a large data set: a few keys, each of which takes its share of the scenario's time to save and to load.
 * The delays are directives that Redis has for its own tests; they sleep, so trials can still run side by side.
 */
record FillerKeys(NodeSpec master, NodeSpec server) {
    /** About how often a server that loads real data answers its clients. */
    private static final long LOAD_PER_KEY = 20 * Time.MS;
    /** A loading server answers its clients after each kilobyte, and so after each key. */
    private static final int BYTES = 1024;

    /** The list that clients write to is one more key, and takes as long as the others. */
    private static final int FEWEST_KEYS = 100;

    private static final int MOST_KEYS = 2_000;

    static FillerKeys of(Scenario scenario, NodeSpec server) {
        return new FillerKeys(requireNonNull(scenario.masters().get(server.masterName())), server);
    }

    Map<String, Object> directives() {
        if (!areNeeded()) return Map.of();
        return OrderedMap.of("rdbcompression", "no")
                .with("loading-process-events-interval-bytes", BYTES)
                .with("rdb-key-save-delay", saveTime() / keys())
                .with("key-load-delay", time(server, ServerConf.LOAD_SPEED) / keys());
    }

    long saveTime() {
        return time(server, ServerConf.SAVE_SPEED);
    }

    boolean areNeeded() {
        return master.settings().get(ServerConf.DATA_SIZE) > 0;
    }

    void fill(RealInstance instance) {
        try (BoundConnection link = instance.operator()) {
            for (long key = keys(); key > 1; key--) link.call("SET", "ballast:" + key, "x".repeat(BYTES));
        }
    }

    private long keys() {
        return Math.max(FEWEST_KEYS, Math.min(MOST_KEYS, time(master, ServerConf.LOAD_SPEED) / LOAD_PER_KEY));
    }

    private long time(NodeSpec node, Directive<Long> speed) {
        double size = (double) master.settings().get(ServerConf.DATA_SIZE);
        return (long) (size / (double) node.settings().get(speed) * Time.SECOND);
    }
}
