package org.sentinelsim.tune;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.CacheSpec;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.reader.ScenarioReader;
import org.sentinelsim.reader.Trees;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.NetworkConf;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Verb;

/** The circumstances in which settings must hold: the scenario's faults and a stall, on each disk that is possible. */
final class TestConditions {
    /** Slowest first, since that is where most settings fail. */
    static final List<String> CONFIG_WRITES = List.of("100ms", "30ms", "10ms", "1ms");

    /** Faults that a master outlives, where the best outcome is no failover at all. */
    private static final Set<Verb> PASSING = Set.of(Verb.PAUSE, Verb.RESUME, Verb.BUSY, Verb.DEGRADE);

    private static final long AFTERMATH = 30 * Time.SECOND;
    /** An election that began in a stall is over by then. */
    private static final long AFTER_STALL = 12 * Time.SECOND;

    /**
     * @param stall whether this is the stall, rather than the scenario's own faults
     * @param disk its place in {@link #CONFIG_WRITES}; 0 if the scenario says how fast it is
     * @param failoverTimeout the shortest of any sentinel
     * @param addedWait null unless it is for the curve
     */
    record Trial(
            boolean stall,
            int disk,
            Change change,
            long failoverTimeout,
            @Nullable Long addedWait,
            Supplier<Scenario> scenario) {}

    private final Scenario scenario;
    private final Scenario played;
    private final int presentTimeoutMs;
    private final long stall;
    private final boolean stallIsExpected;

    /**
     * @param expectedStall if null, one that the present settings ride out, to show what lower ones would cost
     * @param ofCache whether a goal needs the cache's reads, which are costly and change nothing else
     */
    TestConditions(Scenario scenario, @Nullable Long expectedStall, boolean ofCache) {
        this.scenario = scenario.timeline().isEmpty() ? crashed(scenario) : scenario;
        boolean needsCache = ofCache || scenario.timeline().stream().anyMatch(CacheSpec::reshards);
        this.played = needsCache || CacheSpec.of(scenario) == null
                ? this.scenario
                : this.scenario.with("expect", null).with("database", null).with("cache", null);
        this.presentTimeoutMs =
                new CurrentSettings(scenario).failoverTimeoutMs().getMin();
        this.stall = expectedStall != null
                ? expectedStall
                : new CurrentSettings(scenario).downAfterMs().getMin() * Time.MS * 9 / 10;
        this.stallIsExpected = expectedStall != null || !hasOwnStalls();
    }

    boolean hasOwnStalls() {
        return scenario.topology().settings().get(NetworkConf.LOSS) > 0
                || scenario.timeline().stream().anyMatch(step -> PASSING.contains(step.verb()));
    }

    /** The scenario that is tuned. */
    Scenario scenario() {
        return scenario;
    }

    /** The messages and ticks of one run, roughly. */
    double work() {
        return Limits.work(played);
    }

    boolean isOnKubernetes() {
        return KubernetesSpec.of(scenario).isPresent();
    }

    long stallMs() {
        return Time.millis(stall);
    }

    boolean onlyStalls() {
        return scenario.timeline().stream().allMatch(step -> PASSING.contains(step.verb()));
    }

    /** Whether faults follow the first, so that runs are far shorter without the figures that need them all. */
    boolean hasLaterFaults() {
        return scenario.timeline().size() > 1 || scenario.timeline().get(0).times() > 1;
    }

    boolean diskIsUnknown() {
        return scenario.nodes(Role.SENTINEL).stream()
                .anyMatch(node -> !node.settings().has(SentinelConf.CONFIG_WRITE));
    }

    boolean stallIsExpected() {
        return stallIsExpected;
    }

    /** Whether a trial counts towards a metric. The trial with a stall counts only towards false failovers. */
    boolean counts(Trial trial, Metric metric) {
        return !trial.stall() || (metric == Metric.FALSE_FAILOVERS && stallIsExpected);
    }

    /**
     * The trials of a change. Most changes fail the first, so their scenarios are built only when needed. The split votes
     * of a slow disk hide false failovers, so the stall is tried on the fastest.
     */
    List<Trial> of(Change change) {
        int disks = diskIsUnknown() ? CONFIG_WRITES.size() : 1;
        long timeout = failoverTimeout(change);
        List<Trial> trials = new ArrayList<>();
        IntStream.range(0, disks)
                .forEach(
                        disk -> trials.add(new Trial(false, disk, change, timeout, null, () -> changed(change, disk))));
        trials.add(1, new Trial(true, disks - 1, change, timeout, null, () -> stalled(changed(change, disks - 1))));
        return trials;
    }

    long failoverTimeout(Change change) {
        return (change.failoverTimeoutMs() == Change.KEEP ? presentTimeoutMs : change.failoverTimeoutMs()) * Time.MS;
    }

    /** The scenario's faults on one disk, with time for a longer wait. If none needs a failover, a crash does. */
    Trial forCurve(Change change, int disk, long addedWait) {
        Scenario changed = changed(change, disk);
        String duration = Time.format(Math.min(changed.end() + addedWait, Limits.DURATION));
        return new Trial(
                false,
                disk,
                change,
                failoverTimeout(change),
                addedWait,
                () -> onlyStalls() ? crashed(changed) : changed.with("duration", duration));
    }

    Trial stall(Change change) {
        return of(change).get(1);
    }

    private Scenario changed(Change change, int disk) {
        Scenario changed = Editor.apply(change, played);
        return diskIsUnknown() ? changed.with("sentinel.config-write", CONFIG_WRITES.get(disk)) : changed;
    }

    private Scenario stalled(Scenario changed) {
        Map<String, Object> step = Trees.set(atOnce("pause", changed), "for", Time.format(stall));
        return withOnly(changed, step, stall + AFTER_STALL);
    }

    /** Long enough for a second election. */
    private static Scenario crashed(Scenario scenario) {
        CurrentSettings present = new CurrentSettings(scenario);
        long waitsMs = present.downAfterMs().getMax()
                + 2L * present.failoverTimeoutMs().getMax();
        // The kubelet would restart a crashed master before any failover.
        String verb = KubernetesSpec.of(scenario).isPresent() ? "power-off" : "crash";
        return withOnly(scenario, atOnce(verb, scenario), waitsMs * Time.MS + AFTERMATH);
    }

    private static Map<String, Object> atOnce(String verb, Scenario scenario) {
        return Trees.set(Map.of("at", "0s"), verb, new CurrentSettings(scenario).masterNodes());
    }

    private static Scenario withOnly(Scenario scenario, Map<String, Object> step, long duration) {
        Map<String, Object> tree = Trees.set(scenario.tree(), "timeline", List.of(step));
        for (String key : List.of("measure-from", "start", "expect")) tree = Trees.set(tree, key, null);
        return ScenarioReader.read(Trees.set(tree, "duration", Time.format(Math.min(duration, Limits.DURATION))));
    }
}
