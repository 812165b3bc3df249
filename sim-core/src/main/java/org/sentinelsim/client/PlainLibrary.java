package org.sentinelsim.client;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.Backoff;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.CommandName;
import org.sentinelsim.directive.Keepalive;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.ClientPolicy;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.wire.Command;
import org.sentinelsim.wire.Failure;
import org.sentinelsim.wire.Reply;

/** A client whose behaviour its settings spell out. Jedis and Lettuce are two choices of those settings. */
final class PlainLibrary extends Library {
    /** Jedis's pause before it subscribes again. */
    private static final long RESUBSCRIBE = 5 * Time.SECOND;

    private static final long NETTY_TICK = 100 * Time.MS;
    private static final Keepalive LETTUCE_KEEPALIVE = new Keepalive(13 * Time.SECOND, 13 * Time.SECOND, 3);

    private final Operation<Address> findMaster =
            lookup(false).then(found -> Operation.of(found.get(0))).orElse(error -> lastOrNone());
    private final Operation<Connection> dial = Operation.chosen(this::locate)
            .then(this::connectTo)
            .then(this::greetServer)
            .then(open -> client.setting(ClientConf.CHECK_ROLE) && !client.home.asksServers()
                    ? checkRole(open, Command.of(CommandName.ROLE))
                    : Operation.of(open))
            .onSuccess(open -> wasReady = true);
    private final Operation<Connection> acquire = connection.acquire(dial);
    private final @Nullable Reconnector reconnector;

    /** An address that a sentinel has published or a server has redirected it to, and that it has not moved to yet. */
    private @Nullable Address news;

    private boolean wasReady;

    /** Who is told if the present request fails. */
    private @Nullable Consumer<RequestError> caller;

    private final Consumer<RequestError> onFailed = this::onFailed;

    PlainLibrary(Client client) {
        super(client, newConnection(client));
        this.reconnector = client.setting(ClientConf.MAX_BACKOFF) > 0 ? newReconnector() : null;
    }

    static Connection newConnection(Client client) {
        long timeout = ClientConf.timeoutOf(client.settings());
        return switch (client.setting(ClientConf.POLICY)) {
            case JEDIS -> new Connection(client, client.setting(ClientConf.JEDIS.connectionTimeout), timeout);
            case LETTUCE -> {
                Connection connection =
                        new Connection(client, client.setting(ClientConf.LETTUCE.connectTimeout), timeout);
                long limit = client.setting(ClientConf.LETTUCE.tcpUserTimeout);
                if (limit != Time.NEVER) connection.watchedBy(self -> new LivenessCheck.UserTimeout(self, limit));
                yield connection.watchedBy(
                        self -> new LivenessCheck.TcpKeepalive(self, LETTUCE_KEEPALIVE.under(limit)));
            }
            default -> new Connection(client, client.setting(ClientConf.CONNECT_TIMEOUT), timeout);
        };
    }

    private Reconnector newReconnector() {
        WheelTimer netty = new WheelTimer(client, NETTY_TICK);
        Backoff backoff = client.setting(ClientConf.LETTUCE.reconnectDelay);
        return new Reconnector(
                connection,
                dial,
                failures -> netty.stretch(backoff.pause(failures, client.rng())),
                new Reconnector.Rules(client.setting(ClientConf.TIMEOUT), true, resends(), 0, this::breaks, false));
    }

    @Override
    boolean resends() {
        return client.setting(ClientConf.POLICY) == ClientPolicy.LETTUCE;
    }

    @Override
    void start() {
        if (client.setting(ClientConf.SUBSCRIBE)) sentinels.addresses.forEach(this::subscribe);
        wasReady = connection.isReady();
        if (reconnector != null && !wasReady) reconnector.connect();
    }

    /** On each connection it first asks what it may have missed. */
    private void subscribe(Address sentinel) {
        Connection listener = newConnection(client);
        var unused = new Subscription(
                listener,
                listener.connect(sentinel)
                        .then(this::greetSentinel)
                        .then(open -> open.call(client.home.question(false)))
                        .onSuccess(reply -> SentinelList.addressesIn(reply).forEach(master -> news = master)),
                RESUBSCRIBE,
                master -> news = master);
    }

