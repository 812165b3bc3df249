package org.sentinelsim.audit;

import static org.sentinelsim.audit.AuditFinding.Severity.WARNING;
import static org.sentinelsim.audit.Nodes.leadsTo;
import static org.sentinelsim.audit.Nodes.listed;
import static org.sentinelsim.audit.Nodes.subject;
import static org.sentinelsim.audit.Nodes.where;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.sentinelsim.conf.Origins;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;

/** Lines that name the wrong node, or name it in a way that others cannot follow. */
record AddressChecks(MasterSetup setup, Suspects suspects) {
    void apply(FaultOutcome atRest, Origins origins) {
        if (!mastersPort()) {
            monitorAddresses();
            replicaOf();
        }
        monitorNames();
        announcements(origins);
        hostNames(atRest.failingToStartOver("resolve-hostnames"));
        knownReplicas();
        chains();
    }

    private Suspect suspect(String code, String message) {
        return suspects.ofWiring(code, ConfigDiff.plain(message));
    }

    /** Says in words what a node reaches when it connects to an address. */
    private String describe(Address address, NodeSpec caller) {
        if (isLocal(address, caller)) return address + ", which to each host is that host itself";
        return address + meaning(address);
    }

    private String meaning(Address address) {
        return setup.processes().stream()
                .filter(node -> leadsTo(address, node))
                .findFirst()
                .map(node -> ", which is " + node)
                .orElse(", where none of these files has a process listen");
    }

    private static boolean isLocal(Address address, NodeSpec caller) {
        return (address.isLoopback() || address.host().equals("localhost"))
                && !caller.address().isLoopback();
    }

    /** If all others agree on a port at the master's host, the master's own line is the odd one. */
    private boolean mastersPort() {
        NodeSpec master = setup.master();
        List<Optional<Address>> said = new ArrayList<>(setup.values(SentinelConf.MONITOR_ADDRESS));
        setup.followers().forEach(replica -> said.add(replica.settings().get(ServerConf.REPLICAOF_ADDRESS)));
        if (said.isEmpty()
                || said.stream().anyMatch(Optional::isEmpty)
                || Set.copyOf(said).size() > 1) return false;
        Address agreed = said.get(0).orElseThrow();
        if (agreed.port() == 0
                || !leadsTo(agreed.or("", master.address().port()), master)
                || setup.processes().stream().anyMatch(node -> leadsTo(agreed, node))) return false;
        Directive<Integer> port = master.address().port() == master.settings().get(ServerConf.PROCESS.tlsPort)
                ? ServerConf.PROCESS.tlsPort
                : ServerConf.PROCESS.port;
        suspect(
                        "wrong-port",
                        "The others look for the master at " + agreed + ", but " + master + " listens at port "
                                + master.address().port()
                                + ". If that port is forwarded to it, say so under 'forwarded-ports' in topology.yaml.")
                .remedy("Listen at the port that the others use.", on -> on.set(List.of(master), port, agreed.port()))
                .at(setup.sentinels(), SentinelConf.MONITOR_ADDRESS);
        return true;
    }

    private void monitorAddresses() {
        NodeSpec master = setup.master();
        List<NodeSpec> astray = where(
                setup.sentinels(),
                node -> setup.watch(node)
                        .get(SentinelConf.MONITOR_ADDRESS)
                        .filter(address -> !leadsTo(address, master))
                        .isPresent());
        if (astray.isEmpty()) return;
        Address first =
                setup.watch(astray.get(0)).get(SentinelConf.MONITOR_ADDRESS).orElseThrow();
        suspect(
                        "wrong-master-address",
                        "The master is " + master + " at " + master.contact() + ", but the monitor line of "
                                + listed(astray)
                                + " does not lead there from every host. " + astray.get(0) + " has "
                                + describe(first, astray.get(0)) + ".")
                .remedy(
                        "Monitor the master at the address that all hosts reach it by.",
                        on -> on.set(astray, SentinelConf.MONITOR_ADDRESS, null));
    }

    private void replicaOf() {
        List<NodeSpec> written = where(setup.servers(), node -> node.settings().has(ServerConf.REPLICAOF_ADDRESS));
        Function<NodeSpec, Optional<Address>> line = node -> node.settings().get(ServerConf.REPLICAOF_ADDRESS);
        List<NodeSpec> lacking = where(
                written, node -> node.role() == Role.REPLICA && line.apply(node).isEmpty());
        List<NodeSpec> astray = where(
                written,
                node -> line.apply(node)
                        .filter(address -> node.role() == Role.MASTER
                                || !leadsTo(address, setup.scenario().requireNode(node.replicaOf())))
                        .isPresent());
        if (!lacking.isEmpty()) {
            suspect(
                            "second-master",
                            "There is no replicaof line for " + listed(lacking)
                                    + ". Such a server starts as a master of its own, and sentinels find only the replicas that their master lists.")
                    .remedy(
                            "Follow the master. That replaces the data which the server holds now.",
                            on -> on.set(lacking, ServerConf.REPLICAOF_ADDRESS, null));
        }
        if (astray.isEmpty()) return;
        NodeSpec first = astray.get(0);
        suspect(
                        "wrong-replicaof",
                        "The master is meant to be " + setup.master() + ", but " + first + " follows "
                                + describe(line.apply(first).orElseThrow(), first) + "."
                                + (astray.size() > 1
                                        ? " The line is wrong for " + listed(astray.subList(1, astray.size())) + " too."
                                        : ""))
                .remedy(
                        "Let the master follow nobody, and each replica the master.",
                        on -> on.set(astray, ServerConf.REPLICAOF_ADDRESS, null));
    }

