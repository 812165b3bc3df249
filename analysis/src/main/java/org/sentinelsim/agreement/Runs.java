package org.sentinelsim.agreement;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;

/** The metrics of many runs of one scenario, real or simulated, as the cells of a table. Empty means "never". */
public final class Runs {
    private final Map<Metric, List<String>> columns = new EnumMap<>(Metric.class);
    private final List<Long> numbers = new ArrayList<>();

    public Runs(List<Metric> metrics) {
        metrics.forEach(metric -> columns.put(metric, new ArrayList<>()));
    }

    /** Adds a row under the trial's number, or the seed. */
    public void add(long number, Metrics run) {
        add(number, metric -> Objects.toString(run.get(metric), ""));
    }

    void add(long number, Function<Metric, String> cellOf) {
        columns.forEach((metric, cells) -> cells.add(cellOf.apply(metric)));
        numbers.add(number);
    }

    public int size() {
        return numbers.size();
    }

    long number(int row) {
        return numbers.get(row);
    }

    public Set<Metric> metrics() {
        return columns.keySet();
    }

    List<String> cells(Metric metric) {
        return requireNonNull(columns.get(metric));
    }

    /** The values of a time, a count or a flag, as {@link Metrics#number} gives them. */
    public double[] values(Metric metric) {
        return cells(metric).stream()
                .mapToDouble(cell -> switch (metric.kind()) {
                    case FLAG -> Boolean.parseBoolean(cell) ? 1 : 0;
                    case NODE -> Double.POSITIVE_INFINITY;
                    default -> cell.isEmpty() ? Double.POSITIVE_INFINITY : Double.parseDouble(cell);
                })
                .toArray();
    }

    /** The values of the runs that have one, in ascending order. */
    double[] present(Metric metric) {
        return cells(metric).stream()
                .filter(cell -> !cell.isEmpty())
                .mapToDouble(Double::parseDouble)
                .sorted()
                .toArray();
    }
}
