package org.sentinelsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@link SavedPageIT} has all scenarios and recordings. */
class SavedPageTest {
    private static final Path COLLISION = Path.of("../recordings/pair-equal/logs/rounds-2-failovers-1");

    @TempDir
    Path out;

    @Test
    void aFalseFailoverIsCalledSo() throws IOException {
        SavedPage page = SavedPage.of(out, "run", "master-stalls");
        page.checkRun();
        assertThat(page.tile("False failover")).endsWith(" s");
    }

    @Test
    void aFailoverLateInARolloutIsTimedAsInTheHeadline() throws IOException {
        SavedPage page = SavedPage.of(out, "run", "bitnami-rollout");
        page.checkRun();
        assertThat(page.tile("Failover")).matches("1(\\.\\d)? s");
        assertThat(page.html()).contains("within " + page.tile("Failover") + " of the script", "counted from 5");
    }

    @Test
    void everyClaimAboutLogsLinksToItsLines() throws IOException {
        SavedPage page = SavedPage.of(out, "explain", COLLISION);
        page.checkLogs();
        assertThat(page.html()).contains("seen as down", "class=\"repeat\"");
    }

    @Test
    void aFailoverByAMissingLeaderIsStillOne() throws IOException {
        SavedPage page = SavedPage.of(out, "explain", COLLISION.resolve("s2.log"));
        page.checkLogs();
        assertThat(page.tile("Failover")).startsWith("within 120");
    }
}
