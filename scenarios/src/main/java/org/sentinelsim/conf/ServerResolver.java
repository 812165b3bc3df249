package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.SentinelFile.Monitor;
import org.sentinelsim.file.InputException;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Limits;

/** Finds the server behind each address that the files name: one of those with a file, an assumed one, or none. */
final class ServerResolver {
    /** What one sentinel's file says of one master. */
    record View(Member sentinel, Monitor monitor) {}

    final List<Member> all;

    /** The views of each name, those of the commonest name first. */
    final Map<String, List<View>> views = new LinkedHashMap<>();

    private final Hosts hosts;
    private final Context context;

    /** The servers to which an address has been matched. */
    private final Set<Member> identified = new HashSet<>();

    ServerResolver(List<Member> members, Hosts hosts, Context context) {
        this.hosts = hosts;
        this.context = context;
        all = new ArrayList<>(
                members.stream().filter(member -> !member.sentinel).toList());
        Map<String, List<View>> byName = new LinkedHashMap<>();
        for (Member sentinel : members)
            sentinel.monitors.forEach((name, monitor) ->
                    byName.computeIfAbsent(name, unseen -> new ArrayList<>()).add(new View(sentinel, monitor)));
        byName.entrySet().stream()
                .sorted(Comparator.comparing(named -> -named.getValue().size()))
                .forEach(named -> views.put(named.getKey(), named.getValue()));
        List<View> leading = views.values().stream().map(this::leading).toList();
        leading.forEach(view -> identify(view.sentinel(), view.monitor().master, server -> server.replicaOf() == null));
        // A former master keeps a file without replicaof, if CONFIG REWRITE could not change it.
        for (View view : leading)
            view.monitor().replicas.forEach(address -> identify(view.sentinel(), address, server -> false));
        leading.forEach(this::findMaster);
        views.values().forEach(this::findOtherNames);
        List.copyOf(all).forEach(this::findFollowed);
        views.values().forEach(this::findKnownReplicas);
    }

    /** The view with the highest config epoch; among those, one that finds a master, and then the commonest. */
    View leading(List<View> named) {
        return Collections.max(
                named,
                Comparator.<View>comparingLong(view -> view.monitor().configEpoch())
                        .thenComparing(view -> monitored(view) != null
                                && requireNonNull(monitored(view)).replicaOf() == null)
                        .thenComparing(view -> named.stream()
                                .filter(other -> other.monitor().master.equals(view.monitor().master))
                                .count()));
    }

    @Nullable
    Member monitored(View view) {
        return hosts.find(view.sentinel(), view.monitor().master, false);
    }

    /** The server that a server's replicaof line leads to. */
    @Nullable
    Member followed(Member server) {
        Address address = server.replicaOf();
        return address == null ? null : hosts.find(server, address, false);
    }

    /** Matches an address to a server that listens there, or that could. Says whether there is one. */
    private boolean identify(Member speaker, Address address, Predicate<Member> fits) {
        Member known = hosts.find(speaker, address, false);
        List<Member> fitting = known != null
                ? List.of(known)
                : all.stream()
                        .filter(server ->
                                isFree(server, address) && server.listensAt(address.port()) && fits.test(server))
                        // Of two files that could be the master's, one called replica.conf is the less likely.
                        .sorted(Comparator.comparing(
                                server -> server.path().toString().matches("(?is).*(replica|slave)[^/]*(/[^/]*)?")))
                        .toList();
        if (fitting.isEmpty()) return false;
        if (known == null) claim(fitting.get(0), address, fitting.size() > 1);
        identified.add(fitting.get(0));
        return true;
    }

    private boolean isFree(Member server, Address address) {
        return server.file != null && !identified.contains(server) && hosts.mayBe(server.host, address.host());
    }

    private void claim(Member server, Address address, boolean guessed) {
        if (guessed || !server.host.isAnonymous())
            context.assume(Topic.PLACEMENT, List.of(server), name -> server.path() + " is that of " + address);
        hosts.give(server.host, address.host());
    }

    /** The files without replicaof to which no monitor line leads. */
    List<Member> unwatchedMasters() {
        return all.stream()
                .filter(server -> server.file != null && server.replicaOf() == null && !identified.contains(server))
                .toList();
    }

    /** A master's file that listens elsewhere stays as it is. Only where there is none is a master assumed. */
    private void findMaster(View view) {
        Address address = view.monitor().master;
        if (monitored(view) != null) return;
        boolean only = views.size() == 1;
        Optional<Member> meant = unwatchedMasters().stream()
                .filter(server -> only || server.listensAt(address.port()) || identified.isEmpty())
                .findFirst();
        if (meant.isEmpty()) assume(view.sentinel(), address);
        else if (isFree(meant.get(), address)) claim(meant.get(), address, false);
    }

    /** One sentinel may know by name the master that the others know by its address. */
    private void findOtherNames(List<View> named) {
        Member master = monitored(leading(named));
        for (View view : named) {
            Address address = view.monitor().master;
            if (master == null
                    || !address.named()
                    || hosts.meant(view.sentinel(), address.host()) != null
                    || !hosts.mayBe(master.host, address.host())) continue;
            hosts.give(master.host, address.host());
            context.assume(Topic.OTHER, List.of(master), name -> address.host() + " is a name of the host of " + name);
        }
    }

    private void findFollowed(Member replica) {
        Address address = replica.replicaOf();
        if (address == null || followed(replica) != null) return;
        // The sentinels may know by its address the master that replicas know by name, or the other way round.
        Optional<Member> master = all.stream()
                .filter(server -> server.replicaOf() == null
                        && server.listensAt(address.port())
                        && hosts.mayBe(server.host, address.host()))
                .filter(server -> server.file == null || !identified.contains(server) || !views.isEmpty())
                .max(Comparator.comparing(identified::contains));
        if (master.isPresent() && master.get().file != null) claim(master.get(), address, false);
        else if (master.isPresent()) hosts.give(master.get().host, address.host());
        else if (views.isEmpty() && unwatchedMasters().isEmpty() && !hasServerFile(replica, address))
            assume(replica, address);
        else if (views.isEmpty() && Hosts.isLocal(address.host())) assume(replica, address);
        if (views.isEmpty() && followed(replica) != null) identified.add(followed(replica));
    }

    private void findKnownReplicas(List<View> named) {
        long newest = leading(named).monitor().configEpoch();
        for (View view : named) {
            for (Address address : view.monitor().replicas) {
                boolean found = identify(view.sentinel(), address, server -> server.replicaOf() != null)
                        || identify(view.sentinel(), address, server -> true);
                if (!found
                        && view.monitor().configEpoch() == newest
                        && !(hasServerFile(view.sentinel(), address) && isStated(view.sentinel(), address)))
                    assume(view.sentinel(), address);
            }
        }
    }

    private boolean hasServerFile(Member speaker, Address address) {
        Host host = hosts.meant(speaker, address.host());
        return host != null && host.hasFileOf(false);
    }

    private boolean isStated(Member speaker, Address address) {
        Host host = hosts.meant(speaker, address.host());
        return host != null && host.stated;
    }

    private void assume(Member speaker, Address address) {
        if (!hosts.mayExist(address.host()) || address.port() == 0 || context.gone.contains(address)) return;
        identified.add(add(hosts.at(speaker, address), address.port()));
    }

    /** A server that has no file. */
    Member add(Host host, int port) {
        if (all.size() >= Limits.NODES) throw new InputException("the files name over " + Limits.NODES + " servers");
        Member server = new Member(false, null, host, port);
        all.add(server);
        return server;
    }
}
