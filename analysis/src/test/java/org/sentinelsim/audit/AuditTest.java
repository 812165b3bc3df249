package org.sentinelsim.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sentinelsim.audit.AuditFinding.Severity.ERROR;
import static org.sentinelsim.audit.AuditFinding.Severity.WARNING;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sentinelsim.Simulation;
import org.sentinelsim.audit.AuditFinding.Severity;
import org.sentinelsim.conf.Import;
import org.sentinelsim.conf.Origins;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.inputs.DeploymentFiles;
import org.sentinelsim.metrics.Condition;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.reader.ScenarioReader;
import org.sentinelsim.reader.Trees;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.sweep.Parallel;

/** Each test plants one flaw in the files of a sound deployment: three hosts, each with a server and a sentinel. */
class AuditTest {
    private static final int RUNS = 2;

    private final Map<String, String> files = new TreeMap<>();

    @TempDir
    Path folder;

    @BeforeEach
    void sound() {
        for (int n = 1; n <= 3; n++) {
            String bind = "bind 192.0.2." + n + "\nprotected-mode no\n";
            String follows = n == 1 ? "" : "replicaof 192.0.2.1 6379\n";
            files.put(
                    "redis" + n, bind + follows + "appendonly yes\nmin-replicas-to-write 1\nmin-replicas-max-lag 2\n");
            files.put("sentinel" + n, bind + """
                    sentinel monitor shop 192.0.2.1 6379 2
                    sentinel down-after-milliseconds shop %d
                    sentinel failover-timeout shop 5000
                    """.formatted(2000 + 1500 * n));
        }
    }

    /** Adds lines to the files whose names start so. The last duplicate wins. */
    private void add(String which, String lines) {
        files.replaceAll((name, text) -> name.startsWith(which) ? text + lines + "\n" : text);
    }

    private void replace(String old, String replacement) {
        files.replaceAll((name, text) -> text.replace(old, replacement));
    }

    private static Audit.Report audit(Scenario scenario, Source source) {
        return new Audit(scenario, source, RUNS)
                .run(new Parallel(1), steps -> {})
                .get(0);
    }

    private static Audit.Report audit(Path files) {
        Import imported = new DeploymentFiles(List.of(files), InputStream.nullInputStream()).one(null);
        return audit(imported.scenario(), Source.of(imported));
    }

