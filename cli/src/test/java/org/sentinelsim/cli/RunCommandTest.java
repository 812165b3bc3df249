package org.sentinelsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sentinelsim.file.Bundled;

class RunCommandTest {
    @TempDir
    Path folder;

    @Test
    void anExpectationTakesUnits(@TempDir Path own) throws IOException {
        String text = Cli.run("list", "three-sentinels").out().replaceFirst("(?ms)^expect:.*", "");
        Path file = Files.writeString(own.resolve("a.yaml"), text + "expect: [failover_ms<5m, failover_ms<0.1s]");

        Cli result = Cli.run("run", file, "--out", own.resolve("out"));

        assertThat(result.err()).containsOnlyOnce("Expectation failed").contains("failed: failover_ms<0.1s");
    }

    @Test
    void aCureHasALineForEachLibraryThatWasStuck() {
        String out = Cli.run("run", "client-libraries", "--out", folder).out();

        assertThat(out)
                .contains("\n  In Lettuce, use", "\n  In redis-py, use", "\n  In ioredis, use", "\n  In 6 simulated")
                .doesNotContain("In Jedis", "In Redisson");
    }

    @Test
    void aShortenedStoryKeepsWhatLedToTheOutage() {
        assertThat(Cli.run("run", "redis-ha-rollout", "--out", folder).out())
                .contains("more happens", "s  the preStop hook of redis-0 asks for a failover");
    }

    @Test
    void itTellsTheCollisionAndWritesEveryFile() throws IOException {
        Cli run = Cli.run("run", "equal-down-after", "--out", folder);

        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("split-vote", "election_rounds=2", "As expected");
        assertThat(run.err()).contains(folder.resolve("report.html").toString());
        assertThat(Files.readString(folder.resolve("logs/s1.log"))).contains("-failover-abort-not-elected");
        JsonNode result =
                new ObjectMapper().readTree(folder.resolve("result.json").toFile());
        assertThat(result.fieldNames()).toIterable().startsWith("format", "seed", "digest", "metrics", "causes");
        assertThat(result.get("format").asInt()).isEqualTo(1);
        assertThat(result.at("/metrics/failover_ms").asLong()).isBetween(130_000L, 135_000L);
        assertThat(result.at("/metrics/writes_lost").isNull()).isTrue();
    }

    @Test
    void theSavedScenarioRepeatsTheRunAndHoldsNoPassword() throws IOException {
        Cli first = Cli.run(
                "run",
                "three-sentinels",
                "--seed",
                7,
                "--set",
                "sentinel.requirepass=hunter2",
                "--json",
                "--out",
                folder);
        for (String name : new String[] {"scenario.yaml", "report.html", "result.json", "logs/s1.log"}) {
            assertThat(Files.readString(folder.resolve(name))).doesNotContain("hunter2");
        }
        assertThat(first.out()).isEqualTo(Files.readString(folder.resolve("result.json")));

        Cli again = Cli.run("run", folder.resolve("scenario.yaml"), "--json", "--out", folder);
        assertThat(again.out()).isEqualTo(first.out());
    }

    @Test
    void anExpectationCountsOnlyForTheFileAsItStands() throws IOException {
        String text = Bundled.text("staggered-down-after").replaceFirst("(?ms)^expect:.*", "expect: [failovers=2]");
        Path file = Files.writeString(folder.resolve("a.yaml"), text);

        Cli asItStands = Cli.run("run", file, "--out", folder);
        assertThat(asItStands.status()).isEqualTo(1);
        assertThat(asItStands.err()).contains("Expectation failed: failovers=2, but failovers=1");

        Cli edited = Cli.run("run", file, "--set", "sentinel.down-after-milliseconds=9000", "--out", folder);
        assertThat(edited.status()).isZero();
        assertThat(edited.err()).contains("overridden by nodes.s2.down-after-milliseconds");
    }

    @Test
    void listShowsALineForEachScenario() {
        assertThat(Cli.run("list").out().lines().map(line -> line.replaceFirst(" +", " ")))
                .containsExactlyElementsOf(Bundled.names().stream()
                        .map(name -> name + " " + Bundled.file(name).scenario().name())
                        .toList());
        assertThat(Cli.run("list", "three-sentinels").out()).isEqualTo(Bundled.text("three-sentinels"));
    }
}
