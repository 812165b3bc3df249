package org.sentinelsim.audit;

import java.util.List;
import java.util.Map;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.stats.Sample;

/**
 * How one client came through each of the faults in which libraries differ.
 *
 * @param fix the options that it was given on top of its own; empty for the client as it is
 */
public record ClientRow(NamedClient client, Map<String, Object> fix, List<Cell> cells) {
    /** The faults, in the order of the cells. */
    public static final List<String> FAULTS =
            List.of("Master killed", "Its host lost", "Master stalls", "Manual failover");

    /** An outage that has not ended counts as this long. */
    private static final double ENDLESS_MS = 120_000;

    /** A write that is lost or applied twice counts as much as this much outage. */
    private static final double WRONG_WRITE_MS = 100;

    /** One fault, over all its runs. */
    public record Cell(String fault, List<Metrics> runs) {

        public Sample sample(Metric metric) {
            return Sample.of(runs, metric);
        }

        /** The runs at whose end it could not write. */
        public Rate stuck() {
            return sample(Metric.WRITE_OUTAGE_MS).never();
        }

        /** The median outage and losses, as in "4.3 s, 10 lost" or "no end in 35%". */
        public String text() {
            long lost = (long) sample(Metric.WRITES_LOST).quantile(0.5);
            long twice = (long) sample(Metric.WRITES_DUPLICATED).quantile(0.5);
            Rate stuck = stuck();
            String outage = stuck.hits() == 0
                    ? Words.millis(Math.round(sample(Metric.WRITE_OUTAGE_MS).quantile(0.5) / 100) * 100)
                    : "no end" + (stuck.hits() == stuck.runs() ? "" : " in " + Math.round(100 * stuck.share()) + "%");
            return outage + (lost == 0 ? "" : ", " + lost + " lost") + (twice == 0 ? "" : ", " + twice + " twice");
        }

        /** The mean harm of a run, in milliseconds of outage. */
        double harm() {
            return runs.stream()
                    .mapToDouble(run -> Math.min(ENDLESS_MS, run.number(Metric.WRITE_OUTAGE_MS))
                            + WRONG_WRITE_MS * (double) (run.writesLost() + run.writesDuplicated()))
                    .average()
                    .orElseThrow();
        }
    }

    public boolean getsStuck() {
        return cells.stream().anyMatch(cell -> cell.stuck().hits() > 0);
    }
}
