package org.sentinelsim.proxy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.directive.HaproxySpec;
import org.sentinelsim.fact.ProxyState;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Socket;
import org.sentinelsim.kernel.Tls;
import org.sentinelsim.node.Daemon;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.view.NodeState;

/** One HAProxy process. */
final class Haproxy extends Daemon {
    final HaproxySpec spec;
    final Backend backend;
    final List<ProxySession> sessions = new ArrayList<>();

    private final Map<String, String> lastServers = new HashMap<>();

    Haproxy(HaproxyNode home, HaproxySpec spec) {
        super(home);
        this.spec = spec;
        this.backend = new Backend(this);
    }

    /** The first checks are spread evenly over one interval, in the order of the config. */
    @Override
    protected void start() {
        note(new ProxyState(now(), name(), "", null, false, backend.namesUp()));
        List<HealthCheck> checks = backend.checks();
        for (int i = 0; i < checks.size(); i++) checks.get(i).start((double) i / checks.size());
    }

    /** The kernel completes the handshake. The process chooses a server when it gets to the connection. */
    @Override
    protected Socket.Listener accept(Socket socket) {
        ProxySession session = new ProxySession(this, socket);
        submit(session::open);
        return session;
    }

    void onChecked(BackendServer server, @Nullable String failure, boolean marked) {
        if (marked) backend.requeue(server);
        note(new ProxyState(now(), name(), server.name(), failure, marked, backend.namesUp()));
        if (!marked) return;
        if (!server.isUp() && spec.get(HaproxyConf.ON_MARKED_DOWN) == HaproxyConf.OnMarkedDown.SHUTDOWN_SESSIONS)
            shutDownSessions(server::equals);
        if (server.isUp()
                && !server.backup
                && spec.get(HaproxyConf.ON_MARKED_UP) == HaproxyConf.OnMarkedUp.SHUTDOWN_BACKUP_SESSIONS)
            shutDownSessions(other -> other.backup);
    }

    private void shutDownSessions(Predicate<BackendServer> which) {
        sessions.stream().filter(session -> session.isOn(which)).toList().forEach(ProxySession::close);
    }

    void noteRoute(String caller, @Nullable BackendServer server) {
        lastServers.compute(caller, (same, last) -> server == null ? null : server.name());
    }

    @Override
    public @Nullable String serverOf(String caller) {
        return lastServers.get(caller);
    }

    @Override
    protected boolean listensAt(Address dialled) {
        return true;
    }

    @Override
    protected Tls tls() {
        return Tls.AS_NEEDED;
    }

    @Override
    protected Settings settings() {
        return spec.node().settings();
    }

    @Override
    protected char roleLetter() {
        return 'P';
    }

    @Override
    public NodeState.Belief belief() {
        return new NodeState.ProxyBelief(backend.namesUp(), sessions.size());
    }
}
