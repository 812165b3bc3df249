package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Address;

/** The hosts of a deployment, and which address or name leads to which. */
final class Hosts {
    private static final int LONGEST_NAME = 58;

    private final Layout layout;
    private final Map<String, Host> byAlias = new HashMap<>();
    private final Map<Host, String> labels = new HashMap<>();

    /** Whether a hosts file lists every host, so that a name which it lacks leads nowhere. */
    private final boolean allNamesKnown;

    private int invented;

    Hosts(Layout layout, List<Config> configs) {
        this.layout = layout;
        for (List<String> aliases : layout.aliases) {
            Host host = aliases.stream()
                    .map(byAlias::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseGet(Host::new);
            aliases.stream().filter(alias -> !byAlias.containsKey(alias)).forEach(alias -> give(host, alias));
        }
        layout.zones.forEach((host, zone) -> at(host).zone = zone);
        allNamesKnown = configs.stream()
                .allMatch(config -> !config.hosts().isEmpty() && layout.listed.containsAll(config.hosts()));
    }

    /** Whether an address or name means the host of whoever uses it. */
    static boolean isLocal(String host) {
        return host.matches("127\\.0\\.[01]\\.1|::1|localhost");
    }

    /** The host with this address or name, which is made if there is none. */
    Host at(String alias) {
        if (!byAlias.containsKey(alias)) give(new Host(), alias);
        return requireNonNull(byAlias.get(alias));
    }

    /** The same for the host that a member means by an address. */
    Host at(Member speaker, Address address) {
        return isLocal(address.host()) ? speaker.host : at(address.host());
    }

    /** The host that a member means by an address or name, if that is known. */
    @Nullable
    Host meant(Member speaker, String alias) {
        return isLocal(alias) ? speaker.host : byAlias.get(alias);
    }

    @Nullable
    Member find(Member speaker, Address address, boolean sentinel) {
        Host host = meant(speaker, address.host());
        return host == null ? null : host.at(address.port(), sentinel);
    }

    /** Whether there may be a host of that name or address, though no file is from it. */
    boolean mayExist(String alias) {
        return Address.isIp(alias) || byAlias.containsKey(alias) || !allNamesKnown;
    }

    /** Whether nothing speaks against a host being the one that has this address or name. */
    boolean mayBe(Host host, String alias) {
        Host owner = byAlias.get(alias);
        if (isLocal(alias) || host.equals(owner)) return host.equals(owner);
        if (owner != null) return host.isAnonymous() && owner.hasRoomFor(host);
        return Address.isIp(alias) ? host.ip == null : !allNamesKnown;
    }

    /** Makes a host the one that has this address or name. */
    void give(Host host, String alias) {
        Host owner = byAlias.putIfAbsent(alias, host);
        if (owner != null) merge(host, owner);
        else if (Address.isIp(alias) && host.ip == null) host.ip = alias;
        else if (!Address.isIp(alias) && host.name == null) host.name = alias;
    }

    /** Moves the processes of an anonymous host to another. */
    private static void merge(Host from, Host to) {
        if (!from.equals(to)) List.copyOf(from.members).forEach(member -> member.moveTo(to));
    }

    /** The port at which others reach a port of a stated host. */
    int outerPort(String host, int port) {
        return layout.forwarded.getOrDefault(host, Map.of()).getOrDefault(port, port);
    }

    /** An address or name as the scenario has it: the first of its host's. */
    String canonical(String alias) {
        Host host = isLocal(alias) ? null : byAlias.get(alias);
        return host == null || host.members.isEmpty()
                ? alias
                : Address.isIp(alias) ? ipOf(host) : requireNonNull(host.name);
    }

    Address canonical(Address address) {
        return address.or(canonical(address.host()), 0);
    }

    /** A host whose address no file gives has one from a range that is kept for tests. */
    String ipOf(Host host) {
        while (host.ip == null) {
            String free = Import.MADE_UP_ADDRESSES + invented / 250 + "." + (1 + invented++ % 250);
            if (!byAlias.containsKey(free)) give(host, free);
        }
        return host.ip;
    }

    /** A host's name in the scenario. */
    String label(Host host) {
        return labels.computeIfAbsent(host, unseen -> {
            boolean madeUp = ipOf(host).startsWith(Import.MADE_UP_ADDRESSES);
            String own = !madeUp ? ipOf(host) : host.name != null ? host.name : host.members.get(0).name;
            String label = "host-" + own.replaceAll("[^A-Za-z0-9]", "-");
            label = label.substring(0, Math.min(LONGEST_NAME, label.length()));
            return labels.containsValue(label) ? label + "-" + labels.size() : label;
        });
    }
}
