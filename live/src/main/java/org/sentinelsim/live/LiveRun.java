package org.sentinelsim.live;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.sentinelsim.Fault;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.directive.CacheSpec;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.fact.Exchange;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.Values;
import org.sentinelsim.slots.Sharding;
import org.sentinelsim.world.World;

/**
 * A run whose servers hold real data, and whose clients are played by code outside the model. It has no thread, lock or
 * wall clock: call it from one thread at a time, and the same calls give the same run. Times are microseconds from time
 * 0. A callback may call anything here but {@link #runUntil} and {@link #finish}.
 */
public final class LiveRun {
    private final LiveSetup setup;
    private final LiveSetup.Applications applications;
    private final Simulation simulation;
    private final World world;
    private final String master;

    private LiveRun(Scenario scenario, long seed, List<String> names) {
        this.setup = new LiveSetup(names);
        this.simulation = Simulation.start(scenario.plus(setup), seed);
        this.applications = setup.first();
        this.world = applications.world;
        this.master = names.isEmpty()
                ? scenario.masters().keySet().iterator().next()
                : scenario.requireNode(names.get(0)).masterName();
        if (now() < 0) world.clock.runUntil(0);
    }

    /**
     * Starts a run at time 0.
     *
     * @param applications the client nodes that the caller plays. One that the scenario lacks is added, on a host of its
     *     own. The scenario's other clients stay modelled, and write no keys.
     * @throws ScenarioException if the scenario is of a cluster or a cache, or such a node is no client
     */
    public static LiveRun start(Scenario scenario, long seed, List<String> applications) {
        if (Sharding.isCluster(scenario) || CacheSpec.of(scenario) != null)
            throw new ScenarioException(
                    "real clients cannot use a simulated Redis Cluster, or a scenario with a cache");
        Map<String, Object> missing = new LinkedHashMap<>();
        for (String name : applications) {
            NodeSpec node = scenario.node(name);
            if (node == null) {
                String master = scenario.masters().keySet().iterator().next();
                missing.put("nodes." + name, Map.of("role", Role.CLIENT.name(), "master-name", master));
            } else if (node.role() != Role.CLIENT) {
                throw new ScenarioException("'" + name + "' is a " + node.role().name() + ", and only a client can be"
                        + " played by an application");
            }
        }
        return new LiveRun(
                missing.isEmpty() ? scenario : scenario.with(new LinkedHashMap<>(missing)), seed, applications);
    }

    /** The name by which sentinels know the master of the first application. */
    public String masterName() {
        return watchers().stream()
                .map(sentinel -> sentinel.monitors().get(master))
                .filter(monitor -> monitor != null && monitor.has(SentinelConf.MONITOR_NAME))
                .map(monitor -> monitor.get(SentinelConf.MONITOR_NAME))
                .findFirst()
                .orElse(master);
    }

    /** The sentinels of that master, as an application's configuration would list them. */
    public List<Address> sentinels() {
        return watchers().stream().map(NodeSpec::contact).toList();
    }

    private List<NodeSpec> watchers() {
        return scenario().sentinelsOf(master);
    }

    /** The scenario as it stands, with the applications and the steps that have been injected. */
    public Scenario scenario() {
        return world.scenario;
    }

    /** One of those that were named when the run was started. */
    public Application application(String name) {
        ApplicationNode node = applications.nodes.get(name);
        if (node == null) throw new IllegalArgumentException("no application is called '" + name + "'");
        return new Application(node);
    }

    /** Makes replies give other addresses than the simulated ones, and reads those back in commands. */
    public void translateAddresses(UnaryOperator<Address> told, UnaryOperator<Address> meant) {
        setup.told = told;
        setup.meant = meant;
    }

    public long now() {
        return world.now();
    }

    /** When the next thing is due to happen; {@link Time#NEVER} if nothing is. */
    public long nextAt() {
        return world.clock.nextAt();
    }

    /** Sets a timer. Those of one time go off in the order that they were set. */
    public void at(long time, Runnable action) {
        world.clock.at(Math.max(time, now()), action);
    }

    /** Runs up to and including a moment, which may lie beyond the scenario's duration. */
    public void runUntil(long time) {
        world.clock.runUntil(Math.min(time, Limits.DURATION));
    }

    /** Makes {@link #runUntil} return as soon as the present callback has. */
    public void interrupt() {
        world.clock.interrupt();
    }

    /**
     * Adds a step to the timeline. Without a time or an event of its own it is played now, once the run goes on,
     * or as much later as its {@code after} says.
     *
     * @throws ScenarioException if the step is not valid in this scenario, or its time has passed
     */
    public void inject(Fault fault) {
        Map<String, Object> step = new LinkedHashMap<>(fault.tree());
        long at = step.containsKey("at") ? duration(step, "at") : now();
        if (step.containsKey("after") && !step.containsKey("when")) {
            at += duration(step, "after");
            step.remove("after");
        }
        lastUntil(at + Time.MS);
        simulation.inject(new Fault(step).at(Time.format(at)));
    }

    private static long duration(Map<String, Object> step, String key) {
        return Values.DURATION.read(new Entry(step.get(key), List.of(key)));
    }

    /** As {@link #inject(Fault)}, for a step as a scenario file holds it. */
    public void inject(Map<String, ?> step) {
        inject(new Fault(new LinkedHashMap<>(step)));
    }

    private void lastUntil(long time) {
        if (time > scenario().end()) world.scenario = scenario().with("duration", Time.format(time));
    }

    /** For looking at the nodes and their logs. Only this class may move it on. */
    public Simulation simulation() {
        return simulation;
    }

    /** What has happened so far that no log holds, such as the steps that were played. The list grows. */
    public List<Fact> facts() {
        return world.eventLog.facts();
    }

    /** The applications' commands so far, in the order that they were sent. */
    public List<Exchange> commands() {
        return applications.log.exchanges();
    }

    /** The number of {@link #commands}. */
    public int commandCount() {
        return applications.log.size();
    }

    /** The bytes that the applications have sent, all of which the run keeps. */
    public long bytesSent() {
        return applications.inputs.bytes();
    }

    /** Ends the run where it stands. The applications' writes count in its metrics like those of modelled clients. */
    public Run finish() {
        lastUntil(now());
        return simulation.stop();
    }
}
