package org.sentinelsim.conf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.Groups.Group;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.file.InputException;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.Settings;

/** Puts the files of one deployment together into a scenario. */
final class Draft {
    private final Context context;
    private final Groups groups;
    private final Map<String, Member> members;
    private final Map<String, Map<String, Object>> nodes;

    Draft(List<Config> configs, Layout layout, Context context) {
        this.context = context;
        members = context.origins.members();
        Hosts hosts = new Hosts(layout, configs);
        PastedState pasted = new PastedState(configs, context);
        List<Member> given = HostPlacement.of(read(configs), hosts, context);
        Sentinels sentinels = new Sentinels(given, hosts, context);
        ServerResolver servers = new ServerResolver(given, hosts, context);
        groups = new Groups(servers, hosts, context);
        MissingSettings.fill(groups, servers, context);
        pasted.complete(groups, sentinels.all);
        sentinels.complete(groups);
        name(sentinels.all);
        nodes = new NodeEntries(hosts, groups, servers, sentinels.all, context).entries;
    }

    private List<ConfFile> read(List<Config> configs) {
        List<ConfFile> files = new ArrayList<>();
        configs.forEach(config -> files.add(ConfFile.of(config, context)));
        Set<Integer> monitored = new HashSet<>();
        for (ConfFile file : files) {
            if (file instanceof SentinelFile sentinel)
                sentinel.monitors.values().forEach(monitor -> monitored.add(monitor.master.port()));
        }
        files.removeIf(file -> file instanceof ServerFile server && isOfCluster(server, monitored));
        List<ConfFile> rewritten = files.stream()
                .filter(file -> file instanceof SentinelFile sentinel && sentinel.rewritten)
                .toList();
        files.removeIf(
                file -> !rewritten.contains(file) && rewritten.stream().anyMatch(later -> isSeedOf(file, later)));
        if (files.isEmpty()) throw new InputException(context.skipped.get(context.skipped.size() - 1));
        return files;
    }

    /** A repository may hold both the file that a sentinel was first given and the one that it has written since. */
    private boolean isSeedOf(ConfFile file, ConfFile later) {
        Function<ConfFile, List<Object>> identity =
                some -> List.of(some.announcedHost(), some.boundHosts(), some.port(), some.announcedPort());
        if (!file.config.sentinel()
                || !file.namesItsHost()
                || !file.config.hosts().isEmpty()
                || !identity.apply(file).equals(identity.apply(later))) return false;
        context.skipped.add(file.path + " is of the same sentinel as " + later.path + ", which is newer");
        return true;
    }

    /** A cluster's node that lies among the files is left out, unless it is meant to be one of the servers. */
    private boolean isOfCluster(ServerFile file, Set<Integer> monitored) {
        ConfLine line = file.clustered;
        if (line == null) return false;
        if (file.replicaOf != null) {
            file.refuse(line, "replicaof directive not allowed in cluster mode");
            return false;
        }
        if (monitored.contains(file.port()) || monitored.contains(file.tlsPort()))
            throw line.fail("cluster-enabled makes this a node of a Redis Cluster, which Sentinel cannot fail over");
        context.skipped.add(file.path + " is of a Redis Cluster node, which Sentinel does not manage");
        return true;
    }

    private void name(List<Member> sentinels) {
        List<Member> replicas = new ArrayList<>();
        for (Group group : groups.all) {
            List<Member> own = group.members().subList(1, group.members().size());
            own.sort(Comparator.<Member, Boolean>comparing(server -> server.host.ip == null)
                    .thenComparing(server -> String.valueOf(server.host.ip).length())
                    .thenComparing(server -> String.valueOf(server.host.ip)));
            replicas.addAll(own);
        }
        name("m", groups.all.stream().map(Group::master).toList());
        name("r", replicas);
        name("s", sentinels);
        List<Member> unplaced = members.values().stream()
                .filter(member -> member.host.isAnonymous() && member.host.members.size() == 1)
                .toList();
        context.assume(Topic.PLACEMENT, unplaced, "a node whose address no file gives (%s) has a host of its own");
    }

    private void name(String letter, List<Member> kind) {
        for (int i = 0; i < kind.size(); i++) {
            kind.get(i).name = letter + (i + 1);
            members.put(kind.get(i).name, kind.get(i));
        }
    }

    Scenario finish() {
        Scenario unused = scenario(Time.MINUTE);
        boolean several = groups.all.size() > 1;
        unused.masters().forEach((name, master) -> {
            Map<String, Object> client = Logins.client(unused, master);
            if (several) client.put("master-name", name);
            nodes.put(several ? "app-" + master.name() : "app", client);
        });
        context.assumeUsualSurroundings();
        context.remarks.addAll(0, remarks());
        return scenario(duration(unused));
    }

    private Scenario scenario(long duration) {
        String name = Words.list(groups.all.stream().map(Group::name).toList());
        try {
            return Sections.scenario(
                    name,
                    context.engine,
                    Time.format(duration),
                    nodes,
                    groups.all.get(0).master().name);
        } catch (ScenarioException e) {
            List<Member> given = members.values().stream()
                    .filter(member -> member.file != null)
                    .toList();
            Member about = given.stream()
                    .filter(member -> e.path().contains(member.name))
                    .findFirst()
                    .orElse(given.get(0));
            throw new InputException(about.path() + ": cannot be simulated: " + e.getMessage());
        }
    }

    /** Time to notice the crash, to fail one election and to win the next. */
    private static long duration(Scenario scenario) {
        String crashed = scenario.masters().keySet().iterator().next();
        long longest = 0;
        for (NodeSpec sentinel : scenario.nodes(Role.SENTINEL)) {
            Settings settings = sentinel.monitors().get(crashed);
            if (settings == null) continue;
            longest = Math.max(
                    longest, settings.get(SentinelConf.DOWN_AFTER) + 2 * settings.get(SentinelConf.FAILOVER_TIMEOUT));
        }
        return Math.min(longest / Time.SECOND * Time.SECOND + 30 * Time.SECOND, 4 * Time.HOUR);
    }

    private List<String> remarks() {
        Map<ConfFile, List<Member>> users = new LinkedHashMap<>();
        for (Member member : members.values()) {
            if (member.origin != null)
                users.computeIfAbsent(member.origin, unseen -> new ArrayList<>())
                        .add(member);
        }
        List<String> remarks = new ArrayList<>();
        users.forEach((file, all) -> remarks.add(
                Words.list(Member.names(all)) + (all.size() == 1 ? " is " : " are ") + file.config.label()));
        for (ConfFile file : users.keySet()) file.rejections.forEach(rejection -> remarks.add(rejection.remark()));
        context.skipped.forEach(file -> remarks.add("Left out: " + file + "."));
        if (context.ignored > 0)
            remarks.add("Left out: " + Words.count(context.ignored, "directive") + " with no effect on a failover.");
        return remarks;
    }
}
