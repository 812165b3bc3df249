package org.sentinelsim.testbed.driver;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.last;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.directive.HaproxySpec;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/** The nodes of one trial, and the network between them. */
final class TrialNodes implements ConfWriter.Surroundings, AutoCloseable {
    /** The last byte of an address at which nothing ever listens. */
    private static final int NOBODY = 254;

    final TrialEnvironment environment;
    final Scenario scenario;
    final WallClock clock = new WallClock();
    final Map<String, RealLedger> ledgers = new LinkedHashMap<>();
    /** Nodes at whose address nothing answers. */
    final Set<NodeSpec> dark = new HashSet<>();

    final List<Damage> damages = new ArrayList<>();
    final List<RealProxy> proxies = new ArrayList<>();
    /** Connections on which an operator still waits for a reply. */
    final List<BoundConnection> waiting = new ArrayList<>();

    /** The ids with which the nodes of a cluster began, by name. */
    final Map<String, String> firstIds = new HashMap<>();

    private final int trial;
    private final @Nullable Namespaces hosts;
    private final Map<NodeSpec, ControlledNode> actors = new LinkedHashMap<>();
    private final List<String> abandoned = new ArrayList<>();
    private Map<Firewall.Route, Double> losses = Map.of();
    private Map<Firewall.Route, Long> delays = Map.of();
    private int lastAddress;

    /** Packets from some nodes to others are lost or late. Two steps that do the same make two of these. */
    static final class Damage {
        private final List<NodeSpec> from;
        private final List<NodeSpec> to;
        private final double loss;
        private final long delay;

        Damage(List<NodeSpec> from, List<NodeSpec> to, double loss, long delay) {
            this.from = from;
            this.to = to;
            this.loss = loss;
            this.delay = delay;
        }

        private boolean covers(NodeSpec sender, NodeSpec receiver) {
            return from.contains(sender) && to.contains(receiver);
        }
    }

    TrialNodes(TrialEnvironment environment, int trial) throws IOException {
        this.environment = environment;
        this.trial = trial;
        scenario = environment.scenario;
        hosts = environment.hasHosts ? new Namespaces(environment, trial) : null;
        lastAddress = hosts == null ? 1 : Namespaces.GATEWAY;
        if (hosts != null) hosts.create();
        for (NodeSpec node : scenario.nodes()) {
            if (node.role() == Role.CLIENT) {
                String key = environment.protocol.keyOf(node, scenario);
                RealLedger ledger = ledgers.computeIfAbsent(node.masterName(), master -> new RealLedger(master, key));
                actors.put(node, new ClientThread(this, node, newIp(node), ledger));
            } else if (node.role() == HaproxyConf.ROLE) {
                HaproxySpec spec = HaproxySpec.of(scenario, node.name()).orElseThrow();
                Address address = new Address(newIp(node), environment.port(node));
                proxies.add(new RealProxy(environment, spec, environment.folder(trial), address));
                actors.put(node, last(proxies));
            } else {
                Address address =
                        hosts == null ? new Address(newIp(node), environment.port(node)) : real(node.address());
                actors.put(node, new RealInstance(environment, hosts, node, environment.folder(trial), address));
            }
        }
        for (RealInstance instance : instances()) {
            instance.install(ConfWriter.of(scenario, instance.spec, this));
        }
        for (RealProxy proxy : proxies) proxy.install(this::addressOf);
        updateDelays();
    }

    private String newIp(NodeSpec node) throws IOException {
        if (++lastAddress >= NOBODY) throw new IOException("the trial ran out of addresses");
        String ip = environment.ip(trial, lastAddress);
        // Fails if a program that is not ours would answer there.
        new ServerSocket(environment.port(node), 1, InetAddress.getByName(ip)).close();
        return ip;
    }

    /** A library cannot be told which address to connect from, and Linux then takes this one. */
    String libraryIp() {
        return hosts == null ? Address.LOOPBACK : environment.ip(trial, Namespaces.GATEWAY);
    }

    @Override
    public Address real(Address address) {
        return new Address(requireNonNull(hosts).real(address.host()), address.port());
    }

    @Override
    public Certificate certificate() {
        return environment.certificate();
    }

    @Override
    public Address addressOf(String node) {
        return ((RealProcess) actor(scenario.requireNode(node))).address;
    }

