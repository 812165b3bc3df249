package org.sentinelsim.reports.page;

import java.util.ArrayList;
import java.util.List;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Phase;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.reports.chart.Numbers;
import org.sentinelsim.stats.Sample;
import org.sentinelsim.sweep.NoFailover;

/** The figures of a first screen: what the application saw, and then what explains it. */
record Tiles(Incident incident, boolean timed) {

    List<Tile> all(boolean onlyOfCache) {
        List<Tile> tiles = new ArrayList<>();
        if (metrics().get(Metric.HIT_RATE) != null) tiles.addAll(cache());
        if (onlyOfCache) return tiles;
        boolean ofWrites = metrics().get(Metric.WRITES_ACKED) != null;
        if (ofWrites) tiles.addAll(writes());
        tiles.add(failover());
        tiles.add(cause());
        if (!ofWrites) {
            tiles.add(new Tile(
                    "Write outage and lost writes",
                    "not measured",
                    isOfLogs() ? "logs do not show writes" : "the scenario has no client",
                    false));
        }
        return tiles;
    }

    private Metrics metrics() {
        return incident.metrics();
    }

    private boolean isOfLogs() {
        return incident.evidence().scenario() == null;
    }

    private String text(Metric metric) {
        return Numbers.of(metric, Sample.valueOf(metrics(), metric));
    }

    private List<Tile> cache() {
        String latency = Numbers.plain(Sample.valueOf(metrics(), Metric.READ_P99_US) / Time.MS) + " ms";
        boolean refused = metrics().number(Metric.READS_REFUSED) > 0;
        return List.of(
                new Tile("Reads refused", text(Metric.READS_REFUSED), "of " + text(Metric.CACHE_READS), refused),
                new Tile("Read latency", latency, "99th percentile", false),
                new Tile("Hit rate", text(Metric.HIT_RATE), "", false),
                new Tile("Peak database load", text(Metric.DB_PEAK_QPS), "queries in one second", false));
    }

    private List<Tile> writes() {
        boolean goesOn = metrics().isNever(Metric.WRITE_OUTAGE_MS);
        String seen = metrics().get(Metric.WRITE_OUTAGE_MS) instanceof Long ms ? Words.millis(ms) : "";
        Tile outage = goesOn
                ? new Tile("Write outage", "not over", "when the run ended; the longest so far is " + seen, true)
                : new Tile("Write outage", seen, "a client's longest wait for a write", false);
        String acked = "of " + text(Metric.WRITES_ACKED) + " acknowledged";
        return List.of(
                outage,
                new Tile(
                        "Writes lost",
                        text(Metric.WRITES_LOST),
                        acked,
                        metrics().writesLost() > 0));
    }

    private Tile failover() {
        Diagnosis diagnosis = incident.diagnosis();
        boolean stuck = NoFailover.of(diagnosis) != NoFailover.NONE_NEEDED;
        long replaced = metrics().masters().values().stream()
                .filter(master -> master.failovers() > 0)
                .count();
        if (metrics().masters().size() > 1 && (replaced > 1 || (replaced == 1 && stuck))) {
            String rest = stuck
                    ? diagnosis.master() + ": " + NoFailover.of(diagnosis).words()
                    : metrics().get(Metric.FAILOVER_MS) == null
                            ? "the others needed none"
                            : "the last after " + text(Metric.FAILOVER_MS);
            return new Tile(
                    "Masters failed over",
                    replaced + " of " + metrics().masters().size(),
                    rest,
                    stuck);
        }
        String value = failover(metrics(), diagnosis);
        if (metrics().get(Metric.FALSE_FAILOVERS) instanceof Long needless && needless > 0)
            return new Tile("False failover", value, "the master was only stalled or slow", true);
        String detail = metrics().get(Metric.FAILOVER_MS) == null && isReplaced(metrics()) && timed
                ? "the leader's log was not given"
                : Words.count(metrics().electionRounds(), "election round");
        if (metrics().get(Metric.FAILOVER_MS) instanceof Long ms) {
            long began = began(ms, diagnosis);
            if (began > 0) detail = "counted from " + Words.millis(began) + "; " + detail;
            else if (isOfLogs() && Sample.valueOf(metrics(), Metric.SDOWN_MS) == 0)
                detail = "after the first +sdown; " + detail;
        }
        return new Tile("Failover", value, detail, stuck);
    }

    /** How long a master's failover took, or why there is no such time. */
    String failover(Metrics master, Diagnosis diagnosis) {
        if (master.get(Metric.FAILOVER_MS) instanceof Long ms && timed) return Words.millis(ms - began(ms, diagnosis));
        if (isReplaced(master)) {
            if (!timed) return "not timed";
            return master.get(Metric.LAST_SWITCH_MS) instanceof Long ms ? "within " + Words.millis(ms) : "not timed";
        }
        NoFailover reason = NoFailover.of(diagnosis);
        // Logs may simply end, and what an operator does next is not in them.
        return isOfLogs() && reason != NoFailover.NONE_NEEDED ? "not in these logs" : reason.words();
    }

    /** The metric counts from the first step, but the headline and the phases from the fault behind the failover. */
    private static long began(long promotedMs, Diagnosis diagnosis) {
        List<Phase> phases = diagnosis.phases();
        boolean ofIt = phases.stream().anyMatch(phase -> phase.kind().beforePromotion() && phase.toMs() == promotedMs);
        return ofIt ? phases.get(0).fromMs() : 0;
    }

    private boolean isReplaced(Metrics master) {
        return master.failovers() > 0 || (isOfLogs() && master.get(Metric.LAST_SWITCH_MS) != null);
    }

    private Tile cause() {
        List<String> causes = incident.diagnosis().byUrgency().stream()
                .map(finding -> finding.cause().code())
                .toList();
        if (causes.isEmpty()) return new Tile("Cause", "none", "", false);
        String more = causes.size() > 1 ? "and " + Words.list(causes.subList(1, causes.size())) : "";
        return new Tile("Cause", causes.get(0), more, true);
    }
}
