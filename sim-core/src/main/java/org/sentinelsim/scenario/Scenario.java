package org.sentinelsim.scenario;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Condition;

/** A deployment, what happens to it, and what is expected of it. Immutable, and valid once built. */
public final class Scenario {
    /** The version of the file format. */
    public static final int FORMAT = 1;

    /** The keys of a scenario's top level. */
    public static final List<String> KEYS = List.of(
            "format",
            "name",
            "description",
            "engine",
            "duration",
            "seed",
            "start",
            "measure-from",
            "network",
            "sentinel",
            "server",
            "client",
            "cache",
            "database",
            "nodes",
            "timeline",
            "expect");

    /** How the deployment stands at time 0. */
    public enum Start {
        /** It has been running for long. */
        SETTLED,
        /** Every process boots from its config file. */
        COLD
    }

    private final Map<String, Object> tree;
    private final String name;
    private final String description;
    private final Engine engine;
    private final long duration;
    private final long seed;
    private final Start start;
    private final @Nullable Long measureFrom;
    private final Roster roster;
    private final Topology topology;
    private final List<Step> timeline;
    private final @Nullable CacheSpec cache;
    private final List<Condition> expect;

    private Scenario(Map<String, Object> tree) {
        Entry root = new Entry(tree, List.of());
        Map<String, Entry> fields = root.fields(KEYS);
        if (read(fields, "format", Values.atLeast(1), FORMAT) > FORMAT) {
            throw root.require(fields, "format").fail("is newer than this release, which reads format " + FORMAT);
        }
        Function<String, Entry> section = key -> fields.getOrDefault(key, root.child(key, null));
        this.tree = tree;
        name = read(fields, "name", Values.TEXT, "Unnamed scenario");
        description = read(fields, "description", Values.TEXT, "");
        engine = read(fields, "engine", Engine.TYPE, Engine.DEFAULT);
        duration = Values.duration(Time.MS).read(root.require(fields, "duration"));
        seed = read(fields, "seed", Values.whole(Long.MIN_VALUE, Long.MAX_VALUE), 1L);
        start = read(fields, "start", Values.choice(Start.values()), Start.SETTLED);
        measureFrom = fields.containsKey("measure-from")
                ? TimelineReader.moment(section.apply("measure-from"), duration)
                : null;
        roster = NodesReader.read(root.require(fields, "nodes"), section, engine);
        if (isCluster() && !section.apply("sentinel").named().isEmpty())
            throw section.apply("sentinel").fail("has no effect in a cluster, which has no sentinels");
        topology = topology(section.apply("network"), roster, engine);
        timeline = TimelineReader.read(section.apply("timeline"), roster, engine, duration);
        if (isCluster() && fields.containsKey("cache"))
            throw section.apply("cache").fail("a cache shards its keys by itself, and is not modelled on a cluster");
        cache = CacheSpec.read(root, fields, roster, timeline, engine);
        expect = section.apply("expect").items().stream()
                .map(Scenario::condition)
                .toList();
    }

    /**
     * Builds a scenario from maps, lists and scalars, laid out as in a scenario file.
     *
     * @throws ScenarioException if they do not describe a valid one
     */
    public static Scenario of(Map<?, ?> tree) {
        Scenario scenario = new Scenario(Secrets.hide(tree));
        Limits.check(scenario, new Entry(null, List.of("nodes")), new Entry(null, List.of("duration")));
        return scenario;
    }

    /** This scenario with one value changed; see {@link Trees#set}. */
    public Scenario with(String path, @Nullable Object value) {
        return of(Trees.set(tree, path, value));
    }

    private static <T> T read(Map<String, Entry> fields, String key, ValueType<T> type, T fallback) {
        Entry entry = fields.get(key);
        return entry == null ? fallback : type.read(entry);
    }

    private static Condition condition(Entry entry) {
        try {
            return Condition.parse(entry.text());
        } catch (ScenarioException e) {
            throw entry.fail(e.problem());
        }
    }

    private static Topology topology(Entry section, Roster roster, Engine engine) {
        List<String> keys = new ArrayList<>(NetworkConf.TABLE.keys());
        keys.add("links");
        Map<String, Entry> fields = section.fields(keys);
        Settings defaults = NetworkConf.TABLE.defaults(engine);
        List<LinkRule> rules = new ArrayList<>();
        for (Entry link :
                fields.getOrDefault("links", section.child("links", null)).items()) {
            Map<String, Entry> rule = link.fields(List.of("between", "latency", "loss", "bandwidth"));
            List<Entry> ends = link.require(rule, "between").items();
            if (ends.size() != 2) throw link.require(rule, "between").fail("takes two ends, as in [a, b]");
            rules.add(new LinkRule(
                    Set.copyOf(roster.select(ends.get(0))),
                    Set.copyOf(roster.select(ends.get(1))),
                    defaults.read(rule)));
        }
        return new Topology(defaults.read(fields), List.copyOf(rules));
    }

    /** What it was built from, with passwords as tokens. Building from this gives the same scenario. */
    public Map<String, Object> tree() {
        return tree;
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    public Engine engine() {
        return engine;
    }

    public long duration() {
        return duration;
    }

    public long seed() {
        return seed;
    }

    public Start start() {
        return start;
    }

    /** The moment that metrics count from, if it is not the first step. */
    public @Nullable Long measureFrom() {
        return measureFrom;
    }

    public List<NodeSpec> nodes() {
        return roster.nodes();
    }

    public List<NodeSpec> nodes(Role role) {
        return nodes().stream().filter(node -> node.role() == role).toList();
    }

    public @Nullable NodeSpec node(String nodeName) {
        return roster.byName().get(nodeName);
    }

    /**
     * The node of a name.
     *
     * @throws ScenarioException if there is none
     */
    public NodeSpec requireNode(String nodeName) {
        NodeSpec node = node(nodeName);
        if (node == null)
            throw new ScenarioException(
                    Nearest.unknown("node", nodeName, roster.byName().keySet()));
        return node;
    }

    /** The first master of each name. */
    public Map<String, NodeSpec> masters() {
        return roster.masters();
    }

    /** Whether the servers form a Redis Cluster. */
    public boolean isCluster() {
        return roster.sharding() != null;
    }

    /** The slots and keys of a scenario that {@link #isCluster is a cluster}. */
    public Sharding sharding() {
        return requireNonNull(roster.sharding());
    }

    public Topology topology() {
        return topology;
    }

    public List<Step> timeline() {
        return timeline;
    }

    /** Null unless the masters serve as a cache. */
    public @Nullable CacheSpec cache() {
        return cache;
    }

    public List<Condition> expect() {
        return expect;
    }

    @Override
    public String toString() {
        return tree.toString();
    }
}
