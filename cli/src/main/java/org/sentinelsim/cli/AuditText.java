package org.sentinelsim.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sentinelsim.audit.Audit.Report;
import org.sentinelsim.audit.AuditFinding;
import org.sentinelsim.audit.AuditFinding.Action;
import org.sentinelsim.audit.AuditFinding.Demonstration;
import org.sentinelsim.audit.AuditFinding.Edit;
import org.sentinelsim.audit.AuditFinding.Fix;
import org.sentinelsim.audit.AuditFinding.Severity;
import org.sentinelsim.audit.ClientRow;
import org.sentinelsim.audit.FaultOutcome;
import org.sentinelsim.audit.Waivers.Waiver;
import org.sentinelsim.cli.Audited.Filed;
import org.sentinelsim.conf.Import;
import org.sentinelsim.conf.Origins;
import org.sentinelsim.conf.Place;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.file.Shell;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Values;
import org.sentinelsim.stats.MetricLabels;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.stats.Sample;

/** An audit for the terminal: the verdict, the findings, and then what they rest on. */
record AuditText(List<Audited> deployments, List<Filed> findings, Path folder) {
    private static final int LINES_SHOWN = 12;
    private static final String INDENT = " ".repeat(12);

    String text() {
        List<String> counts = Stream.of(Severity.values())
                .map(severity -> Words.count(Audited.count(findings, severity), Values.wordFor(severity)))
                .toList();
        long waived = findings.stream().filter(filed -> filed.waiver() != null).count();
        StringBuilder text = new StringBuilder(String.join(", ", counts)
                + (waived > 0 ? " and " + Words.count(waived, "waived finding") : "")
                + (deployments.size() > 1 ? " in " + deployments.size() + " deployments.\n" : ".\n"));
        forEachReport(
                (name, report) -> text.append(Words.wrap("", "  ", name + ": " + now(report) + withLibraries(report))));
        findings.stream()
                .sorted(Comparator.<Filed, Boolean>comparing(filed -> filed.waiver() != null)
                        .thenComparing(filed -> filed.finding().severity()))
                .forEach(filed -> text.append('\n').append(finding(filed)));
        forEachReport((name, report) -> text.append(table(name, report)).append(libraries(report)));
        deployments.forEach(deployment -> text.append(background(deployment)));
        return text.toString().stripTrailing();
    }

    private void forEachReport(BiConsumer<String, Report> action) {
        deployments.forEach(deployment ->
                deployment.reports().forEach(report -> action.accept(name(deployment, report), report)));
    }

    private static String name(Audited deployment, Report report) {
        return Words.list(report.masters()) + (deployment.folder().isEmpty() ? "" : " in " + deployment.folder());
    }

    private static boolean isDead(Report report) {
        return report.table().get(0).writable().hits() == 0;
    }

    /** The simulation need not share a fault that only pasted output shows. */
    private static String now(Report report) {
        if (report.findings().stream().anyMatch(finding -> finding.code().equals("sentinel-disabled")))
            return "Sentinel is off, so nothing fails over. What follows holds once it is turned on. ";
        boolean broken = report.findings().stream()
                .anyMatch(finding -> finding.code().equals("unhealthy-now") && finding.severity() == Severity.ERROR);
        return broken
                ? "The pasted output shows that it is broken now, and the simulation may not show all of that. "
                : "";
    }

    /** The faults after which writes may not come back. */
    private static List<FaultOutcome> fatal(Report report) {
        return report.table().stream()
                .filter(outcome ->
                        outcome.writable().hits() < outcome.writable().runs())
                .toList();
    }

    /** What the application sees. */
    private static String verdict(Report report) {
        if (isDead(report)) return "The application cannot write, even when nothing has failed.";
        List<FaultOutcome> fatal = fatal(report);
        String health =
                report.table().get(0).healthy().hits() == 0 ? " It is unhealthy even when nothing has failed." : "";
        if (!fatal.isEmpty()) {
            FaultOutcome worst = Collections.min(
                    fatal, Comparator.comparingInt(outcome -> outcome.writable().hits()));
            Rate writable = worst.writable();
            return "With \"" + worst.fault() + "\", writes stop and do not come back"
                    + (writable.hits() == 0
                            ? ""
                            : " in " + (writable.runs() - writable.hits()) + " of " + writable.runs() + " runs")
                    + (fatal.size() > 1
                            ? "; " + Words.count(fatal.size() - 1, "more fault") + " can do the same."
                            : ".")
                    + health;
        }
        StringBuilder text = new StringBuilder("Writes come back after every standard fault.");
        for (FaultOutcome outcome : report.table()) {
            outcome.occasion()
                    .ifPresent(occasion -> text.append(" When " + occasion + ", they stop for about "
                            + figure(outcome.sample(Metric.WRITE_OUTAGE_MS).quantile(0.5), Metric.WRITE_OUTAGE_MS)
                            + "."));
        }
        return text + health;
    }

