package org.sentinelsim.kernel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A single-threaded program with an event loop like Redis's: handle what has arrived, run the timers that are due, then
 * write what they queued.
 *
 * <p>A handler runs in one go. If it {@link #block}s, its own time runs ahead of the clock, and until the clock has
 * caught up nothing leaves the process and nothing else is handled.
 */
@SuppressWarnings("JavaLangClash") // java.lang.Process has no place in a simulation.
public abstract class Process {
    final Node node;
    final Clock events;

    Socket[] sockets = new Socket[16];
    int openSockets;
    /** What arrived while it was busy: inputs, or a socket and then its message. Packets would take five times the memory. */
    private final List<Object> inbox = new ArrayList<>();

    private final List<Alarm> overdue = new ArrayList<>();
    private @Nullable Packet firstOut;
    private @Nullable Packet lastOut;
    private long time;
    private long clock;
    private long listensFrom = Time.LONG_AGO;
    private boolean alive = true;
    /** Whether a handler is running whose packets go straight to the clock. */
    boolean sendsAtOnce;

    private @Nullable Runnable onExit;
    private boolean busy;
    private boolean paused;

    /** Starts on a node, and powers it on. */
    protected Process(Node node) {
        this(node, true);
    }

    /** One that does not listen runs beside whichever does, as a script runs beside a server. */
    protected Process(Node node, boolean listens) {
        this.node = node;
        this.events = node.network.clock;
        readClocks();
        node.powerOn();
        node.processes.add(this);
        if (listens) node.process = this;
    }

    /** Takes a new connection. */
    protected abstract Socket.Listener accept(Socket socket);

    /** As {@link #accept(Socket)}, for a process that listens on more ports than its node's own. */
    protected Socket.Listener accept(Socket socket, int portOffset) {
        return accept(socket);
    }

    /** Whether it has bound the address that a caller dialled to reach its node. */
    protected abstract boolean listensAt(Address dialled);

    /** What it offers on the connections that it opens. */
    protected abstract Tls tls();

    final boolean accepts(Address dialled) {
        return events.now() >= listensFrom && listensAt(dialled);
    }

    /** Spends this long before it opens its port. Connections are refused meanwhile. */
    public final void startUp(long duration) {
        block(duration);
        listensFrom = time;
    }

    /** See {@link Clock#takesShortcuts}. */
    public final boolean takesShortcuts() {
        return events.takesShortcuts;
    }

    public final Node node() {
        return node;
    }

    /** The simulation's time, as far as the running handler has got. */
    public final long now() {
        return time;
    }

    /** The same moment on the node's own clock, which may jump. */
    protected final long localTime() {
        return clock;
    }

    private void readClocks() {
        time = events.now();
        clock = time + node.clockOffset;
    }

    /** Keeps the only thread busy. */
    public final void block(long duration) {
        onAnyChange();
        holdOutput();
        time += duration;
        clock += duration;
    }

    /** Called when anything may have changed: the process is held up or acted on from outside, or its clock jumps. */
    protected void onAnyChange() {}

    /** Whether the running handler has blocked, so that its time has not yet come for the rest of the world. */
    public final boolean isAhead() {
        return time > events.now();
    }

    /** Runs an effect when the simulation reaches the time that this handler has blocked to, unless the process dies first. */
    public final void afterwards(Runnable effect) {
        if (!isAhead()) {
            effect.run();
            return;
        }
        events.schedule(time, new Task() {
            @Override
            void run() {
                if (alive) effect.run();
            }
        });
    }

    /** Looks a host name up, which blocks. */
    public final @Nullable Address resolve(Address address, Rng rng) {
        if (!address.named()) return address;
        long takes = node.network.dns().lookupTime(address.host()).sample(rng);
        if (takes > 0) block(takes);
        return node.network.dns().resolve(address);
    }

    /** Starts to connect to an IP address. Messages may be sent at once. */
    public final Socket connect(Address address, Socket.Listener listener) {
        Socket socket = new Socket(this, listener);
        var unused = new Handshake(socket, address);
        return socket;
    }

    /** A connection that was opened long ago. */
    public final Socket joined(Process server, Socket.Listener listener) {
        Socket socket = new Socket(this, listener);
        socket.join(server, server.node.address());
        return socket;
    }

    /** Runs an action from outside, such as an operator's command, as a handler. */
    public final void submit(Runnable action) {
        deliver(new Input() {
            @Override
            void run() {}

            @Override
            void handle() {
                onAnyChange();
                action.run();
            }
        });
    }

    public final void pause() {
        onAnyChange();
        paused = true;
    }

    public final void resume() {
        if (!paused) return;
        paused = false;
        if (!busy) catchUp();
    }

    /** Ends the process. What it had not yet written is lost, and the kernel closes its connections. */
    public final void kill() {
        if (!alive) return;
        holdOutput();
        alive = false;
        node.processes.remove(this);
        if (equals(node.process)) node.process = null;
        else node.network.leftBehind.values().remove(this);
        firstOut = null;
        lastOut = null;
        while (openSockets > 0) sockets[openSockets - 1].close();
        if (node.powered) flush();
        if (onExit != null) onExit.run();
    }

    /** Ends the process in good order, once this handler's output has left. */
    public final void exit() {
        afterwards(() -> {
            holdOutput();
            flush();
            kill();
        });
    }

    /** Tells whoever started it that it has ended, however that comes about. */
    public final void onExit(Runnable parent) {
        onExit = parent;
    }

    /** Goes on listening at the address that its node has now, which is about to move and to run another process. */
    public final void stayBehind() {
        if (!equals(node.process)) return;
        node.process = null;
        node.network.leftBehind.put(node.address(), this);
    }

    public final boolean isAlive() {
        return alive;
    }

    public final boolean isPaused() {
        return paused;
    }

    public final boolean isBlocked() {
        return busy || paused;
    }

    final void deliver(Input input) {
        if (!alive) return;
        if (isBlocked()) {
            inbox.add(input);
            return;
        }
        beginHandler();
        input.handle();
        finishHandler();
    }

    /** As {@link #deliver}, by the shortest way: most inputs are packets for a process that is free. */
    final void receive(Socket socket, Message message) {
        if (isBlocked()) {
            inbox.add(socket);
            inbox.add(message);
            return;
        }
        beginHandler();
        socket.read(message);
        finishHandler();
    }

    final void onAlarm(Alarm alarm) {
        if (!alive) return;
        if (isBlocked()) {
            overdue.add(alarm);
            return;
        }
        beginHandler();
        alarm.fire();
        finishHandler();
    }

    private void beginHandler() {
        readClocks();
        sendsAtOnce = firstOut == null;
    }

    private void finishHandler() {
        if (sendsAtOnce) {
            sendsAtOnce = false;
            events.endHandler();
        } else {
            flushWhenDone();
        }
    }

    private void flushWhenDone() {
        if (!isAhead()) {
            flush();
            return;
        }
        busy = true;
        events.at(time, () -> {
            busy = false;
            if (!paused) catchUp();
        });
    }

    /** After a block or a pause, the event loop runs its overdue timers, writes its output, and then reads what has arrived. */
    private void catchUp() {
        if (!alive) return;
        readClocks();
        for (int i = 0; i < overdue.size() && alive; i++) overdue.get(i).fire();
        overdue.clear();
        finishHandler();
        if (busy) return;
        for (int next = 0; next < inbox.size() && alive; ) {
            Object waiting = inbox.get(next++);
            if (waiting instanceof Socket socket) socket.read((Message) inbox.get(next++));
            else ((Input) waiting).handle();
        }
        inbox.clear();
        finishHandler();
    }

    /** Keeps a packet until the handler is done. */
    final void hold(Packet packet) {
        holdOutput();
        if (lastOut == null) firstOut = packet;
        else lastOut.next = packet;
        lastOut = packet;
    }

    private void holdOutput() {
        if (sendsAtOnce) events.recall();
        sendsAtOnce = false;
    }

    final void takeBack(Packet first, Packet last) {
        sendsAtOnce = false;
        firstOut = first;
        lastOut = last;
    }

    private void flush() {
        Packet packet = firstOut;
        if (packet == null) return;
        firstOut = null;
        lastOut = null;
        while (packet != null) {
            Packet following = (Packet) packet.next;
            packet.next = null;
            packet.from().transmit(packet);
            packet = following;
        }
    }

    final void opened(Socket socket) {
        if (openSockets == sockets.length) sockets = Arrays.copyOf(sockets, 2 * openSockets);
        socket.slot = openSockets;
        sockets[openSockets++] = socket;
    }

    final void closed(Socket socket) {
        Socket last = sockets[--openSockets];
        last.slot = socket.slot;
        sockets[last.slot] = last;
    }
}
