package org.sentinelsim.reports.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jfree.chart.plot.XYPlot;
import org.jfree.data.xy.XYDataset;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.ElectionSummary;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.State;
import org.sentinelsim.evidence.States.Change;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.logs.Logs;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.reports.chart.Ballot.Arrow;
import org.sentinelsim.reports.chart.Ballot.Kind;
import org.sentinelsim.reports.replay.Replay;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.stats.Sample;

/** Compares what the pictures draw with the diagnosis and the metrics, of which the tables and the JSON are made. */
record Pictures(RunCharts charts, Evidence evidence, Diagnosis diagnosis, Metrics metrics) {
    static void checkScenario(String name) {
        Run run = Simulation.run(Bundled.file(name).scenario());
        Diagnosis diagnosis = Diagnosis.of(run.evidence());
        Metrics own = run.metrics().masters().get(diagnosis.master());
        Pictures pictures = new Pictures(new RunCharts(run.evidence(), diagnosis, run), run.evidence(), diagnosis, own);
        pictures.checkElections();
        pictures.checkTimeline();
        pictures.checkWrites();
        pictures.checkCache(run.metrics());
        if (!Limits.isTooBusyToReplay(run.scenario())) pictures.checkReplay(run);
    }

    static void checkLogs(Path folder) throws IOException {
        Evidence whole =
                Logs.read(List.of(folder), InputStream.nullInputStream()).evidence();
        for (Incident incident : Incident.of(whole, null)) {
            RunCharts charts = new RunCharts(whole.history(), incident.evidence(), incident.diagnosis(), null);
            Pictures pictures = new Pictures(charts, incident.evidence(), incident.diagnosis(), incident.metrics());
            pictures.checkElections();
            pictures.checkTimeline();
        }
    }

    private void checkElections() {
        for (ElectionSummary election : diagnosis.elections()) {
            Ballot ballot = charts.ballot(election);
            ElectionChart diagram = charts.diagram(election);
            assertThat(ballot.stands.keySet()).containsExactlyInAnyOrderElementsOf(election.candidates());
            assertThat(ballot.wins().stream().map(Event::node).toList())
                    .as("the winner of %s", election)
                    .isEqualTo(election.winner() == null ? List.of() : List.of(election.winner()));
            for (Arrow arrow : diagram.arrows()) {
                assertThat(arrow.decided()).as("%s", arrow).isLessThanOrEqualTo(arrow.read());
                if (arrow.kind() != Kind.GRANTED && arrow.kind() != Kind.REFUSED) continue;
                assertThat(election.votes().get(arrow.from()).equals(arrow.candidate()))
                        .as("%s in %s", arrow, election)
                        .isEqualTo(arrow.kind() == Kind.GRANTED);
                Event vote = ballot.votes.get(arrow.from());
                if (vote != null) assertThat(vote.at()).as("%s", arrow).isLessThanOrEqualTo(arrow.decided());
            }
            election.votes().forEach((voter, choice) -> {
                assertThat(diagram.summary(voter))
                        .startsWith("votes for " + (choice.equals(voter) ? "itself" : choice));
                if (isLate(ballot, voter)
                        || voter.equals(choice)
                        || !election.candidates().contains(choice)
                        || election.candidates().size() > 1) return;
                assertThat(diagram.arrows())
                        .as("the yes of %s in %s", voter, election)
                        .anyMatch(arrow ->
                                arrow.kind() == Kind.GRANTED && arrow.from().equals(voter));
            });
        }
    }

    private static boolean isLate(Ballot ballot, String voter) {
        return ballot.answers.stream()
                .anyMatch(
                        answer -> answer.voter().equals(voter) && answer.line().at() > ballot.to());
    }

