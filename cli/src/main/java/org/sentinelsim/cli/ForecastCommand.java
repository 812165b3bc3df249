package org.sentinelsim.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.forecast.Forecast;
import org.sentinelsim.forecast.ForecastResult;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.reports.ForecastReport;
import org.sentinelsim.sweep.Axis;
import org.sentinelsim.sweep.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "forecast",
        description = "Forecasts a year's downtime and lost writes from how often each fault strikes.")
final class ForecastCommand extends ParallelCommand {
    @Parameters(arity = "1..*", paramLabel = "SCENARIO", description = SetOption.SCENARIO + " Several are compared.")
    private List<String> scenarios = new ArrayList<>();

    @Option(names = "--vary", paramLabel = "PATH=VALUES", description = "a,b,c or from..to:step. Repeatable.")
    private List<String> varied = new ArrayList<>();

    @Option(
            names = "--longer-than",
            paramLabel = "TIME",
            split = ",",
            defaultValue = "1m,10m,1h",
            description = "Gives the chance of an outage over this length. Default: ${DEFAULT-VALUE}.")
    private List<String> lengths = new ArrayList<>();

    @Option(
            names = "--repair-time",
            paramLabel = "TIME",
            description = "How soon a person ends an outage that would not end by itself. Default: ${DEFAULT-VALUE}.")
    private String repairTime = "1h";

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Incidents to simulate for each deployment. Default: " + Forecast.RUNS
                    + ", or fewer for a large one.")
    private @Nullable Integer runs;

    @Option(names = "--seed", paramLabel = "N", description = "Default: the scenario's.")
    private @Nullable Long seed;

    @Option(names = "--json", description = "Prints the forecast as JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        Workers workers = workers();
        List<Long> asked = lengths.stream()
                .map(length -> time("--longer-than", length, Time.SECOND))
                .toList();
        List<ScenarioFile> files =
                scenarios.stream().map(ScenarioFile::open).map(set::apply).toList();
        Forecast plan = new Forecast(
                files,
                varied.stream().map(Axis::parse).toList(),
                seed,
                runs,
                time("--repair-time", repairTime, Time.SECOND));
        plan.grid().notes().forEach(note -> console.note("Note: " + note + "."));
        OutputFolder folder =
                openFolder(files.get(0).stem(), List.of(ForecastResult.FILE, ForecastResult.REPLAYS, "report.html"));
        ForecastResult result =
                new ForecastResult(plan, Progress.of("forecast", plan.steps(), step -> plan.run(workers, step)), asked);
        folder.write(result.files());
        if (json) console.data(result.json());
        else console.say(ForecastText.of(result, folder.path()));
        folder.publish(ForecastReport.of(result), console);
        return Exit.OK;
    }
}
