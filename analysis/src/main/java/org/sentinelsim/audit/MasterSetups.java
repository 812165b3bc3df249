package org.sentinelsim.audit;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.audit.Nodes.names;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sentinelsim.conf.Logins;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.kinds.Kinds;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.kubernetes.spec.ReleaseSpec;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.LinkRule;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.ValueType;

/** Cuts a scenario into a {@link MasterSetup} for each master. Its timeline is dropped, with the nodes that this adds. */
final class MasterSetups {
    private final Scenario scenario;
    private final Map<String, Entry> entries;
    private final Set<NodeSpec> addedLater;

    MasterSetups(Scenario scenario) {
        this.scenario = scenario;
        entries = scenario.section("nodes").named();
        addedLater = Step.addedLater(scenario.timeline());
    }

    MasterSetup of(NodeSpec master) {
        return of(master, false);
    }

    /** The clients of a master that are libraries, one for each entry that differs from the others. */
    List<NamedClient> librariesOf(NodeSpec master) {
        Map<Object, NamedClient> unlike = new LinkedHashMap<>();
        for (NodeSpec node : scenario.nodes(Role.CLIENT)) {
            if (!node.masterName().equals(master.masterName()) || ClientConf.libraryOf(node.settings()) == null)
                continue;
            Map<String, Object> options = spelledOut(node, master.masterName());
            options.keySet().removeIf(key -> !NamedClient.isOfLibrary(key) || !takes(node, key));
            unlike.putIfAbsent(
                    Map.copyOf(options),
                    new NamedClient(node.name(), node.settings().get(ClientConf.POLICY), options));
        }
        return List.copyOf(unlike.values());
    }

    private static boolean takes(NodeSpec client, String key) {
        Directive<?> directive = ClientConf.TABLE.find(key);
        return directive == null || ClientConf.takes(client.settings(), directive);
    }

    /** If {@code careful}, a client that is a library gives way to the default one. */
    MasterSetup of(NodeSpec master, boolean careful) {
        String name = master.masterName();
        List<NodeSpec> members = scenario.nodes().stream()
                .filter(node -> !addedLater.contains(node))
                .filter(node ->
                        node.masterName().equals(name) || node.monitors().containsKey(name))
                .toList();
        Optional<ReleaseSpec> release = KubernetesSpec.of(scenario).flatMap(cluster -> cluster.releaseOf(name));
        Map<String, Map<String, Object>> nodes = new LinkedHashMap<>();
        for (NodeSpec node : members) {
            boolean container = node.role().isRedis() && release.isPresent();
            if (node.role() != Role.CLIENT && !container) nodes.put(node.name(), spelledOut(node, name));
        }
        Map<String, Object> world =
                new LinkedHashMap<>(Map.of("engine", scenario.engine().toString()));
        release.ifPresent(own -> world.putAll(sectionsOf(own)));
        Map<String, Object> network =
                network(release.map(own -> Set.copyOf(own.containers())).orElse(nodes.keySet()));
        if (!network.isEmpty()) world.put("network", network);
        // A single client stands for all. It gets a host of its own, so that no fault stops it.
        Map<String, Object> client = Logins.client(scenario, master);
        NodeSpec own = members.stream()
                .filter(node -> node.role() == Role.CLIENT)
                .findFirst()
                .orElse(null);
        copyDirectives(scenario.section("client"), Role.CLIENT, 0, client);
        if (own != null) copyDirectives(requireNonNull(entries.get(own.group())), own, client);
        if (own != null) client.keySet().removeIf(key -> !takes(own, key));
        if (own != null && careful && ClientConf.libraryOf(own.settings()) != null) {
            client.keySet().removeIf(NamedClient::isOfLibrary);
            Logins.client(scenario, master).forEach(client::putIfAbsent);
        }
        nodes.put(own != null && isAlone(own) ? own.name() : MasterSetup.freeName(scenario, "app"), client);
        return new MasterSetup(world, nodes);
    }

