package org.sentinelsim.testbed.driver;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Settings;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * Brings a deployment to where it seems to have run for long. Processes that start together keep their timers in step,
 * which skews every result, so each starts at a random point of its longest period.
 */
sealed class WarmUp permits ClusterWarmUp {
    /** Of a sentinel's INFO and of a master's pings to its replicas. */
    static final long PERIOD = 10 * Time.SECOND;
    /** A sentinel reopens a silent connection only once it is this old. */
    static final long OLD_ENOUGH = 15 * Time.SECOND;

    private static final int PROBES = 5;
    private static final long REST = 50 * Time.MS;

    final TrialNodes site;
    final TrialSchedule schedule;
    final List<RealInstance> present;
    long configWrite;
    long latency;
    long overshoot;

    WarmUp(TrialNodes site, TrialSchedule schedule, List<NodeSpec> present) {
        this.site = site;
        this.schedule = schedule;
        this.present = site.instances(present);
    }

    /** Puts the start-up on the agenda, and returns the moment when it is over. */
    long plan(long now) {
        long first = now + WallClock.random(Time.SECOND);
        long allStarted = first + 2 * Time.SECOND + PERIOD;
        long saving = 0;
        for (RealInstance instance : present) {
            long delay = instance.spec.role() == Role.MASTER
                    ? WallClock.random(Time.SECOND / 2)
                    : instance.spec.role() == Role.REPLICA
                            ? Time.SECOND * 3 / 4 + WallClock.random(Time.SECOND)
                            : 2 * Time.SECOND + WallClock.random(PERIOD);
            schedule.add(first + delay, instance::start);
            if (instance.spec.role().isServer()) {
                saving = Math.max(
                        saving, FillerKeys.of(site.scenario, instance.spec).saveTime());
            }
        }
        schedule.add(allStarted + Time.SECOND, this::inspect);
        schedule.add(allStarted + Time.SECOND, this::fill);
        schedule.add(allStarted + 2 * Time.SECOND, this::save);
        long settled = allStarted + Math.max(OLD_ENOUGH, saving + 4 * Time.SECOND);
        // With hosts, the simulation too finds out by trying who reaches whom.
        if (!site.environment.hasHosts) schedule.add(settled - 3 * Time.SECOND, this::checkDiscovery);
        return settled + WallClock.random(PERIOD);
    }

    /** For a cold start: runs each process briefly, to inspect it, and leaves no trace. Returns a moment after that. */
    long rehearse(long now) {
        long first = now + WallClock.random(5 * Time.SECOND);
        for (RealInstance instance : present) schedule.add(first, instance::start);
        schedule.add(first + 2 * Time.SECOND, this::inspect);
        for (RealInstance instance : present) schedule.add(first + 2 * Time.SECOND, instance::erase);
        return first + 8 * Time.SECOND;
    }

    /** Checks that every process came up, and times the network and the disk. */
    final void inspect() throws IOException {
        checkRunning();
        List<RealInstance> open = site.environment.hasHosts
                ? present.stream().filter(RealInstance::admits).toList()
                : present;
        if (open.isEmpty())
            throw new IOException(
                    "no process takes a connection: " + present.get(0).complaint());
        latency = roundTrip(open.get(0), "PING") / 2;
        if (site.environment.plan.packetDelay() != null) timeTheWire(open.get(0));
        open.stream()
                .filter(instance -> instance.spec.role() == Role.SENTINEL)
                .findFirst()
                .ifPresent(sentinel ->
                        configWrite = Math.max(0, roundTrip(sentinel, "SENTINEL", "FLUSHCONFIG") - 2 * latency));
    }

    /** Times the way to the node that is farthest from this one. */
    private void timeTheWire(RealInstance near) {
        RealInstance far =
                Collections.max(present, Comparator.comparingLong(other -> site.delay(near.spec, other.spec)));
        long imposed = site.delay(near.spec, far.spec);
        if (imposed > 0) overshoot = roundTrip(far.operatorAt(near.ip()), "PING") / 2 - imposed;
    }

