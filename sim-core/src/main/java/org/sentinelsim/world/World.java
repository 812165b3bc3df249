package org.sentinelsim.world;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.data.Ledger;
import org.sentinelsim.directive.Listening;
import org.sentinelsim.event.Event;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Clock;
import org.sentinelsim.kernel.Dns;
import org.sentinelsim.kernel.Network;
import org.sentinelsim.kernel.Node;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kernel.Transmission;
import org.sentinelsim.node.Daemon;
import org.sentinelsim.node.EventLog;
import org.sentinelsim.node.Installation;
import org.sentinelsim.scenario.NetworkConf;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Option;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Verb;
import org.sentinelsim.server.ServerNode;
import org.sentinelsim.timeline.Player;
import org.sentinelsim.view.NodeState.Status;

/** One run's nodes, on their network and clock. */
public final class World {
    /** Noon on 1 January 2026, UTC. */
    private static final long FIRST_DAY = 1_767_268_800 * Time.SECOND;

    /** It grows by each step that is injected. */
    public Scenario scenario;

    public final Clock clock;
    public final Network network;
    public final EventLog eventLog = new EventLog(this::observe);
    public final List<Installation> nodes;
    /** Nodes that have not been added yet, or were removed, by index. */
    public final BitSet absent = new BitSet();

    public final long seed;
    public final Player player;

    private final Mode mode;
    private final @Nullable Installation[] installations;
    private final List<Node> places = new ArrayList<>();
    private final List<Participant> participants = new ArrayList<>();
    private final Map<String, Ledger> ledgers = new LinkedHashMap<>();

    /** The new lengths of the steps that were cut short. Reading a scenario anew is slow, so it is done once. */
    private final Map<String, @Nullable Object> shortened = new LinkedHashMap<>();

    private @Nullable Consumer<Event> observer;

    /** How a run is computed. The nodes and their logs come out the same in every mode. */
    public enum Mode {
        USUAL,
        /** Every rule runs on every tick. */
        WITHOUT_SHORTCUTS,
        /** Only the nodes are looked at, so work that changes none of them may be left out. */
        REPLAY
    }

    public World(Scenario scenario, long seed, Mode mode) {
        this.scenario = scenario;
        this.seed = seed;
        this.mode = mode;
        this.installations = new Installation[scenario.nodes().size()];
        this.nodes = Arrays.asList(installations);
        List<Setup> setups = scenario.parts(Setup.class);
        long warmUp = 0;
        for (Setup setup : setups) warmUp = Math.max(warmUp, setup.warmUp());
        this.clock = new Clock(-warmUp, mode != Mode.WITHOUT_SHORTCUTS);
        Dns dns = new Dns(scenario.topology().settings().get(NetworkConf.LOOKUP));
        this.network = new Network(clock, seed, scenario.nodes().size(), new Routes(scenario), dns);
        scenario.masters().forEach((name, first) -> ledgers.put(name, new Ledger(name, first.name())));
        long wallClock = wallClock(seed);
        for (NodeSpec spec : scenario.nodes()) {
            Node node = network.add(spec.name(), spec.address(), wallClock);
            if (spec.contact().named()) dns.register(spec.contact().host(), node);
            places.add(node);
        }
        this.player = new SimulatedStage(this).player();
        Step.addedLater(scenario.timeline()).forEach(node -> absent.set(node.index()));
        for (Setup setup : setups) participants.add(setup.join(this));
        nodes.forEach(this::addPorts);
        participants.forEach(Participant::launch);
        scenario.timeline().forEach(player::schedule);
    }

    /** Installs the nodes of these roles that no other kind has. The installer may pass one by with null. */
    public void install(List<Role> roles, BiFunction<NodeSpec, Node, @Nullable Installation> installer) {
        for (NodeSpec spec : scenario.nodes()) {
            if (roles.contains(spec.role()) && installations[spec.index()] == null)
                installations[spec.index()] = installer.apply(spec, places.get(spec.index()));
        }
    }

    public boolean isReplay() {
        return mode == Mode.REPLAY;
    }

    private void observe(Event event) {
        for (int i = 0; i < participants.size(); i++) participants.get(i).observe(event);
        player.observe(event);
        if (observer != null) observer.accept(event);
    }

