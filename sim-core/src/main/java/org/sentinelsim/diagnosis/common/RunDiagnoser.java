package org.sentinelsim.diagnosis.common;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.find;
import static org.sentinelsim.kernel.Lists.groupBy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.Impact;
import org.sentinelsim.diagnosis.Moment;
import org.sentinelsim.diagnosis.Note;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.application.ApplicationDiagnoser;
import org.sentinelsim.diagnosis.words.Headline;
import org.sentinelsim.diagnosis.words.MasterOutcome;
import org.sentinelsim.diagnosis.words.RepeatedReason;
import org.sentinelsim.diagnosis.words.Stopwatch;
import org.sentinelsim.diagnosis.words.When;
import org.sentinelsim.event.Event;
import org.sentinelsim.evidence.Evidence;

/** Sums up the diagnoses of a run's masters. */
public final class RunDiagnoser {
    /** One master's diagnosis, with the promotion that {@code failover_ms} measures. */
    public record Judged(
            Diagnosis diagnosis,
            MasterOutcome outcome,
            @Nullable Event failover) {}

    private RunDiagnoser() {}

    /** That of a whole run, from those of its masters. If {@code alone}, the outcome of the {@code worst} tells it all. */
    public static Diagnosis together(
            Evidence evidence, List<Judged> all, Judged worst, boolean alone, List<Moment> story) {
        Map<String, Diagnosis> masters = new LinkedHashMap<>();
        all.forEach(master -> masters.put(master.diagnosis().master(), master.diagnosis()));
        MasterOutcome outcome = alone ? worst.outcome() : summary(all, new Stopwatch(evidence.origin(), true));
        Diagnosis own = worst.diagnosis();
        List<Finding> findings = new ArrayList<>(merge(masters.values(), own.master()));
        for (Finding.Rule rule : evidence.parts(Finding.Rule.class))
            rule.find(evidence, own.master()).ifPresent(findings::add);
        findings.sort(Comparator.comparing(Finding::cause));
        List<Note> notes = new ArrayList<>(mergeNotes(masters.values()));
        notes.addAll(TimelineRules.notes(evidence));
        Impact impact = ApplicationDiagnoser.together(evidence, masters.values());
        return new Diagnosis(
                own.master(),
                Headline.of(impact, outcome, findings),
                Headline.nextStep(findings, own.gate(), outcome),
                impact,
                story,
                own.phases(),
                null,
                own.elections(),
                findings,
                own.gate(),
                notes,
                Collections.unmodifiableMap(masters));
    }

    private static MasterOutcome summary(List<Judged> masters, Stopwatch clock) {
        List<Long> failovers = masters.stream()
                .map(Judged::failover)
                .filter(Objects::nonNull)
                .map(Event::at)
                .toList();
        When last = failovers.isEmpty() ? null : clock.when(Collections.max(failovers));
        long stuck =
                masters.stream().filter(master -> master.diagnosis().isStuck()).count();
        return new MasterOutcome.Several(failovers.size(), masters.size(), last, stuck);
    }

    /** Of several masters' findings, one for each cause: that of the {@code worst} master if it has the cause. */
    private static List<Finding> merge(Collection<Diagnosis> masters, String worst) {
        List<Finding> all =
                masters.stream().flatMap(master -> master.findings().stream()).toList();
        List<Finding> merged = new ArrayList<>();
        groupBy(all, Finding::cause).forEach((cause, alike) -> {
            Finding example =
                    Objects.requireNonNullElse(find(alike, each -> each.master().equals(worst)), alike.get(0));
            // The reasons of a failover name sentinels and epochs, and so need the name of their master.
            boolean plain = alike.size() == 1 && (masters.size() == 1 || cause.kind() != Cause.Kind.FAILOVER);
            Reason reason =
                    plain ? example.reason() : new RepeatedReason(example.master(), alike.size(), example.reason());
            merged.add(new Finding(cause, example.master(), reason, example.events()));
        });
        return merged;
    }

    /** Of several masters' notes, the first on each topic. */
    private static List<Note> mergeNotes(Collection<Diagnosis> masters) {
        List<Note> merged = new ArrayList<>();
        for (Note.Topic topic : Note.Topic.values()) {
            List<Diagnosis> hit = masters.stream()
                    .filter(master -> master.notes().stream().anyMatch(note -> note.topic() == topic))
                    .toList();
            if (hit.isEmpty()) continue;
            Note note = requireNonNull(find(hit.get(0).notes(), each -> each.topic() == topic));
            Reason repeated = new RepeatedReason(hit.get(0).master(), hit.size(), note.reason());
            merged.add(hit.size() == 1 ? note : new Note(topic, repeated, note.events()));
        }
        return merged;
    }
}
