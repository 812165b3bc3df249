package org.sentinelsim.testbed;

import io.lettuce.core.resource.EpollProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.sentinelsim.directive.CacheSpec;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.ConfigChange;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Option;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Topology;
import org.sentinelsim.scenario.Verb;
import org.sentinelsim.slots.Sharding;
import org.sentinelsim.testbed.driver.Libraries;
import org.sentinelsim.testbed.driver.Namespaces;
import org.sentinelsim.testbed.driver.PacketDelay;

/** Refuses, before anything starts, whatever in a scenario cannot be played for real. */
final class Playable {
    static final int NODES = 100;
    static final long DURATION = Time.HOUR;
    static final int WRITES_PER_SECOND = 5_000;
    static final long BYTES = 256L << 20;

    private static final List<Directive<?>> ADDRESSES = List.of(
            SentinelConf.ANNOUNCE_IP, SentinelConf.ANNOUNCE_PORT, ServerConf.ANNOUNCE_IP, ServerConf.ANNOUNCE_PORT);
    private static final List<Directive<?>> SCRIPTS =
            List.of(SentinelConf.NOTIFICATION_SCRIPT, SentinelConf.RECONFIG_SCRIPT);
    private static final List<Directive<?>> NOT_IN_JEDIS = List.of(
            ClientConf.KEEP_ON_TIMEOUT,
            ClientConf.MAX_BACKOFF,
            ClientConf.READ_FROM_REPLICAS,
            ClientConf.ASK_NEXT_SENTINEL,
            ClientConf.REMEMBER_MASTER);
    private static final List<Directive<?>> A_LIBRARYS_OWN = Stream.concat(
                    ClientConf.BEHAVIOURS.stream(), Stream.of(ClientConf.WAIT_REPLICAS))
            .toList();

    private Playable() {}

    /** Throws a {@link ScenarioException} that says where, and why. */
    static void check(Scenario scenario, Machine machine) {
        if (scenario.nodes().size() > NODES) throw refusal("it has more than " + NODES + " nodes", "nodes");
        if (scenario.end() > DURATION) throw refusal("it is over " + Time.format(DURATION), "duration");
        if (KubernetesSpec.of(scenario).isPresent()) throw refusal("it needs a Kubernetes cluster", "kubernetes");
        if (CacheSpec.of(scenario) != null) throw refusal("there is no real database to put behind the cache", "cache");
        scenario.nodes().forEach(Playable::checkNode);
        checkLoad(scenario);
        Namespaces.reasonIn(scenario).ifPresent(reason -> PlayableOnHosts.check(scenario, reason, machine));
        if (Sharding.isCluster(scenario)) checkCluster(scenario);
        for (int i = 0; i < scenario.timeline().size(); i++) {
            Step step = scenario.timeline().get(i);
            boolean movesProxy = step.get(Option.LOSE).contains(Option.Belonging.ADDRESS)
                    && step.nodes().stream().anyMatch(node -> node.role() == HaproxyConf.ROLE);
            String problem = movesProxy ? "a real HAProxy keeps its address" : problemOf(step, machine);
            if (!problem.isEmpty()) throw refusal(problem, "timeline", Integer.toString(i));
        }
        if (losesPackets(scenario) && machine.nft() == null) {
            throw refusal("losing packets needs " + machine.noFirewall(), "network");
        }
        if (PacketDelay.neededBy(scenario).size() > PacketDelay.MOST) {
            throw refusal("its latencies and delays add up in more than " + PacketDelay.MOST + " ways", "network");
        }
        List<NodeSpec> libraries =
                scenario.nodes().stream().filter(Libraries::isUsedBy).toList();
        for (NodeSpec library : libraries) {
            if (needsFirewall(scenario) && !areTreatedAlike(libraries.get(0), library, scenario)) {
                throw refusal(
                        "real client libraries all connect from one address, so the network cannot treat " + library
                                + " differently from " + libraries.get(0),
                        "nodes",
                        library.name());
            }
        }
    }

    private static boolean areTreatedAlike(NodeSpec one, NodeSpec other, Scenario scenario) {
        Topology network = scenario.topology();
        return scenario.nodes().stream()
                        .filter(node -> !Libraries.isUsedBy(node))
                        .allMatch(node -> network.loss(one, node) == network.loss(other, node)
                                && PacketDelay.imposed(network.latency(one, node))
                                        == PacketDelay.imposed(network.latency(other, node)))
                && scenario.timeline().stream()
                        .filter(Playable::dropsPackets)
                        .flatMap(step -> step.groups().stream())
                        .allMatch(group ->
                                group.nodes().contains(one) == group.nodes().contains(other));
    }

    static boolean needsFirewall(Scenario scenario) {
        return losesPackets(scenario)
                || !PacketDelay.neededBy(scenario).isEmpty()
                || scenario.timeline().stream().anyMatch(Playable::dropsPackets);
    }

    private static boolean losesPackets(Scenario scenario) {
        return scenario.nodes().stream()
                .anyMatch(from -> scenario.nodes().stream()
                        .anyMatch(to -> scenario.topology().loss(from, to) > 0));
    }