    private void checkTimeline() {
        TimeLabels dial = TimeLabels.of(evidence);
        for (Event line : evidence.events()) {
            if (line.at() < evidence.origin() || line.at() >= charts.timeline.end()) continue;
            if (!diagnosis.master().equals(line.master())) continue;
            if (line.type() == EventType.PROMOTED_SLAVE
                    && dial.ms(line.at()) == Sample.valueOf(metrics, Metric.FAILOVER_MS)) {
                assertThat(drawn(evidence.history().names().ofSubject(line), line.at()))
                        .as("%s", line)
                        .isEqualTo(State.MASTER);
                assertThat(drawn(line.node(), line.at() - 1)).as("%s", line).isIn(State.LEADER, State.TILT);
            }
            if (line.isOfMaster(EventType.SDOWN)) {
                assertThat(drawn(line.node(), line.at())).as("%s", line).isNotEqualTo(State.WATCHING);
                // Logs cannot show that it lives.
                if (evidence.scenario() == null)
                    assertThat(drawn(evidence.history().names().ofSubject(line), line.at()))
                            .as("%s", line)
                            .isIn(State.UNHEARD, State.DOWN);
            }
        }
    }

    private State drawn(String node, long at) {
        return LanesTest.changes(charts.timeline, node).stream()
                .filter(change -> change.at() <= at)
                .map(Change::state)
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    private void checkWrites() {
        charts.writes().ifPresent(chart -> {
            XYDataset data = ((XYPlot) chart.plot()).getDataset();
            int last = data.getItemCount(0) - 1;
            assertThat(data.getYValue(0, last)).isEqualTo(metrics.number(Metric.WRITES_ACKED));
            assertThat(data.getYValue(1, last)).isEqualTo(metrics.number(Metric.WRITES_LOST));
        });
    }

    /** The area under a line of rates is the count. */
    private void checkCache(Metrics all) {
        Chart load = charts.cache().get("cache-load");
        if (load == null) return;
        XYDataset data = ((XYPlot) load.plot()).getDataset();
        for (int series = 0; series < data.getSeriesCount(); series++) {
            int line = series;
            double mean = IntStream.range(0, data.getItemCount(line))
                    .mapToDouble(i -> data.getYValue(line, i))
                    .average()
                    .orElseThrow();
            double count = all.number(line == 0 ? Metric.DB_QUERIES : Metric.READS_REFUSED);
            assertThat(mean * evidence.end() / Time.SECOND).isCloseTo(count, within(0.02 * count));
        }
        assertThat(data.getSeriesCount() > 1).isEqualTo(all.number(Metric.READS_REFUSED) > 0);
    }

    /** The replay asks the simulated nodes themselves, so it checks the lanes from outside. */
    private void checkReplay(Run run) {
        Map<String, Object> tree = new Replay(run, diagnosis).tree();
        long end = Math.min((Long) tree.get("end"), charts.timeline.end() - 1);
        for (Object each : (List<?>) tree.get("nodes")) {
            Map<?, ?> node = (Map<?, ?>) each;
            Map<?, ?> tracks = (Map<?, ?>) node.get("tracks");
            State lane = drawn((String) node.get("name"), end);
            boolean down = List.of("CRASHED", "POWERED_OFF", "ABSENT").contains(valueAt(tracks.get("status"), end));
            assertThat(lane == State.DOWN)
                    .as("%s is %s", node.get("name"), valueAt(tracks.get("status"), end))
                    .isEqualTo(down);
            Object state = valueAt(tracks.get("state"), end);
            if (down || lane == State.PAUSED || state.equals("loading")) continue;
            assertThat(lane == State.MASTER || lane == State.REFUSING)
                    .as("%s is %s", node.get("name"), lane)
                    .isEqualTo(state.equals("master"));
        }
    }

    private static Object valueAt(Object track, long at) {
        Object value = "";
        List<?> turns = track == null ? List.of() : (List<?>) track;
        for (int i = 0; i < turns.size() && (Long) turns.get(i) <= at; i += 2) value = turns.get(i + 1);
        return value;
    }
}
