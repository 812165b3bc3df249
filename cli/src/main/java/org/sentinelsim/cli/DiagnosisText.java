package org.sentinelsim.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.sentinelsim.diagnosis.Claim;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Impact;
import org.sentinelsim.diagnosis.InferredSetting;
import org.sentinelsim.diagnosis.Moment;
import org.sentinelsim.diagnosis.Note;
import org.sentinelsim.diagnosis.Phase;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.diagnosis.words.Headline;
import org.sentinelsim.diagnosis.words.PhaseWords;
import org.sentinelsim.diagnosis.words.Story;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.event.Event;

/** A diagnosis for the terminal, as {@code run} and {@code explain} both print it. */
final class DiagnosisText {
    private static final int CITED = 4;
    private static final int CLIENTS = 8;

    /** The story gives way, down to {@link #SHORTEST_STORY} lines, so that all fits a screen of this many. */
    private static final int SCREEN = 40;

    private static final int SHORTEST_STORY = 10;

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
        return new DiagnosisText(diagnosis, true, "").tell(List.of(), true);
    }

    /**
     * An incident in a log.
     *
     * @param timed false for lines that have lost their times
     * @param folder the start that all cited files share, which is left out
     * @param headlined false if the headline has been printed already
     */
    static String of(Incident incident, boolean timed, String folder, boolean headlined) {
        return new DiagnosisText(incident.diagnosis(), timed, folder).tell(incident.settings(), headlined);
    }

    /** The verdict and the next step come first, then the story, then the details. */
    private String tell(List<InferredSetting> settings, boolean headlined) {
        if (headlined) text.append(Words.wrap("", "", diagnosis.headline()));
        verdict();
        clients();
        int storyAt = text.length();
        phases();
        notes();
        settings(settings);
        int room = SCREEN - (int) text.toString().lines().count();
        int lines = Math.max(SHORTEST_STORY, Math.min(room, diagnosis.story().size()));
        while (lines > SHORTEST_STORY && story(lines).lines().count() > room) lines--;
        return text.insert(storyAt, story(lines)).toString().stripLeading();
    }

    private void verdict() {
        int length = text.length();
        for (Note note : diagnosis.notes()) {
            if (note.topic() == Note.Topic.TIMELINE) paragraph(note.topic().title(), note.text());
        }
        Gate gate = diagnosis.gate();
        List<Finding> findings = new ArrayList<>(diagnosis.byUrgency());
        findings.sort(Comparator.comparing(finding -> !diagnosis.nextStep().startsWith(finding.advice())
                && !diagnosis.nextStep().equals(finding.check())));
        if (!findings.isEmpty()) cause(findings.get(0));
        if (!diagnosis.nextStep().isEmpty()) paragraph("Next", diagnosis.nextStep());
        for (Finding finding : findings) {
            if (!finding.equals(findings.get(0))) cause(finding);
            if (finding.cure() != null && !finding.advice().equals(diagnosis.nextStep()))
                paragraph("Cure for " + finding.cause().code(), finding.advice());
        }
        if (gate != null
                && (findings.isEmpty() || (gate.isStuck() && findings.stream().noneMatch(this::holdsFailover))))
            paragraph("No failover" + ofWhich(), cited(gate) + waiting());
        if (text.length() > length) text.insert(length, '\n');
    }

    private void cause(Finding finding) {
        paragraph("Cause (" + finding.cause().code() + ")", cited(finding) + (holdsFailover(finding) ? waiting() : ""));
    }

    private boolean holdsFailover(Finding finding) {
        return diagnosis.gate() != null
                && finding.text().endsWith(diagnosis.gate().text());
    }

    private String waiting() {
        Gate gate = diagnosis.gate();
        return gate != null && gate.isStuck() ? " " + gate.waiting().sentence() : "";
    }

    private void paragraph(String title, String words) {
        if (words.contains("\n")) {
            text.append(title).append(":\n");
            words.lines().forEach(line -> text.append(Words.wrap("  ", "    ", line)));
        } else {
            text.append(Words.wrap("", "  ", title + ": " + words));
        }
    }

    private void clients() {
        List<Impact.Client> clients = diagnosis.impact().clients();
        if (clients.size() < 2
                || (clients.stream().allMatch(Impact.Client::isCalm)
                        && diagnosis.impact().lost() == 0)) return;
        text.append("\nThe writes of each client:\n");
        clients.stream()
                .limit(CLIENTS)
                .forEach(client ->
                        text.append(Words.wrap("  ", "    ", client.title() + ": " + Headline.account(client))));
        if (clients.size() > CLIENTS)
            text.append("  and " + (clients.size() - CLIENTS) + " that fared no worse, which result.json lists\n");
    }

    private String story(int lines) {
        StringBuilder story = new StringBuilder(diagnosis.story().isEmpty() ? "" : "\nWhat happened:\n");
        for (Moment moment : Story.fit(
                diagnosis.story(),
                lines,
                diagnosis.phases().isEmpty() ? 0 : diagnosis.phases().get(0).fromMs())) {
            String time = timed ? String.format(Locale.ROOT, "%9.3f s  ", moment.ms() / 1000.0) : "  ";
            // One line of a log is enough to find the place.
            String line =
                    cited(moment.text(), moment.sources().stream().limit(1).toList(), folder);
            story.append(Words.wrap(time, " ".repeat(time.length()), line));
        }
        return story.toString();
    }

    /** One row for each kind, however often it came, with the setting behind the longest. */
    private void phases() {
        Map<Phase.Kind, List<Phase>> kinds =
                new TreeMap<>(diagnosis.phases().stream().collect(Collectors.groupingBy(Phase::kind)));
        if (kinds.isEmpty()) return;
        text.append("\nWhere the time went").append(ofWhich()).append(":\n");
        Long detection = diagnosis.detectionMs();
        if (detection != null) phase(PhaseWords.title(Phase.Kind.DETECTION), detection, PhaseWords.BEFORE_LOGS);
        kinds.forEach((kind, phases) -> phase(
                PhaseWords.title(kind) + (phases.size() > 1 && phases.size() < 10 ? " (" + phases.size() + "x)" : ""),
                phases.stream().mapToLong(Phase::ms).sum(),
                Collections.max(phases, Comparator.comparingLong(Phase::ms)).setting()));
    }

    private void phase(String title, long ms, String setting) {
        String row = String.format(Locale.ROOT, "  %-25s %9.3f s  ", title, ms / 1000.0);
        text.append(Words.wrap(row, " ".repeat(row.length()), setting));
    }

    private void notes() {
        List<Note> notes = diagnosis.notes().stream()
                .filter(note -> note.topic() != Note.Topic.TIMELINE)
                .toList();
        if (!notes.isEmpty()) text.append('\n');
        notes.forEach(note -> paragraph(note.topic().title(), cited(note)));
    }

    /** Each setting and value once, with one line that shows it. */
    private void settings(List<InferredSetting> settings) {
        Map<String, String> rows = new LinkedHashMap<>();
        for (InferredSetting setting : settings) {
            boolean shared = settings.stream()
                    .filter(other -> other.name().equals(setting.name()))
                    .allMatch(other -> other.value() == setting.value());
            String row = shared ? setting.name() + " " + setting.amount() : setting.text();
            // The time of one write to disk differs every time.
            rows.putIfAbsent(
                    setting.name().equals(SentinelConf.CONFIG_WRITE.name()) ? setting.name() : row,
                    cited(row, setting.sources(), folder));
        }
        if (!rows.isEmpty()) paragraph("\nSettings that the logs reveal", String.join(", ", rows.values()) + ".");
    }

    private String ofWhich() {
        return diagnosis.masters().size() > 1 ? " for " + diagnosis.master() : "";
    }

    /** A claim, and the lines that it rests on if they are in a file: {@code [s1.log:12,15 s2.log:9]}. */
    private String cited(Claim claim) {
        return cited(claim.text(), claim.sources(), folder);
    }

    static String cited(String claim, List<Event.Source> sources, String folder) {
        Map<String, StringJoiner> files = new LinkedHashMap<>();
        for (Event.Source source : sources.subList(0, Math.min(CITED, sources.size()))) {
            files.computeIfAbsent(
                            source.file(), file -> new StringJoiner(",", file.substring(folder.length()) + ":", ""))
                    .add(Long.toString(source.line()));
        }
        if (files.isEmpty()) return claim;
        String lines = files.values().stream().map(StringJoiner::toString).collect(Collectors.joining(" "));
        return claim + " [" + lines + (sources.size() > CITED ? " ...]" : "]");
    }
}
