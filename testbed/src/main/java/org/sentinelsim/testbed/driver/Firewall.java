package org.sentinelsim.testbed.driver;

import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.commons.io.function.IOFunction;
import org.sentinelsim.kernel.Time;

/**
 * Drops packets as they arrive, so that their sender notices nothing, and marks those that {@link PacketDelay} delay. It exists
 * only in the driver's namespace.
 */
final class Firewall {
    private static final int SCALE = 1_000_000;

    private final Coprocess nft;
    private final Set<String> chains = new HashSet<>();
    private String cut = "drop";

    /** The packets that one address sends to another. */
    record Route(String from, String to) {
        @Override
        public String toString() {
            return from + " . " + to;
        }
    }

    Firewall(String program) throws IOException {
        nft = new Coprocess("list tables", "table ip testbed", program, "--interactive");
        nft.run("add table ip testbed;"
                + " add map ip testbed routes { type ipv4_addr . ipv4_addr : verdict; };"
                + " add chain ip testbed input { type filter hook input priority 0; };"
                + " add rule ip testbed input ip saddr . ip daddr vmap @routes;"
                + " add chain ip testbed forward { type filter hook forward priority 0; };"
                + " add rule ip testbed forward ip saddr . ip daddr vmap @routes");
    }

    /** A route that is cut has no delay, so what still comes out of its wire was sent before, and is let in. */
    void markDelays() throws IOException {
        cut = "jump cut";
        nft.run("add chain ip testbed cut; add rule ip testbed cut iif lo drop");
        nft.run("add map ip testbed delays { type ipv4_addr . ipv4_addr : mark; };"
                + " add chain ip testbed output { type route hook output priority 0; };"
                + " add rule ip testbed output meta mark set ip saddr . ip daddr map @delays");
    }

    /** Goes from one table of the shares of packets lost to another. */
    void changeLosses(Map<Route, Double> before, Map<Route, Double> after) throws IOException {
        change("routes", before, after, this::verdict);
    }

    void changeDelays(Map<Route, Long> before, Map<Route, Long> after) throws IOException {
        change("delays", before, after, delay -> Long.toString(Time.millis(delay)));
    }

    /** In one transaction. */
    private synchronized <T> void change(
            String map, Map<Route, T> before, Map<Route, T> after, IOFunction<T, String> syntax) throws IOException {
        String elements = " element ip testbed " + map + " { ";
        StringJoiner gone = new StringJoiner(", ", "delete" + elements, " };").setEmptyValue("");
        StringJoiner come = new StringJoiner(", ", "add" + elements, " }").setEmptyValue("");
        before.forEach((route, value) -> {
            if (!value.equals(after.get(route))) gone.add(route.toString());
        });
        for (Map.Entry<Route, T> wanted : after.entrySet()) {
            if (wanted.getValue().equals(before.get(wanted.getKey()))) continue;
            come.add(wanted.getKey() + " : " + syntax.apply(wanted.getValue()));
        }
        if (gone.length() + come.length() > 0) nft.run(gone + " " + come);
    }

    private String verdict(double loss) throws IOException {
        long lost = Math.round(loss * SCALE);
        if (lost >= SCALE) return cut;
        String chain = "lose" + lost;
        if (chains.add(chain)) {
            nft.run("add chain ip testbed " + chain + "; add rule ip testbed " + chain + " numgen random mod " + SCALE
                    + " < " + lost + " drop");
        }
        return "jump " + chain;
    }

    void close() {
        nft.close();
    }
}
