package org.sentinelsim.kinds;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.sentinelsim.cache.CacheWorkload;
import org.sentinelsim.diagnosis.application.CacheRules;
import org.sentinelsim.directive.CacheConf;
import org.sentinelsim.directive.CacheSpec;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.DatabaseConf;
import org.sentinelsim.draft.Kind;
import org.sentinelsim.draft.ScenarioDraft;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.CacheMeter;
import org.sentinelsim.remedy.CacheRemedies;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Option;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.Verb;
import org.sentinelsim.scenario.Workload;
import org.sentinelsim.world.Participant;

/** Masters that serve as a cache in front of a database. */
final class CacheKind implements Kind {
    /** The reads learn what has become of a server from the client's writes, so those must be frequent. */
    private static final long LONGEST_PAUSE = 100 * Time.MS;

    @Override
    public Map<String, Table> sections() {
        return new TreeMap<>(Map.of("cache", CacheConf.TABLE, "database", DatabaseConf.TABLE));
    }

    @Override
    public List<Verb> verbs() {
        return List.of(CacheSpec.ADD_SHARD, CacheSpec.REMOVE_SHARD);
    }

    @Override
    public void check(Step step, Entry where, Scenario scenario) {
        if (!CacheSpec.reshards(step)) return;
        if (CacheSpec.of(scenario) == null) throw where.fail("has no effect without 'cache'");
        if (!step.namesOnly(node -> true)) throw where.fail("must name the masters");
    }

    @Override
    public void complete(ScenarioDraft draft, Scenario scenario) {
        if (!draft.has("cache")) {
            if (draft.has("database")) throw draft.section("database").fail("has no effect without 'cache'");
            return;
        }
        CacheSpec spec = read(draft, scenario);
        double reads = work(spec, scenario.timeline(), scenario.end());
        if (reads > (double) Limits.READS) {
            throw draft.section("duration")
                    .fail("one run would read or place keys " + (long) (reads / 1e6) + " million times; the limit is "
                            + Limits.READS / 1_000_000 + " million. Shorten it, or lower cache.reads-per-second");
        }
        draft.add(spec)
                .add(new Workload(reads, false))
                .run(world -> world.isReplay() ? new Participant() {} : new CacheWorkload(world, spec))
                .measure(CacheMeter::measure)
                .find(CacheRules::overload)
                .cure(CacheRemedies::new);
    }

    private static CacheSpec read(ScenarioDraft draft, Scenario scenario) {
        Entry cache = draft.section("cache");
        Map<String, Entry> fields = cache.fields(CacheConf.TABLE.keys());
        Settings settings = CacheConf.TABLE.defaults(scenario.engine()).read(fields);
        if (settings.has(CacheConf.VIRTUAL_NODES) && settings.get(CacheConf.SHARDING) != CacheConf.Sharding.RING)
            throw cache.require(fields, CacheConf.VIRTUAL_NODES.name()).fail("has no effect without 'sharding: ring'");
        Set<String> masters = scenario.masters().keySet();
        if (masters.size() > Limits.SHARDS) throw cache.fail("the limit is " + Limits.SHARDS + " masters");
        Set<String> spares = spares(scenario.timeline());
        if (spares.size() == masters.size())
            throw draft.section("timeline").fail("adds every shard later, but the cache needs one from the start");
        return new CacheSpec(
                settings,
                DatabaseConf.TABLE
                        .defaults(scenario.engine())
                        .read(draft.section("database").fields(DatabaseConf.TABLE.keys())),
                masters.stream()
                        .map(master -> clientOf(master, scenario, cache))
                        .toList(),
                spares);
    }

    private static NodeSpec clientOf(String master, Scenario scenario, Entry cache) {
        NodeSpec client = scenario.nodes().stream()
                .filter(node -> node.role() == Role.CLIENT && node.masterName().equals(master))
                .findFirst()
                .orElseThrow(() -> cache.fail("needs a client of each master, and '" + master
                        + "' has none; under 'nodes' write" + " app: {role: client, count: "
                        + scenario.masters().size() + "}"));
        if (client.settings().get(ClientConf.WRITE_EVERY) > LONGEST_PAUSE) {
            throw cache.fail("follows '" + master + "' by the writes of '" + client + "', so its write-every must be "
                    + Time.format(LONGEST_PAUSE) + " or less");
        }
        return client;
    }

    private static Set<String> spares(List<Step> timeline) {
        Map<String, Verb> first = new LinkedHashMap<>();
        timeline.stream()
                .filter(CacheSpec::reshards)
                .sorted(Comparator.comparingLong(Step::at))
                .forEach(
                        step -> CacheWorkload.shardsOf(step).forEach(master -> first.putIfAbsent(master, step.verb())));
        first.values().removeIf(verb -> verb != CacheSpec.ADD_SHARD);
        return Collections.unmodifiableSet(first.keySet());
    }

    /** The reads of one run, and the keys and ring points that it places each time that the shards change. */
    private static double work(CacheSpec spec, List<Step> timeline, long duration) {
        double layouts = 1;
        for (Step step : timeline) {
            if (!CacheSpec.reshards(step)) continue;

            long fit = step.has(Option.EVERY) ? 1 + duration / step.get(Option.EVERY) : Long.MAX_VALUE;
            layouts += (double) Math.min(fit, step.times()) * (step.has(Option.FOR) ? 2 : 1);
        }
        return (double) spec.settings().get(CacheConf.READS_PER_SECOND) * (double) duration / Time.SECOND
                + layouts
                        * (spec.allKeys()
                                + (double) spec.clients().size()
                                        * spec.settings().get(CacheConf.VIRTUAL_NODES));
    }
}
