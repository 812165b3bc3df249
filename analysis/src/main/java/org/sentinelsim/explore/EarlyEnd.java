package org.sentinelsim.explore;

import static org.sentinelsim.kernel.Time.SECOND;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.LinkRule;
import org.sentinelsim.scenario.NetworkConf;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Option;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Verb;
import org.sentinelsim.slots.Sharding;
import org.sentinelsim.view.NodeState;

/**
 * Ends a run once nothing can change the figures that were asked for: at the first promotion, or when the deployment
 * has come to rest after its faults. Where trouble can come by itself, as from packet loss, no run ends at rest.
 */
public final class EarlyEnd {
    /** Final once the first election has led to a promotion. */
    public static final Set<Metric> OF_FIRST_FAILOVER =
            Set.of(Metric.SDOWN_MS, Metric.ODOWN_MS, Metric.ELECTED_MS, Metric.FAILOVER_MS, Metric.SPLIT_VOTE);

    private static final Set<Metric> FINAL_AT_REST = Set.of(
            Metric.ELECTION_ROUNDS,
            Metric.FAILOVERS,
            Metric.FALSE_FAILOVERS,
            Metric.WRITES_LOST,
            Metric.WRITE_OUTAGE_MS,
            Metric.WRITES_RESUMED,
            Metric.WRITES_DUPLICATED);

    private static final Set<EventType> STAGES = Set.of(
            EventType.SDOWN,
            EventType.ODOWN,
            EventType.TRY_FAILOVER,
            EventType.ELECTED_LEADER,
            EventType.PROMOTED_SLAVE);

    private static final long LOOK_EVERY = SECOND / 2;

    private final Scenario scenario;
    /** Where the metrics count from; never, if a run cannot end at a promotion. */
    private final long promotionFrom;

    private final long restFrom;
    /** Without an outage, the longest gap between writes is jitter, and grows with the run. */
    private final boolean awaitsOutage;

    private EarlyEnd(Scenario scenario, long promotionFrom, long restFrom, boolean awaitsOutage) {
        this.scenario = scenario;
        this.promotionFrom = promotionFrom;
        this.restFrom = restFrom;
        this.awaitsOutage = awaitsOutage;
    }

    /** For some metrics. A stopped server that comes back to a deployment at rest changes none of them. */
    public static EarlyEnd of(Scenario scenario, Set<Metric> metrics) {
        boolean rests =
                metrics.stream().allMatch(each -> OF_FIRST_FAILOVER.contains(each) || FINAL_AT_REST.contains(each));
        return new EarlyEnd(
                scenario,
                OF_FIRST_FAILOVER.containsAll(metrics) ? origin(scenario) : Time.NEVER,
                rests ? restFrom(scenario, false) : Time.NEVER,
                metrics.contains(Metric.WRITE_OUTAGE_MS)
                        && !scenario.nodes(Role.CLIENT).isEmpty());
    }

    /** For the state in which the nodes are left, and all that is final at rest. */
    public static EarlyEnd atRest(Scenario scenario) {
        return new EarlyEnd(scenario, Time.NEVER, restFrom(scenario, true), false);
    }

    public static EarlyEnd never(Scenario scenario) {
        return new EarlyEnd(scenario, Time.NEVER, Time.NEVER, false);
    }

    private static long origin(Scenario scenario) {
        if (scenario.masters().size() > 1 || Sharding.isCluster(scenario)) return Time.NEVER;
        if (scenario.measureFrom().isPresent())
            return Time.of(scenario.measureFrom().get());
        // The metrics count from the first step that is played, and these are sure to be.
        return scenario.timeline().stream()
                .filter(step -> !step.has(Option.WHEN))
                .filter(step -> !step.nodes().isEmpty() || step.uses(Step.Alias.CURRENT_MASTER))
                .mapToLong(Step::at)
                .min()
                .orElse(Time.NEVER);
    }

    /** When every fault has had time to be noticed, so that a deployment which looks at rest is so. */
    private static long restFrom(Scenario scenario, boolean awaitsReturns) {
        if (scenario.timeline().isEmpty() || !isCalm(scenario)) return Time.NEVER;
        long noticed = Timescale.of(scenario).detection();
        for (NodeSpec node : scenario.nodes()) {
            if (node.role().isServer() && node.settings().get(ServerConf.MIN_REPLICAS) > 0)
                noticed = Math.max(noticed, node.settings().get(ServerConf.MAX_LAG) + 3 * SECOND);
        }
        long from = 0;
        for (Step step : scenario.timeline()) {
            if (!isPlain(step, KubernetesSpec.of(scenario).isPresent())) return Time.NEVER;
            long begins = step.at() + (step.times() - 1L) * step.get(Option.EVERY);
            long ends = begins + step.length();
            boolean mayStayAway = !awaitsReturns
                    && step.verb().stops()
                    && step.namesOnly(node -> node.role().isServer());
            if (step.verb() == Verb.PAUSE) from = Math.max(from, Math.max(begins + noticed, ends + 2 * SECOND));
            else from = Math.max(from, (mayStayAway ? begins : ends) + noticed);
        }
        return from;
    }

