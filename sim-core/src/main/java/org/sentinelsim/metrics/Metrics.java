package org.sentinelsim.metrics;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.History;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.OutsideCode;
import org.sentinelsim.scenario.Scenario;

/**
 * The value of each {@link Metric}, for one master or for all together. The stages of a failover are timed from the first
 * fault, or from the scenario's {@code measure-from}.
 *
 * <p>A metric can be without a value for two reasons. It {@link #isNever never came}, as when the master is still down at
 * the end. Or it does not {@link #applies apply}, as when no failover was needed or no client writes. A time is then
 * empty. Where a metric does not apply, {@link #number} and the other typed methods throw {@link NotApplicableException}.
 */
public final class Metrics {
    private static final List<Metric> OF_MASTERS =
            Arrays.stream(Metric.values()).filter(metric -> !metric.isOfCache()).toList();

    /** Those that every failover reaches. The old master need not come back to be demoted. */
    private static final List<Metric> STAGES = OF_MASTERS.stream()
            .filter(metric -> metric.isStageOfFailover() && metric != Metric.DEMOTED_MS)
            .toList();

    private final Map<Metric, Object> values = new EnumMap<>(Metric.class);
    private final Map<String, Metrics> masters;
    private Fact.@Nullable Writes ledger;

    /** Whether the master is out of service at the end. It is read only if {@link #lacksAStage}. */
    boolean needsFailover;

    Metrics(Map<String, Metrics> masters) {
        this.masters = masters;
    }

    /** The metrics of all masters together. */
    public static Metrics of(Evidence evidence) {
        Metrics all = new Metrics(new LinkedHashMap<>());
        for (Meter meter : evidence.parts(Meter.class)) meter.measure(evidence, all);
        return all;
    }

    /** The metrics of one outage in logs, with the events around it. */
    public static Metrics of(History history, Outage outage, List<Event> context, long origin) {
        return MasterMeter.measure(history, outage, context, origin);
    }

    /** Sums up the metrics of each master. One was in trouble if it had an election, or a value for {@code trouble}. */
    void combineMasters(Map<String, Metrics> each, Metric trouble) {
        masters.putAll(each);
        if (each.size() == 1) {
            values.putAll(each.values().iterator().next().values);
            return;
        }
        // A master that was never in trouble has no failover time, and must not make the worst one "never".
        List<Metrics> troubled = new ArrayList<>();
        for (Metrics master : masters.values()) {
            if (master.get(trouble) != null || master.electionRounds() > 0) troubled.add(master);
        }
        for (Metric metric : OF_MASTERS) {
            boolean strict = metric.isStageOfFailover() && !troubled.isEmpty();
            set(metric, combine(metric, strict ? troubled : masters.values(), strict));
        }
    }

    /** The worst time, the summed count, the worse flag, the first node. If {@code strict}, one "never" decides. */
    private static @Nullable Object combine(Metric metric, Collection<Metrics> masters, boolean strict) {
        Object result = null;
        for (Metrics master : masters) {
            Object value = master.get(metric);
            if (value == null && strict) return null;
            if (value == null) continue;
            result = result == null
                    ? value
                    : switch (metric.kind()) {
                        case TIME -> Math.max((Long) result, (Long) value);
                        case COUNT -> (Long) result + (Long) value;
                        case FLAG ->
                            metric == Metric.WRITES_RESUMED
                                    ? (Boolean) result && (Boolean) value
                                    : (Boolean) result || (Boolean) value;
                        case NODE, RATIO -> result;
                    };
        }
        return result;
    }

    boolean lacksAStage() {
        return !values.keySet().containsAll(STAGES);
    }

    /** These metrics with one value changed, or taken out. */
    Metrics with(Metric metric, @Nullable Object value) {
        Metrics changed = new Metrics(masters);
        changed.needsFailover = needsFailover;
        changed.ledger = ledger;
        changed.values.putAll(values);
        changed.values.remove(metric);
        changed.set(metric, value);
        return changed;
    }

    void set(Fact.Writes writes, @Nullable Scenario scenario) {
        set(Metric.WRITES_ACKED, writes.acked());
        set(Metric.WRITES_LOST, writes.lost());
        set(Metric.WRITE_OUTAGE_MS, Time.millis(writes.outage()));
        set(Metric.WRITES_RESUMED, writes.resumed());
        if (writes.silences().stream().noneMatch(silence -> OutsideCode.plays(scenario, silence.client())))
            set(Metric.WRITES_DUPLICATED, writes.duplicated());
        set(Metric.STALE_READS, writes.staleReads());
        ledger = writes;
    }

    void set(Metric metric, @Nullable Object value) {
        if (value != null) values.put(metric, value);
    }

    /** When the first sentinel marked the master down ({@code +sdown}). */
    public Optional<Duration> sdown() {
        return time(Metric.SDOWN_MS);
    }

    /** When a quorum first agreed that the master was down ({@code +odown}). */
    public Optional<Duration> odown() {
        return time(Metric.ODOWN_MS);
    }

    /** When the first leader was elected. */
    public Optional<Duration> elected() {
        return time(Metric.ELECTED_MS);
    }

    /** When the first replica was promoted. */
    public Optional<Duration> failover() {
        return time(Metric.FAILOVER_MS);
    }

    /** When the last sentinel switched to the new master. */
    public Optional<Duration> lastSwitch() {
        return time(Metric.LAST_SWITCH_MS);
    }

