package org.sentinelsim.conf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sentinelsim.Simulation;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/**
 * The samples are real output. Hosts 10.0.0.11 to 13 each ran a server and a sentinel; the master was on 11, and the
 * replica on 13 had priority 50. Most hold the replies of the sentinel on 11 and then those of the replica on 12.
 */
class PastedConfigsTest {
    private static final List<String> SAMPLES =
            List.of("redis-6.2-pipe", "redis-7.2-pipe-resp3", "redis-8.8-terminal", "valkey-9.1-terminal-resp3");
    private static final String PIPE = sample("redis-6.2-pipe");
    private static final String MASTERS = PIPE.substring(PIPE.indexOf("name\nshop"), PIPE.indexOf("name\n10.0.0.1"));
    private static final List<String> ADDRESSES = List.of(
            "10.0.0.11:6379",
            "10.0.0.12:6379",
            "10.0.0.13:6379",
            "10.0.0.11:26379",
            "10.0.0.12:26379",
            "10.0.0.13:26379");

    @TempDir
    Path path;

    private static String sample(String name) {
        try (InputStream in = PastedConfigsTest.class.getResourceAsStream("/pastes/" + name + ".txt")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Folder pasted(String text) {
        return new Folder(path).with("paste.txt", text);
    }

    private static List<String> addresses(Scenario scenario) {
        return List.of(Role.MASTER, Role.REPLICA, Role.SENTINEL).stream()
                .flatMap(role -> scenario.nodes(role).stream())
                .map(node -> node.contact().toString())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void everyFormOfOutputGivesTheDeployment(int index) {
        String name = SAMPLES.get(index);
        Folder folder = pasted(sample(name));
        Scenario scenario = folder.scenario();
        assertThat(name).startsWith(String.valueOf(scenario.tree().get("engine")));
        assertThat(addresses(scenario)).containsExactlyInAnyOrderElementsOf(ADDRESSES);
        assertThat(folder.watch().get(SentinelConf.DOWN_AFTER)).isEqualTo(2_000_000);
        assertThat(folder.node("r2").settings().get(ServerConf.REPLICA_PRIORITY))
                .isEqualTo(50);
        assertThat(folder.node("m1").settings().get(ServerConf.REQUIREPASS)).startsWith("secret-");
        assertThat(folder.read().unmodelled()).isEmpty();
        assertThat(folder.read().doubts()).isEmpty();
        assertThat(folder.output()).doesNotContain("hunter2", "f52fbd32");
        assertThat(Simulation.run(scenario).metrics().get(Metric.FAILOVERS)).isEqualTo(1L);
    }

    @Test
    void theWayOfSavingMakesNoDifference() {
        Map<String, UnaryOperator<String>> changes = Map.of(
                "CRLF",
                text -> text.replace("\r", "").replace("\n", "\r\n"),
                "byte order mark and title",
                text -> "\ufeffFrom the shop's cache:\n\n```\n" + text + "```\n",
                "indented",
                text -> text.indent(4),
                "remarks",
                text -> text.replace("\"quorum\"", "\"quorum\"   <- of three"),
                "remarks with the byte 0x85",
                text -> text.replace("\"quorum\"", "\"quorum\"   <- Åsa's"),
                "no empty lines",
                text -> text.replaceAll("\n\\s*\n", "\n"),
                "shell commands",
                text -> text.replace("# Server", "me@box:~$ redis-cli -a hunter2 info\n# Server"));
        for (String name : List.of("redis-6.2-pipe", "redis-8.8-terminal")) {
            Map<?, ?> clean = pasted(sample(name)).scenario().tree();
            changes.forEach((change, apply) -> {
                assertThat(pasted(apply.apply(sample(name))).scenario().tree())
                        .as(name + ", " + change)
                        .isEqualTo(clean);
                assertThat(new Folder(path).output()).doesNotContain("hunter2");
            });
        }
    }

    @Test
    void aPlaceIsTheLineThatShowsTheValue() {
        Folder folder = pasted(PIPE);
        Place place = folder.read()
                .origins()
                .of(folder.node("r1"), "shop", "min-replicas-to-write")
                .get(0);
        assertThat(PIPE.lines().toList().get(place.line() - 1)).isEqualTo("min-slaves-to-write");
    }

    @Test
    void whatIsOnlyCountedIsThereToo() {
        Scenario scenario = pasted(
                        MASTERS.replace("num-slaves\n2", "num-slaves\n3").replace("sentinels\n2", "sentinels\n4"))
                .scenario();
        assertThat(scenario.nodes(Role.REPLICA)).hasSize(3);
        assertThat(scenario.nodes(Role.SENTINEL)).hasSize(5);
    }

    @Test
    void promptsTellSentinelsApart() {
        Folder folder = pasted("10.0.0.11:26379> sentinel masters\n" + MASTERS
                + "10.0.0.11:26379> sentinel master shop\n" + MASTERS
                + "$ valkey-cli -h 10.0.0.12 -p 26379 sentinel masters\n" + MASTERS.replace("quorum\n2", "quorum\n3"));
        assertThat(folder.scenario().nodes(Role.SENTINEL)).hasSize(3);
        assertThat(folder.node("s2").contact()).hasToString("10.0.0.12:26379");
        assertThat(folder.node("s2").monitors().get("shop").get(SentinelConf.QUORUM))
                .isEqualTo(3);
    }

    @Test
    void filesWithOneReplyEachArePairedByTheirNames() {
        int info = PIPE.lastIndexOf("# Server");
        int config = PIPE.indexOf("rdbchecksum");
        int users = PIPE.indexOf("user app");
        Folder folder = new Folder(path)
                .with("acl-b.txt", PIPE.substring(users))
                .with("config-b.txt", PIPE.substring(config, users))
                .with("info-a.txt", PIPE.substring(0, info))
                .with("info-b.txt", PIPE.substring(info, config))
                .with("notes.txt", "Ask about the port.\n");
        Map<?, ?> apart = folder.scenario().tree();
        assertThat(apart)
                .isEqualTo(new Folder(path.resolve("whole"))
                        .with("all.txt", PIPE)
                        .scenario()
                        .tree());
    }

    @Test
    void whatIsListedAsDownIsGone() {
        Folder folder = pasted(sample("redis-7.0-host-down"));
        assertThat(addresses(folder.scenario())).hasSize(4).noneMatch(address -> address.startsWith("10.0.0.13"));
        assertThat(folder.watch().get(SentinelConf.KNOWN_SENTINELS)).hasSize(2);
        assertThat(folder.read().doubts())
                .extracting(ConfigWarning::message, ConfigWarning::grave)
                .containsExactlyInAnyOrder(
                        tuple("A sentinel gets no valid reply from the replica at 10.0.0.13:6379.", false),
                        tuple("A sentinel gets no valid reply from the sentinel at 10.0.0.13:26379.", false));
    }

    @Test
    void aStateInWhichNothingCanFailOverIsGrave() {
        String sentinel = PIPE.substring(0, PIPE.lastIndexOf("# Server"));
        for (String broken : List.of(
                sentinel.replace("master-link-status\nok", "master-link-status\nerr"),
                sentinel.replace("flags\nsentinel", "flags\ns_down,sentinel"),
                sentinel.replace("flags\nmaster", "flags\ns_down,master"))) {
            assertThat(pasted(broken).read().doubts()).isNotEmpty().allMatch(ConfigWarning::grave);
        }
    }

    @Test
    void theSizeOfTheDataIsTaken() {
        Folder folder = pasted(PIPE.replaceFirst("used_memory_dataset:\\d+", "used_memory_dataset:3145728000"));
        assertThat(folder.node("m1").settings().get(ServerConf.DATA_SIZE)).isEqualTo(3000L << 20);
    }

    @Test
    void runningValuesAreLaidOverTheFiles() {
        Folder folder = pasted(MASTERS)
                .with("sentinel.conf", "sentinel monitor shop 10.0.0.99 6379 1\nsentinel auth-pass shop wrong\n")
                .with("10.0.0.11/redis.conf", "replicaof 10.0.0.99 6379\nrequirepass right\n");
        assertThat(folder.watch().get(SentinelConf.QUORUM)).isEqualTo(2);
        assertThat(folder.node("m1").contact()).hasToString("10.0.0.11:6379");
        assertThat(folder.watch().get(SentinelConf.AUTH_PASS))
                .isNotEmpty()
                .isNotEqualTo(folder.node("m1").settings().get(ServerConf.REQUIREPASS));
    }

    @Test
    void aPasteThatCannotBeUsedSaysWhy() {
        assertThat(pasted("10.0.0.11:6379> info\n(error) NOAUTH Authentication required.\n")
                        .output())
                .contains("paste.txt:2", "NOAUTH");
        assertThat(pasted(MASTERS.replace("\n", "\n\n")).output()).contains("paste.txt:1", "blank lines");
        assertThat(pasted(MASTERS.substring(0, MASTERS.indexOf("quorum"))).output())
                .contains("has no 'quorum'");
        assertThat(pasted(PIPE.replace("redis_version:6.2", "redis_version:5.0"))
                        .output())
                .contains("paste.txt:2", "not modelled");
    }

    /** Any exception but the one for bad input fails this. */
    @Property(tries = 60, seed = "1")
    void aDamagedPasteShowsNoPassword(
            @ForAll @IntRange(max = 3) int sample,
            @ForAll @IntRange(max = 2000) int from,
            @ForAll @IntRange(max = 9) int lost)
            throws IOException {
        List<String> lines = new ArrayList<>(sample(SAMPLES.get(sample)).lines().toList());
        int start = from % (lines.size() - lost);
        lines.subList(start, start + lost).clear();
        Path folder = Files.createTempDirectory("paste");
        try {
            assertThat(new Folder(folder)
                            .with("a.txt", String.join("\n", lines))
                            .output())
                    .doesNotContain("hunter2");
        } finally {
            Files.delete(folder.resolve("a.txt"));
            Files.delete(folder);
        }
    }
}
