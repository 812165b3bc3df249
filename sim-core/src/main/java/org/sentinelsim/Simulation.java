package org.sentinelsim;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.invariant.Invariants;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kernel.Transmission;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.node.Daemon;
import org.sentinelsim.node.Installation;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Trigger;
import org.sentinelsim.world.World;

/**
 * A run in progress. Most callers want only {@link #run}; the rest is for stopping on the way and looking at the nodes.
 * Times count from time 0 of the scenario.
 */
public final class Simulation {
    private final long seed;
    private final World world;
    private @Nullable Run result;

    private Simulation(Scenario scenario, long seed, World.Mode mode) {
        this.seed = seed;
        this.world = new World(scenario, seed, mode);
        if (world.now() < 0) world.runUntil(-1, null);
    }

    /** Runs a scenario to its end, with its own seed. */
    public static Run run(Scenario scenario) {
        return run(scenario, scenario.seed());
    }

    /** Runs a scenario to its end. The same scenario and seed always give the same run. */
    public static Run run(Scenario scenario, long seed) {
        return start(scenario, seed).finish();
    }

    /** A run that stands just before the first thing that happens from time 0 on. */
    public static Simulation start(Scenario scenario, long seed) {
        return new Simulation(scenario, seed, World.Mode.USUAL);
    }

    /** The same run as {@link #run} gives, but slower: every rule runs on every tick. It tests the skipping of idle work. */
    public static Run runWithoutShortcuts(Scenario scenario, long seed) {
        return new Simulation(scenario, seed, World.Mode.WITHOUT_SHORTCUTS).finish();
    }

    /** A finished run from its start again, to look at its nodes. A cache's reads change no node, and are left out. */
    public static Simulation replay(Run run) {
        Simulation again = new Simulation(run.scenario(), run.seed(), World.Mode.REPLAY);
        again.result = run;
        return again;
    }

    /** Reports every message that is sent from now on. */
    public void trace(Consumer<Transmission> listener) {
        world.trace(listener);
    }

    /** Runs up to and including a moment, or to the end of the scenario if that comes first. */
    public void runUntil(Duration time) {
        world.runUntil(Time.of(time), null);
    }

    /** Runs until a node has logged a wanted event and finished what it was doing; empty if the scenario ends first. */
    public Optional<Event> runUntil(Predicate<Event> wanted) {
        return world.runUntil(world.scenario.end(), wanted);
    }

    /** As {@link #runUntil(Predicate)}, for the next event of a type. */
    public Optional<Event> runUntil(EventType wanted) {
        return runUntil(event -> event.type() == wanted);
    }

    /**
     * As {@link #runUntil(Predicate)}, for an event such as {@code "+elected-leader"} or {@code "+sdown master"}.
     *
     * @throws ScenarioException if there is no such event
     */
    public Optional<Event> runUntil(String event) {
        return runUntil(Trigger.parse(event)::matches);
    }

    /**
     * Adds a step to the timeline. Without a time or an event of its own it is played now, as soon as the run goes on.
     * The scenario of the finished run has it too.
     *
     * @throws ScenarioException if the step is not valid in this scenario, or its time has passed
     */
    public void inject(Fault fault) {
        world.inject(fault.tree());
    }

    /**
     * Undoes a step now that would be undone later by its {@code for}, and does nothing to any other. The scenario of the
     * finished run has the shorter length.
     *
     * @param step its place in the timeline, from 1; an injected step takes the next place
     * @throws ScenarioException if the step waited for an event, runs a script, or was played this very moment
     */
    public void cutShort(int step) {
        world.cutShort(step);
    }

    /** How far the run has got. */
    public Duration now() {
        return Time.toDuration(world.now());
    }

    /** What the nodes have logged so far, in order of time. The list grows as the run goes on. */
    public List<Event> events() {
        return world.events();
    }

    /** What has happened so far that no node logs, in order of time. The list grows as the run goes on. */
    public List<Fact> facts() {
        return world.eventLog.facts();
    }

    /**
     * A node as it is now.
     *
     * @throws ScenarioException if the scenario has no such node
     */
    public NodeView view(String node) {
        Installation home = world.named(node);
        Daemon daemon = home.daemon();
        return new NodeView(
                node,
                home.node().address(),
                world.status(home),
                Instant.EPOCH.plus(Time.toDuration(home.node().clock())),
                daemon == null ? null : daemon.belief());
    }

    /** The node that another would find now at an address or host name. A loopback address means the caller's host. */
    public Optional<String> nodeAt(String caller, Address address) {
        return Optional.ofNullable(world.nodeAt(caller, address));
    }

    /** Runs to the end of the scenario, measures the run, and checks the invariants. */
    public Run finish() {
        if (result == null) world.runUntil(world.scenario.end(), null);
        return stop();
    }

    /** Ends the run where it stands, as if the scenario lasted only that long. */
    public Run stop() {
        if (result == null) {
            Evidence evidence = world.close();
            result = new Run(world.scenario, seed, evidence, Metrics.of(evidence), Invariants.check(evidence));
        }
        return result;
    }
}
