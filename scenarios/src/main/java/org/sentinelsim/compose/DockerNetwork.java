package org.sentinelsim.compose;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.sentinelsim.conf.ConfLine;
import org.sentinelsim.conf.Import;
import org.sentinelsim.conf.Origins.Publication;
import org.sentinelsim.kernel.Address;

/**
 * The containers' addresses, and the ports that the machine publishes for them. A scenario has no such ports, so an
 * address of the machine is replaced by that of the container which it leads to.
 */
final class DockerNetwork {
    private static final String LOOPBACK = "localhost|127\\..*|::1";
    private static final String IP = "[\\d.]+";
    /** Docker gives these to containers, and the first of each network to the machine. */
    private static final String OF_A_CONTAINER = "172\\.(1[6-9]|2\\d|3[01])\\.\\d+\\.(?!1$)\\d+";
    /** Stands for the machine where a variable without a value names it. */
    private static final String MACHINE = Import.MADE_UP_ADDRESSES + "255.1";

    private static final String ANNOUNCE_IP = "(replica-|slave-)?announce-ip";
    private static final String ANNOUNCE_PORT = "(replica-|slave-)?announce-port";

    /** What the files call the machine. */
    final Set<String> machineNames = new LinkedHashSet<>();
    /** The address and then the names of each container. */
    final List<List<String>> hosts = new ArrayList<>();

    private final Map<String, List<String>> addressesOf = new HashMap<>();
    private final Set<String> known = new LinkedHashSet<>();

    private record Target(ComposeService service, int port) {}

    private final Map<Integer, Target> published = new LinkedHashMap<>();

    /** Services that share another's network, or the machine's, share its host. */
    DockerNetwork(List<ComposeService> services) {
        services.stream().filter(service -> sharedWith(service).isEmpty()).forEach(this::addContainers);
        for (ComposeService service : services) {
            String other = sharedWith(service);
            if (other.equals("host") && !addressesOf.containsKey(other))
                addressesOf.put(other, List.of(addHost(List.of(), Optional.of(Address.LOOPBACK))));
            if (!other.isEmpty() && !addressesOf.containsKey(other))
                throw service.yaml().get("network_mode").fail("names a service that runs no server or sentinel");
            if (!other.isEmpty()) addressesOf.put(service.name(), requireNonNull(addressesOf.get(other)));
            else service.publishedPorts().forEach((outer, inner) -> published.put(outer, new Target(service, inner)));
        }
    }

    private static String sharedWith(ComposeService service) {
        String mode = service.text("network_mode");
        return mode.equals("host") || mode.startsWith("service:") ? mode.replaceFirst("^service:", "") : "";
    }

    private void addContainers(ComposeService service) {
        List<String> addresses = new ArrayList<>(List.of(addHost(service.names(), service.fixedAddress())));
        for (int i = 2; i <= service.containers(); i++)
            addresses.add(addHost(List.of(service.names().get(0) + "-" + i), Optional.empty()));
        addressesOf.put(service.name(), addresses);
    }

    private String addHost(List<String> names, Optional<String> fixed) {
        List<String> aliases = new ArrayList<>(names);
        aliases.add(0, fixed.orElse(Import.MADE_UP_ADDRESSES + hosts.size() / 250 + "." + (1 + hosts.size() % 250)));
        hosts.add(aliases);
        known.addAll(aliases);
        return aliases.get(0);
    }

    /** One for each of its containers. */
    List<String> addresses(ComposeService service) {
        return requireNonNull(addressesOf.get(service.name()));
    }

    boolean usesTheMachinesNetwork(ComposeService service) {
        return addresses(service).contains(Address.LOOPBACK);
    }

    boolean isContainerName(String host) {
        return known.contains(host) && !host.matches(IP);
    }

    /** A name counts only if it is Docker's own for the machine, or has a domain. */
    private boolean isMachine(String host) {
        return !known.contains(host)
                && !host.matches(LOOPBACK + "|" + OF_A_CONTAINER)
                && (host.contains(".") || isUnfilled(host));
    }

