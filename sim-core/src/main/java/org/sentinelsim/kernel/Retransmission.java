package org.sentinelsim.kernel;

import java.util.ArrayList;
import java.util.List;
import org.sentinelsim.kernel.Packet.Signal;

/** Data that a peer has not acknowledged, and Linux's retransmissions of it. Later data waits behind it. */
final class Retransmission extends Task {
    private static final long MIN_TIMEOUT = 200 * Time.MS;
    private static final long MAX_TIMEOUT = 120 * Time.SECOND;
    /** {@code tcp_retries2}, and {@code tcp_orphan_retries} for a socket that its process has closed. */
    private static final int RETRIES = 15;

    private static final int ORPHAN_RETRIES = 8;

    /** When the first retransmission after the tail loss probe is due. Linux counts a user time-out from there. */
    final long since;

    private final Socket socket;
    private final NetworkPath out;
    private final NetworkPath back;
    private final Clock clock;
    private final List<Packet> held = new ArrayList<>();
    private long timeout;
    private int retries;
    private boolean over;

    Retransmission(Socket socket, NetworkPath out) {
        this.socket = socket;
        this.out = out;
        this.back = out.back;
        this.clock = socket.process.events;
        timeout = TimerWheel.inWholeTicks(MIN_TIMEOUT + roundTrip());
        since = clock.now() + 2 * timeout;
        retryLater();
    }

    private void retryLater() {
        clock.schedule(TimerWheel.expiry(out.from, clock.now(), timeout), this);
    }

    /** Until the first time-out new data still goes out, and its acknowledgement tells what is missing. */
    void add(Packet packet) {
        long transit = retries == 0 ? out.transit() : NetworkPath.DROPPED;
        if (transit == NetworkPath.DROPPED) {
            hold(packet);
        } else if (held.isEmpty()) {
            socket.depart(packet, transit);
        } else {
            held.add(packet);
            if (!back.isCut()) release(roundTrip() + transit);
        }
    }

    void hold(Packet packet) {
        held.add(packet);
        if (out.from.network.trace != null) socket.trace(packet, clock.now() + out.usualTransit(), true);
    }

    @Override
    void run() {
        if (over || socket.powerFailures != socket.process.node.powerFailures) return;
        long transit = out.transit();
        if (transit != NetworkPath.DROPPED && !back.isCut()) {
            if (held.isEmpty()) held.add(new Packet(socket.peer(), Signal.DUPLICATE));
            if (!back.isLossy() || back.transit() != NetworkPath.DROPPED) {
                release(transit);
                return;
            }
            // The data arrives, but its acknowledgement is lost, so whatever is sent next waits.
            for (Packet packet : held) socket.depart(packet, transit);
            held.clear();
        }
        if (retries++ > (socket.isOpen() ? RETRIES : ORPHAN_RETRIES)) {
            socket.process.submit(socket::fail);
        } else {
            // The first retransmission is a tail loss probe, which does not double the time-out.
            if (retries > 1) timeout = Math.min(MAX_TIMEOUT, 2 * timeout);
            retryLater();
        }
    }

    private void release(long transit) {
        over = true;
        socket.endStall();
        for (Packet packet : held) socket.depart(packet, transit);
    }

    private long roundTrip() {
        return out.usualTransit() + back.usualTransit();
    }
}
