package org.sentinelsim.explore;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.sentinelsim.NodeView;
import org.sentinelsim.Simulation;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.slots.Sharding;
import org.sentinelsim.view.NodeState;

/** Where one master's servers, sentinels and clients stand at one moment, each by its own account. */
final class DeploymentState {
    /** Something that the nodes do not agree on, in a code and in a sentence. */
    record Dispute(String cause, String text) {}

    final String name;
    private final List<String> masters = new ArrayList<>();
    private final Map<Address, String> servers = new HashMap<>();
    /** What each running sentinel gives as the master's address. */
    private final Map<String, Address> answers = new LinkedHashMap<>();

    private final List<Address> writtenTo = new ArrayList<>();
    /** The running nodes of a cluster that serve no keys, although every shard has a master. */
    private final List<String> refusing = new ArrayList<>();

    /** The servers that each running proxy has up. */
    private final List<List<String>> proxied = new ArrayList<>();

    private boolean isChanging;

    private DeploymentState(String name) {
        this.name = name;
    }

    /** One for each master. */
    static List<DeploymentState> of(Scenario scenario, Simulation simulation) {
        return Protocol.of(scenario).states(simulation);
    }

    static List<DeploymentState> ofMasters(Scenario scenario, Simulation simulation) {
        Map<String, DeploymentState> all = new LinkedHashMap<>();
        Function<String, DeploymentState> named = master -> all.computeIfAbsent(master, DeploymentState::new);
        for (NodeSpec node : scenario.nodes()) {
            NodeView view = simulation.view(node.name());
            if (node.role().isServer()) named.apply(node.masterName()).addServer(node, view);
            if (view.belief() instanceof NodeState.ClientBelief client)
                named.apply(node.masterName())
                        .addClient(client, !node.settings().get(ClientConf.VIA).isEmpty());
            if (view.belief() instanceof NodeState.ProxyBelief proxy)
                named.apply(node.masterName()).proxied.add(proxy.up());
            if (view.belief() instanceof NodeState.SentinelBelief sentinel) {
                for (NodeState.Watch watch : sentinel.masters())
                    named.apply(groupOf(node, watch, scenario)).addSentinel(node, watch);
            }
        }
        return List.copyOf(all.values());
    }

    /** Releases on Kubernetes may share the name that their sentinels know. */
    private static String groupOf(NodeSpec sentinel, NodeState.Watch watch, Scenario scenario) {
        return KubernetesSpec.of(scenario).isPresent()
                ? sentinel.monitors().keySet().iterator().next()
                : watch.master();
    }

    /** Replicas move between shards, so a shard's master is whoever serves its first slot. */
    static List<DeploymentState> ofShards(Scenario scenario, Simulation simulation) {
        Map<String, DeploymentState> shards = new LinkedHashMap<>();
        Sharding sharding = Sharding.of(scenario);
        sharding.slots().forEach((name, slots) -> {
            if (!slots.isEmpty()) shards.put(name, new DeploymentState(name));
        });
        List<String> refusing = new ArrayList<>();
        for (NodeSpec node : scenario.nodes()) {
            NodeView view = simulation.view(node.name());
            if (view.belief() instanceof NodeState.ClientBelief client)
                requireNonNull(shards.get(node.masterName())).addClient(client, false);
            if (!(view.belief() instanceof NodeState.ClusterBelief member)) continue;
            if (!member.ok() && member.known() > 1) refusing.add(node.name());
            shards.forEach((name, shard) ->
                    shard.addMember(view, member, sharding.slotsOf(name).first()));
        }
        if (shards.values().stream().allMatch(DeploymentState::hasMaster))
            shards.values().forEach(shard -> shard.refusing.addAll(refusing));
        return List.copyOf(shards.values());
    }

    private void addMember(NodeView view, NodeState.ClusterBelief member, int slot) {
        isChanging |= isCatchingUp(member.server()) || !member.suspected().isEmpty() || member.candidate();
        if (!member.slots().contains(slot)) return;
        masters.add(view.name());
        servers.put(view.address(), view.name());
    }

    private static boolean isCatchingUp(NodeState.ServerBelief server) {
        return server.loading() || (server.following() != null && !server.linkUp());
    }

    private void addServer(NodeSpec node, NodeView view) {
        Address announced = view.address()
                .or(node.settings().get(ServerConf.ANNOUNCE_IP), node.settings().get(ServerConf.ANNOUNCE_PORT));
        for (Address address : List.of(view.address(), announced)) servers.put(address, node.name());
        if (node.contact().named()) servers.put(node.contact(), node.name());
        if (!(view.belief() instanceof NodeState.ServerBelief server)) return;
        if (server.following() == null) masters.add(node.name());
        isChanging |= isCatchingUp(server);
    }

    private void addSentinel(NodeSpec node, NodeState.Watch watch) {
        answers.put(node.name(), watch.address());
        isChanging |= watch.sdown() || !watch.failoverState().equals("none");
    }

    private void addClient(NodeState.ClientBelief client, boolean viaProxy) {
        Address master = client.master();
        if (master == null || !client.connected()) isChanging = true;
        else if (!viaProxy) writtenTo.add(master);
    }

    boolean hasMaster() {
        return !masters.isEmpty();
    }

    /** Empty if there is one master, and every sentinel names it. */
    Optional<Dispute> dispute() {
        if (answers.values().stream().map(this::nameOf).distinct().count() > 1) {
            List<String> claims = new ArrayList<>();
            answers.forEach((sentinel, address) -> claims.add(sentinel + " names " + nameOf(address)));
            return Optional.of(new Dispute("sentinels-differ", Words.list(claims) + " as master"));
        }
        if (masters.size() > 1) return Optional.of(new Dispute("two-masters", Words.list(masters) + " are masters"));
        if (!refusing.isEmpty())
            return Optional.of(new Dispute("cluster-down", "the cluster is still down for " + Words.list(refusing)));
        return answers.values().stream()
                .map(this::nameOf)
                .filter(named -> !masters.contains(named))
                .findFirst()
                .map(named -> new Dispute(
                        "wrong-master", "the sentinels name " + named + ", but the master is " + Words.list(masters)));
    }

    /** Whether all follow one master, so that nothing more will happen without a fault. */
    boolean isAtRest() {
        return !isChanging
                && hasMaster()
                && dispute().isEmpty()
                && proxied.stream().allMatch(up -> up.containsAll(masters))
                && writtenTo.stream().map(this::nameOf).allMatch(masters::contains);
    }

    private String nameOf(Address address) {
        String server = servers.get(address);
        return server != null ? server : address.toString();
    }
}
