package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.SentinelFile.Monitor;
import org.sentinelsim.file.InputException;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.Role;

/** Works out the masters and replicas: those that the sentinels know, and which of them each redis.conf describes. */
final class Servers {
    /** A master, first, and its replicas. */
    record Group(String name, List<Member> members) {
        Member master() {
            return members.get(0);
        }
    }

    final Map<String, Group> groups = new LinkedHashMap<>();

    private final ConfFiles files;
    private final Context context;
    private final List<Member> all = new ArrayList<>();
    private final Map<Address, Member> byAddress = new HashMap<>();
    private final Map<Member, Group> groupOf = new HashMap<>();

    Servers(ConfFiles files, Context context) {
        this.files = files;
        this.context = context;
        if (files.sentinels().isEmpty()) followReplicas();
        else askSentinels();
        List<ServerFile> left = new ArrayList<>(files.servers());
        left.removeIf(this::claimByAddress);
        // Of two files that could be the master's, one called replica.conf is the less likely.
        left.sort(Comparator.comparing(file -> file.path.toString().matches("(?is).*(replica|slave)[^/]*(/[^/]*)?")));
        left.removeIf(this::claimByPort);
        left.forEach(this::addUnlisted);
    }

    private void askSentinels() {
        Map<String, List<Monitor>> views = new LinkedHashMap<>();
        for (SentinelFile file : files.sentinels()) {
            file.monitors.forEach((name, monitor) ->
                    views.computeIfAbsent(name, unseen -> new ArrayList<>()).add(monitor));
        }
        // Of two names for one master, the one that more sentinels use counts.
        views.entrySet().stream()
                .sorted(Comparator.comparing(named -> -named.getValue().size()))
                .forEach(named -> addMaster(named.getKey(), named.getValue()));
        groups.forEach((name, group) -> {
            for (Monitor view : requireNonNull(views.get(name))) {
                for (Address replica : view.replicas) {
                    if (!byAddress.containsKey(replica)) addReplica(group, replica);
                }
            }
        });
    }

    private void addMaster(String name, List<Monitor> views) {
        Address newest = views.stream()
                .max(Comparator.<Monitor>comparingLong(view -> view.configEpoch)
                        .thenComparing(view -> votes(views, view.master)))
                .orElseThrow()
                .master;
        Member known = byAddress.get(newest);
        if (known != null) {
            context.assume(
                    Topic.DISAGREEMENT,
                    List.of(known),
                    "'" + name + "' and '" + group(known).name() + "' are both at " + newest + ". Sentinels cooperate"
                            + " only under the same name, so '" + name + "' is left out");
            return;
        }
        Member master = addGroup(name, newest).master();
        if (votes(views, newest) < views.size()) {
            context.assume(
                    Topic.DISAGREEMENT,
                    List.of(master),
                    "'" + name + "' is at " + newest + ", though some sentinels' files give another address");
        }
    }

    private static long votes(List<Monitor> views, Address master) {
        return views.stream().filter(view -> view.master.equals(master)).count();
    }

    /** Without a sentinel's word, a master is what some replica follows and no replica's file describes. */
    private void followReplicas() {
        for (ServerFile file : files.servers()) {
            Address followed = file.replicaOf;
            if (followed == null || byAddress.containsKey(followed)) continue;
            if (files.servers().stream().noneMatch(other -> other.replicaOf != null && listensAt(other, followed)))
                addGroup(nextName(), followed);
        }
    }

    private static boolean listensAt(ServerFile file, Address address) {
        return file.addresses().contains(address)
                || (ConfFile.isLoopback(address.host()) && file.port() == address.port());
    }

    private String nextName() {
        return groups.isEmpty() ? "mymaster" : "mymaster" + (groups.size() + 1);
    }

    private boolean claimByAddress(ServerFile file) {
        for (Address address : file.addresses()) {
            Member member = byAddress.get(address);
            if (member == null || member.file != null) continue;
            member.claim(file);
            return true;
        }
        return false;
    }

