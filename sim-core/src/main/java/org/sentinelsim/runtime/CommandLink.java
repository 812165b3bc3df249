package org.sentinelsim.runtime;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Message;
import org.sentinelsim.kernel.Socket;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.runtime.RuleSchedule.Inbox;
import org.sentinelsim.wire.Reply;

/**
 * Connections on which rules send commands. It hands each reply to the sender of its command. As it sees all traffic,
 * it also tells the {@link RuleSchedule} which rules have had input, so that no rule has to.
 */
public abstract class CommandLink extends Socket.Listener {
    /** On whose behalf a command is sent. */
    public abstract static class Sender {
        protected abstract void onReply(Message command, Message reply);

        /** That of the rules which read what its replies say, and which may be waiting for the link to open. */
        protected abstract Inbox readers();
    }

    /** A command that awaits its reply. */
    private static final class Pending {
        final Sender sender;
        final Message command;

        @Nullable
        Pending next;

        Pending(Sender sender, Message command) {
            this.sender = sender;
            this.command = command;
        }
    }

    /** That of the rules which watch the link itself. */
    public final Inbox inbox = new Inbox();

    /** The connection for commands. Whatever arrives on any other is pushed. */
    protected @Nullable Socket commands;

    private final Ticker ticker;

    private @Nullable Pending oldest;
    private @Nullable Pending newest;
    private int unanswered;

    protected CommandLink(Ticker ticker) {
        this.ticker = ticker;
    }

    protected abstract void onPushed(Message message);

    protected abstract void onLost(Socket socket);

    protected final int unanswered() {
        return unanswered;
    }

    protected final void opened(Sender sender) {
        sender.readers().wake(ticker);
    }

    /** Sends a command in its {@code wireForm}. Without a connection it is dropped. */
    protected final void send(Sender sender, Message command, Message wireForm) {
        ticker.process.deadline = Time.LONG_AGO;
        inbox.wake(ticker);
        if (commands == null) return;
        commands.send(wireForm);
        Pending pending = new Pending(sender, command);
        if (unanswered++ == 0) oldest = pending;
        else requireNonNull(newest).next = pending;
        newest = pending;
    }

    @Override
    public final void onMessage(Socket socket, Message message) {
        if (!socket.equals(commands)) {
            onPushed(message);
            return;
        }
        Pending answered = requireNonNull(oldest);
        oldest = answered.next;
        unanswered--;
        inbox.wake(ticker);
        // A bare OK or PONG says only that the link works.
        if (!(message instanceof Reply.Status)) answered.sender.readers().wake(ticker);
        answered.sender.onReply(answered.command, message);
    }

    @Override
    public final void onClosed(Socket socket) {
        inbox.wake(ticker);
        onLost(socket);
        if (!socket.equals(commands)) return;
        commands = null;
        oldest = null;
        unanswered = 0;
    }
}
