package org.sentinelsim.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;

/** A whole scenario that the docs show must give exit status 0 when a reader runs it. */
class ManualScenariosTest {
    @ParameterizedTest
    @ValueSource(strings = {"scenarios.md", "kubernetes.md", "haproxy.md", "cache.md", "cluster.md"})
    void eachMeetsItsExpectationsAndBreaksNoInvariant(String page) throws IOException {
        List<Run> runs = Pattern.compile("(?s)```yaml(.*?)```")
                .matcher(Files.readString(Path.of("../docs", page)))
                .results()
                .map(block -> block.group(1))
                .filter(text -> text.contains("\nduration:"))
                .map(text -> Simulation.run(ScenarioFile.parse(page, text).scenario()))
                .toList();

        assertThat(runs).isNotEmpty().allSatisfy(run -> {
            assertThat(run.violations()).isEmpty();
            assertThat(run.scenario().expect()).allMatch(run::meets);
        });
    }
}
