package org.sentinelsim.reports.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.stats.Figures;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.sweep.CellResult;
import org.sentinelsim.sweep.SweepResult;

/**
 * One number of each cell of a sweep. Lower is better.
 *
 * @param key its name in a file's name
 * @param metric what it is a statistic of
 */
public record Statistic(
        String key, String name, Metric metric, boolean isRate, Function<CellResult, Estimate> estimator) {
    /** A value and its confidence interval; not a number in a cell that does not measure the metric. */
    public record Estimate(double value, double low, double high) {}

    /** The shares of runs in which something went wrong. The rarer kinds are listed only if some run had them. */
    public static List<Statistic> rates(SweepResult result) {
        List<Statistic> rates = new ArrayList<>();
        if (isOfFailovers(result)) {
            rates.add(rate("split vote", Metric.SPLIT_VOTE, CellResult::splitVote));
            rates.add(rate("no failover", Metric.FAILOVER_MS, CellResult::noFailover));
        }
        Stream.of(some("false failover", Metric.FALSE_FAILOVERS), some("lost writes", Metric.WRITES_LOST))
                .filter(rate -> rate.occursIn(result))
                .forEach(rates::add);
        if (result.measured().contains(Metric.READS_REFUSED)) rates.add(some("refused reads", Metric.READS_REFUSED));
        return rates;
    }

    /** False for a sweep of a cache in which no master was ever suspected or replaced. */
    public static boolean isOfFailovers(SweepResult result) {
        return !result.measured().contains(Metric.READS_REFUSED)
                || result.cells().stream()
                        .anyMatch(cell -> Stream.of(Metric.SDOWN_MS, Metric.FAILOVER_MS)
                                .anyMatch(metric -> cell.sample(metric).never().share() < 1));
    }

    private static Statistic some(String name, Metric metric) {
        return rate(name, metric, cell -> cell.sample(metric).above(0));
    }

    public static Statistic percentile(Metric metric, int percent) {
        String name = (percent == 100 ? "max " : "p" + percent + " ") + metric.key();
        return new Statistic(name.replace(' ', '-'), name, metric, false, cell -> {
            double value = cell.sample(metric).quantile(percent / 100.0);
            return new Estimate(value, value, value);
        });
    }

    private static Statistic rate(String name, Metric metric, Function<CellResult, Rate> counter) {
        return new Statistic(
                name.replace(' ', '-'),
                name,
                metric,
                true,
                counter.andThen(rate -> new Estimate(rate.share(), rate.low(), rate.high())));
    }

    public Estimate of(CellResult cell) {
        return cell.measures(metric) ? estimator.apply(cell) : new Estimate(Double.NaN, Double.NaN, Double.NaN);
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

    public String text(double value) {
        if (Double.isNaN(value)) return "–";
        return isRate ? Figures.percent(value) : Numbers.of(metric, value);
    }
}