    /** What every clock shows at time 0. Replication goes by whole seconds, so the fraction is a matter of chance. */
    static long wallClock(long seed) {
        return FIRST_DAY + Rng.of(seed, "wall clock").nextInt(1000) * Time.MS;
    }

    private void addPorts(Installation home) {
        if (!home.spec().role().isRedis()) return;
        Listening listening = new Listening(home.spec().settings(), home.spec().address());
        for (int port : List.of(listening.plainPort(), listening.tlsPort())) {
            if (port != 0 && port != home.spec().address().port()) network.addPort(home.node(), port);
        }
    }

    /** Runs up to and including {@code time}, or until an event is wanted, which it then returns. */
    public Optional<Event> runUntil(long time, @Nullable Predicate<Event> wanted) {
        List<Event> found = new ArrayList<>(0);
        observer = wanted == null
                ? null
                : event -> {
                    if (!found.isEmpty() || !wanted.test(event)) return;
                    found.add(event);
                    clock.interrupt();
                };
        clock.runUntil(Math.min(time, scenario.end()));
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
    }

    /**
     * Adds a step to the timeline while the run goes on, and returns the scenario that now has it.
     *
     * @param step as a scenario file holds it; without {@code at}, it is played now
     */
    public void inject(Map<String, ?> step) {
        Map<String, Object> timed = new LinkedHashMap<>(Map.of(Option.AT.key(), Time.format(Math.max(0, now()))));
        timed.putAll(step);
        Scenario longer = scenario.withStep(timed);
        Step added = longer.timeline().get(scenario.timeline().size());
        if (added.at() < now())
            throw new ScenarioException("the step is due before now, which is " + Time.format(now()));
        if (!Step.addedLater(longer.timeline()).equals(Step.addedLater(scenario.timeline())))
            throw new ScenarioException(
                    "a node can be added only if the scenario leaves it out at first, or removes it");
        player.schedule(added);
        scenario = longer;
    }

    /** Undoes a step before its time. */
    public void cutShort(int number) {
        if (!player.isInForce(number)) return;
        Step step = scenario.timeline().get(number - 1);
        if (step.has(Option.WHEN) || step.verb() == Verb.BUSY || now() == step.at())
            throw new ScenarioException("step " + number + " cannot be cut short");
        shortened.put("timeline." + (number - 1) + ".for", Time.format(now() - step.at()));
        player.end(number);
    }

    /** Ends the run here, and closes the ledgers. */
    public Evidence close() {
        participants.forEach(Participant::close);
        if (!shortened.isEmpty()) scenario = scenario.with(shortened);

        return new Evidence(
                List.copyOf(eventLog.events()), List.copyOf(eventLog.facts()), scenario, player.origin(), clock.now());
    }

    public long now() {
        return clock.now();
    }

    public List<Event> events() {
        return eventLog.events();
    }

    public void trace(Consumer<Transmission> listener) {
        network.trace(listener);
    }

    public Status status(Installation home) {
        Daemon daemon = home.daemon();
        if (absent.get(home.spec().index())) return Status.ABSENT;
        if (daemon == null) return home.node().isPowered() ? Status.CRASHED : Status.POWERED_OFF;
        return daemon.isPaused() ? Status.PAUSED : daemon.isBlocked() ? Status.BUSY : Status.RUNNING;
    }

    /** The server that was promoted last, or else the first master. */
    public ServerNode currentMaster(String name) {
        return (ServerNode) named(ledger(name).currentMaster());
    }

    public Installation named(String node) {
        return nodes.get(scenario.requireNode(node).index());
    }

    /** The node that an event is about. */
    @Nullable
    Installation subjectOf(Event event) {
        String name = nodeAt(event.node(), event.about().address());
        return name == null ? null : named(name);
    }

    /** The node that a caller finds at an address, if any. */
    public @Nullable String nodeAt(String caller, Address address) {
        Node node = network.find(named(caller).node(), address);
        return node == null ? null : node.name();
    }

    public Ledger ledger(String master) {
        return requireNonNull(ledgers.get(master));
    }
}
