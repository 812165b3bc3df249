package org.sentinelsim.sentinel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Id;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Node;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.node.Daemon;
import org.sentinelsim.node.Installation;
import org.sentinelsim.node.Journal;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.SentinelConf;
import org.sentinelsim.sentinel.SavedConfig.KnownSentinel;
import org.sentinelsim.sentinel.SavedConfig.Monitor;

/** A node that runs a sentinel. */
public final class SentinelNode extends Installation {
    private final long seed;
    private final Function<String, NodeSpec> firstMaster;
    private final Map<String, Address> toldOnJoining = new HashMap<>();
    private @Nullable SavedConfig config;

    public SentinelNode(NodeSpec spec, Node node, Journal journal, long seed, Function<String, NodeSpec> firstMaster) {
        super(spec, node, journal, seed);
        this.seed = seed;
        this.firstMaster = firstMaster;
    }

    @Override
    protected Daemon create() {
        return new Sentinel(this, config());
    }

    /** A sentinel that has run for long; {@link Settling} gives it what it would know by now. */
    public Settling settle(int nodes) {
        config = new SavedConfig(spec().settings());
        return new Settling(install(new Sentinel(this, config)), spec(), nodes);
    }

    @Override
    public void loseDisk() {
        config = null;
    }

    @Override
    public void loseId() {
        config().id = null;
    }

    @Override
    public void join(Function<String, Installation> currentMaster) {
        for (String name : spec().monitors().keySet()) {
            Installation master = currentMaster.apply(name);
            toldOnJoining.put(
                    name, takesNames() ? master.contact() : master.node().address());
        }
    }

    private boolean takesNames() {
        return spec().settings().get(SentinelConf.RESOLVE_HOSTNAMES);
    }

    private SavedConfig config() {
        if (config != null) return config;
        SavedConfig written = new SavedConfig(spec().settings());
        List<KnownSentinel> dead = new ArrayList<>();
        for (int i = 1; i <= spec().settings().get(SentinelConf.DEAD_PEERS); i++) {
            dead.add(new KnownSentinel(Id.random(Rng.of(seed, "dead peer " + i)), new Address("10.255.0." + i, 26379)));
        }
        spec().monitors().forEach((name, settings) -> {
            NodeSpec first = firstMaster.apply(name);
            Address address = toldOnJoining.getOrDefault(name, takesNames() ? first.contact() : first.address());
            written.monitors.put(name, new Monitor(name, address, settings, 0, 0, List.of(), dead));
        });
        config = written;
        return written;
    }
}
