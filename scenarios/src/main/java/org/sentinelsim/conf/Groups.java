package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.sentinelsim.conf.ServerResolver.View;
import org.sentinelsim.directive.ServerConf;

/** Sorts the servers by the master that they are meant to belong to, whether or not their lines say so rightly. */
final class Groups {
    /** A master, first, and its replicas. */
    record Group(String name, List<Member> members) {
        Member master() {
            return members.get(0);
        }
    }

    final List<Group> all = new ArrayList<>();

    /** The group behind each name that a sentinel uses. */
    final Map<String, Group> byName = new LinkedHashMap<>();

    private final ServerResolver servers;
    private final Context context;
    private final Map<Member, Group> groupOf = new HashMap<>();

    Groups(ServerResolver servers, Hosts hosts, Context context) {
        this.servers = servers;
        this.context = context;
        servers.views.forEach(this::addWatched);
        if (servers.views.isEmpty()) addUnwatched();
        servers.all.forEach(server -> joinLike(server, top(server)));
        servers.views.forEach((name, views) ->
                views.forEach(view -> view.monitor().replicas.forEach(address -> {
                    Member known = hosts.find(view.sentinel(), address, false);
                    if (known != null) join(known, named(name));
                })));
        servers.all.forEach(server -> joinLike(server, top(server)));
        servers.all.forEach(this::placeStray);
    }

    Group named(String name) {
        return requireNonNull(byName.get(name));
    }

    Stream<Member> servers() {
        return all.stream().flatMap(group -> group.members().stream());
    }

    private void addWatched(String name, List<View> views) {
        View leading = servers.leading(views);
        Member monitored = servers.monitored(leading);
        Member master = monitored != null
                ? top(monitored)
                : servers.unwatchedMasters().stream()
                        .max(Comparator.comparing(this::followers))
                        .or(() -> servers.all.stream()
                                .filter(server -> servers.views.size() == 1)
                                .findFirst()
                                .map(this::top))
                        .orElseGet(() -> servers.add(new Host(), ServerConf.PROCESS.usualPort()));
        byName.put(name, groupOf.containsKey(master) ? groupOf.get(master) : add(name, master));
    }

    /** Without a sentinel's word, a master is what replicas follow. */
    private void addUnwatched() {
        List<Member> masters = servers.all.stream()
                .map(this::top)
                .distinct()
                .filter(server -> followers(server) > 0)
                .toList();
        for (Member master : masters.isEmpty() ? servers.all.subList(0, 1) : masters) {
            String name = all.isEmpty() ? "mymaster" : "mymaster" + (all.size() + 1);
            byName.put(name, add(name, master));
        }
    }

    private long followers(Member master) {
        return servers.all.stream()
                .filter(server -> master.equals(servers.followed(server)))
                .count();
    }

    /** Where the replicaof lines lead from a server on; the server itself if they go round in a circle. */
    private Member top(Member server) {
        Set<Member> passed = new HashSet<>();
        Member top = server;
        for (Member next = servers.followed(top); next != null; next = servers.followed(top)) {
            if (groupOf.containsKey(top)
                    && requireNonNull(groupOf.get(top)).master().equals(top)) break;
            if (!passed.add(top)) return server;
            top = next;
        }
        return top;
    }

    private Group add(String name, Member master) {
        Group group = new Group(name, new ArrayList<>());
        all.add(group);
        join(master, group);
        return group;
    }

    private void join(Member server, Group group) {
        if (groupOf.putIfAbsent(server, group) == null) group.members().add(server);
    }

    private void joinLike(Member server, Member other) {
        Group group = groupOf.get(other);
        if (group != null) join(server, group);
    }

    /** A server that follows none of the masters was meant to follow one, unless it is another instance on the same host. */
    private void placeStray(Member server) {
        if (groupOf.containsKey(server)) return;
        List<Group> likely = all.size() == 1
                ? all
                : all.stream()
                        .filter(group -> group.master().listensAt(server.mainPort()))
                        .toList();
        if (likely.size() == 1 && !isNeighbour(top(server), likely.get(0))) join(server, likely.get(0));
        else if (server.file != null) context.skipped.add(server.path() + " is of a server that no sentinel watches");
    }

    private boolean isNeighbour(Member server, Group group) {
        boolean trial = server.host.isLocal();
        return server.replicaOf() == null
                && !trial
                && server.host.members.stream()
                        .anyMatch(other -> !other.equals(server) && group.equals(groupOf.get(other)));
    }

    /** The server that a replica is meant to follow: the one that it does, if that leads to its master. */
    Member leader(Member replica, Group group) {
        Member followed = servers.followed(replica);
        return followed != null && top(replica).equals(group.master()) ? followed : group.master();
    }
}
