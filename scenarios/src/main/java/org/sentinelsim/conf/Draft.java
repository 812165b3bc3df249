package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.Servers.Group;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.file.InputException;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.SentinelConf;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Values;

/** Puts the members of a deployment together into a scenario. */
final class Draft {
    private static final Engine VALKEY = new Engine(true, 8, 0);

    private final Context context;
    private final Servers servers;
    private final List<Member> sentinels;
    private final List<Member> members;
    private final Hosts hosts;
    private final boolean resolvesHostnames;
    private final Map<String, Map<String, Object>> nodes = new LinkedHashMap<>();

    Draft(ConfFiles files, Context context) {
        this.context = context;
        servers = new Servers(files, context);
        sentinels = new Sentinels(files.sentinels(), servers, context).members;
        Gaps.fill(files, servers, sentinels, context);
        hosts = new Hosts(files, servers.members(), sentinels, context);
        members = Stream.concat(servers.members().stream(), sentinels.stream()).toList();
        resolvesHostnames =
                !files.sentinels().isEmpty() && files.sentinels().stream().allMatch(SentinelFile::resolvesHostnames);
    }

    Import finish() {
        for (Group group : servers.groups.values()) group.members().forEach(server -> addServer(server, group));
        sentinels.forEach(this::addSentinel);
        Scenario unused = scenario(Time.MINUTE);
        unused.masters().forEach((name, master) -> {
            Map<String, Object> client = Logins.client(unused, master);
            if (servers.groups.size() > 1) client.put("master-name", name);
            nodes.put(servers.groups.size() > 1 ? "app-" + master.name() : "app", client);
        });
        context.assume(Topic.CLIENT, "one client for each master, on a host of its own, writes ten times a second");
        context.assume(Topic.CONFIG_WRITE, "a rewrite of sentinel.conf blocks for 5 ms ('config-write')");
        context.assume(
                Topic.OTHER,
                "the version is " + unused.engine() + " ('engine'), the network is a LAN ('network.latency') and"
                        + " there is little data ('data-size')");
        return new Import(scenario(duration(unused)), context.assumptions(), remarks());
    }

    private void addServer(Member server, Group group) {
        Map<String, Object> node = add(server);
        if (server.follows == null) node.put("master-name", group.name());
        else node.put("replicaof", server.follows.name);
        node.putAll(server.settings);
    }

    private void addSentinel(Member sentinel) {
        Map<String, Object> node = add(sentinel);
        if (sentinel.monitors.size() < servers.groups.size())
            node.put("monitor", List.copyOf(sentinel.monitors.keySet()));
        Map<String, Object> common = Sections.common(sentinel.monitors.values());
        node.putAll(common);
        node.putAll(sentinel.settings);
        Map<String, Object> masters = new LinkedHashMap<>();
        sentinel.monitors.forEach((name, settings) -> {
            Map<String, Object> own = new LinkedHashMap<>(settings);
            own.keySet().removeAll(common.keySet());
            if (!own.isEmpty()) masters.put(name, own);
        });
        if (!masters.isEmpty()) node.put("masters", masters);
    }

    private Map<String, Object> add(Member member) {
        Map<String, Object> node = new LinkedHashMap<>();
        node.put("role", Values.wordFor(member.role));
        node.put("host", hosts.of(member));
        if (member.address != null && !member.address.named()) {
            node.put("address", member.address.toString());
        } else if (member.address != null && resolvesHostnames) {
            node.put("hostname", member.address.host());
        } else if (member.address != null) {
            context.assume(
                    Topic.OTHER,
                    "host names stand for fixed addresses. From Redis 6.2 on, a sentinel refuses a name unless it has"
                            + " 'resolve-hostnames yes'");
        }
        nodes.put(member.name, node);
        return node;
    }

    private Scenario scenario(long duration) {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("name", "Imported: " + Words.list(servers.groups.keySet()));
        tree.put("engine", (context.valkey ? VALKEY : Engine.DEFAULT).toString());
        tree.put("duration", Time.format(duration));
        tree.putAll(Sections.of(nodes));
        Map<String, Object> crash = new LinkedHashMap<>(Map.of("at", "2s"));
        crash.put("crash", servers.members().get(0).name);
        tree.put("timeline", List.of(crash));
        try {
            return Scenario.of(tree);
        } catch (ScenarioException e) {
            Member about = members.stream()
                    .filter(member -> member.file != null && e.path().contains(member.name))
                    .findFirst()
                    .orElse(null);
            String where = about == null
                    ? "the files"
                    : requireNonNull(about.file).path.toString();
            throw new InputException(where + ": cannot be simulated: " + e.getMessage());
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
        List<String> remarks = new ArrayList<>();
        for (Member member : members) {
            if (member.file != null) remarks.add(member.name + " is " + member.file.path);
        }
        context.skipped.forEach(file -> remarks.add("Left out: " + file + "."));
        remarks.add("Left out: " + Words.count(context.ignored, "directive") + " with no effect on the simulation.");
        return remarks;
    }
}