    @Override
    void send(Command command, Consumer<Reply> done, Consumer<RequestError> failed) {
        // WAIT is about the writes of the connection that it has.
        if (news != null && command instanceof Command.Write) followNews();
        if (reconnector != null) {
            reconnector.send(command, done, failed);
        } else if (connection.isReady()) {
            caller = failed;
            connection.call(command, done, onFailed);
        } else {
            acquire.run(
                    ready -> {
                        client.onAttempt();
                        send(command, done, failed);
                    },
                    failed);
        }
    }

    private void onFailed(RequestError error) {
        if (breaks(error)) connection.close();
        requireNonNull(caller).accept(error);
    }

    private void followNews() {
        if (requireNonNull(news).equals(connection.address())) {
            news = null;
        } else if (connection.isReady()) {
            connection.close();
            if (reconnector != null) reconnector.connect();
        }
    }

    @Override
    void redirect(Address to) {
        news = to;
    }

    private boolean breaks(RequestError error) {
        return switch (error.kind()) {
            case CLOSED -> true;
            case TIMEOUT -> !client.setting(ClientConf.KEEP_ON_TIMEOUT);
            case ERROR_REPLY -> !client.setting(ClientConf.KEEP_ON_ERROR);
        };
    }

    private Operation<Address> locate() {
        Address announced = news;
        Address last = connection.address();
        news = null;
        if (announced != null) return Operation.of(announced);
        if (!usesSentinels()) return Operation.of(client.home.firstMaster);
        if (last != null && !client.setting(ClientConf.ASK_ON_RECONNECT)) return Operation.of(last);
        return findMaster;
    }

    private Operation<Address> lastOrNone() {
        Address last = connection.address();
        if (last != null && wasReady && client.setting(ClientConf.REMEMBER_MASTER)) return Operation.of(last);
        return Operation.failing(client.home.asksServers() ? RequestError.NO_OWNER : RequestError.NO_SENTINEL);
    }

    /** Asks for the master or the replicas, on a new connection to each sentinel in turn. */
    Operation<List<Address>> lookup(boolean replicas) {
        SentinelList order = new SentinelList(client);
        Connection asking = newConnection(client);
        Map<Address, Operation<List<Address>>> questions = new HashMap<>();
        for (Address sentinel : order.addresses) questions.put(sentinel, ask(asking, sentinel, replicas));
        return order.askInTurn(questions::get, place -> {
            if (client.setting(ClientConf.REMEMBER_SENTINEL)) order.addresses.add(0, order.addresses.remove(place));
        });
    }

    private Operation<List<Address>> ask(Connection asking, Address sentinel, boolean replicas) {
        Operation<List<Address>> noAddress = client.setting(ClientConf.ASK_NEXT_SENTINEL)
                ? Operation.of(List.of())
                : Operation.failing(RequestError.NO_SENTINEL);
        return asking.connect(sentinel)
                .then(client.home.asksServers() ? this::greetServer : this::greetSentinel)
                .then(open -> open.call(client.home.question(replicas)))
                .then(reply -> Operation.of(SentinelList.addressesIn(reply)))
                .onSuccess(found -> asking.close())
                .onFailure(error -> asking.close())
                .then(found -> found.isEmpty() ? noAddress : Operation.of(found))
                // Only NOPERM answers the question itself. Any other trouble would already end a library's handshake.
                .orElse(error -> error.isOneOf(Failure.NOPERM) || error.equals(RequestError.NO_SENTINEL)
                        ? noAddress
                        : Operation.of(List.of()));
    }

    Operation<Connection> greetServer(Connection open) {
        return greetServer(open, greetings(ClientConf.PASSWORD));
    }

    private Operation<Connection> greetSentinel(Connection open) {
        return greetSentinel(open, greetings(ClientConf.SENTINEL_PASS));
    }

    /** Jedis sends CLIENT SETINFO. Lettuce sends HELLO, which also logs in, then that, and then asks for notices. */
    private int greetings(Directive<String> password) {
        return switch (client.setting(ClientConf.POLICY)) {
            case JEDIS -> 1;
            case LETTUCE -> client.setting(password).isEmpty() ? 3 : 2;
            default -> 0;
        };
    }
}
