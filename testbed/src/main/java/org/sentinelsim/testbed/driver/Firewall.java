package org.sentinelsim.testbed.driver;

import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Drops packets as they arrive, so that their sender notices nothing. It exists only in the driver's namespace. */
final class Firewall {
    private static final int SCALE = 1_000_000;

    private final Console nft;
    private final Set<String> chains = new HashSet<>();

    /** The packets that one address sends to another. */
    record Route(String from, String to) {
        @Override
        public String toString() {
            return from + " . " + to;
        }
    }

    Firewall(String program) throws IOException {
        nft = new Console("list tables", "table ip testbed", program, "--interactive");
        nft.run("add table ip testbed;"
                + " add map ip testbed routes { type ipv4_addr . ipv4_addr : verdict; };"
                + " add chain ip testbed input { type filter hook input priority 0; };"
                + " add rule ip testbed input ip saddr . ip daddr vmap @routes");
    }

    /** Goes, in one transaction, from one table of the shares of packets lost to another. */
    synchronized void change(Map<Route, Double> before, Map<Route, Double> after) throws IOException {
        StringJoiner gone = new StringJoiner(", ", "delete element ip testbed routes { ", " };").setEmptyValue("");
        StringJoiner come = new StringJoiner(", ", "add element ip testbed routes { ", " }").setEmptyValue("");
        before.forEach((route, loss) -> {
            if (!loss.equals(after.get(route))) gone.add(route.toString());
        });
        for (Map.Entry<Route, Double> wanted : after.entrySet()) {
            if (wanted.getValue().equals(before.get(wanted.getKey()))) continue;
            come.add(wanted.getKey() + " : " + verdict(wanted.getValue()));
        }
        if (gone.length() + come.length() > 0) nft.run(gone + " " + come);
    }

    private String verdict(double loss) throws IOException {
        long lost = Math.round(loss * SCALE);
        if (lost >= SCALE) return "drop";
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
