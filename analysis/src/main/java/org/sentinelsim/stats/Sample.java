package org.sentinelsim.stats;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;

/**
 * The exact distribution of one figure over many runs. "Never" is infinity: it sorts last and is not dropped. It keeps
 * each distinct value once, so a million runs take little more room than a thousand.
 */
public final class Sample {
    public static final double NEVER = Double.POSITIVE_INFINITY;

    private final double[] values;
    private final int[] runsUpTo;
    private final int[] firstRun;

    private Sample(Map<Double, Count> counts) {
        values = counts.keySet().stream().mapToDouble(value -> value).sorted().toArray();
        runsUpTo = new int[values.length];
        firstRun = new int[values.length];
        counts.forEach((value, count) -> {
            int index = Arrays.binarySearch(values, value);
            runsUpTo[index] = count.runs;
            firstRun[index] = count.first;
        });
        for (int i = 1; i < values.length; i++) runsUpTo[i] += runsUpTo[i - 1];
    }

    /** A run's value in a sample. Statistics count every run, so one without a value is {@link #NEVER} for any reason. */
    public static double valueOf(Metrics metrics, Metric metric) {
        return metrics.get(metric) == null ? NEVER : metrics.number(metric);
    }

    /** A time or a count as result files have it: null for "never". */
    public static @Nullable Long whole(double value) {
        return value == NEVER ? null : (long) value;
    }

    public static Sample of(double... values) {
        Builder builder = new Builder();
        for (double value : values) builder.add(value);
        return builder.build();
    }

    public static Sample of(List<Metrics> runs, Metric metric) {
        return of(runs.stream().mapToDouble(run -> valueOf(run, metric)).toArray());
    }

    /** Takes the value of one run after another. */
    public static final class Builder {
        private final Map<Double, Count> counts = new HashMap<>();
        private int size;

        public void add(double value) {
            counts.computeIfAbsent(value, unseen -> new Count(size)).runs++;
            size++;
        }

        /** Needs at least one value. */
        public Sample build() {
            if (size == 0) throw new IllegalStateException("a sample needs a value");
            return new Sample(counts);
        }
    }

    private static final class Count {
        final int first;
        int runs;

        Count(int first) {
            this.first = first;
        }
    }

    /** This sample with so many runs fewer, all of them "never". Some run must remain. */
    public Sample withoutNever(int dropped) {
        Map<Double, Count> counts = new HashMap<>();
        for (int i = 0; i < values.length; i++) {
            Count count = new Count(firstRun[i]);
            count.runs = runs(i) - (values[i] == NEVER ? dropped : 0);
            if (count.runs > 0) counts.put(values[i], count);
        }
        return new Sample(counts);
    }

    public int size() {
        return runsUpTo[values.length - 1];
    }

    /** The least value that a share {@code q} of the runs does not exceed. Some run had exactly this value. */
    public double quantile(double q) {
        return values[indexOf(q)];
    }

    /** The first run, counted from 0, whose value is {@link #quantile}. */
    public int runAt(double q) {
        return firstRun[indexOf(q)];
    }

    /** The place of a quantile's run among all in rising order, counted from 1. */
    public int rank(double q) {
        // In binary, 0.07 * 100 is just above 7.
        return BigDecimal.valueOf(q)
                .multiply(BigDecimal.valueOf(size()))
                .setScale(0, RoundingMode.CEILING)
                .intValue();
    }

    private int indexOf(double q) {
        int found = Arrays.binarySearch(runsUpTo, rank(q));
        return found >= 0 ? found : -found - 1;
    }

    public double min() {
        return values[0];
    }

    public double max() {
        return values[values.length - 1];
    }

    public double mean() {
        double sum = 0;
        for (int i = 0; i < values.length; i++) sum += values[i] * runs(i);
        return sum / size();
    }

    /** The standard error of the mean; not a number if some value is "never". */
    public double standardError() {
        double mean = mean();
        double squares = 0;
        for (int i = 0; i < values.length; i++) squares += (values[i] - mean) * (values[i] - mean) * runs(i);
        return Math.sqrt(squares / Math.max(1, size() - 1) / size());
    }

    private int runs(int index) {
        return runsUpTo[index] - (index == 0 ? 0 : runsUpTo[index - 1]);
    }

    /** The distinct values other than "never", in rising order: the steps of the cumulative curve. */
    public double[] steps() {
        return Arrays.copyOf(values, values.length - (max() == NEVER ? 1 : 0));
    }

    /** The runs whose value is at most {@code limit}. */
    public Rate atMost(double limit) {
        int found = Arrays.binarySearch(values, limit);
        int last = found >= 0 ? found : -found - 2;
        return new Rate(last < 0 ? 0 : runsUpTo[last], size());
    }

    /** The runs whose value is above {@code limit}, "never" included. Above 0, a flag is true. */
    public Rate above(double limit) {
        return new Rate(size() - atMost(limit).hits(), size());
    }

    public Rate never() {
        return above(Double.MAX_VALUE);
    }
}
