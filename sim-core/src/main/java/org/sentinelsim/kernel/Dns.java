package org.sentinelsim.kernel;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Host names, and the faults in looking them up. */
public final class Dns {
    /** What a look-up of one name gives and takes. {@code ip} gives null while the name has no address. */
    private record Entry(Supplier<@Nullable String> ip, Distribution lookup, boolean fails) {}

    private final Map<String, Entry> entries = new HashMap<>();
    private final Map<String, Entry> faulty = new HashMap<>();
    private final Distribution usualLookup;

    public Dns(Distribution usualLookup) {
        this.usualLookup = usualLookup;
    }

    /** The name follows the node to a new address at once. */
    public void register(String name, Node node) {
        register(name, () -> node.address().host());
    }

    public void register(String name, Supplier<@Nullable String> ip) {
        entries.put(key(name), new Entry(ip, usualLookup, false));
    }

    /** Makes a name lead to another node, take another time to look up, or fail. Null leaves that part as it is. */
    public void impair(String name, @Nullable Node pointsTo, @Nullable Distribution lookup, boolean fails) {
        Entry before = entry(name);
        if (before == null) return;
        Supplier<@Nullable String> ip =
                pointsTo == null ? before.ip() : () -> pointsTo.address().host();
        faulty.put(key(name), new Entry(ip, lookup == null ? before.lookup() : lookup, fails));
    }

    public void repair(String name) {
        faulty.remove(key(name));
    }

    /** Sentinels look a name up for every hello, and nearly all names are in lower case already. */
    private @Nullable Entry entry(String name) {
        Entry usual = faulty.isEmpty() ? entries.get(name) : null;
        return usual != null ? usual : faulty.getOrDefault(key(name), entries.get(key(name)));
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    Distribution lookupTime(String name) {
        Entry entry = entry(name);
        return entry == null ? usualLookup : entry.lookup();
    }

    /** The same port at the IP address that the name stands for now, or null. */
    public @Nullable Address resolve(Address address) {
        return resolve(address, false);
    }

    @Nullable
    Address resolve(Address address, boolean despiteFailure) {
        if (!address.named()) return address;
        if (address.host().equalsIgnoreCase("localhost")) return address.or(Address.LOOPBACK, 0);
        Entry entry = entry(address.host());
        String ip = entry == null || (entry.fails() && !despiteFailure)
                ? null
                : entry.ip().get();
        return ip == null ? null : new Address(ip, address.port());
    }
}
