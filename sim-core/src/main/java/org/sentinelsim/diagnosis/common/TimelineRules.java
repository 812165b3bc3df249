package org.sentinelsim.diagnosis.common;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.sentinelsim.diagnosis.Note;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.words.Stopwatch;
import org.sentinelsim.diagnosis.words.TimelineReason;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.Steps;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.scenario.Step;

/** The steps of a timeline that were never played, or did nothing. */
final class TimelineRules {
    private static final int MOST = 3;

    private TimelineRules() {}

    static List<Note> notes(Evidence evidence) {
        Steps steps = evidence.history().steps();
        Stopwatch clock = new Stopwatch(evidence.origin(), true);

        Map<Step, Reason> reasons = new LinkedHashMap<>();
        for (Step step : requireNonNull(evidence.scenario()).timeline()) {
            if (step.at() <= evidence.end()) reasons.put(step, TimelineReason.neverPlayed(step));
        }
        steps.played().forEach(played -> reasons.remove(played.step()));
        for (Fact.Played idle : steps.idle()) {
            Steps.Status status = idle.nodes().isEmpty()
                    ? Steps.Status.RUNNING
                    : steps.status(idle.nodes().get(0), idle.at());
            reasons.putIfAbsent(idle.step(), TimelineReason.idle(idle, clock.when(idle.at()), status));
        }
        Stream<Reason> rejected = evidence.facts(Fact.Answered.class).stream()
                .filter(answer -> answer.failed() && steps.runs(answer.node(), answer.at()))
                .map(answer -> TimelineReason.rejected(answer, clock.when(answer.at())));
        return Stream.concat(reasons.values().stream(), rejected)
                .limit(MOST)
                .map(reason -> new Note(Note.Topic.TIMELINE, reason, List.of()))
                .toList();
    }
}
