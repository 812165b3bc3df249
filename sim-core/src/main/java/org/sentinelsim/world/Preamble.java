package org.sentinelsim.world;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.ClusterFact;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Evidence;
import org.sentinelsim.event.Fact;
import org.sentinelsim.event.Id;
import org.sentinelsim.event.Subject;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.SentinelConf;
import org.sentinelsim.scenario.Settings;

/** The lines that a node of a settled deployment logged long ago, which give a reader of its log the names and ids. */
public final class Preamble {
    private static final long AT = -Time.HOUR;

    private final Evidence evidence;
    private final Scenario scenario;
    private final NodeSpec node;
    private final long clock;
    private final Map<String, Id> idsAtStart = new HashMap<>();
    private final List<Event> lines = new ArrayList<>();

    private Preamble(Evidence evidence, NodeSpec node, long seed) {
        this.evidence = evidence;
        this.scenario = requireNonNull(evidence.scenario());
        this.node = node;
        this.clock = World.wallClock(seed) + AT;
    }

    /** Empty for a node whose own log begins with its start. */
    public static List<Event> of(Evidence evidence, NodeSpec node, long seed) {
        return new Preamble(evidence, node, seed).write();
    }

    private List<Event> write() {
        for (Fact.Booted boot : evidence.facts(Fact.Booted.class)) {
            if (boot.at() <= 0) idsAtStart.putIfAbsent(boot.node(), boot.id());
        }
        Id id = idsAtStart.get(node.name());
        if (id == null || evidence.events().stream().anyMatch(this::isOwnEarlyStart)) return lines;
        add(EventType.STARTING, null, node.engine().product());
        String mode = scenario.isCluster() ? "cluster" : node.role().isServer() ? "standalone" : "sentinel";
        add(EventType.RUNNING_MODE, null, mode, (long) node.address().port());
        for (ClusterFact.Named named : evidence.facts(ClusterFact.Named.class)) {
            if (named.node().equals(node.name())) add(EventType.NODE_CONFIG_LOADED, null, named.id());
        }
        if (node.role().isServer()) {
            add(EventType.READY, null);
        } else {
            add(EventType.SENTINEL_ID, null, id);
            node.monitors().forEach(this::watch);
        }
        return lines;
    }

    private boolean isOwnEarlyStart(Event event) {
        return event.at() <= 0
                && event.type() == EventType.STARTING
                && event.node().equals(node.name());
    }

    private void watch(String name, Settings settings) {
        NodeSpec master = requireNonNull(scenario.masters().get(name));
        add(EventType.MONITOR, Subject.master(name, master.address()), (long) settings.get(SentinelConf.QUORUM));
        for (NodeSpec other : scenario.nodes()) {
            Id id = idsAtStart.get(other.name());
            if (id == null || other.equals(node)) continue;
            if (other.replicaOf().equals(master.name())) {
                add(EventType.SLAVE, new Subject(Subject.Kind.SLAVE, null, other.address(), name, master.address()));
            } else if (other.monitors().containsKey(name)) {
                add(
                        EventType.SENTINEL,
                        new Subject(Subject.Kind.SENTINEL, id, other.address(), name, master.address()));
            }
        }
    }

    private void add(EventType type, @Nullable Subject subject, Object... values) {
        char role = node.role() == Role.MASTER ? 'M' : node.role() == Role.REPLICA ? 'S' : 'X';
        lines.add(new Event(
                AT,
                clock,
                node.name(),
                role,
                type,
                subject == null ? null : subject.master(),
                subject,
                List.of(values),
                null));
    }
}
