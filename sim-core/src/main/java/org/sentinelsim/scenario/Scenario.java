package org.sentinelsim.scenario;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Time;

/** A deployment, what happens to it, and what is expected of it. Immutable, and valid once built. */
public final class Scenario {
    /** The version of the file format. */
    public static final int FORMAT = 1;

    /** How the deployment stands at time 0. */
    public enum Start {
        /** It has been running for long. */
        SETTLED,
        /** Every process boots from its config file. */
        COLD
    }

    /** The single values of the top level. */
    public record Header(
            String name,
            String description,
            Engine engine,
            long duration,
            long seed,
            Start start,
            @Nullable Long measureFrom,
            List<String> expect) {}

    /** What a scenario was read from, which can be edited and read again. */
    public interface Source {
        Map<String, Object> tree();

        Scenario with(Map<String, @Nullable Object> changes);

        /** This with one more step, which is not read yet. */
        Source withStep(Map<String, ?> step);

        /** Reads and checks the step that this has beyond those of an earlier scenario. */
        Step stepAfter(Scenario earlier, Roster roster);

        String tokenOf(String secret);
    }

    private final Source source;
    private final Header header;
    private final Roster roster;
    private final Topology topology;
    private final List<Step> timeline;
    private final List<Part> parts;

    /** The first of the parts, if it comes from no file. */
    private @Nullable Part added;

    /** For {@code ScenarioReader}, which checks all of this. */
    public Scenario(
            Source source, Header header, Roster roster, Topology topology, List<Step> timeline, List<Part> parts) {
        this.source = source;
        this.header = header;
        this.roster = roster;
        this.topology = topology;
        this.timeline = timeline;
        this.parts = List.copyOf(parts);
    }

    /**
     * This scenario with one value changed, as if its file had been edited.
     *
     * @param path dotted, as in {@code nodes.s2.quorum} or {@code timeline.0.at}
     * @param value null removes the key
     * @throws ScenarioException if the result is not a valid scenario
     */
    public Scenario with(String path, @Nullable Object value) {
        return with(Collections.singletonMap(path, value));
    }

    /** This scenario with several values changed together, by their paths. */
    public Scenario with(Map<String, @Nullable Object> changes) {
        Scenario changed = source.with(changes);
        return added == null ? changed : changed.plus(added);
    }

    /**
     * This scenario with one more step at the end of its timeline. The rest is read again only for a kind's own step.
     *
     * @throws ScenarioException if the step is not valid here
     */
    public Scenario withStep(Map<String, ?> written) {
        Source edited = source.withStep(written);
        Step step = edited.stepAfter(this, roster);
        List<Step> steps = Stream.concat(timeline.stream(), Stream.of(step)).toList();
        Scenario longer = new Scenario(edited, header, roster, topology, steps, parts);
        longer.added = added;
        return Verb.STANDARD.contains(step.verb()) ? longer : longer.with(Map.of());
    }

    /** This scenario with a part that no file describes. It goes before all others, and stays through edits. */
    public Scenario plus(Part part) {
        List<Part> more = new ArrayList<>(parts.subList(added == null ? 0 : 1, parts.size()));
        more.add(0, part);
        Scenario longer = new Scenario(source, header, roster, topology, timeline, more);
        longer.added = part;
        return longer;
    }

    /** The token that stands for a password in this scenario, or the text itself if it is none of its secrets. */
    public String tokenOf(String secret) {
        return source.tokenOf(secret);
    }

    /** What it was built from, with passwords as tokens. Building from this gives the same scenario. */
    public Map<String, Object> tree() {
        return source.tree();
    }

    public String name() {
        return header.name();
    }

    public String description() {
        return header.description();
    }

    public Engine engine() {
        return header.engine();
    }

    public Duration duration() {
        return Time.toDuration(end());
    }

    /** The duration as a moment on the engine's clock, which counts microseconds. */
    public long end() {
        return header.duration();
    }

    public long seed() {
        return header.seed();
    }

    public Start start() {
        return header.start();
    }

    /** The moment that metrics count from, if it is not the first step. */
    public Optional<Duration> measureFrom() {
        return Optional.ofNullable(header.measureFrom()).map(Time::toDuration);
    }

    /** The conditions that a run should meet, such as {@code writes_lost=0}. */
    public List<String> expect() {
        return header.expect();
    }

    public List<NodeSpec> nodes() {
        return roster.nodes();
    }

    public List<NodeSpec> nodes(Role role) {
        return nodes().stream().filter(node -> node.role() == role).toList();
    }

    public List<NodeSpec> servers() {
        return nodes().stream().filter(node -> node.role().isServer()).toList();
    }

    /** A master, by the name that sentinels have for it, and its replicas. */
    public List<NodeSpec> serversOf(String master) {
        return servers().stream()
                .filter(node -> node.masterName().equals(master))
                .toList();
    }

    /** The sentinels that watch a master. */
    public List<NodeSpec> sentinelsOf(String master) {
        return nodes().stream()
                .filter(node -> node.monitors().containsKey(master))
                .toList();
    }

    /** The nodes under each key of the {@code nodes} section. */
    public Map<String, List<NodeSpec>> groups() {
        return nodes().stream()
                .collect(Collectors.groupingBy(NodeSpec::group, LinkedHashMap::new, Collectors.toList()));
    }

    /** A key of the top level, as it was written. Its value is null if the scenario leaves it out. */
    public Entry section(String key) {
        return new Entry(tree(), List.of()).get(key);
    }

    /** The nodes that the name of a node, a host or a zone stands for at time 0. */
    public List<NodeSpec> nodesCalled(String name) {
        return roster.called(name);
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

    public Topology topology() {
        return topology;
    }

    public List<Step> timeline() {
        return timeline;
    }

    /** What the kinds of node in this scenario bring of one type, in the order in which the kinds are registered. */
    public <P extends Part> List<P> parts(Class<P> type) {
        List<P> found = new ArrayList<>(2);
        for (Part part : parts) {
            if (type.isInstance(part)) found.add(type.cast(part));
        }
        return found;
    }

    /** The part of a type that a scenario has at most once. */
    public <P extends Part> Optional<P> part(Class<P> type) {
        List<P> found = parts(type);
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
    }

    @Override
    public String toString() {
        return tree().toString();
    }
}