    /** What makes the pods of one release, as if it were the only one. */
    private Map<String, Object> sectionsOf(ReleaseSpec release) {
        Entry section = scenario.section("kubernetes");
        Map<String, Object> kubernetes = fields(section);
        if (kubernetes.remove("releases") != null) {
            kubernetes.putAll(fields(section.get("releases").get(release.name())));
            kubernetes.put("name", release.name());
        }
        return Map.of(
                "kubernetes", kubernetes,
                "server", fields(scenario.section("server")),
                "sentinel", fields(scenario.section("sentinel")));
    }

    private Map<String, Object> spelledOut(NodeSpec node, String master) {
        Map<String, Object> entry =
                new LinkedHashMap<>(Map.of("role", node.role().name()));
        // A step that names a node would also hit a host of the same name.
        boolean sameName = scenario.node(node.host()) != null;
        if (!isAlone(node))
            entry.put("host", sameName ? MasterSetup.freeName(scenario, "host-" + node.host()) : node.host());
        if (!node.zone().isEmpty()) entry.put("zone", node.zone());
        entry.put("address", node.address().toString());
        if (node.contact().named()) entry.put("hostname", node.contact().host());
        if (node.role().isRedis() && !node.engine().equals(scenario.engine()))
            entry.put("engine", node.engine().toString());
        if (node.role() == Role.MASTER) entry.put("master-name", master);
        if (node.role() == Role.REPLICA) entry.put("replicaof", node.replicaOf());
        for (Entry level :
                List.of(scenario.section(node.role().section()), requireNonNull(entries.get(node.group())))) {
            copyDirectives(level, node, entry);
            Entry perMaster = level.get("masters").named().get(master);
            if (perMaster != null) copyDirectives(perMaster, node, entry);
        }
        if (node.role() == Role.SENTINEL) {
            int quorum = requireNonNull(node.monitors().get(master)).get(SentinelConf.QUORUM);
            entry.put(SentinelConf.QUORUM.name(), quorum);
        }
        return entry;
    }

    /** Whether a node has a host of its own, under its own name. */
    private boolean isAlone(NodeSpec node) {
        return scenario.nodes().stream().allMatch(other -> other.host().equals(node.name()) == other.equals(node));
    }

    private void copyDirectives(Entry from, NodeSpec node, Map<String, Object> into) {
        String number = node.name().substring(node.group().length());
        copyDirectives(from, node.role(), number.isEmpty() ? 0 : Integer.parseInt(number) - 1, into);
    }

    /** The nodes of a counted entry take turns with the items of a list. */
    private static void copyDirectives(Entry from, Role role, int ordinal, Map<String, Object> into) {
        from.named().forEach((key, entry) -> {
            Directive<?> directive = Kinds.table(role).find(key);
            if (directive == null || entry.value() == null) return;
            boolean inTurn = directive.type().shape() != ValueType.Shape.TEXTS
                    && !entry.items().isEmpty();
            into.put(
                    directive.name(),
                    requireNonNull(
                            (inTurn ? entry.items().get(ordinal % entry.items().size()) : entry).value()));
        });
    }

    private Map<String, Object> network(Set<String> kept) {
        Entry section = scenario.section("network");
        Map<String, Object> network = fields(section);
        List<Entry> written = section.get("links").items();
        List<Map<String, Object>> links = new ArrayList<>();
        for (int i = 0; i < written.size(); i++) {
            LinkRule rule = scenario.topology().rules().get(i);
            List<List<String>> ends = List.of(among(rule.one(), kept), among(rule.other(), kept));
            Map<String, Object> link = fields(written.get(i));
            link.put("between", ends);
            if (ends.stream().noneMatch(List::isEmpty)) links.add(link);
        }
        network.compute("links", (key, old) -> links.isEmpty() ? null : links);
        return network;
    }

    private static List<String> among(Set<NodeSpec> nodes, Set<String> kept) {
        return names(nodes).stream().filter(kept::contains).sorted().toList();
    }

    private static Map<String, Object> fields(Entry map) {
        Map<String, Object> fields = new LinkedHashMap<>();
        map.named().forEach((key, entry) -> fields.compute(key.toLowerCase(Locale.ROOT), (same, old) -> entry.value()));
        return fields;
    }
}
