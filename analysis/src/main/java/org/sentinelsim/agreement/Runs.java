package org.sentinelsim.agreement;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.sentinelsim.Simulation;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.sweep.Parallel;

/** The metrics of many runs of one scenario, real or simulated, as the cells of a table. Empty means "never". */
public final class Runs {
    private final Map<Metric, List<String>> columns = new EnumMap<>(Metric.class);
    private final Map<String, Runs> clients = new LinkedHashMap<>();
    private final List<Long> numbers = new ArrayList<>();
    private final List<String> violations = new ArrayList<>();

    public Runs(List<Metric> metrics) {
        metrics.forEach(metric -> columns.put(metric, new ArrayList<>()));
    }

    /** Simulates the seeds that count up from the scenario's own. */
    public static Runs simulate(Scenario scenario, int count, Parallel parallel) {
        Runs runs = new Runs(List.of(Metric.values()));
        parallel.forEach(count, index -> Simulation.run(scenario, scenario.seed() + index), run -> {
            runs.add(run.seed(), run.metrics());
            if (runs.violations.isEmpty())
                run.violations()
                        .forEach(broken -> runs.violations.add(
                                "seed " + run.seed() + " broke " + broken.invariant() + ": " + broken.detail()));
        });
        return runs;
    }

    /** Adds a row under the trial's number, or the seed. If the run has several clients, each gets one too. */
    public void add(long number, Metrics run) {
        add(number, metric -> Objects.toString(run.get(metric), ""));
        Map<String, Metrics> own = run.clients();
        if (own.size() < 2) return;
        own.forEach((name, metrics) -> clients.computeIfAbsent(name, unseen -> new Runs(Metric.OF_CLIENTS))
                .add(number, metrics));
    }

    /** The same, from the text of each cell. */
    public void add(long number, Function<Metric, String> cellOf) {
        columns.forEach((metric, cells) -> cells.add(cellOf.apply(metric)));
        numbers.add(number);
    }

    /** The columns of each client, by its name. */
    public Map<String, Runs> clients() {
        return clients;
    }

    /** The columns of one client, or of the whole run for an empty name. */
    public Runs of(String client) {
        return client.isEmpty() ? this : requireNonNull(clients.get(client));
    }

    public int size() {
        return numbers.size();
    }

    /** Those of the first simulated run that had any. */
    List<String> violations() {
        return violations;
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
        return Arrays.stream(values(metric)).filter(Double::isFinite).sorted().toArray();
    }
}
