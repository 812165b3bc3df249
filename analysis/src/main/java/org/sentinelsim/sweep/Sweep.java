package org.sentinelsim.sweep;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.Assignment;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Limits;

/**
 * The plan of a sweep. Its runs are numbered cell by cell, the last axis changing fastest, and every cell uses the
 * same seeds. Building it checks every cell, so that bad input is refused before the first run.
 */
public final class Sweep implements Serializable {
    public static final int CELLS = 10_000;
    /** Runs of all cells together. */
    public static final long RUNS = 100_000_000;
    /** Nodes of all cells together. */
    public static final long NODES = 500_000;
    /** Messages and ticks of all runs together, as {@link Limits#work} estimates them: days of computing. */
    public static final double WORK = 1e13;

    private static final long serialVersionUID = 1;
    private static final int NOTES = 10;
    /** Some tens of milliseconds: long enough to hide the cost of handing over, short enough to share out evenly. */
    private static final double WORK_PER_CHUNK = 500_000;

    private final List<Axis> axes;
    private final List<Cell> cells;
    private final List<Metric> metrics;
    private final long firstSeed;
    private final int runs;
    private final int chunkSize;

    /**
     * Plans a sweep.
     *
     * @param firstSeed null for the first scenario's own
     * @param runs in each cell, with seeds that count up from the first
     */
    public Sweep(List<ScenarioFile> files, List<Axis> varied, @Nullable Long firstSeed, int runs) {
        this.axes = axes(files, varied);
        this.runs = runs;
        checkSize(axes, runs);
        this.cells = grid(files, varied);
        this.firstSeed = firstSeed != null ? firstSeed : cells.get(0).scenario().seed();
        if (this.firstSeed > Long.MAX_VALUE - (runs - 1))
            throw new InputException("--seed is too high for so many runs");
        Set<Metric> reported = EnumSet.noneOf(Metric.class);
        long nodes = 0;
        double work = 0;
        for (Cell cell : cells) {
            reported.addAll(Metric.of(cell.scenario()));
            nodes += cell.scenario().nodes().size();
            work += Limits.work(cell.scenario());
            if (nodes > NODES) throw new InputException("the cells of a sweep may have " + NODES + " nodes in all");
            if (work * runs > WORK) {
                throw new InputException("this sweep would take days: over " + (long) (WORK / 1e12)
                        + " trillion messages, the limit. Use fewer runs or cells, or a shorter duration");
            }
        }
        this.metrics = List.copyOf(reported);
        this.chunkSize = (int) Math.max(1, Math.min(1000, WORK_PER_CHUNK * cells.size() / work));
    }

    public Sweep(List<ScenarioFile> files, List<Axis> varied, long firstSeed, int runs) {
        this(files, varied, Long.valueOf(firstSeed), runs);
    }

    private static List<Axis> axes(List<ScenarioFile> files, List<Axis> varied) {
        List<Axis> axes = new ArrayList<>();
        if (files.size() > 1) axes.add(new Axis(Axis.SCENARIO, names(files), List.of()));
        Set<String> paths = new HashSet<>();
        for (Axis axis : varied) {
            Assignment first = axis.edits().get(0);
            if (!paths.add(axis.path().toLowerCase(Locale.ROOT))) throw first.fail("is varied twice");
            if (axis.path().equalsIgnoreCase("seed")) throw first.fail("seeds are set by --seed and --runs");
            axes.add(axis);
        }
        return List.copyOf(axes);
    }

    private static List<String> names(List<ScenarioFile> files) {
        List<String> stems = files.stream().map(ScenarioFile::stem).toList();
        if (Set.copyOf(stems).size() == files.size()) return stems;
        List<String> sources = files.stream().map(ScenarioFile::source).toList();
        if (Set.copyOf(sources).size() < files.size()) throw new InputException("a scenario is given twice");
        return sources;
    }

    private static void checkSize(List<Axis> axes, int runs) {
        if (runs < 1) throw new InputException("--runs must be 1 or more");
        long cells = 1;
        for (Axis axis : axes) {
            cells *= axis.size();
            if (cells > CELLS) throw new InputException("--vary gives more than " + CELLS + " cells, the limit");
        }
        if (cells * runs > RUNS) {
            throw new InputException("this sweep has " + cells * runs + " runs in all; the limit is " + RUNS);
        }
    }

    private List<Cell> grid(List<ScenarioFile> files, List<Axis> varied) {
        List<Cell> grid = new ArrayList<>();
        for (ScenarioFile file : files) {
            grid.add(new Cell(files.size() > 1 ? List.of(axes.get(0).labels().get(grid.size())) : List.of(), file));
        }
        for (Axis axis : varied) {
            List<Cell> finer = new ArrayList<>();
            for (Cell cell : grid) {
                for (int i = 0; i < axis.size(); i++) {
                    List<String> labels = new ArrayList<>(cell.labels());
                    labels.add(axis.labels().get(i));
                    finer.add(new Cell(
                            List.copyOf(labels),
                            cell.file().with(List.of(axis.edits().get(i)))));
                }
            }
            grid = finer;
        }
        return List.copyOf(grid);
    }

    /** The choice among files, if there are several, and then each varied path. */
    public List<Axis> axes() {
        return axes;
    }

    public List<Cell> cells() {
        return cells;
    }

    /** Where a node's own value wins over one that is set or varied. */
    public List<String> notes() {
        return cells.stream()
                .flatMap(cell -> cell.file().notes().stream())
                .distinct()
                .limit(NOTES)
                .toList();
    }

    /** Every metric that some cell reports. */
    public List<Metric> metrics() {
        return metrics;
    }

    public long firstSeed() {
        return firstSeed;
    }

    /** The runs in each cell. */
    public int runs() {
        return runs;
    }

    /** The runs in all cells. */
    public long size() {
        return (long) cells.size() * runs;
    }

    public Cell cell(long index) {
        return cells.get((int) (index / runs));
    }

    public long seed(long index) {
        return firstSeed + index % runs;
    }

    /** How many runs make a task of a convenient length. No result depends on it. */
    public int chunkSize() {
        return chunkSize;
    }
}
