package org.sentinelsim.testbed.driver;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.slots.Sharding;
import org.sentinelsim.slots.Slots;

/** Forms a cluster as {@code redis-cli --cluster create} does, from processes whose timers are out of step. */
final class ClusterWarmUp extends WarmUp {
    /** For every node to hear of every other. */
    private static final long MEETING = 3 * Time.SECOND;

    /** A diskless sync waits five seconds for more replicas. */
    private static final long SYNC = 10 * Time.SECOND;

    ClusterWarmUp(TrialNodes site, TrialSchedule schedule, List<NodeSpec> present) {
        super(site, schedule, present);
    }

    @Override
    long plan(long now) {
        long longest = 0;

        for (RealInstance node : present) {
            schedule.add(now + WallClock.random(PERIOD), node::start);
            longest = Math.max(longest, node.spec.settings().get(ServerConf.NODE_TIMEOUT));
        }
        long started = now + PERIOD + Time.SECOND;
        schedule.add(started, this::inspect);
        schedule.add(started, this::form);
        schedule.add(started + MEETING, this::replicate);
        schedule.add(started + MEETING + SYNC, this::save);
        // A silent connection is reopened only once it is older than the node timeout.
        long settled = started + MEETING + Math.max(SYNC + 4 * Time.SECOND, longest);
        schedule.add(settled - 3 * Time.SECOND, this::check);
        return settled + WallClock.random(PERIOD / 2);
    }

    private void form() {
        configWrite = Math.max(0, roundTrip(present.get(0), "CLUSTER", "SAVECONFIG") - 2 * latency);
        List<RealInstance> mastersFirst = present.stream()
                .sorted(Comparator.comparing(node -> node.spec.role() != Role.MASTER))
                .toList();
        for (int i = 0; i < mastersFirst.size(); i++) {
            RealInstance node = mastersFirst.get(i);
            site.firstIds.put(node.spec.name(), BoundConnection.text(node.call("CLUSTER", "MYID")));
            node.call("CLUSTER", "SET-CONFIG-EPOCH", i + 1);
            Slots slots = Sharding.of(site.scenario).slotsOf(node.spec.masterName());
            if (node.spec.role() == Role.MASTER && !slots.isEmpty())
                node.call(Stream.concat(Stream.of("CLUSTER", "ADDSLOTS"), slots.list().stream())
                        .toArray());
        }
        for (int i = 1; i < present.size(); i++) {
            for (RealInstance other : present.subList(0, i))
                present.get(i).call("CLUSTER", "MEET", other.ip(), other.address.port());
        }
    }

    private void replicate() {
        for (RealInstance node : present) {
            if (node.spec.role() == Role.REPLICA)
                node.call("CLUSTER", "REPLICATE", requireNonNull(site.firstIds.get(node.spec.replicaOf())));
        }
    }

    /** A cluster that has not settled is not the one that the simulation starts from. */
    private void check() throws IOException {
        for (RealInstance node : present) {
            String info = BoundConnection.text(node.call("CLUSTER", "INFO"))
                    + BoundConnection.text(node.call("INFO", "replication"));
            String role = node.spec.role() == Role.MASTER ? "role:master" : "master_link_status:up";
            if (!Stream.of("cluster_state:ok", "cluster_known_nodes:" + present.size() + "\r", role)
                    .allMatch(info::contains))
                throw new IOException(node.spec + " has not settled into the cluster by time 0");
        }
    }
}
