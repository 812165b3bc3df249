package org.sentinelsim.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.explore.Search;
import org.sentinelsim.explore.SearchResult;
import org.sentinelsim.explore.Symptom;
import org.sentinelsim.explore.Tally;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.sweep.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code explore}: searches for the faults that break a deployment. */
@Command(
        name = "explore",
        description = "Finds the faults that break a deployment, and writes each finding as a minimal scenario.")
final class ExploreCommand extends ParallelCommand {
    @Parameters(
            paramLabel = "SCENARIO",
            arity = "0..1",
            description = SetOption.SCENARIO + " Its timeline is replaced.")
    private @Nullable String scenario;

    @Option(
            names = "--find",
            paramLabel = "CONDITION",
            description = "Such as 'writes_lost>0'. Repeat it for conditions that must hold together."
                    + " Default: lost writes, and failovers that never come.")
    private List<String> conditions = new ArrayList<>();

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Timelines to try. Default: 1000, or fewer if each takes long.")
    private @Nullable Long runs;

    @Option(
            names = "--time",
            paramLabel = "DURATION",
            description = "Tries timelines for this long, as in 30s; then shrinks.")
    private @Nullable String time;

    @Option(names = "--seed", paramLabel = "N", description = "The first seed. Default: the scenario's.")
    private @Nullable Long seed;

    @Option(names = "--generated", description = "Takes no SCENARIO, but generates a deployment for each run.")
    private boolean generated;

    @Option(names = "--json", description = "Prints summary.json and nothing else.")
    private boolean json;

    @Mixin
    private final BudgetOptions budget = new BudgetOptions();

    @Override
    public Integer call() throws IOException {
        ScenarioFile file = file();
        long firstSeed = seed != null ? seed : file != null ? file.scenario().seed() : 1;
        Search search = new Search(
                file, budget.budget(), conditions, firstSeed, isOpenEnded() ? Long.valueOf(Search.MOST_RUNS) : runs);
        long allowed = time == null ? Time.NEVER : time("--time", time, Time.MS);
        Workers workers = workers();
        OutputFolder folder =
                openFolder(file == null ? "generated" : file.stem(), List.of("findings/*.yaml", SearchResult.SUMMARY));
        if (file != null
                && conditions.isEmpty()
                && file.scenario().nodes(Role.CLIENT).isEmpty())
            console.note("Note: no client writes, so no write can be lost. --set nodes.app.role=client adds one.");

        Tally tally = play(search, workers, allowed);
        SearchResult result =
                Progress.of("Shrinking", tally.sightings().size(), step -> search.shrink(tally, workers, step));
        folder.write(result.files());
        if (json) console.data(result.json());
        else console.say(ExploreText.of(result, folder.path()));
        console.note("\nResults: " + folder.path());
        if (result.has(Symptom.Kind.INTERNAL_ERROR)) return Exit.BUG;
        return result.has(Symptom.Kind.BROKEN_INVARIANT) ? Exit.FAILED : Exit.OK;
    }

    private @Nullable ScenarioFile file() {
        if (generated == (scenario != null)) throw new InputException("explore takes either a SCENARIO or --generated");
        if (generated && set.given()) throw new InputException("--set edits a SCENARIO, and --generated has none");
        return scenario == null ? null : set.open(scenario, console);
    }

    private boolean isOpenEnded() {
        return runs == null && time != null;
    }

    private Tally play(Search search, Workers workers, long allowedMicros) {
        long start = System.nanoTime();
        AtomicLong shown = new AtomicLong();
        try (Progress progress = new Progress("Searching", isOpenEnded() ? -1 : search.runs())) {
            return search.play(workers, soFar -> {
                progress.step(soFar.runs() - shown.getAndSet(soFar.runs()));
                return (System.nanoTime() - start) / 1000 >= allowedMicros;
            });
        }
    }
}
