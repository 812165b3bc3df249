package org.sentinelsim.kernel;

import java.util.BitSet;

/** A fault on every link from one set of nodes to another: a share of packets is lost, and the rest come later. */
public final class Impairment {
    private static final Distribution NO_DELAY = new Distribution.Constant(0);

    private final BitSet from = new BitSet();
    private final BitSet to = new BitSet();
    final double loss;
    final Distribution delay;

    public Impairment(List<Node> from, List<Node> to, double loss, Distribution delay) {
        from.forEach(node -> this.from.set(node.index));
        to.forEach(node -> this.to.set(node.index));
        this.loss = loss;
        this.delay = delay;
    }

    public static Impairment cut(List<Node> from, List<Node> to) {
        return new Impairment(from, to, 1, NO_DELAY);
    }

    boolean covers(Node sender, Node receiver) {
        return sender != receiver && from.get(sender.index) && to.get(receiver.index);
    }
}
