package org.sentinelsim.sentinel;

import org.sentinelsim.kernel.Message;

/** The commands on one connection that await their replies, oldest first. A busy peer can leave millions here. */
final class Unanswered {
    /** A ring of pairs: who sent it, and what. */
    private Object[] ring = new Object[8];

    private int head;
    private int size;

    int size() {
        return size;
    }

    void add(Instance sender, Message command) {
        if (2 * size == ring.length) grow();
        int slot = (head + 2 * size++) & (ring.length - 1);
        ring[slot] = sender;
        ring[slot + 1] = command;
    }

    private void grow() {
        Object[] larger = new Object[2 * ring.length];
        System.arraycopy(ring, head, larger, 0, ring.length - head);
        System.arraycopy(ring, 0, larger, ring.length - head, head);
        ring = larger;
        head = 0;
    }

    /** Hands a reply to the sender of the oldest command, and returns that sender. */
    Instance answer(Message reply) {
        Instance sender = (Instance) ring[head];
        Object command = ring[head + 1];
        head = (head + 2) & (ring.length - 1);
        size--;
        sender.onReply(command, reply);
        return sender;
    }

    void clear() {
        size = 0;
    }
}