    /** The verdict holds for a careful client, which few applications have. What the user's own do comes first. */
    private static String withLibraries(Report report) {
        if (report.libraries().isEmpty()) return verdict(report);
        List<String> stuck = report.libraries().stream()
                .filter(row -> row.fix().isEmpty() && row.getsStuck())
                .map(row -> row.client().name())
                .toList();
        String client = report.table().get(0).hasCarefulClient() ? "a careful client" : "a client that is no library";
        if (stuck.isEmpty() || !fatal(report).isEmpty()) {
            return verdict(report) + " That is with " + client + "; a table below has "
                    + (report.named() ? "yours." : "common libraries.");
        }
        String warning = Words.list(stuck) + ", writes can stop and not come back.";
        return report.named()
                ? "With " + warning + " With " + client + ", " + MetricLabels.inSentence(verdict(report))
                : verdict(report) + " That is with " + client + ". With the defaults of " + warning;
    }

    private static String libraries(Report report) {
        if (report.libraries().isEmpty()) return "";
        List<String> header = new ArrayList<>(List.of("Client"));
        header.addAll(ClientRow.FAULTS);
        Columns table = new Columns(1).add(header);
        for (ClientRow row : report.libraries()) {
            List<String> cells =
                    new ArrayList<>(List.of(row.fix().isEmpty() ? row.client().name() : "  with its fix"));
            row.cells().forEach(cell -> cells.add(cell.text()));
            table.add(cells);
        }
        return "\n"
                + Words.wrap(
                        "",
                        "",
                        (report.table().get(0).hasCarefulClient()
                                        ? "That table is of a careful client, which gives up on a write after 1 s and then asks the sentinels again. "
                                        : "")
                                + (report.named() ? "With yours" : "With the defaults of common libraries")
                                + ", writes stop for this long in the median run:")
                + "\n" + table
                + (report.named() ? "" : "Name your library with --client to get the options that help it.\n");
    }

    private String finding(Filed filed) {
        AuditFinding finding = filed.finding();
        Demonstration evidence = finding.evidence();
        Fix fix = finding.fix();
        boolean several = deployments.size() > 1 || filed.deployment().reports().size() > 1;
        Waiver waiver = filed.waiver();
        StringBuilder text = new StringBuilder((waiver == null ? "" : "waived ") + Values.wordFor(finding.severity())
                + ": " + finding.code() + (several ? " (" + name(filed.deployment(), filed.report()) + ")\n" : "\n"));
        text.append(Words.wrap("  ", "  ", filed.finding().messageInFull()));
        if (waiver != null) text.append(item("Waived", waiver.reason()));
        List<Place> edited =
                fix == null ? List.of() : fix.edits().stream().map(Edit::place).toList();
        text.append(lines(
                "See",
                finding.places().stream()
                        .filter(place -> !edited.contains(place))
                        .map(Place::described)
                        .toList()));
        if (evidence != null) text.append(item("Evidence", evidence.text() + "."));
        if (fix != null) {
            text.append(item("Fix", fix.advice()))
                    .append(lines("", fix.code().lines().toList()))
                    .append(lines(
                            "",
                            fix.edits().stream()
                                    .map(edit -> edit(edit, filed.deployment()))
                                    .toList()));
            text.append(item("", "With the fix: " + fix.evidence().text() + "."));
        }
        if (evidence != null) text.append(lines("Replay", List.of(Shell.run(folder.resolve(filed.shown())))));
        return text.toString();
    }

    static String unused(Waiver waiver) {
        return "no finding needs the waiver of " + waiver.code() + " (" + waiver.origin() + "); remove it.";
    }

    static String edit(Edit edit, Audited deployment) {
        Import imported = deployment.imported();
        boolean sets = edit.action() == Action.REPLACE || edit.action() == Action.ADD;
        if (sets && imported != null && (imported.origins().isPasted(edit.place()) || Origins.isEmbedded(edit.place())))
            return edit.place() + ": configure this process with: " + edit.text();
        return edit(edit);
    }

