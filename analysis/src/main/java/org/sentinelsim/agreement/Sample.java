package org.sentinelsim.agreement;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;

/** The metrics of many runs of one scenario, real or simulated, as the cells of a table. Empty means "never". */
public final class Sample {
    private final Map<Metric, List<String>> columns = new EnumMap<>(Metric.class);
    private int size;

    public Sample(List<Metric> metrics) {
        metrics.forEach(metric -> columns.put(metric, new ArrayList<>()));
    }

    public void add(Metrics run) {
        columns.forEach((metric, cells) -> cells.add(Objects.toString(run.get(metric), "")));
        size++;
    }

    void add(Map<Metric, String> row) {
        columns.forEach((metric, cells) -> cells.add(row.getOrDefault(metric, "")));
        size++;
    }

    public int size() {
        return size;
    }

    public Set<Metric> metrics() {
        return columns.keySet();
    }

    List<String> cells(Metric metric) {
        return requireNonNull(columns.get(metric));
    }

    /** The values of a time, a count or a flag, as {@link Metrics#number} gives them. */
    public double[] numbers(Metric metric) {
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
