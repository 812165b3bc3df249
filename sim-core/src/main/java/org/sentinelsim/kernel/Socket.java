package org.sentinelsim.kernel;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Packet.Signal;

/** One end of a TCP connection. Messages arrive in order; a fault stalls them, and only a close loses them. */
public final class Socket {
    /** The process's code for one socket. */
    public abstract static class Listener {
        public abstract void onMessage(Socket socket, Message message);

        /** The peer closed, refused or reset the connection, or TCP gave up. The socket is closed already. */
        public abstract void onClosed(Socket socket);

        public void onConnected(Socket socket) {}

        /** The port that it dials, counted from the one in the address. */
        public int portOffset() {
            return 0;
        }
    }

    final Process process;
    final int powerFailures;
    /** Its place in the process's list of open sockets. */
    int slot;

    /** The last of its packets that overtook another socket's. */
    @Nullable
    Packet lastOvertaking;

    private final Network network;
    private final Clock clock;
    private Listener listener;

    /** The listener again, if it accepted the connection. Each of the two calls then meets few classes, and is inlined. */
    private @Nullable Listener acceptedBy;

    private @Nullable Socket peer;
    private @Nullable NetworkPath out;
    private @Nullable Address dialled;
    private @Nullable Retransmission stall;
    private long lastArrival = Time.LONG_AGO;
    private long lag;
    private boolean open = true;
    /** Until the process has learnt that its connect succeeded, which for a busy one is later than the kernel knows. */
    @Nullable
    Handshake handshake;
    /** It {@link #isClear} while the network stays as it was then. */
    private int clearAsOf = -1;

    private long clearTransit;
    /** The same for a path with jitter: each packet takes one draw of its latency. */
    private int jitteryAsOf = -1;

    Socket(Process process, Listener listener) {
        this.process = process;
        this.network = process.node.network;
        this.clock = network.clock;
        this.listener = listener;
        this.powerFailures = process.node.powerFailures;
        process.opened(this);
    }

    /** The message leaves when the process's handler returns. */
    public void send(Message message) {
        // The fast path stands apart so that it is inlined wherever a message is sent.
        if (clearAsOf != network.changes || !sendAtOnce(message)) sendInFull(message);
    }

    /** Delays what this handler sends by a random time. Only the first call in a handler counts. */
    public void lag(Distribution extra) {
        if (out == null || lag > 0) return;
        lag = extra.sample(out.rng());
        clearAsOf = -1;
        jitteryAsOf = -1;
    }

    private boolean sendAtOnce(Message message) {
        return process.sendsAtOnce && clock.sendAtOnce(clearTransit, peer(), message);
    }

    private void sendInFull(Message message) {
        if (handshake != null) handshake.keep(message);
        else if (open && !(isClear() && sendAtOnce(message))) process.hold(new Packet(peer(), message));
    }

    /** Whether a packet gets through unwatched, in a time that is known, and behind all earlier ones. */
    private boolean isClear() {
        return clearAsOf == network.changes || hasCleared();
    }

    private boolean hasCleared() {
        if (jitteryAsOf == network.changes || !clock.takesShortcuts) return false;
        if (!open || lag > 0 || stall != null || network.trace != null || out == null) return false;
        clearTransit = out.steadyTransit();
        if (clearTransit < 0 && out.isUnhindered()) jitteryAsOf = network.changes;
        if (clearTransit < 0 || out.back.isCut() || lastArrival > clock.now() + clearTransit) return false;
        clearAsOf = network.changes;
        return true;
    }

    /** What was sent in earlier handlers is still delivered; what this handler queued is dropped. */
    public void close() {
        if (!open) return;
        forget();
        if (peer != null) process.hold(new Packet(peer, Signal.FIN));
    }

    public boolean isOpen() {
        return open;
    }

    public boolean isConnected() {
        return peer != null;
    }

    /** Whether what is sent now piles up: packets do not get through, or the peer does not read. */
    public boolean isBackedUp() {
        return stall != null || (peer != null && peer.process.isBlocked());
    }

    /** From when TCP retransmits data that is still unacknowledged; {@code NEVER} if there is none. */
    public long retransmittingSince() {
        return stall == null ? Time.NEVER : stall.since;
    }

