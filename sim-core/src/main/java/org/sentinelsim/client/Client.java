package org.sentinelsim.client;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.data.Dataset;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.CommandName;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Node;
import org.sentinelsim.kernel.Process;
import org.sentinelsim.kernel.Socket;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kernel.Timer;
import org.sentinelsim.kernel.Tls;
import org.sentinelsim.node.Daemon;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.view.NodeState;
import org.sentinelsim.wire.Command;
import org.sentinelsim.wire.Reply;

/** The loop of one application: write through its {@link Library}, pause, write again. */
final class Client extends Daemon {
    private static final int MOST_REDIRECTIONS = 5;

    final ClientNode home;
    private final Settings settings;
    private final Command.Write write;
    private final Library library;
    private final Timer timer = new Timer(this, this::proceed);
    private final Consumer<Reply> onReply = this::onReply;
    private final Consumer<RequestError> onError = this::onError;
    private final @Nullable Reader reader;
    private final Map<Address, Resolved> dnsCache = new HashMap<>();

    /** The name of the node that it last set out to connect to, for the record. */
    private @Nullable String targetName;

    private @Nullable Node target;

    /** Where it goes back to, while it follows a redirection for one request. */
    private @Nullable Address usual;

    private int redirections;
    private Fact.@Nullable ClientState state;

    private record Resolved(Address ip, long until) {}

    Client(ClientNode home) {
        super(home);
        this.home = home;
        this.settings = home.spec().settings();
        int count = setting(ClientConf.WRITES_PER_REQUEST);
        this.write = new Command.Write(count, count * setting(ClientConf.WRITE_SIZE));
        this.library = Library.of(this);
        this.reader = library instanceof PlainLibrary plain && setting(ClientConf.READ_FROM_REPLICAS)
                ? new Reader(plain)
                : null;
    }

    @Override
    protected void start() {
        home.noteStatus(now());
        library.start();
        proceed();
    }

    void settle(Process first) {
        home.noteStatus(now());
        targetName = first.node().name();
        library.settle(first.node().address());
        timer.set(rng().nextLong(setting(ClientConf.WRITE_EVERY)));
    }

    private void proceed() {
        onAttempt();
        Command.Write next = library.resends()
                ? write.countedIn(home.ledger.account(name(), write.count()).newCopies())
                : write;
        library.send(home.request(next, usual != null), onReply, onError);
    }

    /** It sets out to connect or to write. */
    void onAttempt() {
        if (home.observer != null) home.observer.onAttempt();
    }

    void aimAt(Address address) {
        target = home.network.find(node(), address);
        targetName = target == null ? address.toString() : target.name();
    }

    long latencyTo(Address address) {
        Node there = home.network.find(node(), address);
        return there == null ? Time.NEVER : home.network.latency(node(), there);
    }

    /** The IP address of a host, which may be one that it remembers. */
    @Nullable
    Address lookUp(Address address) {
        if (!address.named()) return address;
        Resolved known = dnsCache.get(address);
        if (known != null && now() < known.until()) return known.ip();
        Address ip = resolve(address, rng());
        if (ip != null) dnsCache.put(address, new Resolved(ip, now() + setting(ClientConf.DNS_CACHE)));
        return ip;
    }

    private void onReply(Reply reply) {
        if (!(reply instanceof Reply.Redirect redirect)) {
            endDetour();
            onWritten(((Reply.Data) reply).data(), library.connection.calledAt());
        } else if (++redirections > MOST_REDIRECTIONS) {
            library.connection.lose(RequestError.REDIRECTED);
            onError(RequestError.REDIRECTED);
        } else {
            usual = redirect.only() ? library.connection.address() : null;
            library.redirect(redirect.to());
            proceed();
        }
    }

    private void endDetour() {
        if (usual != null) library.redirect(usual);
        usual = null;
        redirections = 0;
    }

    private void onWritten(Dataset data, long sentAt) {
        if (home.observer != null) home.observer.onWritten(data);
        int wanted = setting(ClientConf.WAIT_REPLICAS);
        if (wanted == 0) {
            onAcknowledged(data, sentAt);
            return;
        }
        library.send(
                Command.of(CommandName.WAIT, wanted, Time.millis(setting(ClientConf.WAIT_TIMEOUT))),
                reply -> {
                    if (((Reply.Count) reply).count() >= wanted) onAcknowledged(data, sentAt);
                    else giveUp("too few replicas for WAIT");
                },
                onError);
    }

    private void onAcknowledged(Dataset data, long sentAt) {
        home.acknowledge(data, write.count(), sentAt, now());
        report(null, false);
        if (reader != null) reader.readBack(data);
        timer.set(setting(ClientConf.WRITE_EVERY));
    }

    /** Its library has met an error that the application does not see, or not yet. */
    void onSetback(RequestError error) {
        report(error.text(), true);
        if (home.observer != null) home.observer.onFailed(error.trouble());
    }

    private void onError(RequestError error) {
        if (home.observer != null) home.observer.onFailed(error.trouble());
        endDetour();
        giveUp(error.text());
    }

    private void giveUp(String error) {
        home.silences.fail();
        report(error, false);
        timer.set(setting(ClientConf.RETRY_AFTER) + setting(ClientConf.TIMER_SLACK));
    }

    private void report(@Nullable String error, boolean hidden) {
        String behind = target != null && target.listener() instanceof Daemon dialled ? dialled.serverOf(name()) : null;
        String server = behind != null ? behind : targetName;
        boolean same = state != null && Objects.equals(state.error(), error) && Objects.equals(state.server(), server);
        if (same && (hidden || !requireNonNull(state).hidden())) return;
        state = new Fact.ClientState(now(), name(), home.spec().masterName(), server, error, hidden);
        note(state);
    }

    <T> T setting(Directive<T> directive) {
        return settings.get(directive);
    }

    @Override
    protected Settings settings() {
        return settings;
    }

    @Override
    protected Tls tls() {
        if (!settings.has(ClientConf.TLS)) return Tls.AS_NEEDED;
        if (!setting(ClientConf.TLS)) return Tls.NONE;
        return setting(ClientConf.TLS_CERTIFICATE) ? Tls.WITH_CERTIFICATE : Tls.WITHOUT_CERTIFICATE;
    }

    @Override
    protected boolean listensAt(Address dialled) {
        return false;
    }

    @Override
    protected Socket.Listener accept(Socket socket) {
        throw new IllegalStateException("a client does not listen");
    }

    @Override
    protected char roleLetter() {
        return 'C';
    }

    @Override
    public NodeState.Belief belief() {
        return new NodeState.ClientBelief(
                library.connection.address(), library.connection.isReady(), !home.silences.isOut(now()));
    }
}
