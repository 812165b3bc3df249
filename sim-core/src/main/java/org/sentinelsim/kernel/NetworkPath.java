package org.sentinelsim.kernel;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The path from one node to another. The other direction is another path. */
final class NetworkPath {
    static final long DROPPED = -1;

    final Node from;
    final Node to;
    final NetworkPath back;
    private final Network network;
    private final Distribution latency;
    private final double usualLoss;
    private @Nullable Rng rng;
    private int changesSeen = -1;
    private double loss;
    private List<Distribution> delays = List.of();
    /** The transit time while it is the same for every packet, else negative. */
    private long steady;

    private long nextLatency;
    private long beforeNext;
    private long afterNext;

    /** Also creates the path in the other direction. */
    NetworkPath(Node from, Node to) {
        this.from = from;
        this.to = to;
        this.network = from.network;
        this.latency = network.routes.latency(from.index, to.index);
        this.usualLoss = network.routes.loss(from.index, to.index);
        this.back = from.equals(to) ? this : new NetworkPath(this);
    }

    private NetworkPath(NetworkPath back) {
        this.from = back.to;
        this.to = back.from;
        this.network = back.network;
        this.latency = back.latency;
        this.usualLoss = back.usualLoss;
        this.back = back;
    }

    /** How long a packet that is sent now takes, or {@link #DROPPED}. */
    long transit() {
        long known = steadyTransit();
        return known >= 0 ? known : drawTransit();
    }

    private long drawTransit() {
        if (isCut()) return DROPPED;
        Rng rng = rng();
        if (loss > 0 && rng.nextDouble() < loss) return DROPPED;
        long transit = latency.sample(rng);
        for (Distribution delay : delays) transit += delay.sample(rng);
        return transit;
    }

    Rng rng() {
        if (rng == null) rng = Rng.of(network.seed, from.name() + ">" + to.name());
        return rng;
    }

    boolean isLossy() {
        return loss > 0;
    }

    boolean isCut() {
        if (changesSeen != network.changes) refresh();
        return loss >= 1 || !to.powered;
    }

    /** How long every packet takes until the network changes; negative if they differ, or are lost. */
    long steadyTransit() {
        if (changesSeen != network.changes) refresh();
        return steady;
    }

    /** Whether the latency alone decides a packet's fate, and the acknowledgement gets through. */
    boolean isUnhindered() {
        return !isCut() && loss == 0 && delays.isEmpty() && !back.isCut();
    }

    /** Each draw is worked out one packet early, so that the processor need not wait for it. */
    long drawLatency() {
        Rng rng = rng();
        long drawn = nextLatency;
        if (rng.position() == beforeNext) rng.rewind(afterNext);
        else drawn = latency.sample(rng);
        beforeNext = rng.position();
        nextLatency = latency.sample(rng);
        afterNext = rng.position();
        rng.rewind(beforeNext);
        return drawn;
    }

    long usualTransit() {
        long transit = latency.median();
        for (Distribution delay : delays) transit += delay.median();
        return transit;
    }

    private void refresh() {
        changesSeen = network.changes;
        loss = usualLoss;
        delays = List.of();
        if (!network.faults.isEmpty()) addFaults();
        boolean even = loss == 0 && to.powered && delays.isEmpty();
        steady = even && latency instanceof Distribution.Constant constant ? constant.median() : -1;
    }

    private void addFaults() {
        for (Impairment fault : network.faults) {
            if (!fault.covers(from, to)) continue;
            loss = 1 - (1 - loss) * (1 - fault.loss);
            if (delays.isEmpty()) delays = new ArrayList<>();
            delays.add(fault.delay);
        }
    }
}
