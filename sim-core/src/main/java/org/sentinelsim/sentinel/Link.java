package org.sentinelsim.sentinel;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Message;
import org.sentinelsim.kernel.Process;
import org.sentinelsim.kernel.Socket;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.wire.Command;
import org.sentinelsim.wire.Failure;
import org.sentinelsim.wire.Hello;
import org.sentinelsim.wire.Publisher;
import org.sentinelsim.wire.Reply;

/** A sentinel's connections to one instance, and the PINGs that tell whether it lives. */
final class Link implements Socket.Listener {
    private static final int MAX_UNANSWERED = 100;

    private final Sentinel sentinel;
    /** A server has a subscription to its hellos besides the command connection; a peer has not. */
    private final boolean toServer;

    private final Unanswered unanswered = new Unanswered();
    /** The tick of the oldest unanswered command, or an earlier one. */
    private int waitingSinceTick;

    /** The instances that share it. */
    int users = 1;

    /** The IP address that all of them have been known at throughout; else null. */
    @Nullable
    Address commonAddress;

    private @Nullable Socket commands;
    private @Nullable Socket subscription;
    private long commandsSince;
    private long subscriptionSince;
    private long lastAttempt = Time.LONG_AGO;
    private long lastHeard = Time.LONG_AGO;
    private long lastPing;
    private long lastPingReply;
    private long lastAlive;
    /** When the oldest PING without a good reply was sent; {@code NEVER} if there is none. */
    private long unansweredSince;

    Link(Sentinel sentinel, boolean toServer) {
        this.sentinel = sentinel;
        this.toServer = toServer;
        restartClocks();
    }

    /** A new link counts as unanswered from the start, so that an instance that never replies is found down. */
    void restartClocks() {
        lastPing = Time.LONG_AGO;
        lastPingReply = sentinel.clock();
        lastAlive = sentinel.clock();
        unansweredSince = sentinel.clock();
    }

    /** Makes it a link that has been up for long. */
    void settle(Process other, long pingedAt) {
        commands = sentinel.joined(other, this);
        if (other instanceof Publisher server) {
            subscription = sentinel.joined(other, this);
            server.addSubscriber(subscription.peer());
        }
        commandsSince = Time.LONG_AGO;
        subscriptionSince = Time.LONG_AGO;
        lastHeard = sentinel.clock();
        lastPing = pingedAt;
        lastPingReply = pingedAt;
        lastAlive = pingedAt;
        unansweredSince = Time.NEVER;
    }

    /** A connect in progress counts. */
    boolean isConnected() {
        return commands != null && (subscription != null || !toServer);
    }

    boolean takesPeriodicCommands() {
        return isConnected() && unanswered.size() < MAX_UNANSWERED * users;
    }

    void reconnectIfDue(Instance instance) {
        if (isConnected() || instance.isUnreachable() || !sentinel.hasWaited(lastAttempt, Periods.PING)) return;
        sentinel.ticker.wake();
        lastAttempt = sentinel.clock();
        Command.Auth auth = instance.credentials();
        if (commands == null) {
            instance.lookUpAgain();
            commands = sentinel.connect(instance.endpoint.ip(), this);
            commandsSince = sentinel.clock();
            if (auth != null) send(instance, auth);
            ping(instance);
        }
        if (toServer && subscription == null) {
            subscription = sentinel.connect(instance.endpoint.ip(), this);
            subscriptionSince = sentinel.clock();
            if (auth != null) subscription.send(instance.master.spell(auth));
            subscription.send(instance.master.spell(new Command.Subscribe(Hello.CHANNEL)));
        }
    }

    boolean isPingDue(long downAfter) {
        long period = Math.min(downAfter, Periods.PING);
        return sentinel.isOlder(lastPingReply, period) && sentinel.isOlder(lastPing, period / 2);
    }

    void ping(Instance instance) {
        send(instance, Command.Plain.PING);
        lastPing = sentinel.clock();
        if (unansweredSince == Time.NEVER) unansweredSince = lastPing;
    }

    void send(Instance instance, Command command) {
        if (commands == null) return;
        commands.send(instance.master.spell(command));
        int tick = sentinel.ticker.awaitReply();
        if (unanswered.size() == 0) waitingSinceTick = tick;
        unanswered.add(instance, command);
    }

    /** Since when the instance has given no sign of life that it should have; {@code NEVER} while it owes none. */
    long silentSince() {
        return unansweredSince != Time.NEVER || isConnected() ? unansweredSince : lastAlive;
    }

    long lastAlive() {
        return lastAlive;
    }

    /** An old connection that has gone quiet may be broken without anybody having said so. */
    void dropIfIdle(long downAfter) {
        if (commands != null
                && sentinel.isOlder(unansweredSince, downAfter / 2)
                && sentinel.isOlder(lastPingReply, downAfter / 2)
                && sentinel.isOlder(commandsSince, Periods.MIN_LINK_AGE)) {
            drop(commands);
        }
        if (subscription != null
                && sentinel.isOlder(lastHeard, 3 * Periods.HELLO)
                && sentinel.isOlder(subscriptionSince, Periods.MIN_LINK_AGE)) {
            drop(subscription);
        }
    }

    void close() {
        if (commands != null) drop(commands);
        if (subscription != null) drop(subscription);
    }

    private void drop(Socket socket) {
        socket.close();
        onClosed(socket);
    }

    @Override
    public void onClosed(Socket socket) {
        sentinel.ticker.wake();
        if (socket.equals(subscription)) {
            subscription = null;
        } else {
            commands = null;
            unanswered.clear();
        }
    }

    @Override
    public void onMessage(Socket socket, Message message) {
        if (socket.equals(subscription)) {
            lastHeard = sentinel.clock();
            if (message instanceof Hello hello && !hello.id().equals(sentinel.id)) Gossip.receive(sentinel, hello);
            return;
        }
        if (unanswered.answer(message).staysIdleAfter(message)) sentinel.ticker.replied(waitingSinceTick);
        else sentinel.ticker.wake();
    }

    void onPingReply(Message reply) {
        lastPingReply = sentinel.clock();
        if (reply == Reply.Status.PONG || reply == Failure.LOADING || reply == Failure.MASTERDOWN) {
            lastAlive = lastPingReply;
            unansweredSince = Time.NEVER;
        }
    }
}
