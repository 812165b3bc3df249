package org.sentinelsim.metrics;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.evidence.Attempt;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.History;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;

/** Measures one master, or some of its outages. */
public final class MasterMeter {
    private final long origin;
    private final Metrics metrics = new Metrics(Map.of());
    private final List<Attempt> attempts = new ArrayList<>();
    private @Nullable Event lastPromotion;

    private MasterMeter(long origin) {
        this.origin = origin;
    }

    public static void measure(Evidence evidence, Metrics all) {
        Map<String, MasterMeter> meters = new LinkedHashMap<>();
        Function<String, MasterMeter> meter =
                name -> meters.computeIfAbsent(name, unseen -> new MasterMeter(evidence.origin()));
        if (evidence.scenario() != null)
            evidence.scenario()
                    .masters()
                    .forEach((name, first) -> meter.apply(name).metrics.set(Metric.FINAL_MASTER, first.name()));
        for (Event event : evidence.events()) {
            if (metricOf(event) != null && event.master() != null)
                meter.apply(event.master()).read(event);
        }
        for (Attempt attempt : evidence.attempts())
            meter.apply(requireNonNull(attempt.start().master())).attempts.add(attempt);
        for (Fact fact : evidence.facts()) {
            if (fact instanceof Fact.Writes writes)
                meter.apply(writes.master()).metrics.set(writes, evidence.scenario());
            if (fact instanceof Fact.TookOver change)
                meter.apply(change.master()).read(change);
        }
        Map<String, Metrics> measured = new LinkedHashMap<>();
        meters.forEach((name, each) -> {
            each.metrics.needsFailover = each.metrics.lacksAStage()
                    && requireNonNull(evidence.history().masters().get(name)).needsFailover();
            measured.put(name, each.finish(evidence::nameOf, !evidence.facts().isEmpty()));
        });
        all.combineMasters(measured, Metric.SDOWN_MS);
    }

    /** Logs need not hold the name of a node, so the final master goes by its address. */
    static Metrics measure(History history, Outage outage, List<Event> context, long origin) {
        MasterMeter meter = new MasterMeter(origin);
        outage.events().forEach(meter::read);
        context.forEach(meter::read);
        meter.attempts.addAll(outage.attempts());
        meter.metrics.needsFailover = outage.isUnresolved();
        if (outage.moved()) meter.metrics.set(Metric.FINAL_MASTER, String.valueOf(outage.successor()));
        return MissingLogs.complete(meter.finish(Address::toString, false), history, outage);
    }

    private static @Nullable Metric metricOf(Event event) {
        return switch (event.type()) {
            case SDOWN -> event.isOfMaster(EventType.SDOWN) ? Metric.SDOWN_MS : null;
            case ODOWN -> Metric.ODOWN_MS;
            case ELECTED_LEADER -> Metric.ELECTED_MS;
            case PROMOTED_SLAVE -> Metric.FAILOVER_MS;
            case SWITCH_MASTER -> Metric.LAST_SWITCH_MS;
            case CONVERT_TO_SLAVE -> Metric.DEMOTED_MS;
            default -> null;
        };
    }

    private void read(Fact.TookOver change) {
        if (lastPromotion != null && lastPromotion.at() > change.at()) return;
        lastPromotion = null;
        metrics.set(Metric.FINAL_MASTER, change.server());
    }

    private void read(Event event) {
        Metric metric = metricOf(event);
        if (metric == Metric.FAILOVER_MS) lastPromotion = event;
        if (metric == null || event.at() < origin) return;
        // Each end is cut to the millisecond first, as in a log.
        long ms = Time.millis(event.at()) - Time.millis(origin);
        Long other = (Long) metrics.get(metric);
        if (other == null || (metric == Metric.LAST_SWITCH_MS ? ms > other : ms < other)) metrics.set(metric, ms);
    }

    /** Logs alone do not say what was wrong with a master, so only with {@code facts} are false failovers counted. */
    private Metrics finish(Function<Address, String> names, boolean facts) {
        long failovers = 0;
        long needless = 0;
        for (Attempt attempt : attempts) {
            if (attempt.promoted() == null || attempt.promoted().at() < origin) continue;
            failovers++;
            if (attempt.wasNeedless()) needless++;
        }
        metrics.set(Metric.FAILOVERS, failovers);
        if (facts) metrics.set(Metric.FALSE_FAILOVERS, needless);
        if (lastPromotion != null)
            metrics.set(Metric.FINAL_MASTER, names.apply(lastPromotion.about().address()));
        countRounds();
        return metrics;
    }

    private void countRounds() {
        attempts.removeIf(
                attempt -> !attempt.isSeenFromStart() || attempt.start().at() < origin);
        attempts.sort(Comparator.comparingLong(Attempt::epoch));
        long rounds = 0;
        int openers = 0;
        boolean openingWon = false;
        for (int i = 0; i < attempts.size(); i++) {
            if (i == 0 || attempts.get(i).epoch() != attempts.get(i - 1).epoch()) rounds++;
            if (rounds == 1) {
                openers++;
                openingWon |= attempts.get(i).elected() != null;
            }
        }
        metrics.set(Metric.ELECTION_ROUNDS, rounds);
        metrics.set(Metric.SPLIT_VOTE, openers > 1 && !openingWon);
    }
}