    /** Whether it comes at known times, and leaves nothing behind that the nodes do not show. */
    private static boolean isPlain(Step step, boolean onKubernetes) {
        if (step.has(Option.WHEN) || step.times() == Integer.MAX_VALUE) return false;
        if (step.has(Option.LOSE) || step.has(Option.ENGINE)) return false;
        if (!(step.get(Option.FOR) instanceof Distribution.Constant)) return false;
        Verb verb = step.verb();
        if (onKubernetes) return PodsAtRest.STEPS.contains(verb);
        return verb.stops()
                || verb == Verb.RESTART
                || (step.has(Option.FOR) && (verb == Verb.PAUSE || verb == Verb.PARTITION || verb == Verb.CUT));
    }

    /** Whether nothing goes wrong by chance, and no proxy, pool or large snapshot keeps a clock of its own. */
    private static boolean isCalm(Scenario scenario) {
        if (Sharding.isCluster(scenario)) return false;
        long patience = 2 * SECOND;
        for (NodeSpec node : scenario.nodes()) {
            if (node.role().isServer() && ServerConf.timeToRecover(node.settings()) > 0) return false;
            if (!node.role().isRedis() && (node.role() != Role.CLIENT || ClientConf.libraryOf(node.settings()) != null))
                return false;
            for (var monitor : node.monitors().values())
                patience = Math.min(patience, monitor.get(SentinelConf.DOWN_AFTER));
        }
        long harmless = patience / 8;
        return Stream.concat(
                        Stream.of(scenario.topology().settings()),
                        scenario.topology().rules().stream().map(LinkRule::settings))
                .allMatch(network -> network.get(NetworkConf.LOSS) == 0
                        && Stream.of(
                                        NetworkConf.LATENCY,
                                        NetworkConf.ZONE_LATENCY,
                                        NetworkConf.LOOPBACK_LATENCY,
                                        NetworkConf.LOOKUP)
                                .allMatch(delay -> network.get(delay).longest() <= harmless));
    }

    /** False if every run goes on to its end. */
    public boolean isPossible() {
        return Math.min(promotionFrom, restFrom) < scenario.end();
    }

    public Run run(long seed) {
        Simulation simulation = Simulation.start(scenario, seed);
        advance(simulation, scenario.end());
        return simulation.stop();
    }

    /** Runs up to {@code limit}, unless it may end before. Then it returns true. */
    public boolean advance(Simulation simulation, long limit) {
        Progress progress = new Progress();
        Optional<PodsAtRest> pods = KubernetesSpec.of(scenario).map(cluster -> new PodsAtRest(scenario, cluster));
        long first = Math.min(promotionFrom, restFrom);
        for (long now = Math.max(first, Time.of(simulation.now())); now < limit; ) {
            simulation.runUntil(Time.toDuration(now));
            progress.read(simulation.events());
            if (progress.epochs.size() == 1 && progress.stages.containsAll(STAGES)) return true;
            if (now >= restFrom
                    && (progress.isPromoted || !awaitsOutage)
                    && pods.stream().allMatch(each -> each.isReachedIn(simulation))
                    && isAtRest(simulation)) return true;
            now += Math.max(LOOK_EVERY, (now - first) / 16);
        }
        simulation.runUntil(Time.toDuration(limit));
        return false;
    }

    private boolean isAtRest(Simulation simulation) {
        for (NodeSpec client : scenario.nodes(Role.CLIENT)) {
            if (!(simulation.view(client.name()).belief() instanceof NodeState.ClientBelief belief && belief.writing()))
                return false;
        }
        return DeploymentState.of(scenario, simulation).stream().allMatch(DeploymentState::isAtRest);
    }

    /** What the logs have shown so far. */
    private final class Progress {
        final Set<EventType> stages = EnumSet.noneOf(EventType.class);
        final Set<Long> epochs = new HashSet<>();
        boolean isPromoted;
        private int read;

        void read(List<Event> events) {
            for (; read < events.size(); read++) {
                Event event = events.get(read);
                isPromoted |= event.type() == EventType.PROMOTED_SLAVE;
                if (event.type() == EventType.NEW_EPOCH) epochs.add(event.number(Field.EPOCH));
                if (event.at() >= promotionFrom
                        && (event.type() != EventType.SDOWN || event.isOfMaster(EventType.SDOWN)))
                    stages.add(event.type());
            }
        }
    }
}
