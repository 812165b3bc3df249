package org.sentinelsim.logs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Incident;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.metrics.Metric;

/** The scenario that is written for an incident gives that incident again. */
class ReplayTest {
    @Test
    void aBarePasteIsEnough() throws IOException {
        String paste = Files.readString(Samples.COLLISION.resolve("s1.log"))
                .lines()
                .skip(12)
                .filter(line -> line.matches(".* # (?!Next).*"))
                .collect(Collectors.joining("\n"));
        Logs logs = Samples.read(paste);
        List<Incident> incidents = Samples.incidents(logs);
        Replay replay = Replay.of(incidents.get(0), incidents, logs).orElseThrow();

        assertThat(replay.faithful()).isTrue();
        assertThat(replay.text()).contains("quorum: 1", "failover-timeout: 60000", "config-write: 80ms");
    }

    @ParameterizedTest
    @MethodSource("org.sentinelsim.logs.RecordedLogsTest#trials")
    void aRecordedIncidentIsReplayed(Path folder) throws IOException {
        Logs logs = Samples.read(folder);
        List<Incident> incidents = Samples.incidents(logs);
        Replay replay = Replay.of(incidents.get(0), incidents, logs).orElseThrow();
        Run run = Simulation.run(ScenarioFile.parse("replay", replay.text()).scenario());

        // Among three sentinels a split vote is so rare that the seeds which are tried may miss it.
        boolean rare = incidents.get(0).diagnosis().causes().contains(Cause.SPLIT_VOTE)
                && incidents.get(0).census().sentinels().size() > 2;
        if (rare && !replay.faithful()) {
            assertThat(replay.text()).startsWith("# No seed that was tried");
            return;
        }
        assertThat(replay.faithful()).isTrue();
        assertThat(Diagnosis.of(run.evidence()).causes())
                .containsAll(incidents.get(0).diagnosis().causes());
        assertThat(run.metrics().get(Metric.FAILOVERS))
                .isEqualTo(incidents.get(0).metrics().get(Metric.FAILOVERS));
    }
}