    @Override
    public Address deadPeer(int number) {
        return new Address(
                environment.ip(trial, NOBODY - number),
                environment.port(scenario.nodes(Role.SENTINEL).get(0)));
    }

    /** The real address for one that the scenario names. Any that is not a node's becomes one that refuses. */
    Address translate(Address place) {
        for (RealInstance instance : instances()) {
            Address own = instance.spec.address();
            boolean named =
                    instance.spec.name().equals(place.host()) || own.host().equals(place.host());
            if (named && place.port() == own.port()) return instance.address;
        }
        return new Address(
                environment.ip(trial, NOBODY), instances().get(0).address.port());
    }

    ControlledNode actor(NodeSpec node) {
        return requireNonNull(actors.get(node));
    }

    RealInstance instance(NodeSpec node) {
        return (RealInstance) actor(node);
    }

    Optional<RealInstance> instanceAt(Address address) {
        return instances().stream()
                .filter(instance -> instance.address.equals(address))
                .findFirst();
    }

    List<RealInstance> instances() {
        return instances(actors.keySet());
    }

    /** Those of the nodes that run Redis. */
    List<RealInstance> instances(Collection<NodeSpec> nodes) {
        return nodes.stream()
                .filter(node -> node.role().isRedis())
                .map(this::instance)
                .toList();
    }

    void move(RealInstance instance) throws IOException {
        abandoned.add(instance.ip());
        instance.address = new Address(newIp(instance.spec), instance.address.port());
    }

    /** Makes the firewall follow {@link #dark}, {@link #damages} and the scenario's own network. */
    void updateNetwork() throws IOException {
        Map<Firewall.Route, Double> wanted = new HashMap<>();
        for (NodeSpec from : actors.keySet()) {
            for (NodeSpec to : actors.keySet()) {
                double loss = actor(from).ip().equals(actor(to).ip()) ? 0 : loss(from, to);
                if (loss > 0) wanted.put(route(from, to), loss);
            }
            for (String ip : abandoned)
                wanted.put(new Firewall.Route(actor(from).ip(), ip), 1.0);
        }
        applyLosses(wanted);
        updateDelays();
    }

    private void updateDelays() throws IOException {
        if (environment.plan.packetDelay() == null) return;
        Map<Firewall.Route, Long> wanted = new HashMap<>();
        for (NodeSpec from : actors.keySet()) {
            for (NodeSpec to : actors.keySet()) {
                long delay = from.equals(to) || isCut(from, to) ? 0 : delay(from, to);
                if (delay > 0) wanted.put(route(from, to), delay);
            }
        }
        applyDelays(wanted);
    }

    private boolean isCut(NodeSpec from, NodeSpec to) {
        return losses.getOrDefault(route(from, to), 0.0) >= 1;
    }

    private Firewall.Route route(NodeSpec from, NodeSpec to) {
        return new Firewall.Route(actor(from).ip(), actor(to).ip());
    }

    long delay(NodeSpec from, NodeSpec to) {
        long delay = PacketDelay.imposed(scenario.topology().latency(from, to));
        for (Damage damage : damages) {
            if (damage.covers(from, to)) delay += damage.delay;
        }
        return delay;
    }

    private double loss(NodeSpec from, NodeSpec to) {
        if (dark.contains(from) || dark.contains(to)) return 1;
        double arrives = 1 - scenario.topology().loss(from, to);
        for (Damage damage : damages) {
            if (damage.covers(from, to)) arrives *= 1 - damage.loss;
        }
        return 1 - arrives;
    }

    private void applyLosses(Map<Firewall.Route, Double> wanted) throws IOException {
        if (!wanted.equals(losses)) requireNonNull(environment.firewall).changeLosses(losses, wanted);
        losses = wanted;
    }

    private void applyDelays(Map<Firewall.Route, Long> wanted) throws IOException {
        if (!wanted.equals(delays)) requireNonNull(environment.firewall).changeDelays(delays, wanted);
        delays = wanted;
    }

    @Override
    public void close() throws IOException {
        actors.values().forEach(ControlledNode::kill);
        for (RealInstance instance : instances()) instance.awaitExit();
        waiting.forEach(BoundConnection::close);
        applyLosses(Map.of());
        applyDelays(Map.of());
        if (hosts != null) hosts.close();
    }
}
