package org.sentinelsim.conf;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.kernel.Address;

/** Decides which members share a host. An address settles it; the rest is inferred, and said to be. */
final class Hosts {
    private static final int LONGEST_NAME = 58;

    private final Context context;
    private final List<Member> servers;
    private final List<Member> sentinels;
    private final List<Member> all;
    private final List<Member> unplaced;
    private final Map<String, String> names = new HashMap<>();

    Hosts(ConfFiles files, List<Member> servers, List<Member> sentinels, Context context) {
        this.context = context;
        this.servers = servers;
        this.sentinels = sentinels;
        all = Stream.concat(servers.stream(), sentinels.stream()).toList();
        unplaced = new ArrayList<>(
                all.stream().filter(member -> member.address == null).toList());
        onLoopback();
        byFolder(files);
        besideTheLastServer();
        if (!unplaced.isEmpty()) {
            context.assume(
                    Topic.PLACEMENT,
                    unplaced,
                    "a node whose address no file gives (" + Member.list(unplaced) + ") has a host of its own");
        }
        for (Member member : all) {
            if (member.file != null && member.file.bindsOnlyLoopback() && !ConfFile.isLoopback(member.place))
                context.assume(Topic.OTHER, "others reach " + member.file.path + ", though it binds only to loopback");
        }
    }

    /** Only a sentinel on the master's own host can watch it at a loopback address. */
    private void onLoopback() {
        Set<Address> taken = all.stream().map(member -> member.address).collect(Collectors.toCollection(HashSet::new));
        for (Member sentinel : List.copyOf(unplaced)) {
            if (!(sentinel.file instanceof SentinelFile file) || file.port() == 0) continue;
            Address local =
                    new Address(file.monitors.values().iterator().next().master.host(), file.port());
            if (!ConfFile.isLoopback(local.host()) || !taken.add(local)) continue;
            sentinel.address = local;
            sentinel.place = local.host();
            unplaced.remove(sentinel);
        }
        List<Member> local =
                all.stream().filter(member -> ConfFile.isLoopback(member.place)).toList();
        if (local.size() > 1) {
            context.assume(
                    Topic.PLACEMENT,
                    local,
                    "nodes at one loopback address (" + Member.list(local) + ") share a host, as in a trial set-up");
        }
    }

    /** Whether two files lie in a folder that holds the only sentinel of one host, as other folders do for others. */
    static boolean inOneHostsFolder(ConfFile sentinel, ConfFile server, ConfFiles files) {
        return Objects.equals(sentinel.folder(), server.folder())
                && files.sentinels().size() > 1
                && files.sentinels().stream()
                        .allMatch(other -> other.equals(sentinel) || !Objects.equals(other.folder(), server.folder()));
    }

    private void byFolder(ConfFiles files) {
        for (Member sentinel : sentinels) {
            for (Member server : servers) {
                if (sentinel.file == null || server.file == null) continue;
                if (!inOneHostsFolder(sentinel.file, server.file, files)) continue;
                if (unplaced.remove(sentinel)) share(sentinel, server, "their files share a folder");
                else if (unplaced.remove(server)) share(server, sentinel, "their files share a folder");
                else continue;
                unplaced.remove(server);
            }
        }
    }

    /** A sentinel's file lists every address but its own. */
    private void besideTheLastServer() {
        List<Member> lost = sentinels.stream().filter(unplaced::contains).toList();
        Set<String> watched = sentinels.stream()
                .filter(sentinel -> !lost.contains(sentinel))
                .map(sentinel -> sentinel.place)
                .collect(Collectors.toSet());
        List<Member> bare = servers.stream()
                .filter(server -> !watched.contains(server.place))
                .toList();
        boolean pattern = !watched.isEmpty() && places(servers).containsAll(watched);
        if (lost.size() == 1 && places(bare).size() == 1 && pattern) {
            unplaced.remove(lost.get(0));
            share(lost.get(0), bare.get(0), "every other host has a server and a sentinel");
        }
    }

    private static Set<String> places(List<Member> members) {
        return members.stream().map(member -> member.place).collect(Collectors.toSet());
    }

    private void share(Member guest, Member host, String reason) {
        guest.place = host.place;
        context.assume(
                Topic.PLACEMENT, List.of(guest), guest.name + " shares a host with " + host.name + ": " + reason);
    }

    /** The name of a member's host in the scenario. */
    String of(Member member) {
        return names.computeIfAbsent(member.place, place -> {
            String name = "host-" + place.replaceAll("[^A-Za-z0-9]", "-");
            name = name.substring(0, Math.min(LONGEST_NAME, name.length()));
            return names.containsValue(name) ? name + "-" + names.size() : name;
        });
    }
}
