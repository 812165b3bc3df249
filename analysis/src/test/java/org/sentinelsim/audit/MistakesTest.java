package org.sentinelsim.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sentinelsim.audit.AuditFinding.Edit;
import org.sentinelsim.audit.AuditFinding.Severity;
import org.sentinelsim.conf.Import;
import org.sentinelsim.conf.Place;
import org.sentinelsim.inputs.DeploymentFiles;
import org.sentinelsim.sweep.Parallel;

/** One mistake in three hosts' files gives one error, at its line, and the printed lines cure it. */
class MistakesTest {
    @TempDir
    Path folder;

    @BeforeEach
    void sound() throws IOException {
        for (int n = 1; n <= 3; n++) {
            Path host = Files.createDirectory(folder.resolve("192.0.2." + n));
            Files.writeString(
                    host.resolve("redis.conf"),
                    "protected-mode no\nappendonly yes\n" + (n == 1 ? "" : "replicaof 192.0.2.1 6379\n"));
            Files.writeString(host.resolve("sentinel.conf"), """
                    sentinel monitor shop 192.0.2.1 6379 2
                    sentinel down-after-milliseconds shop 3000
                    sentinel failover-timeout shop 5000
                    """);
        }
    }

    /** {@code where} is a kind and hosts, as in redis23; {@code change} is lines to add, or {@code OLD => NEW}. */
    private void plant(String where, String change) throws IOException {
        for (char host : where.replaceAll("\\D", "").toCharArray()) {
            Path file = folder.resolve("192.0.2." + host).resolve(where.replaceAll("\\d", "") + ".conf");
            String text = Files.readString(file);
            String[] swap = change.split(" => ", -1);
            Files.writeString(
                    file, swap.length == 2 ? text.replace(swap[0], swap[1]) : text + change.replace("; ", "\n") + "\n");
        }
    }

    private List<AuditFinding> errors() {
        Import imported = new DeploymentFiles(List.of(folder), InputStream.nullInputStream()).one(null);
        return new Audit(imported.scenario(), Source.of(imported), 2)
                .run(new Parallel(1), steps -> {}).get(0).findings().stream()
                        .filter(finding -> finding.severity() == Severity.ERROR)
                        .toList();
    }

