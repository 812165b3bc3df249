package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.SentinelFile.Monitor;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.file.InputException;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Limits;

/** Works out the sentinels: one for each sentinel.conf, and one for each known peer that none of those describes. */
final class Sentinels {
    private static final int USUAL_COUNT = 3;
    private static final int MOST_ASSUMED = 15;

    /** A sentinel as others list it, with the first that does and the masters that it is listed under. */
    private record Peer(String id, Address address, Member listedBy, Set<String> masters) {}

    final List<Member> all;

    private final Hosts hosts;
    private final Context context;
    private final Map<String, Peer> unclaimed = new LinkedHashMap<>();

    /** Gives each file the address at which its peers list its id. */
    Sentinels(List<Member> members, Hosts hosts, Context context) {
        this.hosts = hosts;
        this.context = context;
        all = new ArrayList<>(members.stream().filter(member -> member.sentinel).toList());
        all.forEach(this::listPeers);
        for (Member sentinel : all) {
            Peer listed = unclaimed.remove(file(sentinel).id());
            if (listed != null && hosts.mayBe(sentinel.host, listed.address().host()))
                hosts.give(sentinel.host, listed.address().host());
        }
    }

    private static SentinelFile file(Member sentinel) {
        return (SentinelFile) requireNonNull(sentinel.file);
    }

    private void listPeers(Member sentinel) {
        sentinel.monitors.forEach((master, monitor) -> monitor.peers.forEach((id, address) -> {
            unclaimed
                    .computeIfAbsent(id, unseen -> new Peer(id, address, sentinel, new LinkedHashSet<>()))
                    .masters()
                    .add(master);
            if (unclaimed.size() > Limits.NODES)
                throw new InputException(sentinel.path() + ": the files name over " + Limits.NODES + " sentinels");
        }));
    }

    /** Adds those that have no file, once the servers have their hosts. */
    void complete(Groups groups) {
        List<Member> given = List.copyOf(all);
        List<Member> added = new ArrayList<>();
        for (Peer peer : unclaimed.values()) {
            if (!isDescribed(peer, given)) added.add(addPeer(peer));
        }
        context.assume(
                Topic.SENTINEL_SETTINGS,
                added,
                "each known peer without a file (%s) is alive, and set up like the sentinel that lists it");
        if (given.isEmpty() || (all.size() == 1 && !file(given.get(0)).rewritten && !hasOtherStatedHosts(groups)))
            addUnknown(groups);
        else if (all.size() == 1 && file(given.get(0)).rewritten) doubtConnection(given.get(0), groups);
        groups.all.forEach(group -> doubtLoneWatcher(group, groups));
        besideTheLastServer(groups);
    }

    /** Whether a file is this peer's, or shows that nothing listens at its address. */
    private boolean isDescribed(Peer peer, List<Member> given) {
        Address address = peer.address();
        Host host = hosts.meant(peer.listedBy(), address.host());
        if (address.port() == 0 || !hosts.mayExist(address.host()) || context.gone.contains(address)) return true;
        if (host != null
                && (host.at(address.port(), true) != null
                        || host.at(address.port(), false) != null
                        || (host.stated && host.hasFileOf(true)))) return true;
        // A sentinel never lists itself, so a file without an id may be that of a peer which only the others list.
        Optional<Member> fitting = given.stream()
                .filter(sentinel -> file(sentinel).id().isEmpty()
                        && sentinel.listensAt(address.port())
                        && hosts.mayBe(sentinel.host, address.host()))
                .filter(sentinel ->
                        sentinel.monitors.values().stream().noneMatch(monitor -> monitor.peers.containsValue(address)))
                .findFirst();
        fitting.ifPresent(sentinel -> {
            hosts.give(sentinel.host, address.host());
            context.assume(Topic.PLACEMENT, List.of(sentinel), name -> sentinel.path() + " is that of " + address);
        });
        return fitting.isPresent();
    }

    private Member addPeer(Peer peer) {
        Member member = copy(
                peer.listedBy(),
                hosts.at(peer.listedBy(), peer.address()),
                peer.address().port());
        member.settings.put(SentinelConf.MYID.name(), peer.id());
        member.monitors.keySet().retainAll(peer.masters());
        return member;
    }