    private void monitorNames() {
        String name = setup.master().masterName();
        List<NodeSpec> odd =
                where(setup.sentinels(), node -> !setup.monitorName(node).equals(name));
        if (odd.isEmpty()) return;
        List<String> each = setup.sentinels().stream()
                .map(node -> "'" + setup.monitorName(node) + "' on " + node)
                .toList();
        suspect(
                        "master-names-differ",
                        "Sentinels work together only under the same name, letter case included. The master is "
                                + Words.list(each) + ".")
                .remedy(
                        "Use the name '" + name + "' on every line of every sentinel.conf.",
                        on -> on.set(odd, SentinelConf.MONITOR_NAME, null));
    }

    private static Directive<String> announceIp(NodeSpec node) {
        return node.role() == Role.SENTINEL ? SentinelConf.ANNOUNCE_IP : ServerConf.ANNOUNCE_IP;
    }

    private static Directive<Integer> announcePort(NodeSpec node) {
        return node.role() == Role.SENTINEL ? SentinelConf.ANNOUNCE_PORT : ServerConf.ANNOUNCE_PORT;
    }

    private static Address announced(NodeSpec node) {
        return node.address()
                .or(node.settings().get(announceIp(node)), node.settings().get(announcePort(node)));
    }

    private void announcements(Origins origins) {
        List<NodeSpec> misannounced = where(
                setup.processes(), node -> !announced(node).equals(node.address()) && !leadsTo(announced(node), node));
        if (misannounced.isEmpty()) return;
        NodeSpec first = misannounced.get(0);
        Optional<Origins.Publication> published = origins.publication(first);
        String others = misannounced.size() == 1
                ? ""
                : " What " + subject(misannounced.subList(1, misannounced.size()), "announces", "announce")
                        + " is wrong too.";
        String message = published.isPresent()
                ? "The sentinels know " + first + " as "
                        + published.get().known() + meaning(announced(first))
                        + (published.get().right() == null
                                ? ". Its own port is not published."
                                : ". Its own port is published as "
                                        + published.get().right() + ".")
                        + others
                : first + " tells the sentinels that it is at " + describe(announced(first), first) + "." + others
                        + (origins.areContainers()
                                ? ""
                                : " If an address or port is forwarded, say so in topology.yaml.");
        suspect("wrong-announcement", message)
                .remedy(
                        "Let each process be known by its own address.",
                        on -> on.edit(misannounced, (node, entry) -> {
                            Address said = announced(node);
                            if (!leadsTo(said.or("", node.address().port()), node))
                                entry.remove(announceIp(node).name());
                            if (!leadsTo(said.or(node.address().host(), 0), node))
                                entry.remove(announcePort(node).name());
                        }));
    }

    /** Skips the {@code stopped} sentinels: those that a host name keeps from starting have a finding already. */
    private void hostNames(List<String> stopped) {
        List<NodeSpec> unlistening = where(
                setup.sentinels(),
                node -> !node.settings().get(SentinelConf.RESOLVE_HOSTNAMES) && !stopped.contains(node.name()));
        List<NodeSpec> announcing =
                where(setup.processes(), node -> announced(node).named());
        List<NodeSpec> following = where(
                setup.followers(),
                node -> node.settings()
                        .get(ServerConf.REPLICAOF_ADDRESS)
                        .orElse(setup.master().contact())
                        .named());
        if (unlistening.isEmpty() || (announcing.isEmpty() && following.isEmpty())) return;
        Suspect suspect = suspect(
                        "hostnames-not-resolved",
                        (announcing.isEmpty()
                                        ? "The replicaof line of " + listed(following)
                                        : "The announced address of " + listed(announcing))
                                + " is a host name, which sentinels get to hear. With resolve-hostnames off, as on "
                                + listed(unlistening) + ", they cannot tell whose it is.")
                .remedy(
                        "Let the sentinels look host names up.",
                        on -> on.set(unlistening, SentinelConf.RESOLVE_HOSTNAMES, "yes"));
        for (NodeSpec node : announcing) suspect.at(List.of(node), announceIp(node));
    }

    private void knownReplicas() {
        Predicate<Address> itself = address -> leadsTo(address, setup.master());
        List<NodeSpec> listing = where(
                setup.sentinels(),
                node -> setup.watch(node).get(SentinelConf.KNOWN_REPLICAS).stream()
                                .anyMatch(itself)
                        && setup.watch(node)
                                .get(SentinelConf.MONITOR_ADDRESS)
                                .map(itself::test)
                                .orElse(true));
        if (listing.isEmpty()) return;
        UnaryOperator<MasterSetup> unlist = on -> on.edit(
                listing,
                (node, entry) -> entry.put(
                        SentinelConf.KNOWN_REPLICAS.name(),
                        node.settings().get(SentinelConf.KNOWN_REPLICAS).stream()
                                .filter(itself.negate())
                                .map(Address::toString)
                                .toList()));
        suspect(
                        "master-listed-as-replica",
                        "The master is among its own replicas in the file of " + listed(listing)
                                + ". A sentinel then orders it to follow itself.")
                .remedy("Stop the sentinel, and remove the line.", unlist);
    }

    private void chains() {
        List<NodeSpec> chained =
                where(setup.replicas(), node -> !setup.followers().contains(node));
        if (chained.isEmpty()) return;
        NodeSpec link = setup.scenario().requireNode(chained.get(0).replicaOf());
        suspects.add(
                        "chained-replica",
                        WARNING,
                        "Sentinels neither see nor repoint a replica of a replica, such as " + listed(chained) + ".")
                .causing(Harm.UNHEALTHY, Drill.kill(setup, link))
                .remedy(
                        "Follow the master directly.",
                        on -> on.set(chained, "replicaof", setup.master().name())
                                .set(chained, ServerConf.REPLICAOF_ADDRESS, null))
                .at(chained, ServerConf.REPLICAOF_ADDRESS);
    }
}