    private boolean claimByPort(ServerFile file) {
        if (!file.addresses().isEmpty() && file.replicaOf != null) return false;
        Member followed = byAddress.get(file.replicaOf);
        Predicate<Member> free = member -> member.file == null
                && member.address != null
                && member.address.port() == file.port()
                && (member.address.named() || file.addresses().isEmpty());
        List<Member> fitting = all.stream()
                .filter(free)
                .filter(member -> file.replicaOf == null || member.role == Role.REPLICA)
                .filter(member -> followed == null || group(member).equals(group(followed)))
                .toList();
        if (fitting.isEmpty()) return false;
        Member member = fitting.stream()
                .filter(candidate -> isBesideItsSentinel(file, candidate))
                .findFirst()
                .orElse(fitting.get(0));
        member.claim(file);
        if (fitting.stream().filter(other -> other.role == member.role).count() > 1
                || (file.replicaOf == null && member.role == Role.REPLICA)) {
            // Which replica has which file decides no more than where each runs.
            context.assume(Topic.PLACEMENT, List.of(member), file.path + " is that of " + member.address);
        }
        return true;
    }

    private boolean isBesideItsSentinel(ServerFile file, Member server) {
        return files.sentinels().stream()
                .filter(sentinel -> Hosts.inOneHostsFolder(sentinel, file, files))
                .flatMap(sentinel -> sentinel.addresses().stream())
                .anyMatch(address -> address.host().equals(server.place));
    }

    /** A file of a server that no sentinel lists. */
    private void addUnlisted(ServerFile file) {
        Address own = file.addresses().stream()
                .filter(address -> !byAddress.containsKey(address))
                .findFirst()
                .orElse(null);
        if (file.replicaOf == null && (groups.isEmpty() || (files.sentinels().isEmpty() && groups.size() > 1))) {
            addGroup(nextName(), own).master().claim(file);
            return;
        }
        Member followed = byAddress.get(file.replicaOf);
        if (followed == null && groups.size() != 1) {
            if (groups.isEmpty()) throw new InputException(file.path + ": the replicas follow each other in a circle");
            context.skipped.add(file.path + " belongs to none of the masters");
            return;
        }
        Group group = followed == null ? groups.values().iterator().next() : group(followed);
        if (file.replicaOf == null && own == null && group.master().file == null) {
            group.master().claim(file);
            context.assume(
                    Topic.SERVER_SETTINGS,
                    List.of(group.master()),
                    file.path + " is the master's, though its port is another");
            return;
        }
        if (own == null && ConfFile.isLoopback(group.master().place) && file.port() != 0) {
            Address local = new Address(group.master().place, file.port());
            if (!byAddress.containsKey(local)) own = local;
        }
        Member replica = addReplica(group, own);
        replica.claim(file);
        if (followed == null) {
            context.assume(
                    Topic.OTHER, List.of(replica), file.path + " is that of a replica of '" + group.name() + "'");
        } else if (followed.role == Role.REPLICA && followed.file instanceof ServerFile its && its.replicaOf != null) {
            replica.follows = followed;
        }
    }

    private Group addGroup(String name, @Nullable Address address) {
        Group group = new Group(name, new ArrayList<>());
        groups.put(name, group);
        add(group, new Member("m" + groups.size(), Role.MASTER, address));
        return group;
    }

    Member addReplica(Group group, @Nullable Address address) {
        Member replica = new Member("r" + (all.size() - groups.size() + 1), Role.REPLICA, address);
        replica.follows = group.master();
        return add(group, replica);
    }

    private Member add(Group group, Member member) {
        if (all.size() >= Limits.NODES) throw new InputException("the files name over " + Limits.NODES + " servers");
        all.add(member);
        group.members().add(member);
        groupOf.put(member, group);
        if (member.address != null) byAddress.put(member.address, member);
        return member;
    }

    private Group group(Member member) {
        return requireNonNull(groupOf.get(member));
    }

    List<Member> members() {
        return all;
    }

    Set<Address> addresses() {
        return byAddress.keySet();
    }
}
