package org.sentinelsim.stats;

import java.math.BigDecimal;
import java.util.Locale;
import org.sentinelsim.metrics.Metric;

/** Metrics and their statistics in words, for readers who do not know their keys. */
public final class MetricLabels {
    private MetricLabels() {}

    /** As in "Failover time". */
    public static String of(Metric metric) {
        return switch (metric) {
            case SDOWN_MS -> "Time to SDOWN";
            case ODOWN_MS -> "Time to ODOWN";
            case ELECTED_MS -> "Time to a leader";
            case FAILOVER_MS -> "Failover time";
            case LAST_SWITCH_MS -> "Time until all have switched";
            case DEMOTED_MS -> "Time until the old master is demoted";
            case WRITES_ACKED -> "Writes acknowledged";
            case WRITE_OUTAGE_MS -> "Write outage";
            case DB_QUERIES -> "Database queries";
            case DB_PEAK_QPS -> "Peak database queries a second";
            case READ_MEAN_US -> "Mean read latency in µs";
            case READ_P99_US -> "p99 read latency in µs";
            case MOVED_MISSES -> "Misses of moved keys";
            default -> capital(metric.key().replace('_', ' '));
        };
    }

    /** A quantile over many runs, as in "Failover time, median". */
    public static String of(Metric metric, double share) {
        return of(metric) + ", " + quantile(share);
    }

    /** As in "median", "99th percentile" or "maximum". */
    public static String quantile(double share) {
        if (share == 0.5 || share == 1) return share == 1 ? "maximum" : "median";
        String percent =
                BigDecimal.valueOf(share).movePointRight(2).stripTrailingZeros().toPlainString();
        int last = percent.matches("[2-9]?[123]") ? percent.charAt(percent.length() - 1) - '0' : 0;
        return percent + new String[] {"th", "st", "nd", "rd"}[last] + " percentile";
    }

    /** What a run has if a count is above 0, a flag is set or the failover time is missing, as in "a split vote". */
    public static String occurrence(Metric metric) {
        return switch (metric) {
            case FAILOVER_MS -> "no failover";
            case SPLIT_VOTE -> "a split vote";
            case FAILOVERS -> "a failover";
            case FALSE_FAILOVERS -> "a false failover";
            case WRITES_LOST -> "lost writes";
            case WRITES_DUPLICATED -> "duplicated writes";
            case READS_REFUSED -> "refused reads";
            default -> inSentence(of(metric));
        };
    }

    public static String inSentence(String name) {
        return name.substring(0, 1).toLowerCase(Locale.ROOT) + name.substring(1);
    }

    public static String capital(String words) {
        return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }
}
