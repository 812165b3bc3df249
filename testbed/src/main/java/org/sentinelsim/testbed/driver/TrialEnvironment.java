package org.sentinelsim.testbed.driver;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.LibraryOptions;
import org.sentinelsim.reader.ScenarioReader;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/** What all trials share: the scenario, the network, and the means to start and signal processes. */
final class TrialEnvironment {
    final Plan plan;
    final Scenario scenario;
    final RealProtocol protocol;
    final @Nullable Firewall firewall;

    /** Whether each trial has {@link Namespaces}. */
    final boolean hasHosts;

    final Coprocess shell;

    private final boolean isolated;
    private final @Nullable Certificate certificate;
    private final Map<Boolean, SSLSocketFactory> tls = new HashMap<>();
    private final Map<String, LibraryHost> hosts = new HashMap<>();
    private final List<Process> processes = new ArrayList<>();
    private final int firstNetwork = ThreadLocalRandom.current().nextInt(1, 200);
    /** Below the ports that Linux gives to outgoing connections. */
    private final int sharedPort = ThreadLocalRandom.current().nextInt(11_000, 16_000);

    private boolean closed;

    TrialEnvironment(Plan plan) throws IOException {
        this.plan = plan;
        scenario = ScenarioReader.read(plan.scenario());
        protocol = RealProtocol.of(scenario);
        isolated = !Folders.networkNamespace().equals(plan.hostNetwork());
        hasHosts = Namespaces.reasonIn(scenario).isPresent();
        if (hasHosts && !isolated) throw new IllegalStateException("the host's network is not ours");
        certificate = hasHosts ? Certificate.create(Path.of(plan.folder())) : null;
        if (certificate != null) {
            for (boolean shown : List.of(true, false)) tls.put(shown, certificate.sockets(shown));
        }
        shell = new Coprocess("echo done", "done", "/bin/sh");
        // The driver leads a process group that holds only what it started. Should it be killed, the shell sees to
        // them.
        shell.run("trap 'kill -KILL -" + ProcessHandle.current().pid() + "' EXIT");
        for (Map.Entry<String, List<String>> library : plan.libraries().entrySet())
            hosts.put(library.getKey(), new LibraryHost(library.getKey(), library.getValue(), this));
        // Not before now, or Java's start-up would hold up the whole machine. Whatever starts later inherits it.
        if (plan.chrt() != null) {
            shell.run("for p in $$ $PPID " + processIds() + "; do \"" + plan.chrt()
                    + "\" --all-tasks --rr --pid 10 $p; done 2>/dev/null");
        }
        // One of loopback's frames does not fit a wire.
        String frames = protocol.needsSmallFrames() || plan.packetDelay() != null ? " mtu 1500" : "";
        if (isolated) shell.run("\"" + plan.ip() + "\" link set lo up" + frames);
        if (hasHosts) Namespaces.prepare(this);
        if (plan.nft() != null && !isolated) throw new IllegalStateException("the host's firewall is not ours");
        firewall = plan.nft() == null ? null : new Firewall(plan.nft());
        if (firewall != null && plan.packetDelay() != null) {
            firewall.markDelays();
            PacketDelay.lay(this, shell, plan.packetDelay());
        }
    }

    private String processIds() {
        return processes.stream().map(process -> Long.toString(process.pid())).collect(Collectors.joining(" "));
    }

    void checkHosts() throws IOException {
        for (LibraryHost host : hosts.values()) host.checkAlive();
    }

    LibraryHost hostOf(LibraryOptions library) {
        return requireNonNull(hosts.get(library.name()));
    }

    Certificate certificate() {
        return requireNonNull(certificate);
    }

    SSLSocketFactory tls(boolean showsCertificate) {
        return requireNonNull(tls.get(showsCertificate));
    }

    /** Every trial has addresses of its own: on loopback one for each node, or else one for each host. */
    String ip(int trial, int host) {
        return (hasHosts ? "10." : "127.") + (firstNetwork + trial / 250 % 50) + "." + trial % 250 + "." + host;
    }

    /** On the host's network, the usual ports may belong to a Redis that listens on every address. */
    int port(NodeSpec node) {
        return !isolated ? sharedPort : node.role() == Role.SENTINEL ? 26379 : 6379;
    }

    Path folder(int trial) {
        return Path.of(plan.folder(), Integer.toString(trial));
    }

    String server(Object engine) {
        return requireNonNull(plan.servers().get(engine.toString()));
    }

    synchronized Process start(ProcessBuilder builder) throws IOException {
        if (closed) throw new IOException("the driver is closing");
        processes.removeIf(process -> !process.isAlive());
        Process process = builder.start();
        processes.add(process);
        return process;
    }

    synchronized void close() {
        closed = true;
        processes.forEach(Process::destroyForcibly);
        processes.forEach(process -> process.onExit().join());
        if (firewall != null) firewall.close();
        Folders.delete(Path.of(plan.folder()));
        if (plan.slowDisk() != null)
            Folders.delete(requireNonNull(Path.of(plan.slowDisk()).getParent()));
    }
}
