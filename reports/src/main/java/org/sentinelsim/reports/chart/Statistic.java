package org.sentinelsim.reports.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.sentinelsim.metrics.Metric;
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

    public static final Statistic SPLIT_VOTES = rate("split vote", Metric.SPLIT_VOTE, CellResult::splitVote);

    /** The shares of runs in which something went wrong. The rarer kinds are listed only if some run had them. */
    public static List<Statistic> rates(SweepResult result) {
        List<Statistic> rates =
                new ArrayList<>(List.of(SPLIT_VOTES, rate("no failover", Metric.FAILOVER_MS, CellResult::noFailover)));
        List<Statistic> rarer = List.of(
                rate(
                        "false failover",
                        Metric.FALSE_FAILOVERS,
                        cell -> cell.sample(Metric.FALSE_FAILOVERS).above(0)),
                rate(
                        "lost writes",
                        Metric.WRITES_LOST,
                        cell -> cell.sample(Metric.WRITES_LOST).above(0)));
        rarer.stream().filter(rate -> rate.occursIn(result)).forEach(rates::add);
        return rates;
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

    public String text(double value) {
        if (Double.isNaN(value)) return "–";
        return isRate ? Numbers.share(value) : Numbers.of(metric, value);
    }
}