    /** From the last line up, so that the numbers of the others stay right. */
    private static void apply(List<Edit> edits) throws IOException {
        for (Edit edit : edits.stream()
                .sorted(Comparator.comparing((Edit some) -> -some.place().line())
                        .thenComparing(some -> some.place().present()))
                .toList()) {
            Path file = Path.of(edit.place().file());
            List<String> lines = new ArrayList<>(Files.readAllLines(file));
            int index = edit.place().line() - 1;
            String text = edit.text().replace("<password>", "one").replace("<its name on the servers>", "hidden");
            switch (edit.action()) {
                case REPLACE -> lines.set(index, text);
                case ADD -> lines.add(index + 1, text);
                case APPEND -> lines.set(index, lines.get(index) + " " + text);
                case REMOVE, FOLLOW -> lines.remove(index);
            }
            Files.write(file, lines);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis2      | repl-backlog-sise 1mb                           | does-not-start           | repl-backlog-sise
            redis2      | bind 192.0.2.1                                  | does-not-start           | bind
            redis2      | tls-port 6380                                   | does-not-start           | tls-cert-file
            sentinel3   | port 6379                                       | does-not-start           | port
            redis1      | bind 127.0.0.1                                  | unreachable              | bind
            sentinel23  | bind 127.0.0.1                                  | unreachable              | bind
            redis123    | protected-mode no => timeout 0                  | protected-mode           | protected-mode
            sentinel123 | protected-mode yes                              | protected-mode           | protected-mode
            redis123    | maxclients 5                                    | max-clients              | maxclients
            redis2      | maxclients 6                                    | max-clients              | maxclients
            redis123    | maxmemory 100kb                                 | out-of-memory            | maxmemory
            redis123    | requirepass one; masterauth one                 | auth-mismatch            | auth-pass
            redis3      | requirepass one                                 | auth-mismatch            | masterauth
            sentinel1   | requirepass one                                 | auth-mismatch            | requirepass
            redis123    | user default on nopass ~* +@all                 | auth-mismatch            | user
            redis123    | rename-command SLAVEOF hidden                   | command-refused          | rename-command
            redis23     | rename-command CLIENT ""                        | command-refused          | rename-command
            redis1      | rename-command SUBSCRIBE ""                     | command-refused          | rename-command
            redis1      | port 6380                                       | wrong-port               | port
            sentinel123 | 192.0.2.1 => 192.0.2.2                          | wrong-master-address     | monitor
            sentinel123 | 192.0.2.1 => 127.0.0.1                          | wrong-master-address     | monitor
            redis23     | replicaof no one                                | second-master            | replicaof
            redis1      | replicaof 192.0.2.2 6379                        | wrong-replicaof          | replicaof
            redis23     | 192.0.2.1 => 127.0.0.1                          | wrong-replicaof          | replicaof
            redis23     | replica-announce-port 7000                      | wrong-announcement       | replica-announce-port
            sentinel23  | sentinel announce-ip 192.0.2.1                  | wrong-announcement       | announce-ip
            redis2      | replica-announce-ip db2.example.test            | hostnames-not-resolved   | resolve-hostnames
            sentinel1   | sentinel known-replica shop 192.0.2.1 6379      | master-listed-as-replica | known-replica
            redis123    | min-replicas-to-write 2                         | writes-refused           | min-replicas-to-write
            """)
    void isFoundAndCured(String where, String change, String code, String directive) throws IOException {
        plant(where, change);
        List<AuditFinding> errors = errors();
        assertThat(errors).extracting(AuditFinding::code).containsExactly(code);
        assertThat(errors.get(0).places()).extracting(Place::directive).contains(directive);
        apply(errors.get(0).fix().edits());
        assertThat(errors()).isEmpty();
    }

    @Test
    void oneFlawDoesNotHideAnother() throws IOException {
        plant("redis1", "bind 127.0.0.1");
        plant("redis123", "rename-command CONFIG \"\"");
        assertThat(errors()).extracting(AuditFinding::code).containsExactly("unreachable", "command-refused");
    }

    @Test
    void namesThatDifferAreCuredByOneNameAndNotByALowerQuorum() throws IOException {
        plant("sentinel2", "shop => Shop");
        plant("sentinel3", "shop => cart");
        assertThat(errors()).singleElement().satisfies(error -> {
            assertThat(error.code()).isEqualTo("master-names-differ");
            assertThat(error.fix().edits())
                    .extracting(Edit::text)
                    .containsOnly("sentinel monitor shop 192.0.2.1 6379 2");
        });
    }

    @Test
    void aReplicaThatNoSentinelCanRepointIsAWarning() throws IOException {
        plant("redis2", "user default on nopass ~* &* +@all -info -slaveof");
        Import imported = new DeploymentFiles(List.of(folder), InputStream.nullInputStream()).one(null);
        assertThat(new Audit(imported.scenario(), Source.of(imported), 2)
                        .run(new Parallel(1), steps -> {})
                        .get(0)
                        .findings())
                .anyMatch(finding -> finding.code().equals("auth-mismatch") && finding.severity() == Severity.WARNING);
    }

    @Test
    void aZoneFailsAsAHostDoes() throws IOException {
        Files.writeString(
                folder.resolve("topology.yaml"),
                "hosts: {192.0.2.1: {zone: a}, 192.0.2.2: {zone: a}, 192.0.2.3: {zone: b}}");
        assertThat(errors()).extracting(AuditFinding::code).containsExactly("no-majority-after-zone-loss");
    }

    @Test
    void anAclFileWithoutADefaultUserGetsThePasswordThatWasMeant() throws IOException {
        plant("redis123", "requirepass one; masterauth one; aclfile users.acl");
        plant("sentinel123", "sentinel auth-pass shop one");
        for (int n = 1; n <= 3; n++)
            Files.writeString(folder.resolve("192.0.2." + n + "/users.acl"), "user app on >two ~* +@all\n");
        List<Edit> edits = errors().get(0).fix().edits();
        assertThat(edits).allMatch(edit -> edit.place().file().endsWith("users.acl"));
        apply(edits);
        assertThat(errors()).isEmpty();
    }
}