    private void checkRunning() throws IOException {
        long limit = WallClock.now() + PERIOD;
        for (RealInstance instance : present) {
            // On a busy machine a process can take seconds to open its port.
            while (instance.isRunning() && !instance.listens() && WallClock.now() < limit) site.clock.sleep(REST);
            // With hosts, a scenario may be about a process that does not start.
            if (!instance.isRunning() && !site.environment.hasHosts) {
                throw new IOException(instance.spec + " ended by itself: " + instance.complaint());
            }
        }
    }

    /** A deployment that does not settle is not the one that the simulation starts from. */
    private void checkDiscovery() throws IOException {
        checkRunning();
        for (RealInstance sentinel : present) {
            if (sentinel.spec.role() != Role.SENTINEL) continue;
            String info = BoundConnection.text(sentinel.call("INFO", "sentinel"));
            if (info.contains("sentinel_tilt:1")) throw new IOException(sentinel.spec + " is in TILT before time 0");
            for (Map.Entry<String, Settings> monitor : sentinel.spec.monitors().entrySet()) {
                String name = monitor.getKey();
                String master =
                        requireNonNull(site.scenario.masters().get(name)).name();
                long replicas = count(node -> node.replicaOf().equals(master));
                long sentinels = count(node -> node.monitors().containsKey(name))
                        + monitor.getValue().get(SentinelConf.DEAD_PEERS);
                String whole = "name=" + name + ",status=ok,address=" + site.addressOf(master) + ",slaves=" + replicas
                        + ",sentinels=" + sentinels + "\r";
                if (info.contains(whole)) continue;
                throw new IOException(
                        sentinel.spec + " does not see " + name + " up, with all its replicas and sentinels."
                                + " A deployment that cannot settle needs 'start: cold'");
            }
        }
    }

    private long count(Predicate<NodeSpec> test) {
        return present.stream().map(instance -> instance.spec).filter(test).count();
    }

    long roundTrip(RealInstance instance, String... command) {
        try {
            return roundTrip(instance.operator(), command);
        } catch (JedisConnectionException cutOff) {
            // A sentinel that repoints a server also ends its clients' connections.
            return roundTrip(instance.operator(), command);
        }
    }

    /** Each is timed after a rest, since a process that is already awake answers several times sooner. */
    private long roundTrip(BoundConnection link, String... command) {
        long[] times = new long[PROBES];
        try (link) {
            for (int i = 0; i < PROBES; i++) {
                site.clock.sleep(REST);
                long start = WallClock.now();
                link.call(command);
                times[i] = WallClock.now() - start;
            }
        }
        Arrays.sort(times);
        return times[PROBES / 2];
    }

    private void fill() {
        for (NodeSpec master : site.scenario.masters().values()) {
            FillerKeys keys = FillerKeys.of(site.scenario, master);
            if (keys.areNeeded()) keys.fill(site.instance(master));
        }
    }

    /** A server with save rules has a snapshot by now, and a replica keeps the one that it was sent. */
    final void save() {
        for (RealInstance instance : present) {
            NodeSpec node = instance.spec;
            if (!node.role().isServer() || !instance.isRunning()) continue;
            boolean filled = FillerKeys.of(site.scenario, node).areNeeded();
            boolean sent = node.role() == Role.REPLICA && filled;
            if (sent || !node.settings().get(ServerConf.SAVE).isEmpty()) save(instance);
            // Replaying a few slow commands would keep it from its clients for the whole load; a snapshot does not.
            if (node.settings().get(ServerConf.APPENDONLY) && filled) instance.call("BGREWRITEAOF");
        }
    }

    private void save(RealInstance server) {
        try {
            server.call(
                    server.spec.settings().get(ServerConf.RENAME_COMMAND).getOrDefault("bgsave", "BGSAVE"), "SCHEDULE");
        } catch (JedisDataException stillSyncing) {
            schedule.add(WallClock.now() + Time.SECOND, () -> save(server));
        }
    }
}