    static boolean dropsPackets(Step step) {
        return step.verb().impairs()
                || step.verb() == Verb.POWER_OFF
                || step.verb() == Verb.REMOVE
                || step.get(Option.LOSE).contains(Option.Belonging.ADDRESS);
    }

    private static void checkNode(NodeSpec node) {
        Settings settings = node.settings();
        if (node.contact().named()) throw refusal("no host name is ever looked up", "nodes", node.name(), "hostname");
        if (node.monitors().values().stream().anyMatch(monitor -> monitor.has(SentinelConf.MONITOR_NAME)))
            throw refusal("monitor-name is not imposed on a real sentinel", "nodes", node.name());
        for (Directive<?> directive : node.settings().table().directives()) {
            boolean library = Libraries.isUsedBy(node);
            String problem = "";
            if (directive == SentinelConf.PROCESS.configWritable && !isDefault(settings, directive)) {
                problem = "is not imposed on a real sentinel";
            } else if (library
                    && A_LIBRARYS_OWN.contains(directive)
                    && settings.has(directive)
                    && ClientConf.takes(settings, directive)) {
                problem = "is decided by the real library";
            } else if (directive == ClientConf.LETTUCE.tcpUserTimeout
                    && settings.has(directive)
                    && !EpollProvider.isAvailable()) {
                problem = "needs netty-transport-native-epoll on the class path";
            } else if (!library && NOT_IN_JEDIS.contains(directive) && !isDefault(settings, directive)) {
                problem = "is not something that the testbed's client does";
            }
            if (!problem.isEmpty()) throw refusal(directive + " " + problem, "nodes", node.name());
        }
    }

    private static void checkCluster(Scenario scenario) {
        if (scenario.start() == Scenario.Start.COLD) throw refusal("a real cluster has to be formed first", "start");
        if (scenario.timeline().stream().anyMatch(step -> step.verb() == Verb.SLOW_DISK))
            throw refusal("a slow disk is not imposed on a cluster", "timeline");
        Map<String, String> keyOfShard = new HashMap<>();
        for (NodeSpec node : scenario.nodes()) {
            if (node.role().isServer() && node.settings().get(ServerConf.DATA_SIZE) > 0)
                throw refusal("data-size is not imposed on a cluster", "nodes", node.name());
            if (node.role() != Role.CLIENT) continue;
            String key = Sharding.of(scenario).keyOf(node.name());
            if (!keyOfShard.computeIfAbsent(node.masterName(), shard -> key).equals(key))
                throw refusal("the clients of one master must share their key", "nodes", node.name());
        }
    }

    private static boolean isDefault(Settings settings, Directive<?> directive) {
        return settings.get(directive)
                .equals(settings.table().defaults(settings.engine()).get(directive));
    }

    private static void checkLoad(Scenario scenario) {
        double writes = 0;
        double bytes = 0;
        for (NodeSpec client : scenario.nodes(Role.CLIENT)) {
            Settings settings = client.settings();
            double rate = (double) settings.get(ClientConf.WRITES_PER_REQUEST)
                    * Time.SECOND
                    / (double) settings.get(ClientConf.WRITE_EVERY);
            writes += rate;
            bytes += rate * (double) settings.get(ClientConf.WRITE_SIZE) * (double) scenario.end() / Time.SECOND;
        }
        if (writes <= WRITES_PER_SECOND && bytes <= BYTES) return;
        throw refusal(
                String.format(
                        Locale.ROOT,
                        "its clients would write %.0f times a second and %.0f MiB in all; the limits are %d and %d",
                        writes,
                        bytes / (1 << 20),
                        WRITES_PER_SECOND,
                        BYTES >> 20),
                "nodes");
    }

    private static String problemOf(Step step, Machine machine) {
        if (step.has(Option.DELAY) && machine.wires() == null) {
            return "delaying packets needs " + Machine.FOR_WIRES;
        }
        if (dropsPackets(step) && machine.nft() == null) {
            return "'" + step.verb().key() + "' drops packets, which needs " + machine.noFirewall();
        }
        Verb verb = step.verb();
        if (!Verb.STANDARD.contains(verb)) return "'" + verb + "' is only simulated";
        if (verb == Verb.CLOCK_JUMP) return "all processes share this machine's clock";
        if (verb == Verb.DNS) return "no host name is ever looked up";
        if (verb == Verb.BUSY)
            return "a spinning script would take a whole core from the other trials; 'pause' stalls a server";
        if (machine.compiler() == null && verb == Verb.SLOW_DISK)
            return "a slow disk needs a C compiler (cc), to build its delay";
        if (machine.compiler() == null && verb == Verb.FULL_DISK)
            return "a full disk needs a C compiler (cc), to build its failing writes";
        boolean unsafe = ConfigChange.in(step.words()).stream()
                .map(ConfigChange::directive)
                .anyMatch(directive -> ADDRESSES.contains(directive) || SCRIPTS.contains(directive));
        return unsafe ? "no script or address from a scenario is given to a real server" : "";
    }

    static ScenarioException refusal(String why, String... path) {
        return new ScenarioException(List.of(path), "cannot be played on real servers: " + why);
    }
}
