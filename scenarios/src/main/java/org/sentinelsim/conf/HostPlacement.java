package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.directive.Listening;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Address;

/** Puts the process of each file on a host, by what the user states and what the file says of itself. */
final class HostPlacement {
    private final Hosts hosts;
    private final Context context;
    private final List<Member> members = new ArrayList<>();
    private final List<Member> forwarded = new ArrayList<>();

    private HostPlacement(Hosts hosts, Context context) {
        this.hosts = hosts;
        this.context = context;
    }

    static List<Member> of(List<ConfFile> files, Hosts hosts, Context context) {
        HostPlacement placement = new HostPlacement(hosts, context);
        files.forEach(placement::add);
        // Of two files that claim one address, the master's is the likelier original.
        List<Member> inOrder = placement.members.stream()
                .sorted(Comparator.comparing(member -> member.sentinel || member.replicaOf() != null))
                .toList();
        inOrder.forEach(placement::byBind);
        if (!placement.asTrial()) placement.byFolder();
        inOrder.forEach(placement::byAnnouncement);
        context.assume(
                Topic.PLACEMENT,
                placement.forwarded,
                "an announced port (of %s) is forwarded to its process, and processes that announce one address share a host");
        return placement.members;
    }

    private void add(ConfFile file) {
        if (file.config.hosts().isEmpty()) members.add(new Member(file, new Host()));
        for (String stated : file.config.hosts()) {
            Member member = new Member(file, hosts.at(stated));
            member.host.stated = true;
            member.forward(hosts.outerPort(stated, member.mainPort()));
            members.add(member);
        }
    }

    private void byBind(Member member) {
        ConfFile file = requireNonNull(member.file);
        for (String bound : file.boundHosts()) {
            if (hosts.mayBe(member.host, bound)) {
                hosts.give(member.host, bound);
            } else if (hosts.meant(member, bound) == null && Address.isIp(bound)) {
                addSecondAddress(member, bound);
            }
        }
    }

    /** A stated host is taken to have a further address only if the file binds the stated one too. */
    private void addSecondAddress(Member member, String bound) {
        ConfFile file = requireNonNull(member.file);
        List<String> words = List.of(file.text(ServerConf.PROCESS.bind).split(" ", -1));
        if (!member.host.stated) {
            hosts.give(member.host, bound);
        } else if (words.contains(bound)
                && words.stream()
                        .anyMatch(word -> Listening.isWildcard(word)
                                || (!Hosts.isLocal(word) && member.host.equals(hosts.meant(member, word))))) {
            hosts.give(member.host, bound);
            context.doubt(
                    "unknown-address",
                    false,
                    "The process does not start unless the host " + member.host.ip + " also has the address " + bound
                            + ". The audit assumes that it has; to confirm that, list the address under 'also' in topology.yaml.",
                    file.places("", "bind"));
        }
    }

    /** Files that speak only of loopback, each with a port of its own, are those of a trial on one machine. */
    private boolean asTrial() {
        List<Address> named = new ArrayList<>();
        for (Member member : members) {
            member.monitors.values().forEach(monitor -> named.add(monitor.master));
            if (member.replicaOf() != null) named.add(member.replicaOf());
        }
        boolean local = !named.isEmpty() && named.stream().allMatch(address -> Hosts.isLocal(address.host()));
        if (!local
                || members.stream().anyMatch(member -> !member.host.isAnonymous())
                || members.stream().map(Member::mainPort).distinct().count() < members.size()) return false;
        Host machine =
                hosts.at(named.get(0).named() ? Address.LOOPBACK : named.get(0).host());
        members.forEach(member -> member.moveTo(machine));
        context.assume(
                Topic.PLACEMENT,
                "all processes share one host, as in a trial set-up, since the files name only loopback addresses");
        return true;
    }

    /** A folder is one host's if it holds a single sentinel, and other folders hold others. */
    private void byFolder() {
        Map<Path, List<Member>> folders = new LinkedHashMap<>();
        members.forEach(member -> folders.computeIfAbsent(
                        requireNonNull(member.file).config.folder(), unseen -> new ArrayList<>())
                .add(member));
        if (folders.values().stream()
                        .filter(mates -> mates.stream().anyMatch(member -> member.sentinel))
                        .count()
                < 2) return;
        List<Member> moved = new ArrayList<>();
        for (List<Member> mates : folders.values()) {
            if (mates.stream().filter(member -> member.sentinel).count() != 1) continue;
            Member first = mates.stream()
                    .min(Comparator.comparing(member -> member.host.isAnonymous()))
                    .orElseThrow();
            for (Member mate : mates) {
                if (mate.equals(first) || !mate.host.isAnonymous() || !first.host.hasRoomFor(mate.host)) continue;
                mate.moveTo(first.host);
                moved.add(mate);
            }
        }
        context.assume(
                Topic.PLACEMENT,
                moved,
                "a process whose file gives no address (%s) runs on the same host as the others in its folder");
    }

    /** An address that only one file announces is taken to lead to it, unless its host is stated to have another. */
    private void byAnnouncement(Member member) {
        ConfFile file = requireNonNull(member.file);
        String announced = file.announcedHost();
        int port = file.announcedPort();
        if (announced.isEmpty()
                || Hosts.isLocal(announced)
                || members.stream().anyMatch(other -> !other.equals(member) && announcesTheSame(member, other))) return;
        if (port != 0
                && port != member.mainPort()
                && !member.host.stated
                && !file.boundHosts().contains(announced)) {
            member.forward(port);
            forwarded.add(member);
        }
        if (member.host.equals(hosts.meant(member, announced))) return;
        boolean translated = hosts.meant(member, announced) == null && Address.isIp(announced) && !member.host.stated;
        if (!translated && !hosts.mayBe(member.host, announced)) return;
        if (!member.host.isAnonymous())
            context.assume(
                    Topic.OTHER, "each announced address or name that only one file has leads to that file's host");
        hosts.give(member.host, announced);
    }

    private static boolean announcesTheSame(Member one, Member other) {
        return one.sentinel == other.sentinel && announcement(one).equals(announcement(other));
    }

    private static Address announcement(Member member) {
        ConfFile file = requireNonNull(member.file);
        return new Address(file.announcedHost(), member.mainPort()).or("", file.announcedPort());
    }
}
