package org.sentinelsim.playground.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.sentinelsim.Simulation;
import org.sentinelsim.cli.Main;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.file.YamlWriter;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.reports.Examples;
import org.sentinelsim.reports.browser.Chromium;
import org.sentinelsim.scenario.Scenario;

class PlaygroundIT {
    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    @TempDir
    static Path folder;

    private static String address;
    private Page page;

    @BeforeAll
    static void writePage() {
        command("playground", "--out", folder.resolve("page").toString());
        address = folder.resolve("page/playground.html").toUri().toString();
    }

    private static String command(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        assertThat(Main.run(new PrintWriter(out), new PrintWriter(err), args))
                .as("%s", err)
                .isZero();
        return out.toString();
    }

    private void open(String url) {
        page = CHROMIUM.open(url);
        settle();
    }

    private void settle() {
        page.waitForSelector("main[aria-busy=false]");
    }

    private void type(String field, String value) {
        page.fill(field, value);
        page.locator(field).blur();
        settle();
    }

    private void press(String node) {
        page.click(".node[data-name=" + node + "] .name");
    }

    /** The page plays on after a fault, and a test wants it to stand still. */
    private void inflict(String node, String button) {
        press(node);
        page.click(button);
        halt();
    }

    private void halt() {
        settle();
        page.click("[name=play]");
    }

    private Scenario exported() {
        return ScenarioFile.parse("export", page.textContent("#file")).scenario();
    }

    @Test
    void givesTheDigestOfRunForEveryBundledScenario() {
        open(address);
        page.click("#settings summary");
        assertThat(Bundled.names()).isNotEmpty();
        for (String name : Bundled.names()) {
            page.selectOption("#scenario", name);
            settle();
            Scenario scenario = Bundled.file(name).scenario();
            for (long seed : List.of(scenario.seed(), 77L, Long.MIN_VALUE + 1)) {
                if (seed != scenario.seed()) type("[data-path=seed]", Long.toString(seed));
                assertThat(page.textContent("#message")).as(name).isEmpty();
                assertThat(page.textContent("#digest"))
                        .as("%s, seed %d", name, seed)
                        .isEqualTo(Simulation.run(scenario, seed).digest());
            }
            assertThat(Simulation.run(exported(), 77).digest())
                    .as("%s, exported", name)
                    .isEqualTo(Simulation.run(scenario, 77).digest());
        }
    }

    @Test
    void aClickedCollisionReplaysOnTheCommandLineAndFromItsLink() throws IOException {
        open(address);
        page.click("#settings summary");
        type("[data-count=SENTINEL]", "2");
        type("[data-path='sentinel.quorum']", "1");
        type("[data-path='sentinel.config-write']", "150ms");
        page.locator("[name=slider]").fill("20");
        inflict("m1", "[data-verb=crash]");
        for (int i = 0; i < 20 && page.locator(".node[data-state=candidate]").count() < 2; i++)
            page.click("[name=next]");
        assertThat(page.innerText(".sentinels")).contains("s1 in 1", "s2 in 1", "may stand in");

        Path file = folder.resolve("playground.yaml");
        page.waitForDownload(() -> page.click("#download")).saveAs(file);
        JsonNode result = new ObjectMapper()
                .readTree(command(
                        "run",
                        file.toString(),
                        "--json",
                        "--out",
                        folder.resolve("run").toString()));
        assertThat(result.at("/metrics/split_vote").asBoolean()).isTrue();
        assertThat(result.get("digest").asText()).isEqualTo(page.textContent("#digest"));

        open(page.inputValue("#link"));
        assertThat(page.textContent("#digest")).isEqualTo(result.get("digest").asText());
    }

    @Test
    void rewindingAndActingDropsTheLaterFaults() {
        open(address);
        page.locator("[name=slider]").fill("100");
        press("m1");
        page.click("#cut");
        press("r1");
        halt();
        assertThat(page.locator(".cut").count()).isEqualTo(1);
        page.locator("[name=slider]").fill("900");
        inflict("s1", "[data-verb=pause]");
        assertThat(page.locator("#steps li").count()).isEqualTo(2);

        page.locator("[name=slider]").fill("0");
        inflict("r2", "[data-verb=restart]");
        assertThat(page.locator("#steps code").allInnerTexts()).containsExactly("{at: 0ms, restart: r2}");
    }

    @Test
    void aThousandSeedsRunBesideThePage() {
        open(address);
        page.selectOption("#scenario", "equal-down-after");
        settle();
        // Both in one turn of the page's thread, which would not come back if the runs were made on it.
        assertThat((String) page.evaluate("""
                        async () => {
                          document.getElementById("many").click();
                          await new Promise(requestAnimationFrame);
                          return document.querySelector("#outcomes [role=status]").textContent;
                        }""")).doesNotStartWith("1000");
        page.getByText("1000 runs:").waitFor();
        Scenario scenario = Bundled.file("equal-down-after").scenario();
        double splits = LongStream.rangeClosed(1, 1000)
                .mapToDouble(seed -> Simulation.run(scenario, seed).metrics().number(Metric.SPLIT_VOTE))
                .sum();
        assertThat(page.innerText("#outcomes [role=status]"))
                .contains(String.format(Locale.ROOT, "split in %.1f%%", splits / 10));
        page.locator(".histogram button").first().click();
        settle();
        assertThat(page.textContent("#story")).doesNotContain("split-vote");
    }

    @Test
    void aMangledLinkGetsAMessage() {
        open(address);
        String link = page.inputValue("#link");
        int middle = link.length() - 40;
        String changed =
                link.substring(0, middle) + (link.charAt(middle) == 'A' ? 'B' : 'A') + link.substring(middle + 1);
        for (String mangled : List.of(link.substring(0, middle), changed, address + "#%3Cimg%3E")) {
            open(mangled);
            assertThat(page.innerText("#message")).startsWith("This link cannot be opened");
            assertThat(page.locator(".node").count()).isEqualTo(7);
        }
    }

    @Test
    void aBadSettingIsRefusedAndChangesNothing() {
        open(address);
        String digest = page.textContent("#digest");
        page.click("#settings summary");
        type("[data-path='sentinel.quorum']", "0");
        assertThat(page.innerText("#message")).startsWith("sentinel.quorum:");
        assertThat(page.textContent("#digest")).isEqualTo(digest);
        assertThat(page.inputValue("[data-path='sentinel.quorum']")).isEmpty();
    }

    @Test
    void opensWithAUsersScenarioWhoseTextStaysText() throws IOException {
        Path file = Files.writeString(folder.resolve("mine.yaml"), YamlWriter.write(Examples.hostile()));
        command("playground", file.toString(), "--out", folder.resolve("mine").toString());
        open(folder.resolve("mine/playground.html").toUri().toString());
        assertThat(page.innerText("#description")).isEqualTo(Examples.HOSTILE);
        assertThat(page.locator("img").count()).isZero();
        assertThat(page.textContent("#digest"))
                .isEqualTo(Simulation.run(exported(), 1).digest());
    }

    @Test
    void seventeenSentinelsFit() {
        open(address);
        page.click("#settings summary");
        type("[data-count=SENTINEL]", "17");
        assertThat(page.locator(".sentinels tbody tr").count()).isEqualTo(17);
        Chromium.assertWellLaidOut(page);
    }
}
