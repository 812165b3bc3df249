package org.sentinelsim.reader;

import static java.util.Collections.unmodifiableList;
import static java.util.Collections.unmodifiableMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.draft.Kind;
import org.sentinelsim.draft.ScenarioDraft;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kinds.Kinds;
import org.sentinelsim.metrics.Condition;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.Roster;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Topology;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/** Reads what all scenarios have, and lets each kind of node read the rest. */
public final class ScenarioReader implements Scenario.Source {
    /** The keys of a scenario's top level, in the order in which files are written. */
    public static final List<String> KEYS = Stream.of(
                    List.of(
                            "format",
                            "name",
                            "description",
                            "engine",
                            "duration",
                            "seed",
                            "start",
                            "measure-from",
                            "network"),
                    List.copyOf(Kinds.SECTIONS.keySet()),
                    List.of("nodes", "timeline", "risks", "expect"))
            .flatMap(List::stream)
            .toList();

    private final Secrets secrets;
    private final Map<String, Object> tree;
    private final Entry root;
    private final Map<String, Entry> fields;

    /** @param tree without its secrets */
    private ScenarioReader(Map<String, Object> tree, Secrets secrets) {
        this.secrets = secrets;
        this.tree = tree;
        this.root = new Entry(tree, List.of());
        this.fields = root.fields(KEYS);
    }

    /**
     * Builds a scenario from maps, lists and scalars, laid out as in a scenario file.
     *
     * @throws ScenarioException if they do not describe a valid one
     */
    public static Scenario read(Map<?, ?> tree) {
        return read(tree, new Secrets(null));
    }

    private static Scenario read(Map<?, ?> tree, Secrets secrets) {
        return new ScenarioReader(secrets.hideIn(tree), secrets).scenario();
    }

    @Override
    public Map<String, Object> tree() {
        return tree;
    }

    @Override
    public Scenario with(Map<String, @Nullable Object> changes) {
        Map<String, Object> changed = tree;
        for (Map.Entry<String, @Nullable Object> change : changes.entrySet())
            changed = Trees.set(changed, change.getKey(), change.getValue());
        return read(changed, new Secrets(secrets));
    }

    @Override
    public ScenarioReader withStep(Map<String, ?> step) {
        Secrets more = new Secrets(secrets);
        Object hidden = more.hideIn(Map.of("timeline", step)).get("timeline");
        List<@Nullable Object> steps = new ArrayList<>();
        for (Entry earlier : root.get("timeline").items()) steps.add(earlier.value());
        steps.add(hidden);
        return new ScenarioReader(unmodifiableMap(Trees.set(tree, "timeline", unmodifiableList(steps))), more);
    }

    @Override
    public Step stepAfter(Scenario earlier, Roster roster) {
        List<Step> added = new TimelineReader(roster, earlier.end(), Kinds.VERBS)
                .read(root.get("timeline"), earlier.timeline().size());
        check(added, earlier);
        return added.get(0);
    }

    private void check(List<Step> steps, Scenario scenario) {
        List<Entry> written = root.get("timeline").items();
        for (Step step : steps) {
            for (Kind kind : Kinds.ALL) kind.check(step, written.get(step.number() - 1), scenario);
        }
    }

    @Override
    public String tokenOf(String secret) {
        return secrets.tokenOf(secret);
    }

    private Scenario scenario() {
        Scenario.Header header = header();
        for (Kind kind : Kinds.ALL) kind.expand(fields);
        ScenarioDraft draft = new ScenarioDraft(root, fields, Kinds.ROLES, Kinds.SECTIONS, header.engine());
        for (Kind kind : Kinds.ALL) kind.resolve(draft);
        Roster roster = draft.roster();
        Topology topology = Topology.read(draft.section("network"), roster, header.engine());
        TimelineReader steps = new TimelineReader(roster, header.duration(), Kinds.VERBS);
        List<Step> timeline = steps.read(draft.section("timeline"), 0);
        if (draft.has("risks"))
            new RiskReader(steps).read(draft.section("risks")).forEach(draft::add);
        Supplier<Scenario> soFar = () -> new Scenario(this, header, roster, topology, timeline, draft.parts());
        for (Kind kind : Kinds.ALL) kind.complete(draft, soFar.get());
        Scenario scenario = soFar.get();
        check(timeline, scenario);
        double work = Limits.work(scenario);
        if (work > (double) Limits.WORK) {
            throw draft.section("duration")
                    .fail("one run would take about " + (long) (work / 1e6) + " million messages; the limit is "
                            + Limits.WORK / 1_000_000 + " million. Shorten it, or let clients use writes-per-request");
        }
        return scenario;
    }

    private Scenario.Header header() {
        if (value("format", Values.atLeast(1), Scenario.FORMAT) > Scenario.FORMAT)
            throw root.require(fields, "format")
                    .fail("is newer than this release, which reads format " + Scenario.FORMAT);
        // A forecast decides for itself how long to run.
        long duration = fields.containsKey("risks") && !fields.containsKey("duration")
                ? Time.MINUTE
                : Values.duration(Time.MS).read(root.require(fields, "duration"));
        Entry measureFrom = fields.get("measure-from");
        return new Scenario.Header(
                value("name", Values.TEXT, "Unnamed scenario"),
                value("description", Values.TEXT, ""),
                value("engine", Engine.TYPE, Engine.DEFAULT),
                duration,
                value("seed", Values.whole(Long.MIN_VALUE, Long.MAX_VALUE), 1L),
                value("start", Values.choice(Scenario.Start.values()), Scenario.Start.SETTLED),
                measureFrom == null ? null : TimelineReader.moment(measureFrom, duration),
                value(
                        "expect",
                        Values.listOf(new ValueType<>(ValueType.Shape.TEXT, ScenarioReader::condition)),
                        List.of()));
    }

    private <T> T value(String key, ValueType<T> type, T fallback) {
        return type.readOr(fields.get(key), fallback);
    }

    private static String condition(Entry entry) {
        try {
            return Condition.parse(entry.text()).toString();
        } catch (ScenarioException e) {
            throw entry.fail(e.problem());
        }
    }
}
