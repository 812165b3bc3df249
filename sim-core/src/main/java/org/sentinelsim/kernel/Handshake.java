package org.sentinelsim.kernel;

import java.util.List;

/** A connect in progress, retried as Linux does. */
final class Handshake extends Input {
    /** Seconds between tries, with {@code tcp_syn_linear_timeouts} 4 and {@code tcp_syn_retries} 6. */
    private static final List<Integer> PAUSES = List.of(1, 1, 1, 1, 1, 2, 4, 8, 16, 32, 64);

    private final Socket socket;
    private final Address address;
    private final Node source;
    private int tries;
    private long triedAt;
    private boolean answerDue;

    Handshake(Socket socket, Address address) {
        this.socket = socket;
        this.address = address;
        socket.connecting = true;
        this.source = socket.process.node;
        if (socket.process.isAhead()) socket.process.afterwards(this::send);
        else send();
    }

    private void send() {
        triedAt = source.network.clock.now();
        Node target = source.network.nodeAt(address);
        if (target == null) target = source;
        long there = source.linkTo(target).transit();
        long back = there == Link.DROPPED ? Link.DROPPED : target.linkTo(source).transit();
        answerDue = back != Link.DROPPED;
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
        Node target = source.network.nodeAt(address);
        if (target != null && !target.powered) {
            retryLater();
            return;
        }
        // The kernel accepts even for a process that is paused.
        if (target != null && target.process != null && target.process.accepts()) socket.join(target.process);
        socket.process.deliver(this);
    }

    @Override
    void handle() {
        if (socket.isConnected()) socket.connected();
        else socket.fail();
    }
}
