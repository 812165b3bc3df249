package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sentinelsim.conf.Groups.Group;
import org.sentinelsim.conf.SentinelFile.Monitor;
import org.sentinelsim.directive.ProcessConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Role;

/** Writes the members as the nodes of a scenario. What a line says wrongly of another node is written out. */
final class NodeEntries {
    final Map<String, Map<String, Object>> entries = new LinkedHashMap<>();

    private final Hosts hosts;
    private final Groups groups;
    private final Context context;
    private final Map<Member, Address> addresses = new HashMap<>();
    private final Set<Address> taken = new HashSet<>();

    NodeEntries(Hosts hosts, Groups groups, ServerResolver servers, List<Member> sentinels, Context context) {
        this.hosts = hosts;
        this.groups = groups;
        this.context = context;
        for (Group group : groups.all) {
            Member master = group.master();
            int monitored = servers.views.getOrDefault(group.name(), List.of()).stream()
                    .map(view -> view.monitor().master.port())
                    .filter(master::listensAt)
                    .findFirst()
                    .orElse(master.mainPort());
            group.members()
                    .forEach(server -> assignAddress(server, server.equals(master) ? monitored : server.mainPort()));
        }
        sentinels.forEach(sentinel -> assignAddress(sentinel, sentinel.mainPort()));
        groups.all.forEach(group -> group.members().forEach(server -> addServer(server, group)));
        sentinels.forEach(this::addSentinel);
    }

    /** A process whose port is 0 or another's still needs an address of its own in the scenario. */
    private void assignAddress(Member member, int port) {
        int usual = (member.sentinel ? SentinelConf.PROCESS : ServerConf.PROCESS).usualPort();
        Address address = new Address(hosts.ipOf(member.host), port == 0 ? usual : port);
        for (int spare = usual; !taken.add(address); spare++) address = address.or("", spare);
        addresses.put(member, address);
    }

    private Address addressOf(Member member) {
        return requireNonNull(addresses.get(member));
    }

    private Address contactOf(Member member) {
        return addressOf(member).or(member.host.name == null ? "" : member.host.name, 0);
    }

    private void addServer(Member server, Group group) {
        boolean master = server.equals(group.master());
        Map<String, Object> node = add(server, master ? Role.MASTER : Role.REPLICA);
        Member leader = groups.leader(server, group);
        if (master) node.put("master-name", group.name());
        else node.put("replicaof", leader.name);
        addSettings(server, node);
        if (server.origin != null) node.putIfAbsent(ServerConf.PROCESS.protectedMode.name(), "yes");
        node.remove(ServerConf.PROCESS.protectedMode.name(), "no");
        if (server.file == null) return;
        Address written = server.replicaOf() == null ? null : hosts.canonical(server.replicaOf());
        if (!Objects.equals(written, master ? null : contactOf(leader)))
            node.put(ServerConf.REPLICAOF_ADDRESS.name(), written == null ? "none" : written.toString());
    }

    private void addSentinel(Member sentinel) {
        Map<String, Map<String, Object>> watched = new LinkedHashMap<>();
        for (Monitor monitor : sentinel.monitors.values()) {
            Group group = groups.named(monitor.name);
            if (watched.putIfAbsent(group.name(), watch(sentinel, monitor, group)) == null || sentinel.file == null)
                continue;
            context.doubt(
                    "monitored-twice",
                    false,
                    "This sentinel also watches the servers of '" + group.name() + "' as '" + monitor.name
                            + "'. Each name is failed over by itself, so two replicas may be promoted. Only one name is simulated.",
                    sentinel.file.places(monitor.name, SentinelConf.MONITOR_NAME.name()));
        }
        if (sentinel.monitors.isEmpty()) {
            MissingSettings.matchTls(groups.all.get(0).master(), sentinel);
            groups.all.forEach(group -> watched.put(group.name(), MissingSettings.logIn(group.master())));
        }
        Map<String, Object> node = add(sentinel, Role.SENTINEL);
        if (watched.size() < groups.all.size()) node.put("monitor", List.copyOf(watched.keySet()));
        Map<String, Object> common = Sections.common(watched.values());
        node.putAll(common);
        addSettings(sentinel, node);
        node.remove(SentinelConf.CURRENT_EPOCH.name(), 0L);
        node.remove(SentinelConf.PROCESS.protectedMode.name(), "no");
        watched.values().forEach(own -> own.keySet().removeAll(common.keySet()));
        watched.values().removeIf(Map::isEmpty);
        if (!watched.isEmpty()) node.put("masters", watched);
    }

