package org.sentinelsim.reports.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.logs.Logs;
import org.sentinelsim.reports.Examples;
import org.sentinelsim.reports.LogReport;
import org.sentinelsim.reports.RunReport;
import org.sentinelsim.reports.TuneReport;
import org.sentinelsim.reports.page.Report;
import org.sentinelsim.scenario.Scenario;

class PagesIT {
    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    @TempDir
    Path folder;

    private Page open(Report report) throws IOException {
        Path file = Files.write(
                Files.createTempFile(folder, "report", ".html"), report.files().get(Report.PAGE));
        return CHROMIUM.open(file.toUri().toString());
    }

    private static List<Report> everyKind(Scenario scenario) {
        Run run = Simulation.run(scenario, 1);
        return List.of(
                RunReport.of(run, scenario.name()),
                Examples.logged(run, scenario.name()),
                Examples.report(Examples.sweep(scenario, 5, "sentinel.config-write=1ms,20ms,80ms")),
                Examples.report(Examples.sweep(
                        scenario,
                        1,
                        "sentinel.down-after-milliseconds=2000,90000",
                        "sentinel.failover-timeout=5000,10000")),
                Examples.report(
                        Examples.sweep(scenario, 2, "name='" + scenario.name() + "',other", "sentinel.quorum=1,2")),
                TuneReport.of(Examples.tuning(scenario)),
                Examples.comparison(scenario.name()));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 17})
    void nothingOverlapsOrIsCutOff(int sentinels) throws IOException {
        for (Report report : everyKind(Examples.crash(sentinels))) {
            Page page = open(report);
            assertThat(page.locator("figure svg").count()).isPositive();
            Chromium.assertWellLaidOut(page);
        }
    }

    @Test
    void aClusterAndACacheFitToo() throws IOException {
        Page page = open(RunReport.of(Simulation.run(Examples.cluster(), 1), ""));
        page.click(".inside summary");
        page.uncheck("[name=routine]");
        for (int i = 0; i < 200 && page.locator(".message.vote").count() == 0; i++)
            page.keyboard().press("s");
        assertThat(page.innerText(".members")).contains("candidate", "FAIL: m1");
        Chromium.assertWellLaidOut(page);
        Chromium.assertWellLaidOut(open(RunReport.of(Simulation.run(Examples.cache(), 1), "")));
    }

    @Test
    void aUsersTextStaysText() throws IOException {
        for (Report report : everyKind(Examples.hostile())) {
            Page page = open(report);
            assertThat(page.innerText("body")).contains(Examples.HOSTILE);
            assertThat(page.locator("img").count()).isZero();
        }
    }

    @Test
    void theFirstScreenHasTheCauseAndThePhases() throws IOException {
        Page page = open(RunReport.of(Examples.collision(), ""));
        assertThat(page.innerText(".tiles")).contains("Write outage", "Writes lost", "split-vote");
        assertThat((Boolean) page.evaluate(
                        "document.getElementById('chart-phases').getBoundingClientRect().bottom < innerHeight"))
                .isTrue();
    }

    @Test
    void theReplayFindsTheCollisionByKeyboard() throws IOException {
        Page page = open(RunReport.of(Examples.collision(), ""));
        page.click(".inside summary");
        page.focus("[name=slider]");
        Locator candidates = page.locator(".node[data-state=candidate]");
        for (int i = 0; i < 20 && page.locator(".tally").count() < 2; i++)
            page.keyboard().press("n");
        assertThat(candidates.count()).isEqualTo(2);
        assertThat(page.innerText(".story .latest")).contains("s1 has 1 vote, s2 has 1 vote in epoch 1");
        assertThat(page.innerText(".sentinels")).contains("s1 in 1", "s2 in 1");
        for (int i = 0; i < 100 && page.locator(".label.vote").count() == 0; i++)
            page.keyboard().press("s");
        assertThat(page.locator(".label.vote").count()).isPositive();

        String then = page.innerText("[name=clock]");
        page.keyboard().press("p");
        page.keyboard().press("ArrowLeft");
        assertThat(page.innerText("[name=clock]")).isNotEqualTo(then);
        page.keyboard().press("End");
        assertThat(page.innerText("[name=clock]")).isEqualTo("39.000 s");
        assertThat(candidates.count()).isZero();
        assertThat(page.locator(".node[data-state=master]").getAttribute("data-name"))
                .startsWith("r");
    }

    @Test
    void theReplayPlaysStepsAndShowsCutLinks() throws IOException {
        Page page = open(RunReport.of(Simulation.run(Examples.splitBrain(), 1), ""));
        assertThat(page.locator(".cut").count()).isZero();
        page.click(".inside summary");
        page.click("[name=step]");
        assertThat(page.locator(".message").count()).isPositive();
        page.click("[name=play]");
        page.locator(".cut").first().waitFor();
        page.click("[name=play]");
        assertThat(page.innerText("[name=play]")).isEqualTo("Play");
        page.locator("[name=slider]").fill("150");
        assertThat(page.locator(".cut.wall").count()).isPositive();
        page.locator("[name=slider]").fill("1000");
        assertThat(page.locator(".cut").count()).isZero();
    }

    @Test
    void logsAreFilteredByNodeAndText() throws IOException {
        Page page = open(RunReport.of(Examples.collision(), ""));
        page.selectOption(".logs select", "s2");
        page.fill(".logs [type=search]", "VOTE-FOR");
        assertThat(page.locator(".logs tbody tr:visible").allInnerTexts())
                .hasSize(2)
                .allSatisfy(line -> assertThat(line).contains("s2", "+vote-for-leader"));
        assertThat(page.innerText(".logs output")).startsWith("2 of");
        page.selectOption(".logs select", "all sentinels");
        assertThat(page.innerText(".logs output")).startsWith("4 of");
        page.selectOption(".logs select", "all servers");
        assertThat(page.innerText(".logs output")).startsWith("0 of");
    }

    @Test
    void aClaimsLinkFindsItsLineThroughAFilterAndPaperGetsNoRepeats() throws IOException {
        Path folder = Path.of("../recordings/pair-equal/logs/rounds-2-failovers-1");
        Logs logs = Logs.read(List.of(folder), InputStream.nullInputStream());
        Page page = open(LogReport.of(logs, Incident.of(logs.evidence(), null), List.of(), List.of(), ""));
        page.fill(".logs [type=search]", "no such text");
        page.locator(".headline .cites a").first().click();
        assertThat(page.locator("tr:target:visible").innerText()).contains("+sdown master");

        Locator reconnects = page.locator(".logs tr:visible", new Page.LocatorOptions().setHasText("Connecting to"));
        page.check(".logs [type=checkbox]");
        assertThat(reconnects.count()).isGreaterThan(100);
        Chromium.assertWellLaidOut(page);
        assertThat(reconnects.count()).isBetween(1, 5);
    }

    @Test
    void aTableThatScrollsSaysSoAndAWorstRunOpensToItsCommand() throws IOException {
        Page page = open(Examples.report(Examples.sweep(Examples.splitBrain(), 3, "network.latency=2ms,900us")));
        page.locator("#cells th button").first().click();
        assertThat(page.locator("#cells td:first-child").allInnerTexts()).containsExactly("900us", "2ms");
        page.setViewportSize(375, 700);
        page.locator("#cells .more").waitFor();
        page.locator("#cells summary").last().click();
        assertThat(page.locator("#cells code:visible").innerText()).contains("--set network.latency=2ms");
    }

    @Test
    void theSweepsTableSortsWithNeverLast() throws IOException {
        Page page = open(Examples.report(
                Examples.sweep(Examples.crash(3), 3, "sentinel.down-after-milliseconds=10000,90000,500,2000")));
        Locator heading =
                page.locator("#cells th button", new Page.LocatorOptions().setHasText("Failover time, median"));
        List<String> rising = List.of("500", "2000", "10000", "90000");
        heading.click();
        assertThat(page.locator("#cells td:first-child").allInnerTexts()).isEqualTo(rising);
        heading.click();
        assertThat(page.locator("#cells td:first-child").allInnerTexts())
                .isSortedAccordingTo(
                        Comparator.<String>comparingInt(rising::indexOf).reversed());
    }
}
