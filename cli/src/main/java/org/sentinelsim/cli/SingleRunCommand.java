package org.sentinelsim.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Run;
import org.sentinelsim.cache.CacheStory;
import org.sentinelsim.cure.Cures;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.file.Json;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.file.YamlWriter;
import org.sentinelsim.invariant.Violation;
import org.sentinelsim.metrics.Condition;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.reports.RunReport;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.sweep.NoFailover;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that makes one run, and tells and writes what came of it. */
abstract class SingleRunCommand extends FolderCommand {
    private static final int VIOLATIONS_SHOWN = 5;

    @Parameters(paramLabel = "SCENARIO", description = SetOption.SCENARIO)
    String source = "";

    @Option(names = "--seed", paramLabel = "N", description = "Default: the scenario's.")
    @Nullable
    Long seed;

    @Mixin
    final SetOption set = new SetOption();

    /** What goes to standard output. */
    enum Told {
        STORY,
        JSON,
        NOTHING
    }

    long seed(ScenarioFile file) {
        return seed != null ? seed : file.scenario().seed();
    }

    /** @param applications the clients that are real, and so have a log of their commands */
    OutputFolder openFolder(ScenarioFile file, List<String> applications) throws IOException {
        List<String> planned = new ArrayList<>(List.of("report.html", "result.json", "scenario.yaml"));
        for (NodeSpec node : file.scenario().nodes()) {
            if (node.role().isRedis()) planned.add(logOf(node.name()));
        }
        applications.forEach(name -> planned.add(logOf(name)));
        return openFolder(file.stem(), planned);
    }

    static String logOf(String node) {
        return "logs/" + node + ".log";
    }

    /** Returns the exit status. The command repeats the run. */
    int publish(Run run, List<Condition> expected, OutputFolder folder, String command, Told told) throws IOException {
        CompletableFuture<Diagnosis> diagnosing =
                CompletableFuture.supplyAsync(() -> Cures.tryOn(run, run.diagnosis()));
        writeScenarioAndLogs(folder, run, expected);
        String digest = run.digest();
        Diagnosis diagnosis = diagnosing.join();
        String result = Json.write(result(run, digest, diagnosis));
        folder.write("result.json", result);
        if (told == Told.JSON) console.data(result);
        if (told == Told.STORY) {
            console.say(title(run) + DiagnosisText.of(diagnosis).stripTrailing() + "\n\n" + cache(run)
                    + metrics(run, diagnosis));
        }
        boolean passed = check(run, expected, told);
        folder.publish(RunReport.of(run, diagnosis, command), console);
        return passed ? Exit.OK : Exit.FAILED;
    }

    private static void writeScenarioAndLogs(OutputFolder folder, Run run, List<Condition> expected)
            throws IOException {
        Scenario resolved = run.scenario().with("format", Scenario.FORMAT).with("seed", run.seed());
        folder.write("scenario.yaml", YamlWriter.write(expected.isEmpty() ? resolved.with("expect", null) : resolved));
        Function<String, List<String>> lines = run.logs();
        for (NodeSpec node : run.scenario().nodes()) {
            if (!node.role().isRedis()) continue;
            StringBuilder text = new StringBuilder();
            lines.apply(node.name()).forEach(line -> text.append(line).append('\n'));
            folder.write(logOf(node.name()), text.toString());
        }
    }

    private static Map<String, Object> result(Run run, String digest, Diagnosis diagnosis) {
        OrderedMap result = Json.result().with("seed", run.seed()).with("digest", digest);
        result.putAll(outcome(run, run.metrics(), diagnosis));
        result.put("diagnosis", DiagnosisJson.of(diagnosis));
        Map<String, Metrics> metrics = run.metrics().masters();
        if (metrics.size() > 1) {
            OrderedMap masters = new OrderedMap();
            diagnosis
                    .masters()
                    .forEach((name, own) -> masters.put(name, outcome(run, requireNonNull(metrics.get(name)), own)));
            result.put("masters", masters);
        }
        if (!run.violations().isEmpty())
            result.put("violations", Json.each(run.violations(), SingleRunCommand::describe));
        return result;
    }

    private static OrderedMap outcome(Run run, Metrics metrics, Diagnosis diagnosis) {
        return OrderedMap.of("metrics", Json.metrics(metrics, run.scenario())).with("causes", diagnosis.codes());
    }

    private static String title(Run run) {
        return run.scenario().name() + " (" + run.scenario().engine() + ", seed " + run.seed() + ")\n\n";
    }

    private static String cache(Run run) {
        return CacheStory.of(run.evidence()).stream()
                .map(paragraph -> Words.wrap("", "  ", paragraph) + "\n")
                .collect(Collectors.joining());
    }

    private static String metrics(Run run, Diagnosis diagnosis) {
        StringJoiner figures = new StringJoiner(" ");
        for (Metric metric : Metric.of(run.scenario())) {
            Object value = run.metrics().get(metric);
            if (value == null && metric == Metric.FAILOVER_MS)
                value = NoFailover.of(diagnosis).key();
            if (value != null) figures.add(metric.key() + "=" + value);
        }
        return Console.wrap(figures.toString());
    }

    private boolean check(Run run, List<Condition> expected, Told told) {
        List<Condition> failed = expected.stream()
                .filter(condition -> !condition.holds(run.metrics()))
                .toList();
        failed.forEach(condition ->
                console.note("Expectation failed: " + condition + ", but " + condition.found(run.metrics())));
        if (failed.isEmpty() && !expected.isEmpty() && told == Told.STORY) {
            console.say("As expected: "
                    + Words.list(expected.stream().map(Condition::toString).toList()));
        }
        run.violations().stream()
                .limit(VIOLATIONS_SHOWN)
                .forEach(violation -> console.note("Invariant broken: " + describe(violation)));
        return failed.isEmpty() && run.violations().isEmpty();
    }

    private static String describe(Violation violation) {
        return violation.invariant() + " at " + violation.time().toMillis() + " ms: " + violation.detail();
    }
}
