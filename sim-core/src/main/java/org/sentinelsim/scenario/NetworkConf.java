package org.sentinelsim.scenario;

import static org.sentinelsim.scenario.Values.DISTRIBUTION;
import static org.sentinelsim.scenario.Values.SHARE;
import static org.sentinelsim.scenario.Values.size;

import org.sentinelsim.kernel.Distribution;

/** The directives of the network. */
public final class NetworkConf {
    public static final Table TABLE = new Table();

    public static final Directive<Distribution> LATENCY =
            TABLE.row("latency", DISTRIBUTION, "0.1ms", "One way, between two hosts");
    public static final Directive<Distribution> ZONE_LATENCY = TABLE.derived(
            "zone-latency",
            DISTRIBUTION,
            settings -> settings.get(LATENCY),
            "One way, between two zones; as latency if not given");
    public static final Directive<Distribution> LOOPBACK_LATENCY =
            TABLE.row("loopback-latency", DISTRIBUTION, "0.1ms", "One way, within a host");
    public static final Directive<Double> LOSS =
            TABLE.row("loss", SHARE, 0, "The share of packets lost between two hosts");
    public static final Directive<Long> BANDWIDTH =
            TABLE.row("bandwidth", size(1), "125m", "Bytes a second, for the snapshot of a full sync");
    public static final Directive<Distribution> LOOKUP =
            TABLE.row("lookup", DISTRIBUTION, "0ms", "How long looking up a host name blocks the process");

    private NetworkConf() {}
}