    private Audit.Report audit() throws IOException {
        for (var file : files.entrySet()) Files.writeString(folder.resolve(file.getKey() + ".conf"), file.getValue());
        return audit(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
        tcp-check connect       ! tcp-check send AUTH\\ hunter2\\r\\n;tcp-check expect string +OK ! proxy-check-refused  ! 1
        server [bc] .*          ! #                                                            ! proxy-misses-server  ! 7
        tcp-check (send|exp).*  ! #                                                            ! proxy-ignores-role   ! 1
        on-marked-down \\S+      ! rise 2                                                       ! proxy-keeps-sessions ! 9
        """)
    void aFlawOfHaproxyIsBlamedOnItsFile(String line, String replacement, String code, int number) throws IOException {
        String sound = """
        listen redis
        bind :6379
        option tcp-check
        tcp-check connect
        tcp-check send info\\r\\n
        tcp-check expect string role:master
        server a 192.0.2.1:6379 check on-marked-down shutdown-sessions
        server b 192.0.2.2:6379 check on-marked-down shutdown-sessions
        server c 192.0.2.3:6379 check on-marked-down shutdown-sessions
        """;
        Files.writeString(
                folder.resolve("haproxy.cfg"),
                sound.replaceAll(line, Matcher.quoteReplacement(replacement.replace(';', '\n'))));
        assertThat(audit().findings())
                .filteredOn(finding -> finding.code().startsWith("proxy-"))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.code()).isEqualTo(code);
                    assertThat(finding.places())
                            .extracting(Object::toString)
                            .contains(folder.resolve("haproxy.cfg") + ":" + number);
                    assertThat(finding.toString()).doesNotContain("hunter2");
                });
    }

    private static List<String> codes(Audit.Report report, Severity severity) {
        return report.findings().stream()
                .filter(finding -> finding.severity() == severity)
                .map(AuditFinding::code)
                .toList();
    }

    /** The finding, once its scenario and that of its fix have replayed as they say. */
    private static AuditFinding proven(Audit.Report report, String code, Severity severity) {
        assertThat(codes(report, severity)).as("%s", report.findings()).contains(code);
        assertThat(codes(report, ERROR)).isSubsetOf(code);
        AuditFinding finding = report.findings().stream()
                .filter(found -> found.code().equals(code))
                .findFirst()
                .orElseThrow();

        for (AuditFinding.Demonstration shown : Stream.of(
                        finding.evidence(), finding.fix().evidence())
                .filter(Objects::nonNull)
                .toList()) {
            Scenario scenario = ScenarioFile.of(code, shown.scenario()).scenario();
            Metrics replayed = Simulation.run(scenario).metrics();
            assertThat(scenario.expect().stream().map(Condition::parse))
                    .singleElement()
                    .matches(condition -> condition.holds(replayed));
        }
        return finding;
    }

    @Test
    void aSoundDeploymentWithPasswordsGetsNoWarning() throws IOException {
        add("redis", "requirepass one\nmasterauth one");
        add("sentinel", "sentinel auth-pass shop one\nrequirepass two");
        Audit.Report report = audit();
        assertThat(report.findings()).allMatch(finding -> finding.severity() == Severity.NOTE);
        assertThat(report.table()).hasSize(1 + 6 + 3 + 3 + 5);
        assertThat(report.table())
                .filteredOn(outcome -> outcome.failedOver().hits() > 0)
                .extracting(FaultOutcome::fault)
                .containsExactly(
                        "m1 killed",
                        "host of m1 and s1 lost",
                        "host of m1 and s1 and a client cut off for 36.5 s",
                        "m1 stalled for 11.5 s",
                        "m1 killed, and back after 36.5 s",
                        "SENTINEL FAILOVER");
    }

    @Test
    void equalFilesOfTwoSentinelsRiskASplitVoteThatStaggeringCures() {
        AuditFinding risk = proven(audit(Path.of("../examples/conf/collision")), "split-vote-risk", WARNING);
        assertThat(risk.fix().advice()).contains("10000 on s1 and 11000 on s2");
    }

    @Test
    void aMajorityOnTheMastersHostIsAnError() throws IOException {
        add("sentinel2", "bind 192.0.2.1\nport 26380");
        assertThat(proven(audit(), "no-majority-after-host-loss", ERROR).assumptions())
                .isEmpty();
    }

    @Test
    void aMajorityOnAnotherHostTakesTwoFaultsToHurt() throws IOException {
        add("sentinel3", "bind 192.0.2.2\nport 26380");
        proven(audit(), "no-majority-after-host-loss", WARNING);
    }

    @Test
    void aQuorumOfAllFailsWithTheMastersHost() throws IOException {
        replace("6379 2", "6379 3");
        proven(audit(), "quorum-unreachable", ERROR);
    }

    @Test
    void priorityZeroEverywhereIsAnError() throws IOException {
        add("redis", "slave-priority 0");
        proven(audit(), "no-promotable-replica", ERROR);
    }

    @Test
    void stockDefaultsAreAtMostWarnings() throws IOException {
        replace("appendonly yes\nmin-replicas-to-write 1\n", "");
        proven(audit(), "unbounded-write-loss", WARNING);
    }

    @Test
    void noPersistenceIsAnError() throws IOException {
        add("redis", "appendonly no\nsave \"\"");
        proven(audit(), "empty-restart", ERROR);
    }

    @Test
    void aCopiedIdIsAnError() throws IOException {
        add("sentinel", "sentinel myid " + "a".repeat(40));
        proven(audit(), "duplicate-id", ERROR);
    }

    @Test
    void aDifferentQuorumIsReported() throws IOException {
        files.compute("sentinel3", (name, text) -> text.replace("6379 2", "6379 1"));
        assertThat(proven(audit(), "peers-disagree", WARNING).message()).contains("2 on s1, 2 on s2 and 1 on s3");
    }

    @Test
    void aWrongPasswordIsAnError() throws IOException {
        add("redis", "requirepass one\nmasterauth one");
        add("sentinel", "sentinel auth-pass shop two");
        proven(audit(), "auth-mismatch", ERROR);
    }

    @Test
    void aMasterThatCouldNotFollowItsSuccessorIsAWarning() throws IOException {
        add("redis", "requirepass one\nmasterauth one");
        add("redis1", "masterauth \"\"");
        add("sentinel", "sentinel auth-pass shop one");
        assertThat(proven(audit(), "auth-mismatch", WARNING).message()).contains("refuses m1");
    }

    @Test
    void aDisabledConfigCommandIsAnError() throws IOException {
        add("redis", "rename-command CONFIG \"\"");
        proven(audit(), "command-refused", ERROR);
    }

    @Test
    void aSingleReplicaCannotMeetMinReplicas() throws IOException {
        files.remove("redis3");
        proven(audit(), "writes-refused", ERROR);
    }

    @Test
    void whatRestsOnAnAssumptionIsNoError() throws IOException {
        replace("192.0.2.1 6379", "127.0.0.1 6379");
        for (int n = 1; n <= 3; n++) {
            add("redis" + n, "bind 127.0.0.1\nport " + (6378 + n));
            add("sentinel" + n, "bind 127.0.0.1\nport " + (26378 + n));
        }
        Audit.Report report = audit();
        assertThat(codes(report, ERROR)).isEmpty();
        assertThat(proven(report, "no-majority-after-host-loss", WARNING).assumptions())
                .anyMatch(assumption -> assumption.contains("loopback"));
    }

    @Test
    void aFailureThatNoCheckForeseesIsTracedToItsSetting() {
        ScenarioFile file = Bundled.file("three-sentinels");
        Scenario slow = file.scenario().with("sentinel.config-write", "20s").with("server.appendonly", "yes");
        assertThat(proven(audit(slow, Source.of(file)), "harmful-setting", ERROR)
                        .message())
                .contains("config-write");
    }

    @Test
    void aFixForAScenarioNamesItsEntriesAndGivesEachNodeItsOwnValue() {
        ScenarioFile file = ScenarioFile.parse("five.yaml", """
                sentinel: {quorum: 3, down-after-milliseconds: 5000, failover-timeout: 20000}
                nodes:
                  m1: {role: master}
                  r: {role: replica, count: 2}
                  s: {role: sentinel, count: 5}
                duration: 10s
                """);
        MasterSetup before =
                new MasterSetups(file.scenario()).of(file.scenario().requireNode("m1"));
        MasterSetup after = before.edit(
                before.sentinels(),
                (node, entry) -> entry.put(
                        "down-after-milliseconds",
                        5000 + 300 * before.sentinels().indexOf(node)));
        after = after.set(after.servers(), ServerConf.APPENDONLY, "yes");

        assertThat(new ConfigDiff(before, after, Origins.of(file)).list())
                .map(edit -> edit.place() + ": " + edit.text())
                .containsExactly(
                        "five.yaml:3: set nodes.m1.appendonly: yes",
                        "five.yaml:4: set nodes.r.appendonly: yes",
                        "five.yaml:5: set nodes.s.down-after-milliseconds: [5000, 5300, 5600, 5900, 6200]");
    }

    @Test
    void aScenariosDeadPeersAreAnError() {
        Scenario scenario = Bundled.file("three-sentinels").scenario();
        proven(
                audit(
                        scenario.with("sentinel.dead-peers", 3).with("server.appendonly", "yes"),
                        Source.of(Bundled.file("three-sentinels"))),
                "dead-peers",
                ERROR);
    }

    @Test
    void aMasterThatTakesMinutesToLoadIsGivenTheTime() throws IOException {
        audit();
        Import imported = new DeploymentFiles(List.of(folder), InputStream.nullInputStream()).one(null);
        Scenario large = ScenarioReader.read(Trees.set(imported.scenario().tree(), "server.data-size", "8gb"));
        assertThat(codes(audit(large, Source.of(imported)), ERROR)).isEmpty();
    }
}
