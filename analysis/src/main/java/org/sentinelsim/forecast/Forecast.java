package org.sentinelsim.forecast;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.sweep.Axis;
import org.sentinelsim.sweep.Cell;
import org.sentinelsim.sweep.Sweep;
import org.sentinelsim.sweep.Workers;

/** The plan of a forecast. Its result depends on nothing else, so its tasks can run anywhere. */
public final class Forecast implements Serializable {
    /** Incidents to simulate for each deployment, unless it is large or the user asks for another number. */
    public static final int RUNS = 1200;

    public static final int FEWEST_RUNS = 200;
    public static final int MOST_RUNS = 200_000;
    public static final int MOST_CELLS = 100;

    private static final long serialVersionUID = 1;
    /** Independent estimates, whose spread gives the intervals. */
    private static final int YEARS = 16;
    /** Years that only show where the harm lies. */
    private static final int TRIAL_YEARS = 2;
    /** The messages in a second of a deployment that gets all {@link #RUNS}. */
    private static final double SMALL = 1000;

    private final Sweep grid;
    private final long repairTime;
    private final @Nullable Integer runs;

    /**
     * Checks the plan.
     *
     * @param seed null for the first scenario's own
     * @param runs null for as many as a few seconds allow
     */
    public Forecast(
            List<ScenarioFile> files, List<Axis> varied, @Nullable Long seed, @Nullable Integer runs, long repairTime) {
        if (runs != null && (runs < FEWEST_RUNS || runs > MOST_RUNS))
            throw new InputException("--runs must be from " + FEWEST_RUNS + " to " + MOST_RUNS);
        this.grid = new Sweep(files, varied, seed, 1);
        this.runs = runs;
        this.repairTime = repairTime;
        if (grid.cells().size() > MOST_CELLS)
            throw new InputException("a forecast compares at most " + MOST_CELLS + " deployments");
        grid.cells().forEach(cell -> requireWorking(cell.file(), exposure(cell)));
    }

    private static void requireWorking(ScenarioFile file, Exposure exposure) {
        Run calm = Simulation.run(exposure.deployment().with("duration", "10s"));
        if (!Boolean.TRUE.equals(calm.metrics().get(Metric.WRITES_RESUMED))) {
            throw new InputException(
                    file.source()
                            + ": a client cannot write even with no fault at all, so there is nothing to forecast; 'audit' says why");
        }
    }

    private Exposure exposure(Cell cell) {
        return Exposure.of(cell.file(), repairTime);
    }

    /** The files and varied values, and a cell for each combination. */
    public Sweep grid() {
        return grid;
    }

    public long repairTime() {
        return repairTime;
    }

    /** How many steps {@link #run} reports. */
    public long steps() {
        return (long) grid.cells().size() * (TRIAL_YEARS + YEARS);
    }

    /** One outlook for each cell. All use the same seeds. */
    public List<Outlook> run(Workers workers, Runnable afterStep) {
        List<Outlook> outlooks = new ArrayList<>();
        for (Cell cell : grid.cells()) {
            List<Episode> trial = years(cell, -TRIAL_YEARS, TRIAL_YEARS, Emphasis.NONE, workers, afterStep).stream()
                    .flatMap(List::stream)
                    .toList();
            outlooks.add(new Outlook(
                    cell,
                    exposure(cell),
                    years(cell, 0, YEARS, Emphasis.from(exposure(cell), trial), workers, afterStep)));
        }
        return outlooks;
    }

    private List<List<Episode>> years(
            Cell cell, int first, int count, Emphasis emphasis, Workers workers, Runnable afterStep) {
        List<List<Episode>> years = new ArrayList<>();
        workers.share(count, task -> year(cell, first + task, emphasis), (List<Episode> year) -> {
            years.add(year);
            afterStep.run();
            return false;
        });
        return years;
    }

    private List<Episode> year(Cell cell, long number, Emphasis emphasis) {
        Exposure exposure = exposure(cell);
        double work = Limits.work(exposure.deployment())
                * Time.SECOND
                / (double) exposure.deployment().end();
        int all = runs != null ? runs : (int) Math.max(FEWEST_RUNS, Math.min(RUNS, RUNS * SMALL / work));
        return new Year(exposure, Rng.mix(grid.firstSeed()) + number).sample(all / YEARS, emphasis);
    }
}
