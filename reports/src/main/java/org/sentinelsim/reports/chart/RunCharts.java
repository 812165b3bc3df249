package org.sentinelsim.reports.chart;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Run;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.ElectionSummary;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.event.Event;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.History;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.reports.replay.ShownNodes;
import org.sentinelsim.scenario.Limits;

/** The pictures of one run, simulated or real. Of several masters they show the one that its diagnosis is about. */
public final class RunCharts {
    private final History history;
    private final Evidence evidence;
    private final Diagnosis diagnosis;
    private final ShownNodes cast;
    final Timeline timeline;
    private final @Nullable MessageTrace trace;

    /** With a simulated run, elections also show the messages and config writes that no log holds. */
    public RunCharts(Evidence evidence, Diagnosis diagnosis, @Nullable Run run) {
        this(evidence.history(), evidence, diagnosis, run);
    }

    /** The pictures of a part of a longer history, such as one incident in logs. */
    public RunCharts(History history, Evidence evidence, Diagnosis diagnosis, @Nullable Run run) {
        this.history = history;
        this.evidence = evidence;
        this.diagnosis = diagnosis;
        cast = ShownNodes.of(evidence, diagnosis.master());
        timeline = new Timeline(
                evidence,
                cast,
                requireNonNull(history.masters().get(diagnosis.master())).states());
        trace = run == null || Limits.isTooBusyToReplay(run.scenario()) ? null : new MessageTrace(run);
    }

    public static RunCharts of(Run run) {
        return new RunCharts(run.evidence(), run.diagnosis(), run);
    }

    /** A lane for each node, with its states and faults. */
    public Chart timeline() {
        return timeline.chart();
    }

    /** The outage, split into its phases. */
    public Chart phases() {
        return PhaseBar.of(diagnosis.phases());
    }

    /** The message diagram of one of {@link Diagnosis#elections()}. */
    public Chart election(long epoch) {
        return diagram(diagnosis.elections().stream()
                        .filter(election -> election.epoch() == epoch)
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException("nobody stood in epoch " + epoch)))
                .chart(TimeLabels.of(evidence));
    }

    ElectionChart diagram(ElectionSummary election) {
        return new ElectionChart(ballot(election), trace);
    }

    Ballot ballot(ElectionSummary election) {
        return new Ballot(history, cast, election, TimeLabels.of(evidence));
    }

    /** Whether an election had enough votes for a winner, but a later epoch made them void. */
    public boolean wasOvertaken(ElectionSummary election) {
        return ballot(election).overtaken;
    }

    /** The lines behind an election's diagram. */
    public List<Event> linesOf(ElectionSummary election) {
        return ballot(election).lines();
    }

    /** Writes acknowledged and lost over time; empty without a client. */
    public Optional<Chart> writes() {
        return evidence.facts(Fact.Writes.class).stream()
                .filter(writes -> writes.master().equals(diagnosis.master()))
                .findFirst()
                .map(writes -> WritesChart.of(evidence, writes));
    }

    /** The pictures of a cache and its database, by the name of their file; none without a cache. */
    public Map<String, Chart> cache() {
        return CacheCharts.of(evidence);
    }

    /** Sentences on what the pictures do not show. */
    public List<String> leftOut() {
        List<String> leftOut = new ArrayList<>();
        if (cast.leftOut() > 0) leftOut.add(Words.count(cast.leftOut(), "node") + ", in the pictures.");
        if (timeline.end() < evidence.end()) {
            leftOut.add("The timeline after " + Words.duration(timeline.end() - evidence.origin()) + ".");
        }
        return leftOut;
    }
}
