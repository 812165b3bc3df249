package org.sentinelsim.testbed.driver;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.slots.Sharding;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisClusterException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/** How the trial of a Redis Cluster differs. */
final class RealCluster extends RealProtocol {
    /** It logs neither PFAIL nor a slot's new owner at the usual level. */
    @Override
    public boolean logs(Metric metric) {
        return super.logs(metric) && metric != Metric.SDOWN_MS && metric != Metric.LAST_SWITCH_MS;
    }

    /** A bus message fits one of loopback's frames, and so can wait 40 ms for a delayed ACK. On Ethernet it cannot. */
    @Override
    boolean needsSmallFrames() {
        return true;
    }

    @Override
    WarmUp warmUp(TrialNodes site, TrialSchedule schedule, List<NodeSpec> present) {
        return new ClusterWarmUp(site, schedule, present);
    }

    @Override
    String keyOf(NodeSpec client, Scenario scenario) {
        return Sharding.of(scenario).keyOf(client.name());
    }

    @Override
    RealClient client(ClientThread node) {
        return new ClusterClient(node);
    }

    @Override
    boolean mayHold(NodeSpec server, String master) {
        return true;
    }

    @Override
    @Nullable
    List<String> read(TrialNodes site, RealInstance first, String key) {
        RealInstance node = first;
        boolean asking = false;
        for (int hops = 0; hops < site.instances().size() && node != null && node.isRunning(); hops++) {
            try (BoundConnection link = node.operator()) {
                link.call("CONFIG", "SET", "cluster-allow-reads-when-down", "yes");
                if (asking) link.call("ASKING");
                return BoundConnection.texts(link.call("LRANGE", key, "0", "-1"));
            } catch (JedisRedirectionException redirection) {
                asking = redirection instanceof JedisAskDataException;
                node = site.instanceAt(ClusterClient.targetOf(redirection)).orElse(null);
            } catch (JedisClusterException slotNotServed) {
                return List.of();
            }
        }
        return null;
    }
}
