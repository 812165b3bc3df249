package org.sentinelsim.cli;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Claim;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Moment;
import org.sentinelsim.diagnosis.Phase;
import org.sentinelsim.event.Event;

/** A diagnosis for the terminal, as {@code run} and {@code explain} both print it. */
final class DiagnosisText {
    private static final int WIDTH = 100;
    private static final int CITED = 8;

    private final StringBuilder text = new StringBuilder();
    private final Diagnosis diagnosis;
    private final boolean timed;
    private final String folder;

    private DiagnosisText(Diagnosis diagnosis, boolean timed, String folder) {
        this.diagnosis = diagnosis;
        this.timed = timed;
        this.folder = folder;
    }

    static String of(Diagnosis diagnosis) {
        return of(diagnosis, true, "");
    }

    /**
     * The diagnosis of a log.
     *
     * @param timed false for lines that have lost their times
     * @param folder the start that all cited files share, which is left out
     */
    static String of(Diagnosis diagnosis, boolean timed, String folder) {
        DiagnosisText page = new DiagnosisText(diagnosis, timed, folder);
        page.text.append(wrap("", "", diagnosis.headline()));
        page.story();
        page.phases();
        page.causes();
        page.gate();
        if (!diagnosis.notes().isEmpty()) page.text.append('\n');
        diagnosis.notes().forEach(note -> page.text.append(wrap("", "  ", note.topic().title() + ": " + page.cited(note))));
        return page.text.toString();
    }

    private void story() {
        if (!diagnosis.story().isEmpty()) text.append('\n');
        for (Moment moment : diagnosis.story()) {
            String time = timed ? String.format(Locale.ROOT, "%9.3f s  ", moment.ms() / 1000.0) : "  ";
            text.append(wrap(time, " ".repeat(time.length()), cited(moment)));
        }
    }

    /** One row for each kind, however often it came. */
    private void phases() {
        Map<Phase.Kind, List<Phase>> kinds = new EnumMap<>(Phase.Kind.class);
        diagnosis.phases().forEach(phase -> kinds.computeIfAbsent(phase.kind(), kind -> new ArrayList<>()).add(phase));
        if (kinds.isEmpty()) return;
        text.append("\nWhere the time went").append(ofWhich()).append(":\n");
        kinds.forEach((kind, phases) -> {
            String name = (kind.beforePromotion() ? "" : "then ") + kind.key() + (phases.size() > 1 ? " (" + phases.size() + "x)" : "");
            long ms = phases.stream().mapToLong(Phase::ms).sum();
            String row = String.format(Locale.ROOT, "  %-20s %9.3f s  ", name, ms / 1000.0);
            text.append(wrap(row, " ".repeat(row.length()), phases.get(0).setting()));
        });
    }

    private void causes() {
        for (Finding finding : diagnosis.findings()) {
            text.append('\n').append(wrap("", "  ", finding.cause().code() + ": " + cited(finding)));
            if (finding.cause() != Cause.UNKNOWN) text.append(wrap("  ", "  ", "Cure: " + finding.cause().advice()));
        }
    }

    private void gate() {
        Gate gate = diagnosis.gate();
        if (gate == null) return;
        boolean said = diagnosis.findings().stream().anyMatch(finding -> finding.text().endsWith(gate.text()));
        String why = "No failover" + ofWhich() + ": it stopped at the " + gate.kind().key() + " gate. "
                + (said ? "" : cited(gate) + " ") + gate.waiting().sentence();
        text.append('\n').append(wrap("", "  ", why));
    }

    private String ofWhich() {
        return diagnosis.masters().size() > 1 ? " for " + diagnosis.master() : "";
    }

    /** A claim, and the lines that it rests on if they are in a file: {@code [s1.log:12,15 s2.log:9]}. */
    private String cited(Claim claim) {
        Map<String, StringJoiner> files = new LinkedHashMap<>();
        List<Event.Source> sources = claim.events().stream().map(Event::source).filter(Objects::nonNull).toList();
        for (Event.Source source : sources.subList(0, Math.min(CITED, sources.size()))) {
            files.computeIfAbsent(source.file(), file -> new StringJoiner(",", file.substring(folder.length()) + ":", ""))
                    .add(Long.toString(source.line()));
        }
        if (files.isEmpty()) return claim.text();
        String lines = files.values().stream().map(StringJoiner::toString).collect(Collectors.joining(" "));
        return claim.text() + " [" + lines + (sources.size() > CITED ? " ...]" : "]");
    }

    /** Text broken at spaces, with {@code first} before its first line and {@code rest} before the others. */
    static String wrap(String first, String rest, String words) {
        StringBuilder lines = new StringBuilder(first);
        int width = first.length();
        boolean fresh = true;
        for (String word : words.split(" ", -1)) {
            if (!fresh && width + 1 + word.length() > WIDTH) {
                lines.append('\n').append(rest);
                width = rest.length();
            } else if (!fresh) {
                lines.append(' ');
                width++;
            }
            lines.append(word);
            width += word.length();
            fresh = false;
        }
        return lines.append('\n').toString();
    }
}