    private static boolean isUnfilled(String host) {
        return host.matches("\\$\\{(\\w*_)?(host_?ip|(external|public|local|announce)_ip|ip(_addr(ess)?)?)}");
    }

    /** Where an address leads, as the scenario has it. A name stays a name, since a sentinel may refuse one. */
    private Address inside(Address address) {
        if (!isMachine(address.host())) return address;
        boolean named = !address.host().matches(IP) && !isUnfilled(address.host());
        Target target = published.get(address.port());
        if (target == null) return isUnfilled(address.host()) ? new Address(MACHINE, address.port()) : address;
        machineNames.add(isUnfilled(address.host()) ? address.host().toUpperCase(Locale.ROOT) : address.host());
        return new Address(
                named
                        ? target.service().names().get(0)
                        : addresses(target.service()).get(0),
                target.port());
    }

    /** Empty for a process that the others know by its container's own address. */
    Optional<Publication> publication(ComposeProcess process) {
        if (usesTheMachinesNetwork(process.service()) || published.isEmpty()) return Optional.empty();
        // A replica that calls through the machine seems to the master to be the machine.
        Optional<String> seenAs = process.line("replicaof|slaveof")
                .flatMap(ComposeProcess::target)
                .map(Address::host);
        return process.value(ANNOUNCE_IP)
                .or(() -> seenAs)
                .filter(this::isMachine)
                .map(machine -> {
                    String shown = isUnfilled(machine) ? machine.toUpperCase(Locale.ROOT) : machine;
                    return new Publication(
                            new Address(shown, process.number(ANNOUNCE_PORT).orElse(process.port())),
                            publishedPort(process)
                                    .map(port -> new Address(shown, port))
                                    .orElse(null));
                });
    }

    Optional<Integer> publishedPort(ComposeProcess process) {
        return published.keySet().stream()
                .filter(port -> new Target(process.service(), process.port()).equals(published.get(port)))
                .findFirst();
    }

    /** Its lines, with the machine's addresses replaced. */
    List<ConfLine> translated(ComposeProcess process) {
        if (usesTheMachinesNetwork(process.service())) return process.lines();
        List<ConfLine> lines =
                new ArrayList<>(process.lines().stream().map(this::translated).toList());
        publication(process).ifPresent(publication -> {
            Address known = publication.known();
            boolean announced = process.line(ANNOUNCE_IP).isPresent();
            // The master sees an address, whatever name the replica has dialled.
            Address address =
                    inside(new Address(announced ? known.host().toLowerCase(Locale.ROOT) : MACHINE, known.port()));
            ConfLine ip = process.line(ANNOUNCE_IP)
                    .or(() -> process.line("replicaof|slaveof"))
                    .orElseThrow();
            String start = process.sentinel() ? "sentinel announce-" : "replica-announce-";
            lines.removeIf(line -> ComposeProcess.is(line, ANNOUNCE_IP + "|" + ANNOUNCE_PORT));
            lines.add(ip.with(start + "ip " + address.host()));
            lines.add(process.line(ANNOUNCE_PORT).orElse(ip).with(start + "port " + address.port()));
        });
        machineNames.remove(MACHINE);
        return lines;
    }

    private ConfLine translated(ConfLine line) {
        Optional<Address> written = ComposeProcess.target(line).filter(address -> isMachine(address.host()));
        if (written.isEmpty()) return line;
        Address address = inside(written.get());
        List<String> words = new ArrayList<>(line.arguments());
        words.set(ComposeProcess.hostIndex(line), address.host());
        words.set(ComposeProcess.hostIndex(line) + 1, Integer.toString(address.port()));
        return line.with(
                line.keyword() + " " + words.stream().map(ConfLine::quote).collect(Collectors.joining(" ")));
    }
}
