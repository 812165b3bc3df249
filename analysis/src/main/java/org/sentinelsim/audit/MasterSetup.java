package org.sentinelsim.audit;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.audit.Nodes.listed;
import static org.sentinelsim.audit.Nodes.names;
import static org.sentinelsim.audit.Nodes.where;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.Sections;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.reader.ScenarioReader;
import org.sentinelsim.reader.Trees;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Settings;

/** One master with its replicas, sentinels and client. Each node spells out its settings, so an edit is simple. */
final class MasterSetup {

    private final Map<String, Object> world;
    private final Map<String, Map<String, Object>> nodes;
    private final Scenario scenario;

    /** @param world the keys of a scenario that are not about nodes */
    MasterSetup(Map<String, Object> world, Map<String, Map<String, Object>> nodes) {
        this.world = world;
        this.nodes = nodes;
        Map<String, Object> tree = new LinkedHashMap<>(Map.of("name", "Audit"));
        tree.put("duration", "1s");
        tree.putAll(world);
        tree.putAll(Sections.of(nodes));
        this.scenario = ScenarioReader.read(tree);
    }

    /** The deployment at rest. */
    Scenario scenario() {
        return scenario;
    }

    /** Empty unless its servers and sentinels run in pods, which have the settings of their sections and no entries. */
    Optional<PodDrills> pods() {
        return KubernetesSpec.of(scenario)
                .map(cluster -> new PodDrills(this, cluster.releases().get(0)));
    }

    /** The keys of its scenario that are not about single nodes. */
    Map<String, Object> world() {
        return world;
    }

    /** With some of those changed, by their dotted paths. Null removes a key. */
    MasterSetup with(Map<String, ? extends @Nullable Object> changes) {
        Map<String, Object> changed = world;
        for (String path : changes.keySet()) changed = Trees.set(changed, path, changes.get(path));
        return changed.equals(world) ? this : new MasterSetup(changed, nodes);
    }

    NodeSpec master() {
        return scenario.nodes(Role.MASTER).get(0);
    }

    List<NodeSpec> replicas() {
        return scenario.nodes(Role.REPLICA);
    }

    List<NodeSpec> servers() {
        return scenario.servers();
    }

    List<NodeSpec> sentinels() {
        return scenario.nodes(Role.SENTINEL);
    }

    List<NodeSpec> clients() {
        return scenario.nodes(Role.CLIENT);
    }

    /** The servers and sentinels of each host, the master's first. */
    Map<String, List<NodeSpec>> hosts() {
        Map<String, List<NodeSpec>> hosts = new LinkedHashMap<>(Map.of(master().host(), new ArrayList<>()));
        for (NodeSpec node : processes())
            hosts.computeIfAbsent(node.host(), host -> new ArrayList<>()).add(node);
        return hosts;
    }

    /** The same for all that can fail as one: each host, and each zone if there are several. */
    Map<String, List<NodeSpec>> domains() {
        Map<String, List<NodeSpec>> zones = new LinkedHashMap<>();
        for (NodeSpec node : processes()) {
            if (!node.zone().isEmpty())
                zones.computeIfAbsent(node.zone(), zone -> new ArrayList<>()).add(node);
        }
        Map<String, List<NodeSpec>> domains = hosts();
        zones.values().removeIf(nodes -> nodes.size() == processes().size() || domains.containsValue(nodes));
        domains.putAll(zones);
        return domains;
    }

    List<NodeSpec> in(String domain) {
        return domains().getOrDefault(domain, List.of());
    }

    boolean holdsMaster(String domain) {
        return in(domain).contains(master());
    }

    boolean isZone(String domain) {
        return !hosts().containsKey(domain);
    }

    /** As in "zone east" or "host of m1 and s1". */
    String label(String domain) {
        return isZone(domain) ? "zone " + domain : "host of " + listed(in(domain));
    }

    /** The servers and sentinels. */
    List<NodeSpec> processes() {
        return where(scenario.nodes(), node -> node.role().isRedis());
    }

    /** The replicas that follow the master directly, which are those that sentinels find. */
    List<NodeSpec> followers() {
        return where(replicas(), replica -> replica.replicaOf().equals(master().name()));
    }

    /** What a sentinel's file calls the master. */
    String monitorName(NodeSpec sentinel) {
        return watch(sentinel).has(SentinelConf.MONITOR_NAME)
                ? watch(sentinel).get(SentinelConf.MONITOR_NAME)
                : master().masterName();
    }

    /** A sentinel's settings for the master. */
    Settings watch(NodeSpec sentinel) {
        return requireNonNull(sentinel.monitors().get(master().masterName()));
    }

    /** Each sentinel's value of a directive. */
    <T> List<T> values(Directive<T> directive) {
        return sentinels().stream().map(node -> watch(node).get(directive)).toList();
    }

    long longest(Directive<Long> directive) {
        return values(directive).stream().max(Long::compare).orElse(0L);
    }

    int majority() {
        return sentinels().size() / 2 + 1;
    }

    int deadPeers() {
        return values(SentinelConf.DEAD_PEERS).stream().min(Integer::compare).orElse(0);
    }

    /** A node's entry, as the scenario would have it. */
    Map<String, Object> entry(NodeSpec node) {
        Map<String, Object> entry = new LinkedHashMap<>(nodes.getOrDefault(node.name(), Map.of()));
        if (isContainer(node) && world.get(node.role().section()) instanceof Map<?, ?> section)
            section.forEach((key, value) -> entry.put(key.toString(), value));
        return entry;
    }

