package org.sentinelsim.testbed.driver;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.slots.Sharding;

/** What a trial does in a way that depends on how masters are replaced. This one has sentinels. */
public sealed class RealProtocol permits RealCluster {
    public static RealProtocol of(Scenario scenario) {
        return Sharding.isCluster(scenario) ? new RealCluster() : new RealProtocol();
    }

    /** Whether the servers' logs show a metric. None says what was really wrong with a master. */
    public boolean logs(Metric metric) {
        return metric != Metric.FALSE_FAILOVERS;
    }

    boolean needsSmallFrames() {
        return false;
    }

    WarmUp warmUp(TrialNodes site, TrialSchedule schedule, List<NodeSpec> present) {
        return new WarmUp(site, schedule, present);
    }

    String keyOf(NodeSpec client, Scenario scenario) {
        return RealLedger.KEY;
    }

    RealClient client(ClientThread node) {
        return node.clientOfSentinels();
    }

    /** Whether a server may end up with the key of a master's clients. */
    boolean mayHold(NodeSpec server, String master) {
        return server.masterName().equals(master);
    }

    /** The list at a key after a trial, as a client that starts at this server finds it; null if it leads to no running master. */
    @Nullable
    List<String> read(TrialNodes site, RealInstance server, String key) {
        return BoundConnection.texts(server.call("LRANGE", key, "0", "-1"));
    }
}