    private Map<String, Object> watch(Member sentinel, Monitor monitor, Group group) {
        Map<String, Object> settings = monitor.directives.values();
        settings.remove(SentinelConf.CONFIG_EPOCH.name(), 0L);
        settings.remove(SentinelConf.LEADER_EPOCH.name(), 0L);
        if (!monitor.name.equals(group.name())) settings.put(SentinelConf.MONITOR_NAME.name(), monitor.name);
        boolean byName = "yes".equals(sentinel.settings.get(SentinelConf.RESOLVE_HOSTNAMES.name()));
        Address written = hosts.canonical(monitor.master);
        if (!written.equals(byName ? contactOf(group.master()) : addressOf(group.master())))
            settings.put(SentinelConf.MONITOR_ADDRESS.name(), written.toString());
        // An assumed peer has the settings of the sentinel that lists it, and finds the others by itself.
        if (sentinel.origin == null) return settings;
        if (!monitor.replicas.isEmpty())
            settings.put(
                    SentinelConf.KNOWN_REPLICAS.name(),
                    monitor.replicas.stream()
                            .map(replica -> hosts.canonical(replica).toString())
                            .distinct()
                            .toList());
        if (!monitor.peers.isEmpty())
            settings.put(
                    SentinelConf.KNOWN_SENTINELS.name(),
                    monitor.peers.entrySet().stream()
                            .map(peer -> hosts.canonical(peer.getValue()) + " " + peer.getKey())
                            .toList());
        return settings;
    }

    private Map<String, Object> add(Member member, Role role) {
        Map<String, Object> node = OrderedMap.of("role", role.name()).with("host", hosts.label(member.host));
        if (!member.host.zone.isEmpty()) node.put("zone", member.host.zone);
        node.put("address", addressOf(member).toString());
        if (member.host.name != null) node.put("hostname", member.host.name);
        entries.put(member.name, node);
        return node;
    }

    /** Two addresses of one host become one, but an address that is written twice stays so. */
    private String bindLine(String written) {
        List<String> words = List.of(written.split(" ", -1));
        Stream<String> canonical = words.stream()
                .map(word -> word.startsWith("-") ? "-" + hosts.canonical(word.substring(1)) : hosts.canonical(word));
        return (Set.copyOf(words).size() == words.size() ? canonical.distinct() : canonical)
                .collect(Collectors.joining(" "));
    }

    private void addSettings(Member member, Map<String, Object> node) {
        ProcessConf conf = ServerConf.PROCESS;
        node.putAll(member.settings);
        node.compute(
                conf.port.name(),
                (key, old) ->
                        member.tlsPort != 0 || member.port != addressOf(member).port()
                                ? (Object) (long) member.port
                                : null);
        node.compute(conf.tlsPort.name(), (key, old) -> member.tlsPort != 0 ? (Object) (long) member.tlsPort : null);
        for (Directive<String> host : List.of(conf.bindSource, ServerConf.ANNOUNCE_IP, SentinelConf.ANNOUNCE_IP))
            node.computeIfPresent(host.name(), (key, written) -> hosts.canonical(written.toString()));
        node.computeIfPresent(conf.bind.name(), (key, line) -> bindLine(line.toString()));
        if (member.origin != null && !member.origin.rejections.isEmpty())
            node.put(conf.configError.name(), member.origin.rejections.get(0).reason());
    }
}
