package org.sentinelsim.kernel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The nodes, who holds which address, and the faults between them. */
public final class Network {
    /** What a link is like without faults, both ways. Nodes are numbered in the order that they were added. */
    public interface Routes {
        Distribution latency(int from, int to);

        double loss(int from, int to);

        /** Bytes a second. */
        long bandwidth(int from, int to);
    }

    final Clock clock;
    final long seed;
    final Routes routes;
    final List<Impairment> faults = new ArrayList<>();
    /** Counts all that may alter a packet's fate, so that paths can keep what they worked out. */
    int changes;

    @Nullable
    Consumer<Transmission> trace;

    private final int capacity;
    private final Map<Address, Node> byAddress = new HashMap<>();
    private final Map<Address, Supplier<List<Address>>> forwarded = new HashMap<>();
    /** Processes that still listen at an address which their node has left. */
    final Map<Address, Process> leftBehind = new HashMap<>();

    Predicate<String> vacant = ip -> false;
    private final Dns dns;
    private int added;

    public Network(Clock clock, long seed, int capacity, Routes routes, Dns dns) {
        this.clock = clock;
        this.seed = seed;
        this.capacity = capacity;
        this.routes = routes;
        this.dns = dns;
    }

    public Node add(String name, Address address, long clockOffset) {
        Node node = new Node(this, added++, capacity, name, address, clockOffset);
        addPort(node, address.port());
        return node;
    }

    /** Gives a node one more port, unless another node has it. */
    public void addPort(Node node, int port) {
        if (byAddress.putIfAbsent(node.address().or("", port), node) == null) node.ports.add(port);
    }

    /** A loopback address that no node has as its own leads to the caller's host. */
    @Nullable
    Node nodeAt(Node caller, Address address) {
        Node node = byAddress.get(address);
        Process left = node == null && !leftBehind.isEmpty() ? leftBehind.get(address) : null;
        if (left != null) return left.node;
        if (node != null || !address.isLoopback()) return node;
        return byAddress.get(new Address(caller.address().host(), address.port()));
    }

    @Nullable
    Process listenerAt(Address address, Node node) {
        return leftBehind.isEmpty() ? node.process : leftBehind.getOrDefault(address, node.process);
    }

    /** The node that has an address as its own. */
    public @Nullable Node owner(Address address) {
        return byAddress.get(address);
    }

    /** The node that a caller finds at an address or a name, without the time that a look-up takes. */
    public @Nullable Node find(Node caller, Address address) {
        Address ip = dns.resolve(address, true);
        List<Address> behind = ip == null ? List.of() : behind(ip);
        return behind.isEmpty() ? null : nodeAt(caller, behind.get(0));
    }

    /** Makes an address stand for others. Each connect goes to one of them at random, or is refused if there is none. */
    public void forward(Address address, Supplier<List<Address>> to) {
        forwarded.put(address, to);
    }

    /** A connect to an address that no node has is refused, unless its IP address is one of these: then nothing answers. */
    public void dropConnectsTo(Predicate<String> ips) {
        vacant = ips;
    }

    private List<Address> behind(Address address) {
        Supplier<List<Address>> to = forwarded.get(address);
        return to == null ? List.of(address) : to.get();
    }

    /** Where a new connection to an address goes. It stays there, whatever the address stands for later. */
    Address translate(Node caller, Address address) {
        List<Address> behind = forwarded.isEmpty() ? List.of() : behind(address);
        if (behind.isEmpty()) return address;
        return behind.get(behind.size() == 1 ? 0 : caller.linkTo(caller).rng().nextInt(behind.size()));
    }

    void move(Node node, Address to) {
        for (int port : node.ports) {
            byAddress.remove(node.address().or("", port), node);
            byAddress.put(to.or("", port), node);
        }
    }

    /** How long a packet usually takes. */
    public long latency(Node from, Node to) {
        return routes.latency(from.index, to.index).median();
    }

    public Dns dns() {
        return dns;
    }

    public void impair(Impairment fault) {
        faults.add(fault);
        changes++;
    }

    public void repair(Impairment fault) {
        faults.remove(fault);
        changes++;
    }

    public void heal() {
        faults.clear();
        changes++;
    }

    public boolean isImpaired() {
        return !faults.isEmpty();
    }

    /** A node that has moved leaves the faults of its old place behind, and gets those of a new neighbour. */
    public void impairLike(Node moved, Node neighbour) {
        faults.forEach(fault -> fault.treatLike(moved, neighbour));
        changes++;
    }

    /** Whether a fault drops every packet, one way or the other, whether the nodes have power or not. */
    public boolean isParted(Node one, Node other) {
        return faults.stream()
                .anyMatch(fault -> fault.loss >= 1 && (fault.covers(one, other) || fault.covers(other, one)));
    }

    /** Whether nothing gets through, one way or the other. */
    public boolean isCut(Node one, Node other) {
        return one.linkTo(other).isCut() || other.linkTo(one).isCut();
    }

    /** Reports every message from now on. */
    public void trace(Consumer<Transmission> observer) {
        trace = observer;
        changes++;
    }
}
