package org.sentinelsim.draft;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sentinelsim.directive.ProcessConf;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Values;

/** Gives each node its zone and its address: the one that it asks for, or its host's IP address and a free port. */
final class AddressPlan {
    /** The four numbers are spelled out, since TeaVM's matcher fails on a group that is repeated three times. */
    private static final Pattern ADDRESS =
            Pattern.compile("(\\d{1,3}\\.\\d{1,3}\\.\\d{1,3}\\.\\d{1,3}|\\[[0-9a-fA-F:.]+\\])(?::(\\d{1,5}))?");

    private final Map<String, String> ipOfHost = new HashMap<>();
    private final Set<String> ips = new HashSet<>();
    private final Set<Address> taken = new HashSet<>();
    private final Map<String, Address> asked = new HashMap<>();
    private final Map<String, String> zoneOfHost = new HashMap<>();
    private int hosts;

    AddressPlan(List<NodeDraft> drafts) {
        for (NodeDraft draft : drafts) {
            String zone = draft.read("zone", NodeDraft.NAME, "");
            if (!zone.isEmpty()
                    && !zoneOfHost.computeIfAbsent(draft.host(), host -> zone).equals(zone))
                throw draft.fail("zone", "host '" + draft.host() + "' is already in another zone");

            Entry entry = draft.own("address");
            if (entry == null) continue;
            Matcher parts = ADDRESS.matcher(entry.text());
            if (!parts.matches()) throw entry.fail(Values.quoted(entry) + " is not an address such as 10.0.0.5:6379");
            int port = parts.group(2) == null
                    ? draft.role().usualPort()
                    : Values.integer(1, 65_535).read(entry.with(parts.group(2)));
            Address address = new Address(parts.group(1).replaceAll("[\\[\\]]", ""), port);
            if (!taken.add(address)) throw entry.fail("another node already listens at " + address);
            asked.put(draft.name(), address);
            ips.add(address.host());
            ipOfHost.putIfAbsent(draft.host(), address.host());
        }
    }

    NodeSpec place(NodeDraft draft, Settings settings) {
        Address address = assign(draft, settings);
        String hostname = draft.read("hostname", Values.HOST, "");
        Address contact = hostname.isEmpty() ? address : new Address(hostname, address.port());
        if (!hostname.isEmpty() && !contact.named())
            throw draft.fail("hostname", "is an IP address; that goes under 'address'");
        String zone = zoneOfHost.getOrDefault(draft.host(), "");
        return new NodeSpec(
                draft.index(),
                draft.name(),
                draft.group(),
                draft.role(),
                draft.host(),
                zone,
                address,
                contact,
                settings,
                "",
                "",
                Map.of());
    }

    private Address assign(NodeDraft draft, Settings settings) {
        Address address = asked.get(draft.name());
        if (address != null) return address;
        String ip = ipOfHost.computeIfAbsent(draft.host(), unseen -> nextIp());
        int port = draft.role().isRedis()
                ? ProcessConf.of(settings).firstPort(settings)
                : draft.role().usualPort();
        while (!taken.add(new Address(ip, port))) port++;
        return new Address(ip, port);
    }

    private String nextIp() {
        String ip;
        do {
            ip = "10.0." + hosts / 250 + "." + (hosts % 250 + 1);
            hosts++;
        } while (!ips.add(ip));
        return ip;
    }
}
