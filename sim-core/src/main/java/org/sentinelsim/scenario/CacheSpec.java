package org.sentinelsim.scenario;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Time;

/**
 * The {@code cache} and {@code database} sections. Each master is a shard of the cache.
 *
 * @param clients for each master, the client whose connection carries the reads
 * @param spares the masters that are no shards until a step adds them
 */
public record CacheSpec(Settings settings, Settings database, List<NodeSpec> clients, Set<String> spares) {
    /** The reads learn what has become of a server from the client's writes, so those must be frequent. */
    private static final long LONGEST_PAUSE = 100 * Time.MS;

    /** Null for a scenario without a cache. */
    static @Nullable CacheSpec read(
            Entry root, Map<String, Entry> sections, Roster roster, List<Step> timeline, Engine engine) {
        Entry cache = sections.get("cache");
        if (cache == null) {
            if (sections.containsKey("database"))
                throw root.require(sections, "database").fail("has no effect without 'cache'");
            for (int i = 0; i < timeline.size(); i++) {
                if (timeline.get(i).verb().reshards())
                    throw new ScenarioException(
                            List.of("timeline", Integer.toString(i)), "has no effect without 'cache'");
            }
            return null;
        }
        Map<String, Entry> fields = cache.fields(CacheConf.TABLE.keys());
        Settings settings = CacheConf.TABLE.defaults(engine).read(fields);
        if (settings.has(CacheConf.VIRTUAL_NODES) && settings.get(CacheConf.SHARDING) != CacheConf.Sharding.RING)
            throw cache.require(fields, CacheConf.VIRTUAL_NODES.name()).fail("has no effect without 'sharding: ring'");
        if (roster.masters().size() > Limits.SHARDS) throw cache.fail("the limit is " + Limits.SHARDS + " masters");

        Set<String> spares = spares(timeline);
        if (spares.size() == roster.masters().size())
            throw root.require(sections, "timeline")
                    .fail("adds every shard later, but the cache needs one from the start");
        Entry database = sections.getOrDefault("database", root.child("database", null));
        return new CacheSpec(
                settings,
                DatabaseConf.TABLE.defaults(engine).read(database.fields(DatabaseConf.TABLE.keys())),
                roster.masters().keySet().stream()
                        .map(master -> clientOf(master, roster, cache))
                        .toList(),
                spares);
    }

    private static NodeSpec clientOf(String master, Roster roster, Entry cache) {
        NodeSpec client = roster.nodes().stream()
                .filter(node -> node.role() == Role.CLIENT && node.masterName().equals(master))
                .findFirst()
                .orElseThrow(() -> cache.fail("needs a client of each master, and '" + master
                        + "' has none; under 'nodes' write" + " app: {role: client, count: "
                        + roster.masters().size() + "}"));
        if (client.settings().get(ClientConf.WRITE_EVERY) > LONGEST_PAUSE) {
            throw cache.fail("follows '" + master + "' by the writes of '" + client + "', so its write-every must be "
                    + Time.format(LONGEST_PAUSE) + " or less");
        }
        return client;
    }

    private static Set<String> spares(List<Step> timeline) {
        Map<String, Verb> first = new LinkedHashMap<>();
        timeline.stream()
                .filter(step -> step.verb().reshards())
                .sorted(Comparator.comparingLong(Step::at))
                .forEach(step -> shardsOf(step).forEach(master -> first.putIfAbsent(master, step.verb())));
        first.values().removeIf(verb -> verb != Verb.ADD_SHARD);
        return Collections.unmodifiableSet(first.keySet());
    }

    /** The names of the masters that a step adds or removes. */
    public static List<String> shardsOf(Step step) {
        return step.groups().get(0).nodes().stream()
                .filter(node -> node.role().isServer())
                .map(NodeSpec::masterName)
                .distinct()
                .toList();
    }

    /** The keys that can be read, those that exist nowhere included. */
    public int allKeys() {
        return settings.get(CacheConf.KEYS)
                + (settings.get(CacheConf.ABSENT_READS) > 0 ? settings.get(CacheConf.ABSENT_KEYS) : 0);
    }

    /** The reads of one run, and the keys and ring points that it places each time that the shards change. */
    double work(List<Step> timeline, long duration) {
        double layouts = 1;
        for (Step step : timeline) {
            if (!step.verb().reshards()) continue;
            Settings options = step.options();
            long fit = options.has(StepConf.EVERY) ? 1 + duration / options.get(StepConf.EVERY) : Long.MAX_VALUE;
            layouts += (double) Math.min(fit, options.get(StepConf.TIMES)) * (options.has(StepConf.FOR) ? 2 : 1);
        }
        return (double) settings.get(CacheConf.READS_PER_SECOND) * (double) duration / Time.SECOND
                + layouts * (allKeys() + (double) clients.size() * settings.get(CacheConf.VIRTUAL_NODES));
    }
}
