package org.sentinelsim.audit;

import static org.sentinelsim.audit.Nodes.isOwn;
import static org.sentinelsim.audit.Nodes.subject;
import static org.sentinelsim.audit.Nodes.where;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.sentinelsim.directive.Access;
import org.sentinelsim.directive.Listening;
import org.sentinelsim.directive.ProcessConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.scenario.Feature;
import org.sentinelsim.scenario.NodeSpec;

/** What turns a connection or a write away before any password counts: bind, protected mode, TLS and limits. */
record ReachChecks(MasterSetup setup, Suspects suspects) {
    private static final ProcessConf CONF = ServerConf.PROCESS;

    void apply(FaultOutcome atRest) {
        bind(atRest);
        source();
        protectedMode();
        tls();
        maxClients();
        memory();
    }

    private static Listening listening(NodeSpec node) {
        return new Listening(node.settings(), node.address());
    }

    /** One that cannot bind at all does not start, which is another finding. */
    private void bind(FaultOutcome atRest) {
        List<String> unbound = atRest.failingToStartOver("bind|port");
        List<NodeSpec> hidden = where(setup.processes(), node -> isHidden(node) && !unbound.contains(node.name()));
        if (hidden.isEmpty()) return;
        String message = subject(hidden, "does not listen at its", "do not listen at their")
                + " host's address, so no other host can connect.";
        suspects.ofWiring("unreachable", message)
                .remedy("Listen at the host's address too.", on -> on.edit(hidden, ReachChecks::expose));
    }

    private static void expose(NodeSpec node, Map<String, Object> entry) {
        if (!isHidden(node)) return;
        if (listening(node).plainPort() == 0 && listening(node).tlsPort() == 0)
            entry.put(CONF.port.name(), node.address().port());
        else StartChecks.bindOwnAddress(node, entry);
    }

    private static boolean isHidden(NodeSpec node) {
        Listening listening = listening(node);
        boolean six = node.address().host().contains(":");
        return (listening.plainPort() == 0 && listening.tlsPort() == 0)
                || listening.hosts().stream()
                        .noneMatch(
                                host -> Listening.isWildcard(host) ? six == host.startsWith(":") : isOwn(host, node));
    }

    private void source() {
        List<NodeSpec> stuck = where(
                setup.sentinels(),
                node -> !listening(node).source().isEmpty()
                        && !isOwn(listening(node).source(), node));
        if (stuck.isEmpty()) return;
        String message = subject(stuck, "opens its", "open their")
                + " connections from an address that reaches no other host."
                + (stuck.get(0).engine().has(Feature.OWN_SOURCE_ADDRESS)
                        ? ""
                        : " Before Redis 7, a sentinel calls from the first address in its bind line.");
        suspects.ofWiring("unreachable", message)
                .remedy(
                        "Call from the host's own address.",
                        on -> on.edit(stuck, (node, entry) -> {
                            if (entry.remove(CONF.bindSource.name()) == null) StartChecks.bindOwnAddress(node, entry);
                        }));
    }

    private void protectedMode() {
        List<NodeSpec> closed = where(
                setup.processes(),
                node -> !node.address().isLoopback()
                        && Access.of(node.settings()).isProtected(node.settings()));
        if (closed.isEmpty()) return;
        String message = subject(closed, "is", "are")
                + " in protected mode, which without a password refuses every other host. It is on unless a server's file turns it off; the official container images change that default, so if you use one, write 'protected-mode no' to say so.";
        suspects.ofWiring("protected-mode", message)
                .remedy(
                        "Set a password, which lifts protected mode and keeps strangers out.",
                        on -> new Credentials(on).withPassword(closed))
                .at(closed, CONF.protectedMode);
    }

    /** The port that the master is known by decides whether the deployment is meant to use TLS. */
    private void tls() {
        if (setup.processes().stream().noneMatch(node -> listening(node).tlsPort() != 0 || callsWithTls(node))) return;
        boolean secure =
                setup.master().address().port() == listening(setup.master()).tlsPort();
        Predicate<NodeSpec> odd = node -> callsWithTls(node) != secure
                || (secure ? listening(node).tlsPort() : listening(node).plainPort()) == 0;
        List<NodeSpec> odds = where(setup.processes(), odd);
        if (odds.isEmpty()) return;
        String message = "The master is known by " + (secure ? "its TLS port" : "a port without TLS") + ", but "
                + subject(odds, "does", "do") + " not both listen and call "
                + (secure ? "with" : "without")
                + " TLS. With tls-replication, a process opens all its connections with TLS and tells others of its tls-port.";
        suspects.ofWiring("tls-mismatch", message)
                .remedy(
                        secure
                                ? "Use TLS on every server and sentinel."
                                : "Call the way that the master's port expects.",
                        on -> on.edit(where(on.processes(), odd), (node, entry) -> speak(secure, node, entry)))
                .at(odds, CONF.tlsReplication);
    }

    private static boolean callsWithTls(NodeSpec node) {
        return node.settings().get(ProcessConf.of(node.settings()).tlsReplication);
    }

    private static void speak(boolean secure, NodeSpec node, Map<String, Object> entry) {
        Listening listening = listening(node);
        entry.put(CONF.tlsReplication.name(), secure ? "yes" : "no");
        if (secure) StartChecks.nameTlsFiles(entry);
        if ((secure ? listening.tlsPort() : listening.plainPort()) != 0) return;
        entry.put(CONF.port.name(), secure ? 0 : node.address().port());
        entry.put(CONF.tlsPort.name(), secure ? node.address().port() : 0);
    }

    private void maxClients() {
        int needed = 2 * setup.sentinels().size() + setup.servers().size() + 2;
        List<NodeSpec> tight = where(
                setup.processes(), node -> node.settings().get(ProcessConf.of(node.settings()).maxClients) < needed);
        if (tight.isEmpty()) return;
        String message = subject(tight, "takes", "take")
                + " too few connections. A server needs two for each sentinel and one for each replica, besides the application's.";
        suspects.ofWiring("max-clients", message)
                .remedy("Go back to the default of 10000 connections.", on -> on.set(tight, CONF.maxClients, null));
    }

    private void memory() {
        List<NodeSpec> full = where(setup.servers(), node -> node.settings().get(ServerConf.OUT_OF_MEMORY));
        if (full.isEmpty()) return;
        String message = subject(full, "has", "have")
                + " a maxmemory below what an empty server uses, and a master over its limit refuses every write.";
        suspects.ofWiring("out-of-memory", message)
                .remedy(
                        "Remove the limit, or raise it to suit the data.",
                        on -> on.set(full, ServerConf.OUT_OF_MEMORY, null));
    }
}
