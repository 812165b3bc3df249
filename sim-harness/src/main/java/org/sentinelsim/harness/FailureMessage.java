package org.sentinelsim.harness;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.sentinelsim.Run;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Moment;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.diagnosis.words.Story;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.fact.Exchange;
import org.sentinelsim.file.YamlWriter;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.reports.RunReport;
import org.sentinelsim.reports.page.Report;

/** Tells what failed, under which faults, and how to see it again. */
final class FailureMessage {
    /** The folder for the reports of failed runs. */
    static final String REPORTS = "sentinelsim.reports";

    private static final int STORY_LINES = 14;
    private static final int COMMANDS = 8;
    private static final int WIDTH = 70;
    /** What a client library sends by itself, to set up and check its connections. */
    private static final Pattern ROUTINE = Pattern.compile("(HELLO|AUTH|CLIENT|PING|INFO|ROLE|SENTINEL|SELECT)\\b");

    private FailureMessage() {}

    /**
     * Also writes the report.
     *
     * @param again how to repeat the run
     */
    static AssertionError of(Outcome outcome, String test, String again) {
        Throwable failure = requireNonNull(outcome.failure());
        Throwable shown =
                failure instanceof ExecutionException && failure.getCause() != null ? failure.getCause() : failure;
        Trace trace = outcome.trace();
        Run run = trace.run();
        String message = String.join(
                "\n\n",
                (shown instanceof AssertionError && shown.getMessage() != null ? shown.getMessage() : shown.toString())
                        .strip(),
                ("Seed: " + run.seed() + ". " + again).strip(),
                faults(run),
                story(run),
                commands(trace.commands()),
                save(trace, test, again));
        return new AssertionError(message.replaceAll("\n{3,}", "\n\n") + "\n", failure);
    }

    private static String faults(Run run) {
        if (run.scenario().timeline().isEmpty()) return "There was no fault.";
        return YamlWriter.write(
                Map.of("Faults", requireNonNull(run.scenario().tree().get("timeline"))));
    }

    /** Its times count from the start of the test, as those of the faults and the commands do. */
    private static String story(Run run) {
        Evidence all = run.evidence();
        Diagnosis diagnosis = new Run(
                        run.scenario(),
                        run.seed(),
                        new Evidence(all.events(), all.facts(), all.scenario(), 0, all.end()),
                        run.metrics(),
                        run.violations())
                .diagnosis();
        if (diagnosis.story().isEmpty()) return "";
        StringBuilder text = new StringBuilder("What happened:\n");
        for (Moment moment : Story.fit(diagnosis.story(), STORY_LINES, 0)) {
            String time = seconds(moment.ms() * Time.MS);
            text.append(Words.wrap(time, " ".repeat(time.length()), moment.text()));
        }
        return text.toString();
    }

    private static String commands(List<Exchange> commands) {
        if (commands.isEmpty()) return "No command reached a server.";
        List<Exchange> telling = commands.stream()
                .filter(exchange -> !ROUTINE.matcher(exchange.command()).lookingAt())
                .toList();
        List<Exchange> shown = telling.isEmpty() ? commands : telling;
        List<Exchange> lost = commands.stream().filter(Exchange::lost).toList();
        String last = "The last commands:\n"
                + lines(shown.subList(Math.max(0, shown.size() - COMMANDS), shown.size()), WIDTH);
        if (lost.isEmpty()) return last;
        return "%s\n\nThe last master lacks %s%s:\n%s"
                .formatted(
                        last,
                        Words.count(lost.size(), "acknowledged write"),
                        lost.size() == 1 ? "" : ", of which this is the first",
                        line(lost.get(0), WIDTH));
    }

    private static String lines(List<Exchange> commands, int width) {
        return commands.stream().map(exchange -> line(exchange, width)).collect(Collectors.joining("\n"));
    }

    /** @param width the most characters of the command, and of the reply */
    static String line(Exchange exchange, int width) {
        return "%s%s to %s: %s -> %s"
                .formatted(
                        seconds(Time.of(exchange.sentAt())),
                        exchange.application(),
                        exchange.server(),
                        shortened(exchange.command(), width),
                        exchange.isAnswered() ? shortened(exchange.reply(), width) : "no reply");
    }

    private static String shortened(String text, int width) {
        return text.length() <= width ? text : text.substring(0, width) + "...";
    }

    private static String seconds(long time) {
        return String.format(Locale.ROOT, "%10.4f s  ", (double) time / Time.SECOND);
    }

    private static String save(Trace trace, String test, String again) {
        Run run = trace.run();
        Path folder = Path.of(System.getProperty(REPORTS, "target/sentinel-sim"))
                .resolve(test.replaceAll("[^\\w.]+", "_") + "-" + run.seed())
                .toAbsolutePath();
        try {
            Files.createDirectories(folder);
            Files.writeString(
                    folder.resolve("scenario.yaml"),
                    YamlWriter.write(run.scenario().with("seed", run.seed())));
            Files.writeString(folder.resolve("commands.txt"), lines(trace.commands(), Integer.MAX_VALUE) + "\n");
            Report report = RunReport.of(run, (test + ": " + again).strip());
            Files.write(
                    folder.resolve(Report.PAGE), requireNonNull(report.files().get(Report.PAGE)));
            return "The report, the scenario and all commands are in " + folder;
        } catch (IOException e) {
            return "The report could not be written: " + e;
        }
    }
}
