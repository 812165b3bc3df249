package org.sentinelsim.kernel;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A connect in progress, retried as Linux does. */
final class Handshake extends Input {
    /** Seconds between tries, with {@code tcp_syn_linear_timeouts} 4 and {@code tcp_syn_retries} 6. */
    private static final List<Integer> PAUSES = List.of(1, 1, 1, 1, 1, 2, 4, 8, 16, 32, 64);

    private final Socket socket;
    final Address address;
    private final Node source;
    /** What the process writes before it learns the outcome. */
    @Nullable
    List<Message> unsent;

    private int tries;
    private long triedAt;
    private boolean answerDue;

    Handshake(Socket socket, Address address) {
        this.socket = socket;
        this.source = socket.process.node;
        this.address = source.network.translate(source, address);
        socket.handshake = this;
        if (socket.process.isAhead()) socket.process.afterwards(this::send);
        else send();
    }

    void keep(Message message) {
        if (unsent == null) unsent = new ArrayList<>(2);
        unsent.add(message);
    }

    private void send() {
        triedAt = source.network.clock.now();
        NetworkPath out = source.dial(address);
        if (out == null && source.network.vacant.test(address.host())) {
            retryLater();
            return;
        }
        if (out == null) out = source.linkTo(source);
        long there = out.transit();
        long back = there == NetworkPath.DROPPED ? NetworkPath.DROPPED : out.back.transit();
        answerDue = back != NetworkPath.DROPPED;
        if (answerDue) source.network.clock.schedule(triedAt + there + back, this);
        else retryLater();
    }

    private void retryLater() {
        answerDue = false;
        Clock clock = source.network.clock;
        clock.schedule(
                Math.max(clock.now(), TimerWheel.expiry(source, triedAt, PAUSES.get(tries++) * Time.SECOND)), this);
    }

    @Override
    void run() {
        if (!socket.isOpen()) return;
        if (!answerDue) {
            if (tries == PAUSES.size()) socket.process.deliver(this);
            else send();
            return;
        }
        NetworkPath out = source.dial(address);
        Node target = out == null ? null : out.to;
        if (target != null && !target.powered) {
            retryLater();
            return;
        }
        // The kernel accepts even for a process that is paused.
        Process listener = target == null ? null : source.network.listenerAt(address, target);
        if (listener != null && listener.accepts(address)) socket.join(listener, address);
        socket.process.deliver(this);
    }

    @Override
    void handle() {
        if (!socket.isConnected()) {
            socket.fail();
        } else if (socket.isOpen()) {
            socket.handshake = null;
            if (unsent != null) unsent.forEach(socket::send);
            socket.connected();
        }
    }
}
