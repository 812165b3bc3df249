package org.sentinelsim.reports.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.stats.Figures;
import org.sentinelsim.stats.MetricLabels;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.sweep.CellResult;
import org.sentinelsim.sweep.NoFailover;
import org.sentinelsim.sweep.SweepResult;

/**
 * One number of each cell of a sweep. Lower is better.
 *
 * @param key its name in a file's name
 * @param name in words; that of a rate says what its runs had, as in "a split vote"
 * @param metric what it is a statistic of
 * @param quantile not a number for a rate
 */
public record CellStatistic(
        String key, String name, Metric metric, double quantile, Function<CellResult, Estimate> estimator) {
    /** A value and its confidence interval; not a number in a cell where it does not apply. */
    public record Estimate(double value, double low, double high) {
        static final Estimate NONE = new Estimate(Double.NaN, Double.NaN, Double.NaN);

        static Estimate of(Rate rate) {
            return new Estimate(rate.share(), rate.low(), rate.high());
        }
    }

    /** The shares of runs in which something went wrong, the gravest first. Most are listed only if some run had it. */
    public static List<CellStatistic> rates(SweepResult result) {
        List<CellStatistic> rates = new ArrayList<>();
        Consumer<CellStatistic> ifSeen = rate -> {
            if (rate.occursIn(result)) rates.add(rate);
        };
        if (result.measured().contains(Metric.READS_REFUSED)) rates.add(some("refused-reads", Metric.READS_REFUSED));
        ifSeen.accept(some("false-failover", Metric.FALSE_FAILOVERS));
        ifSeen.accept(missing("no-failover", "a failover that never comes", NoFailover.NEVER));
        ifSeen.accept(some("lost-writes", Metric.WRITES_LOST));
        if (isOfFailovers(result)) rates.add(some("split-vote", Metric.SPLIT_VOTE));
        ifSeen.accept(missing("late-failover", "no failover within the run", NoFailover.NOT_WITHIN_THIS_RUN));
        ifSeen.accept(rate("not-resumed", "writes that do not resume", Metric.WRITE_OUTAGE_MS, CellResult::notResumed));
        return rates;
    }

    /** Those, and the share of runs that needed no failover, which is no fault. */
    public static List<CellStatistic> shares(SweepResult result) {
        List<CellStatistic> shares = new ArrayList<>(rates(result));
        if (isOfFailovers(result) && result.occurs(NoFailover.NONE_NEEDED))
            shares.add(missing("none-needed", "no need of a failover", NoFailover.NONE_NEEDED));
        return shares;
    }

    /** False for a sweep of a cache in which no master was ever suspected or replaced. */
    public static boolean isOfFailovers(SweepResult result) {
        return !result.measured().contains(Metric.READS_REFUSED)
                || result.cells().stream()
                        .anyMatch(cell -> Stream.of(Metric.SDOWN_MS, Metric.FAILOVER_MS)
                                .anyMatch(metric -> cell.sample(metric).never().share() < 1));
    }

    private static CellStatistic some(String key, Metric metric) {
        return rate(
                key,
                MetricLabels.occurrence(metric),
                metric,
                cell -> cell.sample(metric).above(0));
    }

    private static CellStatistic missing(String key, String name, NoFailover reason) {
        return rate(key, name, Metric.FAILOVER_MS, cell -> cell.noFailover(reason));
    }

    /** A failover that was not needed has no time, which is not the same as an endless one. */
    public static CellStatistic percentile(Metric metric, int percent) {
        double share = percent / 100.0;
        String key = (percent == 100 ? "max-" : "p" + percent + "-") + metric.key();
        return new CellStatistic(key, MetricLabels.of(metric, share), metric, share, cell -> {
            double value = cell.needed(metric).quantile(share);
            return cell.missing(metric, share) == NoFailover.NONE_NEEDED
                    ? Estimate.NONE
                    : new Estimate(value, value, value);
        });
    }

    private static CellStatistic rate(String key, String name, Metric metric, Function<CellResult, Rate> counter) {
        return new CellStatistic(key, name, metric, Double.NaN, counter.andThen(Estimate::of));
    }

    public boolean isRate() {
        return Double.isNaN(quantile);
    }

    /** Its name as a heading. */
    public String title() {
        return isRate() ? "Runs with " + name : name;
    }

    public Estimate of(CellResult cell) {
        return cell.measures(metric) ? estimator.apply(cell) : Estimate.NONE;
    }

    public double value(CellResult cell) {
        return of(cell).value();
    }

    public boolean occursIn(SweepResult result) {
        return result.cells().stream().anyMatch(cell -> value(cell) > 0);
    }

    /** Whether some cells differ in it. */
    public boolean variesIn(SweepResult result) {
        return result.cells().stream()
                        .map(this::value)
                        .filter(value -> !value.isNaN())
                        .distinct()
                        .count()
                > 1;
    }

    /** Its value in a cell, or why it has none. */
    public String text(CellResult cell) {
        NoFailover missing = isRate() || !cell.measures(metric) ? null : cell.missing(metric, quantile);
        return missing != null ? missing.words() : text(value(cell));
    }

    String text(double value) {
        if (Double.isNaN(value)) return "–";
        return isRate() ? Figures.percent(value) : Numbers.of(metric, value);
    }
}
