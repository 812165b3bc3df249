package org.sentinelsim.world;

import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.kernel.Network;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;

/** A scenario's topology, as the network asks for it. */
record Routes(Scenario scenario) implements Network.Routes {
    @Override
    public Distribution latency(int from, int to) {
        return scenario.topology().latency(node(from), node(to));
    }

    @Override
    public double loss(int from, int to) {
        return scenario.topology().loss(node(from), node(to));
    }

    @Override
    public long bandwidth(int from, int to) {
        return scenario.topology().bandwidth(node(from), node(to));
    }

    private NodeSpec node(int index) {
        return scenario.nodes().get(index);
    }
}
