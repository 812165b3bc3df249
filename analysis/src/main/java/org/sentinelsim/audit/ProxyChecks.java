package org.sentinelsim.audit;

import static org.sentinelsim.audit.Nodes.listed;
import static org.sentinelsim.audit.Nodes.where;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Fault;
import org.sentinelsim.audit.AuditFinding.Severity;
import org.sentinelsim.audit.Suspect.Remedy;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.directive.HaproxySpec;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;

/** An HAProxy that does not lead the application to the master, or not after a failover. */
record ProxyChecks(MasterSetup setup, Suspects suspects) {
    private static final List<String> ROLE_CHECK = List.of("ping", "role", "quit");

    void apply(FaultOutcome atRest) {
        NodeSpec client = setup.clients().get(0);
        HaproxySpec proxy = HaproxySpec.of(setup.scenario(), client.settings().get(ClientConf.VIA))
                .orElse(null);
        if (proxy == null) return;
        List<NodeSpec> node = List.of(proxy.node());
        String password = client.settings().get(ClientConf.PASSWORD);
        String user = client.settings().get(ClientConf.USERNAME);
        boolean refused = atRest.trials.get(0).denials().stream()
                        .anyMatch(denied -> denied.caller().equals(proxy.node().name())
                                && denied.command().matches("AUTH|INFO")
                                && setup.scenario()
                                        .requireNode(denied.node())
                                        .role()
                                        .isServer())
                || lacksPassword(proxy, password);
        if (refused) {
            String message = "The health check of " + proxy.node()
                    + " does not log in as the servers require, so it marks them all down.";
            suspects.ofWiring("proxy-check-refused", message)
                    .remedy(
                            "Give the check the servers' password, or none if they have none.",
                            on -> on.set(node, HaproxyConf.PASSWORD, password.isEmpty() ? null : password)
                                    .set(node, HaproxyConf.USERNAME, user.isEmpty() ? null : user));
        }
        List<NodeSpec> missing =
                where(setup.servers(), server -> !proxy.servers().contains(server));
        if (!missing.isEmpty()) {
            String message = proxy.node() + " has no 'server' line for " + listed(missing)
                    + ", and the sentinels may promote any replica.";
            suspects.ofWiring("proxy-misses-server", message)
                    .remedy("List every server in the backend.", on -> on.set(node, HaproxyConf.SERVERS, null));
        }
        // Either flaw leaves a client stuck by itself, which the checks below would be blamed for.
        if (refused || !missing.isEmpty()) return;
        Remedy closeSessions = new Remedy(
                "Close them with on-marked-down shutdown-sessions.",
                on -> on.set(node, HaproxyConf.ON_MARKED_DOWN, "shutdown-sessions"));
        if (!proxy.get(HaproxyConf.CHECK).contains(HaproxyConf.Probe.ROLE)) {
            Drill reconnects = new Drill("the application restarted", Fault.restart(client.name()), 0, false);
            String condition = "a client that keeps its connection after READONLY";
            String message = "The health check of " + proxy.node()
                    + " does not ask for the role, so it sends connections to replicas too.";
            suspects.add("proxy-ignores-role", Severity.WARNING, message)
                    .causing(Harm.CLIENT_STUCK, forPlainClients(reconnects, condition, ClientConf.KEEP_ON_ERROR, "yes"))
                    .remedy(
                            "Count only the master as up.",
                            on -> closeSessions.change().apply(on).set(node, HaproxyConf.CHECK, ROLE_CHECK));
        }
        if (proxy.get(HaproxyConf.ON_MARKED_DOWN) == HaproxyConf.OnMarkedDown.NONE) {
            Drill loss = Drill.lose(setup, setup.master().host());
            String message = proxy.node() + " leaves connections to a server open when it marks that server down.";
            suspects.add("proxy-keeps-sessions", Severity.WARNING, message)
                    .causing(
                            Harm.CLIENT_STUCK,
                            forPlainClients(loss, "a client that has no time-out", ClientConf.TIMEOUT, "1h"))
                    .remedy(closeSessions);
        }
    }

    /** A server refuses the PING of such a check, which is not on record since every replica's first PING is refused too. */
    private static boolean lacksPassword(HaproxySpec proxy, String password) {
        return !password.isEmpty()
                && proxy.get(HaproxyConf.PASSWORD).isEmpty()
                && proxy.get(HaproxyConf.CHECK).contains(HaproxyConf.Probe.PING);
    }

    /** The audit's own client is more careful than most libraries are. One that the user has named stays as it is. */
    private Drill forPlainClients(Drill drill, String condition, Directive<?> directive, String value) {
        boolean named = ClientConf.libraryOf(setup.clients().get(0).settings()) != null;
        return named ? drill : drill.given(condition, on -> on.set(on.clients(), directive, value));
    }

    /** What to do in a haproxy.cfg, so that a setting has a value. Null is the default. */
    static String instruction(Directive<?> directive, @Nullable Object value) {
        if (directive == HaproxyConf.SERVERS)
            return "add a 'server' line like this one for each server that is missing";
        if (directive == HaproxyConf.CHECK)
            return "give each server 'check', and this section: option tcp-check / tcp-check send info\\ replication\\r\\n / tcp-check expect string role:master";
        if (directive == HaproxyConf.USERNAME)
            return value == null ? "let AUTH name no user" : "let AUTH name the user " + value + " before the password";
        if (directive == HaproxyConf.PASSWORD)
            return value == null
                    ? "remove the AUTH from this section's check"
                    : "begin this section's check with: tcp-check send AUTH\\ " + value
                            + "\\r\\n / tcp-check expect string +OK";
        return "add to each 'server' line: " + directive + " " + value;
    }
}
