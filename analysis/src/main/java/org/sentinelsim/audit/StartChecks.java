package org.sentinelsim.audit;

import static org.sentinelsim.audit.Nodes.having;
import static org.sentinelsim.audit.Nodes.subject;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sentinelsim.directive.Listening;
import org.sentinelsim.directive.ProcessConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;

/** Processes that do not start. The runs say which, and why. */
record StartChecks(MasterSetup setup, Suspects suspects) {
    private static final ProcessConf CONF = ServerConf.PROCESS;

    void apply(FaultOutcome atRest) {
        Map<String, List<Fact.FailedToStart>> byKind = new LinkedHashMap<>();
        for (Fact.FailedToStart failure : atRest.trials.get(0).failedStarts()) {
            String kind =
                    failure.directive().replaceFirst("tls-.*-file", "tls-files").replace("tls-port", "port");
            byKind.computeIfAbsent(kind, unseen -> new ArrayList<>()).add(failure);
        }
        byKind.forEach(this::suspect);
    }

    private void suspect(String kind, List<Fact.FailedToStart> failures) {
        List<NodeSpec> nodes = failures.stream()
                .map(failure -> setup.scenario().requireNode(failure.node()))
                .distinct()
                .sorted(Comparator.comparingInt(NodeSpec::index))
                .toList();
        String message = subject(nodes, "exits", "exit") + " at start-up: \""
                + ConfigDiff.plain(failures.get(0).reason()) + "\"";
        Suspect suspect = suspects.ofWiring("does-not-start", message);
        switch (kind) {
            case "resolve-hostnames" ->
                suspect.remedy("Let the sentinels look host names up.", on -> on.set(nodes, kind, "yes"))
                        .at(nodes, SentinelConf.MONITOR_ADDRESS);
            case "tls-files" ->
                suspect.remedy(
                                "Name the files that TLS needs.",
                                on -> on.edit(nodes, (node, entry) -> nameTlsFiles(entry)))
                        .at(having(nodes, CONF.tlsPort), CONF.tlsPort)
                        .at(having(nodes, CONF.tlsReplication), CONF.tlsReplication);
            case "bind" ->
                suspect.remedy(
                        "Bind each address once, and only addresses that the host has. If it has more than its folder's name says, list them under 'also' in topology.yaml.",
                        on -> on.edit(nodes, StartChecks::bindOwnAddress));
            case "port" ->
                suspect.remedy("Give each process a port of its own.", on -> on.edit(nodes, StartChecks::takeOwnPort))
                        .at(having(nodes, CONF.tlsPort), CONF.tlsPort);
            case "config-writable" ->
                suspect.remedy("Let the sentinel's user write to its config file.", on -> on.set(nodes, kind, null));
            default -> suspect.remedy("Correct each line that is refused.", on -> on.set(nodes, kind, null));
        }
    }

    static void nameTlsFiles(Map<String, Object> entry) {
        for (Directive<String> file : List.of(CONF.tlsCertificate, CONF.tlsKey, CONF.tlsAuthority))
            entry.merge(file.name(), "<path>", (old, path) -> old.equals("") ? path : old);
    }

    /** Its own address comes first, because before Redis 7 a sentinel calls from the first. */
    static void bindOwnAddress(NodeSpec node, Map<String, Object> entry) {
        entry.put(
                CONF.bind.name(), node.address().host() + (node.address().isLoopback() ? "" : " " + Address.LOOPBACK));
    }

    private static void takeOwnPort(NodeSpec node, Map<String, Object> entry) {
        int tlsPort = new Listening(node.settings(), node.address()).tlsPort();
        if (tlsPort != 0) entry.put(CONF.tlsPort.name(), node.address().port());
        entry.put(CONF.port.name(), tlsPort != 0 ? 0 : node.address().port());
    }
}