    /** Sends a keepalive probe, and tells whether it will be answered. A peer that has lost the connection resets it. */
    public boolean probe() {
        NetworkPath out = requireNonNull(this.out);
        if (out.transit() == NetworkPath.DROPPED || out.back.transit() == NetworkPath.DROPPED) return false;
        depart(new Packet(peer(), Signal.DUPLICATE), out.usualTransit());
        return true;
    }

    /** The node at the other end of a connected socket. */
    public Node remote() {
        return peer().process.node;
    }

    /** The address that the caller dialled, on either end of a connection. */
    public Address dialled() {
        return requireNonNull(dialled);
    }

    /** What the caller of an accepted connection offers. */
    public Tls callersTls() {
        return peer().process.tls();
    }

    /** Bytes a second towards the other end. */
    public long bandwidth() {
        return network.routes.bandwidth(process.node.index, remote().index);
    }

    /** The other end of a connected socket. Only code that sets up a settled deployment may look at it. */
    public Socket peer() {
        return requireNonNull(peer);
    }

    /** Hands the socket to other code of the same process. */
    public void listen(Listener other) {
        listener = other;
        acceptedBy = null;
    }

    /** Completes the connection: {@code server} gets its own end. */
    void join(Process server, Address at) {
        Socket accepted = new Socket(server, listener);
        dialled = at;
        accepted.dialled = at;
        peer = accepted;
        accepted.peer = this;
        out = process.node.linkTo(server.node);
        accepted.out = out.back;
        accepted.listener = server.accept(accepted, listener.portOffset());
        accepted.acceptedBy = accepted.listener;
    }

    /** The process learns that its connect succeeded. */
    void connected() {
        listener.onConnected(this);
    }

    /** Gives a packet from the process's buffer to TCP. */
    void transmit(Packet packet) {
        if (jitteryAsOf == network.changes) arriveAfter(requireNonNull(out).drawLatency(), packet);
        else if (isClear()) clock.scheduleArrival(clock.now() + clearTransit, packet, this);
        else transmitInFull(packet);
    }

    private void transmitInFull(Packet packet) {
        if (!open && packet.message != Signal.FIN) return;
        NetworkPath out = requireNonNull(this.out);
        long extra = lag;
        lag = 0;
        if (stall != null) {
            stall.add(packet);
            return;
        }
        long transit = out.transit();
        if (transit != NetworkPath.DROPPED) depart(packet, transit + extra);
        if (transit == NetworkPath.DROPPED || out.back.isCut()) {
            stall = new Retransmission(this, out);
            if (transit == NetworkPath.DROPPED) stall.hold(packet);
        }
    }

    void depart(Packet packet, long transit) {
        arriveAfter(transit, packet);
        trace(packet, lastArrival, false);
    }

    private void arriveAfter(long transit, Packet packet) {
        lastArrival = Math.max(lastArrival, clock.now() + transit);
        clock.scheduleArrival(lastArrival, packet, this);
    }

    void trace(Packet packet, long arrivesAt, boolean dropped) {
        Consumer<Transmission> trace = network.trace;
        if (trace == null || packet.message instanceof Signal) return;
        trace.accept(new Transmission(
                clock.now(), arrivesAt, process.node.name(), remote().name(), packet.message, dropped));
    }

    void endStall() {
        stall = null;
    }

    void arrive(Message message) {
        if (!open) bounce(message);
        else if (message != Signal.DUPLICATE) process.receive(this, message);
    }

    /** A packet has reached a closed socket. A host that is up answers with RST, and one without power makes the peer retry. */
    private void bounce(Message message) {
        if (message == Signal.RST || message == Signal.FIN) return;
        if (process.node.powered) reset();
        else peer().transmit(new Packet(this, message));
    }

    private void reset() {
        long transit = requireNonNull(out).transit();
        if (transit != NetworkPath.DROPPED) depart(new Packet(peer(), Signal.RST), transit);
        else peer().transmit(new Packet(this, Signal.DUPLICATE));
    }

    void read(Message message) {
        if (message instanceof Signal) fail();
        else if (open && acceptedBy != null) acceptedBy.onMessage(this, message);
        else if (open) listener.onMessage(this, message);
    }

    /** The connection is over, and the process hears of it. */
    void fail() {
        if (!open) return;
        forget();
        listener.onClosed(this);
    }

    private void forget() {
        open = false;
        clearAsOf = -1;
        jitteryAsOf = -1;
        process.closed(this);
    }
}
