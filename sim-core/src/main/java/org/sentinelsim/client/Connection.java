package org.sentinelsim.client;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.CommandName;
import org.sentinelsim.event.Event;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Message;
import org.sentinelsim.kernel.Node;
import org.sentinelsim.kernel.Process;
import org.sentinelsim.kernel.Socket;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kernel.Timer;
import org.sentinelsim.wire.Command;
import org.sentinelsim.wire.Failure;
import org.sentinelsim.wire.Notification;
import org.sentinelsim.wire.Reply;

/** A connection that can be reopened. One caller at a time waits on it, for a connect or for one reply. */
final class Connection extends Socket.Listener {
    private static final long NONE = -1;

    final Client client;

    private final long connectTimeout;
    private final long replyTimeout;
    private final Timer timer;
    private final List<LivenessCheck> checks = new ArrayList<>(0);
    private @Nullable Socket socket;
    private @Nullable Address address;
    private @Nullable Consumer<Connection> opened;
    private @Nullable Consumer<Reply> replied;
    private @Nullable Consumer<RequestError> failed;
    private @Nullable Consumer<RequestError> onLost;
    private @Nullable Consumer<Event> subscriber;
    private boolean ready;
    private long calledAt;

    // Requests are numbered from 1, and replies come in their order.
    private long sent;
    private long answered;
    private long awaited = NONE;
    private long last = NONE;

    /** Either time-out may be {@code NEVER}. */
    Connection(Client client, long connectTimeout, long replyTimeout) {
        this.client = client;
        this.connectTimeout = connectTimeout;
        this.replyTimeout = replyTimeout;
        this.timer = new Timer(client, this::onTimeout);
    }

    Connection watchedBy(Function<Connection, LivenessCheck> check) {
        checks.add(check.apply(this));
        return this;
    }

    /** Makes a loss known at once while nobody waits, as in a client with an event loop. */
    void onLost(Consumer<RequestError> listener) {
        onLost = listener;
    }

    /** Makes it one that was opened long ago, if something listens there. */
    void settle(Address to) {
        Node there = client.home.network.find(client.node(), to);
        Process server = there == null ? null : there.listener();
        if (server == null) return;
        address = to;
        socket = client.joined(server, this);
        ready = true;
        for (LivenessCheck check : checks) check.onSettled();
    }

    Operation<Connection> connect(Address to) {
        return (deadline, done, onError) -> {
            close();
            address = to;
            Address ip = client.lookUp(to);
            if (ip == null || client.now() >= deadline) {
                onError.accept(ip == null ? RequestError.UNRESOLVED : RequestError.CONNECT_TIMEOUT);
                return;
            }
            socket = client.connect(ip, this);
            opened = done;
            failed = onError;
            limit(deadline == Time.NEVER ? connectTimeout : Math.min(connectTimeout, deadline - client.now()));
        };
    }

    /** Logs in if there is a password, and then spends some round trips on telling the server of itself. */
    Operation<Connection> introduce(String user, String password, int greetings) {
        if (!password.isEmpty()) return call(Command.auth(user, password)).then(reply -> introduce("", "", greetings));
        if (greetings == 0) return Operation.of(this);
        return call(Command.of(CommandName.CLIENT_SETINFO)).then(reply -> introduce("", "", greetings - 1));
    }

    /** Runs {@code dial} unless it is ready, and is ready once that has succeeded. */
    Operation<Connection> acquire(Operation<?> dial) {
        Operation<Connection> self = Operation.of(this);
        Operation<Connection> anew =
                dial.then(dialled -> self).onSuccess(open -> ready = true).onFailure(error -> close());
        return Operation.chosen(() -> ready ? self : anew);
    }

    Operation<Reply> call(Command command) {
        return (deadline, done, onError) -> call(command, replyTimeout, done, onError);
    }

    void call(Command command, Consumer<Reply> done, Consumer<RequestError> onError) {
        call(command, replyTimeout, done, onError);
    }

    /** A connection that the peer has closed is found out here, as a blocking client would. */
    void call(Command command, long timeout, Consumer<Reply> done, Consumer<RequestError> onError) {
        if (!isOpen()) {
            close();
            onError.accept(RequestError.CLOSED);
            return;
        }
        calledAt = client.now();
        awaited = post(command);
        replied = done;
        failed = onError;
        limit(timeout);
    }

    /** Sends a request whose reply nobody waits for, and returns its number. */
    long post(Command command) {
        socket().send(command);
        sent++;
        for (int i = 0; i < checks.size(); i++) checks.get(i).onSent();
        return sent;
    }

    /** From the reply on it listens without a time limit. */
    Operation<Reply> subscribe(String channel, Consumer<Event> listener) {
        return call(Command.of(CommandName.SUBSCRIBE, channel)).onSuccess(reply -> subscriber = listener);
    }

    private void limit(long timeout) {
        if (timeout < Time.NEVER) timer.set(timeout);
    }

    /** The caller no longer waits. Its reply is ignored if it comes. */
    void abandon() {
        opened = null;
        replied = null;
        failed = null;
        awaited = NONE;
        timer.cancel();
    }

    /** Closes its own half. The server answers what it was sent and then closes the other, for which a PING stands. */
    void finish() {
        ready = false;
        last = post(Command.PING);
    }

    /** Closes it without a word to the caller. */
    void close() {
        if (socket != null) socket.close();
        socket = null;
        subscriber = null;
        ready = false;
        sent = 0;
        answered = 0;
        last = NONE;
        abandon();
        for (int i = 0; i < checks.size(); i++) checks.get(i).timer.cancel();
    }

    /** Closes it, and tells whoever waits on it or watches it. */
    void lose(RequestError error) {
        Consumer<RequestError> told = failed != null ? failed : onLost;
        close();
        if (told != null) told.accept(error);
    }

    boolean isOpen() {
        return socket != null && socket.isOpen() && opened == null;
    }

    /** Whether it has passed its checks, and is not known to be closed. */
    boolean isReady() {
        return ready;
    }

    boolean isAwaitingReply() {
        return replied != null;
    }

    boolean hasAnswered(long request) {
        return answered >= request;
    }

    long unanswered() {
        return sent - answered;
    }

    /** Where it was last opened to. */
    @Nullable
    Address address() {
        return address;
    }

    long calledAt() {
        return calledAt;
    }

    Socket socket() {
        return requireNonNull(socket);
    }

    @Override
    public void onConnected(Socket connected) {
        Consumer<Connection> done = requireNonNull(opened);
        abandon();
        for (LivenessCheck check : checks) check.onOpened();
        done.accept(this);
    }

    @Override
    public void onMessage(Socket from, Message message) {
        if (message instanceof Notification notification) {
            if (subscriber != null) subscriber.accept(notification.event());
            return;
        }
        answered++;
        for (int i = 0; i < checks.size(); i++) checks.get(i).onReply();
        if (answered == last) lose(RequestError.CLOSED);
        if (answered != awaited) return;
        Consumer<Reply> done = requireNonNull(replied);
        Consumer<RequestError> onError = requireNonNull(failed);
        abandon();
        if (message instanceof Failure failure) onError.accept(RequestError.of(failure));
        else done.accept((Reply) message);
    }

    @Override
    public void onClosed(Socket closed) {
        if (failed != null || onLost != null) lose(opened != null ? RequestError.REFUSED : RequestError.CLOSED);
    }

    private void onTimeout() {
        if (opened != null) {
            lose(RequestError.CONNECT_TIMEOUT);
            return;
        }
        Consumer<RequestError> onError = requireNonNull(failed);
        abandon();
        onError.accept(RequestError.TIMEOUT);
    }
}
