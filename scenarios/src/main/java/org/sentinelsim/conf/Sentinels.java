package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.file.InputException;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.SentinelConf;

/** Works out the sentinels: one for each sentinel.conf, and one for each known peer that none of those describes. */
final class Sentinels {
    private static final int USUAL_COUNT = 3;
    private static final int MOST_ASSUMED = 15;

    /** A sentinel as others list it: by id, with the first file that does and the masters that it is listed under. */
    private record Peer(String id, SentinelFile listedBy, Set<String> masters) {}

    final List<Member> members = new ArrayList<>();

    private final Context context;
    private final Servers servers;
    private final Set<String> masters;
    private final Map<Address, Peer> unclaimed = new LinkedHashMap<>();
    private final Map<SentinelFile, Address> addresses = new LinkedHashMap<>();
    private final List<SentinelFile> guessed = new ArrayList<>();

    Sentinels(List<SentinelFile> files, Servers servers, Context context) {
        this.context = context;
        this.servers = servers;
        this.masters = servers.groups.keySet();
        files.forEach(this::listPeers);
        for (Address address : List.copyOf(unclaimed.keySet())) {
            if (!servers.addresses().contains(address)) continue;
            unclaimed.remove(address);
            context.assume(
                    Topic.SENTINEL_COUNT,
                    "the known sentinel at " + address + ", where a server listens, is forgotten");
        }
        match(files, (file, address) -> file.addresses().contains(address));
        match(
                files,
                (file, address) ->
                        !file.id().isEmpty() && file.id().equals(peer(address).id()));
        match(files, this::couldBe);
        Set<SentinelFile> listed = Set.copyOf(addresses.keySet());
        for (SentinelFile file : files) {
            Member owner = addOwner(file);
            if (!file.rewritten && !listed.contains(file) && listed.size() > 1) {
                context.assume(
                        Topic.SENTINEL_COUNT,
                        List.of(owner),
                        file.path + ", which no peer lists, is a further sentinel's and no template");
            }
        }
        addPeers();
        if (members.isEmpty() || (members.size() == 1 && !files.get(0).rewritten)) addUnknown();
        masters.forEach(this::doubtLoneWatcher);
    }

    private void listPeers(SentinelFile file) {
        file.monitors.forEach((master, monitor) -> monitor.peers.forEach((address, id) -> {
            Peer peer = unclaimed.get(address);
            if (peer == null) {
                peer = unclaimed.values().stream()
                        .filter(moved -> !id.isEmpty() && moved.id().equals(id))
                        .findFirst()
                        .orElseGet(() -> unclaimed.computeIfAbsent(
                                address, unseen -> new Peer(id, file, new LinkedHashSet<>())));
            }
            peer.masters().add(master);
            if (unclaimed.size() > Limits.NODES)
                throw new InputException(file.path + ": the files name over " + Limits.NODES + " sentinels");
        }));
    }

    private Peer peer(Address address) {
        return requireNonNull(unclaimed.get(address));
    }

    /** A sentinel never lists itself, so it may be a peer on its port that only the others list. */
    private boolean couldBe(SentinelFile file, Address address) {
        return file.addresses().isEmpty()
                && file.port() == address.port()
                && !file.knowsPeer(address)
                && (file.id().isEmpty() || peer(address).id().isEmpty());
    }

    private void match(List<SentinelFile> files, BiPredicate<SentinelFile, Address> fits) {
        for (SentinelFile file : files) {
            if (addresses.containsKey(file)) continue;
            List<Address> fitting = unclaimed.keySet().stream()
                    .filter(address -> fits.test(file, address))
                    .toList();
            if (fitting.isEmpty()) continue;
            addresses.put(file, fitting.get(0));
            unclaimed.remove(fitting.get(0));
            if (fitting.size() > 1) guessed.add(file);
        }
    }

    private Member addOwner(SentinelFile file) {
        Address address = addresses.get(file);
        if (address == null) {
            address = file.addresses().stream()
                    .filter(own -> !addresses.containsValue(own)
                            && !servers.addresses().contains(own))
                    .findFirst()
                    .orElse(null);
            if (address != null) addresses.put(file, address);
        }
        Member member = add(address);
        member.claim(file);
        watch(member, file, masters);
        if (guessed.contains(file))
            context.assume(Topic.PLACEMENT, List.of(member), file.path + " is that of " + address);
        Object announced = file.directives.values().get(SentinelConf.ANNOUNCE_IP.name());
        if (address == null && announced != null && !file.addresses().isEmpty()) {
            member.settings.putAll(file.directives.values());
            context.assume(
                    Topic.SENTINEL_COUNT,
                    List.of(member),
                    file.path + " is that of a further sentinel, though it announces the address of another");
        }
        return member;
    }

    private void addPeers() {
        List<Member> added = new ArrayList<>();
        unclaimed.forEach((address, peer) -> {
            Member member = add(address);
            member.settings.putAll(peer.listedBy().settings());
            member.settings.remove(SentinelConf.MYID.name());
            watch(member, peer.listedBy(), peer.masters());
            added.add(member);
        });
        if (added.isEmpty()) return;
        context.assume(
                Topic.SENTINEL_SETTINGS,
                added,
                "each known peer without a file (" + Member.list(added) + ") is alive, and set up like the sentinel"
                        + " that lists it. Remove one that is gone for good, and count it in 'dead-peers'");
    }

    /** A file that no sentinel has run on yet does not say how many get a copy. */
    private void addUnknown() {
        long quorum = members.stream()
                .flatMap(member -> member.monitors.values().stream())
                .mapToLong(settings -> (Long) settings.getOrDefault(SentinelConf.QUORUM.name(), 1L))
                .max()
                .orElse(1);
        Member model = members.isEmpty() ? null : members.get(0);
        while (members.size() < Math.max(USUAL_COUNT, Math.min(MOST_ASSUMED, 2 * quorum - 1))) {
            Member member = add(null);
            if (model == null) {
                masters.forEach(master -> member.monitors.put(master, new LinkedHashMap<>()));
            } else {
                member.settings.putAll(model.settings);
                member.settings.remove(SentinelConf.MYID.name());
                member.monitors.putAll(model.monitors);
            }
        }
        context.assume(
                Topic.SENTINEL_COUNT,
                "there are " + members.size() + " sentinels"
                        + (model == null
                                ? " with Redis's defaults, since no sentinel.conf was given"
                                : " with the same file, since it lists no peer"));
    }

    /** Such a file may be a sample that was left in the folder. */
    private void doubtLoneWatcher(String master) {
        List<Member> watchers = members.stream()
                .filter(member -> member.monitors.containsKey(master))
                .toList();
        if (watchers.size() == 1 && watchers.get(0).file instanceof SentinelFile file && !file.rewritten)
            context.assume(Topic.SENTINEL_COUNT, watchers, "only " + file.path + " watches '" + master + "'");
    }

    private void watch(Member member, SentinelFile file, Set<String> names) {
        file.monitors.forEach((name, monitor) -> {
            if (names.contains(name) && masters.contains(name)) member.monitors.put(name, monitor.directives.values());
        });
    }

    private Member add(@Nullable Address address) {
        Member member = new Member("s" + (members.size() + 1), Role.SENTINEL, address);
        members.add(member);
        return member;
    }
}
