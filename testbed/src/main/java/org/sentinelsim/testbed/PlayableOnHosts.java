package org.sentinelsim.testbed;

import static org.sentinelsim.testbed.Playable.refusal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.directive.Listening;
import org.sentinelsim.directive.ProcessConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Option;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Verb;
import org.sentinelsim.slots.Sharding;
import org.sentinelsim.testbed.driver.Libraries;
import org.sentinelsim.testbed.driver.Namespaces;

/** What is also refused of a scenario that needs {@link Namespaces}. */
record PlayableOnHosts(Scenario scenario, List<NodeSpec> processes, String because) {

    static void check(Scenario scenario, Directive<?> reason, Machine machine) {
        List<NodeSpec> processes =
                scenario.nodes().stream().filter(node -> node.role().isRedis()).toList();
        String because = reason + " needs a network namespace for each host, ";
        PlayableOnHosts check = new PlayableOnHosts(scenario, processes, because);
        if (machine.ip() == null) throw refusal(because + "and so " + machine.noFirewall(), "nodes");
        if (Sharding.isCluster(scenario)) throw refusal(because + "which a cluster does not get", "nodes");
        if (!scenario.nodes(HaproxyConf.ROLE).isEmpty()) throw refusal(because + "which HAProxy does not get", "nodes");
        for (NodeSpec node : scenario.nodes()) {
            String problem = node.role() == Role.CLIENT ? check.problemOfClient(node) : check.problemOfProcess(node);
            if (!problem.isEmpty()) throw refusal(problem, "nodes", node.name());
        }
        for (int i = 0; i < scenario.timeline().size(); i++) {
            String problem = check.problemOf(scenario.timeline().get(i));
            if (!problem.isEmpty()) throw refusal(problem, "timeline", Integer.toString(i));
        }
    }

    private String problemOfProcess(NodeSpec node) {
        String ip = node.address().host();
        if (node.address().isLoopback()) return because + "and no such host can have " + ip + " as its own address";
        if (processes.stream()
                .anyMatch(other -> other.host().equals(node.host())
                        != other.address().host().equals(ip))) {
            return because + "so the nodes of one host, and only they, must share an IP address";
        }
        return Stream.concat(Stream.of(ip), addressesIn(node))
                .filter(host -> !Namespaces.isRelative(host) && (new Address(host, 0).named() || host.contains(":")))
                .map(host -> "a real trial has no host names and no IPv6 network, and so no " + host)
                .findFirst()
                .orElse("");
    }

    private String problemOfClient(NodeSpec client) {
        boolean tls = Stream.of(ServerConf.PROCESS.tlsPort, SentinelConf.PROCESS.tlsPort, ClientConf.TLS)
                .anyMatch(directive -> Namespaces.isSet(directive, scenario));
        if (tls && Libraries.isUsedBy(client)) return "the real client libraries are not set up for TLS";
        boolean loopback = processes.stream()
                .anyMatch(node -> addressesIn(node).anyMatch(host -> new Address(host, 0).isLoopback()));
        return loopback && processes.stream().anyMatch(node -> node.host().equals(client.host()))
                ? "a real client cannot share a host's loopback address; give it a host of its own"
                : "";
    }

    private String problemOf(Step step) {
        if (step.get(Option.LOSE).contains(Option.Belonging.ADDRESS)) {
            return because + "and such a host keeps its address";
        }
        if (step.has(Option.DELAY)) return because + "and packets between those are not delayed";
        if (step.verb() == Verb.COMMAND
                && (Namespaces.isSet(ServerConf.PROCESS.maxClients, scenario)
                        || Namespaces.isSet(SentinelConf.PROCESS.maxClients, scenario))) {
            return "the connection that gives a command would count against maxclients";
        }
        return Playable.dropsPackets(step) && step.groups().stream().anyMatch(this::maySplitAHost)
                ? because + "and then '" + step.verb().key() + "' can hit only whole hosts"
                : "";
    }

    private boolean maySplitAHost(Step.Targets group) {
        boolean unknownYet = group.aliases().stream().anyMatch(part -> part != Step.Alias.OTHERS);
        return processes.stream()
                .anyMatch(one -> processes.stream()
                        .filter(other -> !other.equals(one) && other.host().equals(one.host()))
                        .anyMatch(other -> unknownYet
                                || group.nodes().contains(one) != group.nodes().contains(other)));
    }

    /** The hosts that a node's config file names. */
    private static Stream<String> addressesIn(NodeSpec node) {
        Settings settings = node.settings();
        List<String> hosts = new ArrayList<>(new Listening(settings, node.address()).hosts());
        hosts.add(settings.get(ProcessConf.of(settings).bindSource));
        hosts.add(settings.get(node.role().isServer() ? ServerConf.ANNOUNCE_IP : SentinelConf.ANNOUNCE_IP));
        if (node.role().isServer()) settings.get(ServerConf.REPLICAOF_ADDRESS).ifPresent(at -> hosts.add(at.host()));
        for (Settings monitor : node.monitors().values()) {
            monitor.get(SentinelConf.MONITOR_ADDRESS).ifPresent(at -> hosts.add(at.host()));
            monitor.get(SentinelConf.KNOWN_REPLICAS).forEach(at -> hosts.add(at.host()));
            monitor.get(SentinelConf.KNOWN_SENTINELS)
                    .forEach(peer -> hosts.add(peer.address().host()));
        }
        return hosts.stream().filter(host -> !host.isEmpty());
    }
}