    boolean isContainer(NodeSpec node) {
        return node.role().isRedis() && pods().isPresent();
    }

    MasterSetup set(Collection<NodeSpec> whose, Directive<?> directive, @Nullable Object value) {
        return set(whose, directive.name(), value);
    }

    /** @param value null removes the key */
    MasterSetup set(Collection<NodeSpec> whose, String key, @Nullable Object value) {
        return edit(whose, (node, entry) -> entry.compute(key, (same, old) -> value));
    }

    /** With the entries of some nodes changed. Nodes that an earlier change removed are passed over. */
    MasterSetup edit(Collection<NodeSpec> whose, BiConsumer<NodeSpec, Map<String, Object>> change) {
        Map<String, Map<String, Object>> edited = new LinkedHashMap<>(nodes);
        Map<String, Object> sections = new LinkedHashMap<>(world);
        for (NodeSpec node : whose) {
            if (scenario.node(node.name()) == null) continue;
            Map<String, Object> entry = entry(node);
            change.accept(scenario.requireNode(node.name()), entry);
            if (isContainer(node)) sections.put(node.role().section(), entry);
            else edited.put(node.name(), entry);
        }
        return edited.equals(nodes) && sections.equals(world) ? this : new MasterSetup(sections, edited);
    }

    MasterSetup without(Collection<String> names) {
        Map<String, Map<String, Object>> rest = new LinkedHashMap<>(nodes);
        rest.keySet().removeAll(names);
        return new MasterSetup(world, rest);
    }

    /** With these clients in place of its own. */
    MasterSetup withClients(List<Map<String, Object>> clients) {
        Map<String, Map<String, Object>> edited = new LinkedHashMap<>(nodes);
        String name = clients().get(0).name();
        edited.keySet().removeAll(names(clients()));
        for (int i = 0; i < clients.size(); i++)
            edited.put(i == 0 ? name : freeName("client" + i + "-of-audit"), clients.get(i));
        return new MasterSetup(world, edited);
    }

    /** With a node on a new host, in a zone or in none. Its peers forget its old address. */
    MasterSetup move(NodeSpec node, String zone) {
        return set(sentinels(), SentinelConf.KNOWN_SENTINELS, null).edit(List.of(node), (same, entry) -> {
            leaveHost(node, entry);
            if (!zone.isEmpty()) entry.put("zone", zone);
        });
    }

    /** With one more node, set up like another but on a host of its own. */
    MasterSetup addLike(NodeSpec model, String stem, Map<String, Object> changes) {
        Map<String, Object> entry = entry(model);
        leaveHost(model, entry);
        entry.keySet().removeIf(key -> key.matches("myid|known-.*|replicaof-address"));
        if (model.role() == Role.MASTER) entry.remove("master-name");
        entry.putAll(changes);
        Map<String, Map<String, Object>> edited = new LinkedHashMap<>(nodes);
        edited.put(freeName(stem), entry);
        return new MasterSetup(world, edited);
    }

    /** Takes out what ties an entry to its host. Protected mode does so in a trial on loopback. */
    private static void leaveHost(NodeSpec node, Map<String, Object> entry) {
        entry.keySet()
                .removeIf(
                        key -> key.matches("host|zone|address|hostname|bind|bind-source-addr|(replica-)?announce-.*"));
        if (node.address().isLoopback()) entry.remove(ServerConf.PROCESS.protectedMode.name());
    }

    /** A name that no node, host or zone has. */
    String freeName(String stem) {
        return freeName(scenario, stem);
    }

    static String freeName(Scenario scenario, String stem) {
        Set<String> taken = scenario.nodes().stream()
                .flatMap(node -> List.of(node.name(), node.host(), node.zone()).stream())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        String name = stem;
        for (int number = 2; taken.contains(name); number++) name = stem + "-" + number;
        return name;
    }

    /** The same for two setups that differ only in names and addresses. */
    Object shape() {
        List<String> names = List.copyOf(nodes.keySet());
        List<String> hosts = List.copyOf(hosts().keySet());
        List<Object> shape = new ArrayList<>(List.of(world));
        boolean sameEpoch = Set.copyOf(values(SentinelConf.CONFIG_EPOCH)).size() <= 1;
        for (NodeSpec node : scenario.nodes()) {
            Map<String, Object> entry = entry(node);
            entry.keySet().removeAll(List.of("address", "master-name"));
            entry.put("host", hosts.indexOf(node.host()));
            entry.put("hostname", node.contact().named());
            entry.put("replicaof", names.indexOf(node.replicaOf()));
            if (sameEpoch) entry.keySet().removeIf(key -> key.endsWith("-epoch"));
            entry.replaceAll(
                    (key, value) -> key.matches("known-.*|bind|.*announce-ip|.*-address") ? anonymous(value) : value);
            shape.add(entry);
        }
        return shape;
    }

    /** The words of a value, each node's address replaced by its place in the setup. */
    private List<String> anonymous(Object value) {
        Stream<String> words = Stream.of(value.toString().split("[\\s,\\[\\]]+", -1));
        return words.map(word -> processes().stream()
                        .filter(node -> Stream.of(node.address(), node.contact())
                                .anyMatch(own -> word.equals(own.toString()) || word.equals(own.host())))
                        .findFirst()
                        .map(node -> "#" + node.index())
                        .orElse(word))
                .sorted()
                .toList();
    }
}
