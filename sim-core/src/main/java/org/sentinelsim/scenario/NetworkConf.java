package org.sentinelsim.scenario;

import static org.sentinelsim.scenario.Directive.Trait.SIMULATED;
import static org.sentinelsim.scenario.Values.DISTRIBUTION;
import static org.sentinelsim.scenario.Values.SHARE;
import static org.sentinelsim.scenario.Values.size;

import org.sentinelsim.kernel.Distribution;

/** The directives of the network. */
public final class NetworkConf {
    public static final Table TABLE = new Table();

    public static final Directive<Distribution> LATENCY = TABLE.row(
                    "latency", DISTRIBUTION, "One way, between two hosts", SIMULATED)
            .orElse("0.1ms");
    public static final Directive<Distribution> ZONE_LATENCY = TABLE.row(
                    "zone-latency", DISTRIBUTION, "One way, between two zones; as latency if not given", SIMULATED)
            .orElseGet(settings -> settings.get(LATENCY));
    public static final Directive<Distribution> LOOPBACK_LATENCY = TABLE.row(
                    "loopback-latency", DISTRIBUTION, "One way, within a host", SIMULATED)
            .orElse("0.1ms");
    public static final Directive<Double> LOSS = TABLE.row(
                    "loss", SHARE, "The share of packets lost between two hosts", SIMULATED)
            .orElse(0);
    public static final Directive<Long> BANDWIDTH = TABLE.row(
                    "bandwidth", size(1), "Bytes a second, for the snapshot of a full sync", SIMULATED)
            .orElse("125m");
    public static final Directive<Distribution> LOOKUP = TABLE.row(
                    "lookup", DISTRIBUTION, "How long looking up a host name blocks the process", SIMULATED)
            .orElse("0ms");

    private NetworkConf() {}
}
