package org.sentinelsim.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.agreement.Comparison;
import org.sentinelsim.agreement.Recording;
import org.sentinelsim.agreement.Runs;
import org.sentinelsim.file.Assignment;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.file.Shell;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.reports.ComparisonReport;
import org.sentinelsim.reports.page.Page;
import org.sentinelsim.reports.page.Report;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.sweep.Parallel;
import org.sentinelsim.testbed.Programs;
import org.sentinelsim.testbed.Testbed;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description = "Plays a scenario on real Redis or Valkey, and compares it with the simulation.")
final class VerifyCommand extends ParallelCommand {
    private static final int USUAL_TRIALS = 20;
    private static final List<String> RECORDED = List.of(Recording.SCENARIO, Recording.TRIALS, Recording.NOTES);
    private static final List<String> REPORTED = List.of(Report.PAGE, "charts/*");

    @Parameters(arity = "0..1", paramLabel = "SCENARIO", description = SetOption.SCENARIO)
    private @Nullable String scenario;

    @Option(names = "--trials", paramLabel = "N", description = "Real trials. Default: " + USUAL_TRIALS + ".")
    private @Nullable Integer trials;

    @Option(
            names = "--server",
            paramLabel = "PATH",
            description = "A redis-server or valkey-server; one for each engine. Default: those on the PATH.")
    private List<Path> servers = new ArrayList<>();

    @Option(
            names = "--parallel",
            paramLabel = "N",
            description = "Trials side by side. Default: as many as make " + Testbed.USUAL_NODES + " nodes.")
    private @Nullable Integer sideBySide;

    @Option(names = "--record", paramLabel = "DIR", description = "Keeps the trials there, as a recording.")
    private @Nullable Path record;

    @Option(
            names = "--recording",
            paramLabel = "DIR",
            description = "Compares with this recording instead, and starts nothing.")
    private @Nullable Path recording;

    @Option(
            names = "--simulate",
            paramLabel = "PATH=VALUE",
            description = "As --set, but for the simulation alone: would the trials have noticed? Repeatable.")
    private List<String> simulate = new ArrayList<>();

    private final List<String> command = new ArrayList<>(List.of("verify"));

    @Override
    public Integer call() throws IOException {
        Parallel parallel = parallel();

        if (out != null) OutputFolder.reopen(out, REPORTED);
        if (recording != null) return compare(read(recording), recording, parallel);
        if (scenario != null) return compare(play(scenario), Path.of(scenario), parallel);
        throw new InputException("verify needs a SCENARIO to play, or --recording DIR");
    }

    private Recording read(Path folder) {
        if (scenario != null || trials != null || sideBySide != null || record != null || !servers.isEmpty()) {
            throw new InputException(
                    "--recording starts nothing, so it takes no SCENARIO, --trials, --server, --parallel or --record");
        }
        Recording read = Recording.read(folder);
        if (!set.apply(read.file()).edits().isEmpty()) {
            throw new InputException("--set cannot change what was recorded; --simulate changes the simulation");
        }
        command.addAll(List.of("--recording", folder.toString()));
        return read;
    }

    private Recording play(String source) throws IOException {
        ScenarioFile file = set.open(source, console);
        simulated(file).scenario();
        int nodes = file.scenario().nodes().size();
        int count = within("--trials", trials, USUAL_TRIALS, Testbed.MOST_TRIALS);
        if (record != null) OutputFolder.reopen(record, RECORDED);
        Testbed.Trials played;
        try (Testbed testbed = new Testbed(file.scenario(), servers, Programs.onPath());
                Interruption ignored = new Interruption(testbed::close)) {
            int atOnce = within("--parallel", sideBySide, Testbed.USUAL_NODES / nodes, Testbed.MOST_NODES / nodes);
            console.note("Playing " + count + (count == 1 ? " trial on " : " trials on ") + testbed.servers()
                    + ", which takes about " + testbed.expectedTime(count, atOnce) / Time.SECOND + " s...");
            try (Progress progress = new Progress("trials", count)) {
                played = testbed.record(count, atOnce, () -> progress.step(1));
            }

        } catch (ScenarioException e) {
            throw file.locate(e);
        }

        if (record != null) keep(played, OutputFolder.replace(record, RECORDED, List.of()));
        command.addAll(List.of(source, "--trials", Integer.toString(count)));
        servers.forEach(server -> command.addAll(List.of("--server", server.toString())));
        file.edits().forEach(edit -> command.addAll(List.of("--set", edit.toString())));
        return played.recording();
    }

    private static int within(String option, @Nullable Integer given, int usual, int most) {
        if (given == null) return usual;
        if (given < 1 || given > most) throw new InputException(option + " must be from 1 to " + most);
        return given;
    }

    private void keep(Testbed.Trials played, OutputFolder folder) throws IOException {
        folder.write(played.recording().files());
        folder.write(played.logs());
        console.note("Recording: " + folder.path());
    }

    private ScenarioFile simulated(ScenarioFile file) {
        return file.with(simulate.stream()
                .map(typed -> Assignment.parse("--simulate", typed))
                .toList());
    }

    private int compare(Recording real, Path source, Parallel parallel) throws IOException {
        ScenarioFile file = simulated(real.file());
        List<String> notes = new ArrayList<>(real.notes());
        for (Assignment edit : file.edits()) {
            notes.add("Only the simulation has " + edit + ".");
            command.addAll(List.of("--simulate", edit.toString()));
        }
        file.notes().forEach(note -> notes.add(note + "."));
        Page.warmUp();
        Comparison comparison = Comparison.of(real.trials(), Runs.simulate(file.scenario(), Comparison.RUNS, parallel));
        String verdict = "The simulation " + (comparison.agrees() ? "agrees" : "DISAGREES") + " with the real servers.";
        notes.add(0, comparison.resolution());
        console.say(file.scenario().name() + "\n\n" + table(comparison) + "\n" + verdict);
        comparison.objections().forEach(objection -> console.say("  " + objection));
        notes.forEach(note -> console.say(Console.wrap(note)));

        Report report = ComparisonReport.of(file.scenario().name(), verdict, comparison, notes, Shell.command(command));
        reportFolder(source).publish(report, console);
        return comparison.agrees() ? Exit.OK : Exit.FAILED;
    }

    /** A recording in the report's folder is not an earlier result to be replaced. */
    private OutputFolder reportFolder(Path source) throws IOException {

        if (out != null && Files.exists(out.resolve(Recording.TRIALS))) {
            Path kept = recording != null ? recording : record;
            if (kept != null && Files.isSameFile(out, kept)) return OutputFolder.reopen(out, REPORTED);
        }
        return openFolder(String.valueOf(source.getFileName()).replaceFirst("\\.\\w+$", ""), REPORTED);
    }

    private static Columns table(Comparison comparison) {
        Columns table = new Columns(4)
                .add(
                        "median, or shares",
                        comparison.real().size() + " real",
                        comparison.simulated().size() + " simulated",
                        "");
        for (Comparison.Verdict verdict : comparison.verdicts()) {
            if (verdict.isEmpty()) continue;
            table.add(verdict.key(), verdict.real(), verdict.simulated(), verdict.agrees() ? "" : "differs");
        }
        return table;
    }
}