    /** When an old master was first told to become a replica. */
    public Optional<Duration> demoted() {
        return time(Metric.DEMOTED_MS);
    }

    /** The epochs in which somebody stood for election. */
    public long electionRounds() {
        return count(Metric.ELECTION_ROUNDS);
    }

    /** Whether the first election had several candidates and no winner. */
    public boolean splitVote() {
        return (Boolean) require(Metric.SPLIT_VOTE);
    }

    /** How many replicas were promoted. */
    public long failovers() {
        return count(Metric.FAILOVERS);
    }

    /** The failovers that replaced a master which was only stalled or slow. */
    public long falseFailovers() {
        return count(Metric.FALSE_FAILOVERS);
    }

    /** The node that was promoted last, or else the first master. */
    public String finalMaster() {
        return (String) require(Metric.FINAL_MASTER);
    }

    /** The writes that were acknowledged to clients. */
    public long writesAcked() {
        return count(Metric.WRITES_ACKED);
    }

    /** The acknowledged writes that the final master lacks. */
    public long writesLost() {
        return count(Metric.WRITES_LOST);
    }

    /** The longest time that a client had no write acknowledged; empty if writes never resumed. */
    public Optional<Duration> writeOutage() {
        return time(Metric.WRITE_OUTAGE_MS);
    }

    /** Whether every client could write at the end. */
    public boolean writesResumed() {
        return (Boolean) require(Metric.WRITES_RESUMED);
    }

    /** The writes that the final master holds twice, because a client library sent them again. */
    public long writesDuplicated() {
        return count(Metric.WRITES_DUPLICATED);
    }

    /** The reads from a replica that missed the client's own write. */
    public long staleReads() {
        return count(Metric.STALE_READS);
    }

    /** The share of a cache's reads that Redis answered, from 0 to 1. */
    public double hitRate() {
        return number(Metric.HIT_RATE);
    }

    /** The value as a number: a time in milliseconds, a flag as 0 or 1, and infinity if it {@link #isNever never came}. */
    public double number(Metric metric) {
        if (isNever(metric)) return Double.POSITIVE_INFINITY;
        if (metric.kind() == Metric.Kind.NODE) throw new IllegalArgumentException(metric.key() + " is not a number");
        Object value = require(metric);
        return value instanceof Boolean flag ? (flag ? 1 : 0) : ((Number) value).doubleValue();
    }

    /** The value as {@code result.json} has it: a {@code Long}, {@code BigDecimal}, {@code Boolean}, {@code String} or null. */
    public @Nullable Object get(Metric metric) {
        return values.get(metric);
    }

    /** Whether the run has a value for the metric, or was still waiting for one when it ended. */
    public boolean applies(Metric metric) {
        return get(metric) != null || isNever(metric);
    }

    /** Whether the run ended while it was still waiting: for a stage of a failover that was needed, or for writes to resume. */
    public boolean isNever(Metric metric) {
        if (metric == Metric.WRITE_OUTAGE_MS) return Boolean.FALSE.equals(get(Metric.WRITES_RESUMED));
        if (get(metric) != null || !metric.isStageOfFailover()) return false;
        if (!masters.isEmpty()) return masters.values().stream().anyMatch(master -> master.isNever(metric));
        boolean followsPromotion = metric == Metric.LAST_SWITCH_MS || metric == Metric.DEMOTED_MS;
        if (followsPromotion && failovers() > 0) return true;
        return STAGES.contains(metric) && needsFailover;
    }

    private Optional<Duration> time(Metric metric) {
        return get(metric) instanceof Long ms && !isNever(metric)
                ? Optional.of(Duration.ofMillis(ms))
                : Optional.empty();
    }

    private long count(Metric metric) {
        return (Long) require(metric);
    }

    private Object require(Metric metric) {
        Object value = get(metric);
        if (value == null) throw new NotApplicableException(metric);
        return value;
    }

    /** Each master's own metrics, by name. */
    public Map<String, Metrics> masters() {
        return Collections.unmodifiableMap(masters);
    }

    /** Each client's own outage and writes, by its name. No other metric applies to them. */
    public Map<String, Metrics> clients() {
        Map<String, Metrics> clients = new LinkedHashMap<>();
        masters.values().forEach(master -> clients.putAll(master.clients()));
        if (ledger == null) return clients;
        for (Fact.Silence silence : ledger.silences()) {
            Fact.Share share = ledger.shareOf(silence.client());
            Metrics own = new Metrics(Map.of());
            own.set(Metric.WRITES_ACKED, share.acked());
            own.set(Metric.WRITES_LOST, share.lost());
            own.set(Metric.WRITE_OUTAGE_MS, Time.millis(silence.length()));
            own.set(Metric.WRITES_RESUMED, silence.outSince() == null);
            if (values.containsKey(Metric.WRITES_DUPLICATED)) own.set(Metric.WRITES_DUPLICATED, share.duplicated());
            clients.put(silence.client(), own);
        }
        return clients;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Metrics that && values.equals(that.values) && masters.equals(that.masters);
    }

    @Override
    public int hashCode() {
        return values.size() + masters.hashCode();
    }

    @Override
    public String toString() {
        List<String> text = new ArrayList<>();
        values.forEach((metric, value) -> text.add(metric.key() + "=" + value));
        return String.join(" ", text);
    }
}