    static String edit(Edit edit) {
        return edit.place() + ": "
                + switch (edit.action()) {
                    case REPLACE -> "write instead: " + edit.text();
                    case ADD -> "add below it: " + edit.text();
                    case APPEND -> "add at its end: " + edit.text();
                    case REMOVE -> "remove this " + edit.place().directive() + " line";
                    case FOLLOW -> edit.text();
                };
    }

    private static String label(String label) {
        return "  " + label + " ".repeat(INDENT.length() - 2 - label.length());
    }

    private static String item(String label, String text) {
        return Words.wrap(label(label), INDENT, text);
    }

    /** Lines that are not wrapped, so that they can be copied. */
    private static String lines(String label, List<String> lines) {
        StringBuilder text = new StringBuilder();
        lines.stream()
                .limit(LINES_SHOWN)
                .forEach(line -> text.append(text.isEmpty() ? label(label) : INDENT)
                        .append(line)
                        .append('\n'));
        if (lines.size() > LINES_SHOWN)
            text.append(INDENT + "and " + (lines.size() - LINES_SHOWN) + " more, which audit.json lists\n");
        return text.toString();
    }

    /** Where nothing can be written anyway, no fault shows anything. */
    private static String table(String name, Report report) {
        if (isDead(report)) return "";
        Columns table = new Columns(1).add("Fault", "Fails over", "Promotion", "Writes stop for", "Writes lost");
        List<FaultOutcome> noticed = report.table().stream()
                .filter(outcome -> !outcome.wentUnnoticed())
                .toList();
        for (FaultOutcome outcome : noticed) {
            Rate failedOver = outcome.failedOver();
            String none = outcome.needsFailover() && outcome.writable().hits() == 0 ? "NEVER" : "no";
            table.add(
                    outcome.fault(),
                    failedOver.hits() == 0
                            ? none
                            : failedOver.hits() == failedOver.runs()
                                    ? "yes"
                                    : failedOver.hits() + " of " + failedOver.runs(),
                    failedOver.hits() == 0 ? "-" : spread(outcome.promotion(), Metric.FAILOVER_MS),
                    outcome.writable().hits() == 0
                            ? "no end"
                            : spread(outcome.sample(Metric.WRITE_OUTAGE_MS), Metric.WRITE_OUTAGE_MS),
                    spread(outcome.sample(Metric.WRITES_LOST), Metric.WRITES_LOST));
        }
        long unnoticed = report.table().stream()
                .skip(1)
                .filter(FaultOutcome::wentUnnoticed)
                .count();
        return "\n" + name + ": the median (and worst) of "
                + Words.count(report.table().get(0).failedOver().runs(), "run") + " of each fault\n\n" + table
                + (noticed.stream().anyMatch(outcome -> outcome.fault().equals("rollout"))
                        ? "In a rollout, the promotion is timed from the deletion of the first pod.\n"
                        : "")
                + (unnoticed == 0
                        ? ""
                        : "The application did not notice " + Words.count(unnoticed, "other fault") + ".\n");
    }

    private static String spread(Sample sample, Metric metric) {
        String median = figure(sample.quantile(0.5), metric);
        String worst = figure(sample.max(), metric);
        return median.equals(worst) ? median : median + " (" + worst + ")";
    }

    private static String figure(double value, Metric metric) {
        if (value == Sample.NEVER) return metric == Metric.WRITE_OUTAGE_MS ? "no end" : "never";
        return metric.kind() == Metric.Kind.TIME ? Words.millis((long) value) : Long.toString((long) value);
    }

    private static String background(Audited deployment) {
        Import imported = deployment.imported();
        if (imported == null) return "";
        String of = deployment.folder().isEmpty() ? "" : " (" + deployment.folder() + ")";
        List<String> assumed = imported.assumptions().stream()
                .map(assumption -> "- " + assumption.text() + ".")
                .toList();
        return section("Files" + of, imported.remarks())
                + section("Assumed" + of, assumed)
                + section("Not simulated" + of, imported.unmodelled());
    }

    private static String section(String title, List<String> sentences) {
        return sentences.isEmpty()
                ? ""
                : "\n" + title + "\n"
                        + sentences.stream()
                                .map(sentence -> Words.wrap("  ", "    ", sentence))
                                .collect(Collectors.joining());
    }
}
