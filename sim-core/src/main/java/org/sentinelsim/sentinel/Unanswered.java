package org.sentinelsim.sentinel;

import java.util.Arrays;
import org.sentinelsim.kernel.Message;
import org.sentinelsim.wire.Command;
import org.sentinelsim.wire.Hello;

/** The commands on one connection that await their replies, oldest first. A busy peer can leave millions here. */
final class Unanswered {
    private static final byte PING = 0;
    private static final byte HELLO = 1;
    private static final byte OTHER = 2;

    /** Two rings: who sent each, and what. */
    private Instance[] senders = new Instance[4];

    private byte[] kinds = new byte[4];
    private int head;
    private int size;

    int size() {
        return size;
    }

    void add(Instance sender, Command command) {
        if (size == senders.length) grow();
        int slot = (head + size++) & (senders.length - 1);
        senders[slot] = sender;
        kinds[slot] = kindOf(command);
    }

    private static byte kindOf(Command command) {
        return command == Command.Plain.PING ? PING : command instanceof Hello ? HELLO : OTHER;
    }

    /** What had wrapped around moves behind the rest. */
    private void grow() {
        senders = Arrays.copyOf(senders, 2 * size);
        kinds = Arrays.copyOf(kinds, 2 * size);
        System.arraycopy(senders, 0, senders, size, head);
        System.arraycopy(kinds, 0, kinds, size, head);
    }

    /** Hands a reply to the sender of the oldest command. */
    void answer(Message reply) {
        int oldest = head;
        head = (head + 1) & (senders.length - 1);
        size--;
        handTo(senders[oldest], kinds[oldest], reply);
    }

    private static void handTo(Instance sender, byte kind, Message reply) {
        if (kind == PING) sender.onPingReply(reply);
        else if (kind == HELLO) sender.onHelloReply(reply);
        else sender.onAnswer(reply);
    }

    void clear() {
        size = 0;
    }
}
