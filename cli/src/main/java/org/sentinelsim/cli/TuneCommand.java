package org.sentinelsim.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.audit.Risk;
import org.sentinelsim.file.Assignment;
import org.sentinelsim.file.Json;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.file.YamlWriter;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.reports.TuneReport;
import org.sentinelsim.stats.Sample;
import org.sentinelsim.tune.Goal;
import org.sentinelsim.tune.Tuner;
import org.sentinelsim.tune.Tuning;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "tune", description = "Checks your settings against goals, and finds a safe change if they miss one.")
final class TuneCommand extends ParallelCommand {
    @Parameters(paramLabel = "SCENARIO", description = SetOption.SCENARIO)
    private String source = "";

    @Option(
            names = "--goal",
            paramLabel = "GOAL",
            description =
                    "Such as 'p99(failover_ms)<15s', 'rate(split_vote)<1%%' or 'max(writes_lost)<=100'. Repeatable."
                            + " Default: a failover within 5s of detection, few split votes, no false failover.")
    private List<String> goals = new ArrayList<>();

    @Option(
            names = "--stall",
            paramLabel = "DURATION",
            description = "The longest stall of the master that must not lead to a failover.")
    private @Nullable String stall;

    @Option(names = "--loss", paramLabel = "SHARE", description = "The packet loss that you expect, such as 1%%.")
    private @Nullable String loss;

    @Option(
            names = "--allow",
            paramLabel = "RISK",
            description = "Lets the advice take a risk that it otherwise avoids: ${COMPLETION-CANDIDATES}. Repeatable.")
    private Set<Risk> allowed = EnumSet.noneOf(Risk.class);

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Runs behind each figure. Default: 1000, or 400 in a large or long scenario.")
    private @Nullable Integer runs;

    @Option(names = "--seed", paramLabel = "N", description = "The first seed. Default: the scenario's.")
    private @Nullable Long seed;

    @Option(names = "--json", description = "Prints result.json, and nothing else.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        ScenarioFile file = set.open(source, console);
        if (loss != null) file = file.with(List.of(new Assignment("--loss", "network.loss", loss)));
        if (seed != null) file = file.with(List.of(new Assignment("seed", seed)));
        Long stallTime = stall == null ? null : time("--stall", stall, Time.MS);
        Tuner tuner = new Tuner(file.scenario(), goals.stream().map(Goal::parse).toList(), stallTime, runs, parallel());
        OutputFolder folder = openFolder(file.stem(), List.of("report.html", "result.json", "tuned.yaml"));
        Tuning tuning = Progress.of("tune", tuner.candidates(), step -> tuner.tune(allowed, step));
        String result = Json.write(result(tuning));
        folder.write("result.json", result);
        folder.write("tuned.yaml", YamlWriter.write(tuning.tuned()));
        if (json) console.data(result);
        else console.say(TuneText.of(tuning));
        folder.publish(TuneReport.of(tuning), console);
        return tuning.met() ? Exit.OK : Exit.FAILED;
    }

    private static OrderedMap result(Tuning tuning) {
        return Json.result()
                .with("met", tuning.met())
                .with("changed", tuning.changed())
                .with("verdict", tuning.verdict())
                .with("figures", tuning.figures())
                .with("lines", tuning.pastes())
                .with("warnings", tuning.warnings())
                .with("method", tuning.method())
                .with("stall_ms", tuning.stallMs())
                .with("curve", Json.each(tuning.curve(), TuneCommand::point));
    }

    private static OrderedMap point(Tuning.Point point) {
        return OrderedMap.of("down_after_ms", point.downAfterMs())
                .with("failover_ms_p99", Sample.whole(point.failoverMs()))
                .with("false_failovers", point.falseFailovers())
                .with("chosen", point.chosen());
    }
}