    private Member copy(Member model, Host host, int port) {
        Member member = new Member(true, null, host, port);
        MissingSettings.copy(model, member);
        member.monitors.putAll(model.monitors);
        all.add(member);
        return member;
    }

    private boolean hasOtherStatedHosts(Groups groups) {
        Host own = all.get(0).host;
        return own.stated && groups.servers().anyMatch(server -> server.host.stated && !server.host.equals(own));
    }

    /** A file that no sentinel has run on yet does not say how many get a copy. */
    private void addUnknown(Groups groups) {
        Member model = all.isEmpty() ? null : all.get(0);
        long quorum = model == null
                ? 1
                : model.monitors.values().stream()
                        .mapToLong(monitor -> monitor.directives.number(SentinelConf.QUORUM, 1))
                        .max()
                        .orElse(1);
        boolean local = model == null
                ? groups.all.get(0).master().host.isLocal()
                : model.monitors.values().stream().allMatch(monitor -> Hosts.isLocal(monitor.master.host()));
        while (all.size() < Math.max(USUAL_COUNT, Math.min(MOST_ASSUMED, 2 * quorum - 1))) {
            Host host = !local
                    ? new Host()
                    : model != null ? model.host : groups.all.get(0).master().host;
            int port = (model == null ? SentinelConf.PROCESS.usualPort() : model.mainPort()) + (local ? all.size() : 0);
            if (model == null) all.add(new Member(true, null, host, port));
            else MissingSettings.share(model, copy(model, host, port));
        }
        context.assume(
                Topic.SENTINEL_COUNT,
                "there are " + all.size() + " sentinels"
                        + (model == null
                                ? " with Redis's defaults, since no sentinel.conf was given"
                                : " with the same file, since it lists no peer"));
    }

    private void doubtConnection(Member sentinel, Groups groups) {
        for (Monitor monitor : sentinel.monitors.values()) {
            if (!monitor.replicas.isEmpty()
                    || groups.named(monitor.name).members().size() > 1) continue;
            context.doubt(
                    "never-connected",
                    true,
                    "This sentinel has rewritten its file, and has found no replica and no peer of '" + monitor.name
                            + "'. It may never have reached the master at " + monitor.master
                            + ". Check that address, auth-pass, and the master's bind and protected-mode. If the master does stand alone, nothing can replace it.",
                    file(sentinel).places(monitor.name, SentinelConf.MONITOR_ADDRESS.name()));
        }
    }

    /** Such a file may be a sample that was left in the folder. */
    private void doubtLoneWatcher(Groups.Group group, Groups groups) {
        List<Member> watchers = all.stream()
                .filter(member ->
                        member.monitors.keySet().stream().anyMatch(name -> group.equals(groups.byName.get(name))))
                .toList();
        boolean lone = watchers.size() == 1
                && watchers.get(0).file instanceof SentinelFile file
                && !file.rewritten
                && !watchers.get(0).host.stated;
        if (lone)
            context.assume(
                    Topic.SENTINEL_COUNT,
                    watchers,
                    name -> "only " + watchers.get(0).path() + " watches '" + group.name() + "'");
    }

    /** A sentinel's file lists every address but its own. */
    private void besideTheLastServer(Groups groups) {
        List<Member> lost = all.stream()
                .filter(sentinel -> sentinel.host.isAnonymous() && sentinel.host.members.size() == 1)
                .toList();
        Set<Host> watched = all.stream()
                .filter(sentinel -> !lost.contains(sentinel))
                .map(sentinel -> sentinel.host)
                .collect(Collectors.toSet());
        List<Member> servers = groups.servers().toList();
        List<Host> serving =
                servers.stream().map(server -> server.host).distinct().toList();
        List<Host> bare =
                serving.stream().filter(host -> !watched.contains(host)).toList();
        if (lost.size() != 1 || bare.size() != 1 || watched.isEmpty() || !serving.containsAll(watched)) return;
        Member server = bare.get(0).members.get(0);
        lost.get(0).moveTo(bare.get(0));
        context.assume(
                Topic.PLACEMENT,
                lost,
                name -> name + " shares a host with " + server.name
                        + ", since every other host has a server and a sentinel");
    }
}
