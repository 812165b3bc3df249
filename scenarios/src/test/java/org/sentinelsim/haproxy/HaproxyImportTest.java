package org.sentinelsim.haproxy;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sentinelsim.Simulation;
import org.sentinelsim.conf.Import;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.directive.HaproxySpec;
import org.sentinelsim.file.InputException;
import org.sentinelsim.inputs.DeploymentFiles;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Scenario;

class HaproxyImportTest {
    private static final String CFG = """
    global
        log /dev/log local0
    defaults
        mode http
        option httplog
        timeout connect 4000
        timeout client 30s
        timeout server 1m
    listen web
        bind :80
        server www 10.0.9.9:8080 check slowstart 5s
    frontend redis
        mode tcp
        bind :6379
        timeout client 2m
        default_backend master
    backend master
        mode tcp
        option tcp-check
        tcp-check send AUTH\\ hunter2\\r\\n
        tcp-check expect string +OK
        tcp-check send "info replication\\r\\n"  # the role
        tcp-check expect string role:master
        default-server check inter 500 fall 2
        server a 10.0.0.1:6379
        server b 10.0.0.2:6379 backup
    """;

    private static final String SENTINEL = """
    sentinel monitor shop 10.0.0.1 6379 2
    sentinel auth-pass shop hunter2
    sentinel down-after-milliseconds shop 2000
    sentinel failover-timeout shop 5000
    sentinel known-replica shop 10.0.0.2 6379
    """;

    @TempDir
    Path folder;

    private Import read(String cfg) throws IOException {
        Files.writeString(folder.resolve("haproxy.cfg"), cfg);
        Files.writeString(folder.resolve("sentinel.conf"), SENTINEL);
        return new DeploymentFiles(List.of(folder), InputStream.nullInputStream()).one(null);
    }

    private static Map<?, ?> proxyOf(Import read) {
        return (Map<?, ?>)
                requireNonNull(read.scenario().section("nodes").get("lb").value());
    }

    @Test
    void aBackendBecomesANodeThatTheClientGoesThrough() throws IOException {
        Import read = read(CFG);
        HaproxySpec proxy = HaproxySpec.of(read.scenario(), "lb").orElseThrow();
        assertThat(Stream.of(
                                HaproxyConf.INTER,
                                HaproxyConf.TIMEOUT_CONNECT,
                                HaproxyConf.TIMEOUT_CLIENT,
                                HaproxyConf.TIMEOUT_SERVER)
                        .map(proxy::get)
                        .map(Time::format))
                .containsExactly("500ms", "4s", "120s", "60s");
        assertThat(proxy.get(HaproxyConf.CHECK)).containsExactly(HaproxyConf.Probe.ROLE);
        assertThat(proxy.get(HaproxyConf.BACKUP)).containsExactly("r1");
        assertThat(read.scenario().requireNode("app").settings().get(ClientConf.VIA))
                .isEqualTo("lb");
        assertThat(read.text()).doesNotContain("hunter2");
        assertThat(Simulation.run(read.scenario()).meets("writes_resumed=true")).isTrue();
    }

    @Test
    void lineEndsAndAByteOrderMarkChangeNothing() throws IOException {
        assertThat(proxyOf(read("\ufeff" + CFG.replace("\n", "\r\n")))).isEqualTo(proxyOf(read(CFG)));
    }

    /** In UTF-8 these letters hold the byte 0x85, which a regular expression takes for the end of a line. */
    @Test
    void aCommentMayBeInAnyLanguage() throws IOException {
        assertThat(proxyOf(read(CFG.replace("# the role", "# Åsa's х 설명")))).isEqualTo(proxyOf(read(CFG)));
    }

    @ParameterizedTest
    @CsvSource({"hunter3, false", "${REDIS_PASSWORD}, true"})
    void aWrongPasswordStaysWrongAndAnUnknownOneIsAssumedRight(String password, boolean works) throws IOException {
        Import read = read(CFG.replace("hunter2", password));
        assertThat(Simulation.run(read.scenario()).meets("writes_resumed=true")).isEqualTo(works);
        assertThat(read.text()).doesNotContain("hunter");
    }

    @Test
    void aFileThatHaproxyWouldRefuseIsNotTakenForAnother() {
        assertThatThrownBy(() -> read(CFG.toUpperCase(Locale.ROOT)))
                .hasMessageContainingAll("haproxy.cfg:1", "in lower case");
        assertThatThrownBy(() -> read(CFG.replace("    ", "\u00a0"))).hasMessageContaining("no-break space");
        assertThatThrownBy(() -> read(CFG + "description " + "''a".repeat(6_000)))
                .hasMessageContaining("characters a line");
        assertThatThrownBy(() -> read("listen l\nbind :1\nserver a 10.0.0.1:6379\n".repeat(201)))
                .hasMessageContaining("200 backends");
    }

    @ParameterizedTest
    @CsvSource({"global, 1", "'global|backend|listen|frontend|server', 1", "hunter2, 20", "10.0.0.2, 26"})
    void colourCodesAreNamedWhereverTheyStand(String coloured, int line) {
        assertThatThrownBy(() -> read(CFG.replaceAll(coloured, "\033[01;31m\033[K$0\033[m")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("haproxy.cfg:" + line + ": holds terminal colour codes")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aColourCodeInACommentDoesNoHarm() throws IOException {
        assertThat(read(CFG.replace("the role", "\033[31mthe role\033[m")).text())
                .isEqualTo(read(CFG).text());
    }

    @Test
    void hostNamesThatNoConfigKnowsArePairedInOrder() throws IOException {
        assertThat(read(CFG.replace("10.0.0.1:", "one.internal:").replace("10.0.0.2:", "two.internal:"))
                        .text())
                .contains("a is m1 and b is r1");
    }

    @Test
    void theRulesOfRedisHaAskTheSentinels() throws IOException {
        StringBuilder cfg = new StringBuilder(CFG);
        for (String server : List.of("a", "b"))
            cfg.append("use-server " + server + " if { srv_is_up(" + server + ") } { nbsrv(names_" + server
                    + ") ge 2 }\n");
        for (String server : List.of("a", "b")) {
            cfg.append("backend names_" + server + "\nmode tcp\noption tcp-check\n")
                    .append(
                            "tcp-check send SENTINEL\\ get-master-addr-by-name\\ shop\\r\\n\ntcp-check expect string ADDRESS_OF_"
                                    + server + "\n");
            for (int i = 1; i <= 3; i++) cfg.append("server s" + i + " 10.0.0." + i + ":26379 check inter 1s rise 1\n");
        }
        assertThat(proxyOf(read(cfg.toString())).toString())
                .contains("ask-sentinels=2", "sentinel-inter=1s", "sentinel-rise=1");
        Scenario alone = new DeploymentFiles(List.of(folder.resolve("haproxy.cfg")), InputStream.nullInputStream())
                .one(null)
                .scenario();
        assertThat(alone.requireNode("s1").host())
                .isEqualTo(alone.requireNode("m1").host());
        assertThat(Simulation.run(alone).meets("writes_resumed=true")).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    server c 10.0.0.3:6379 slowstart 5s        | 'slowstart' is unknown or not modelled
    server c 10.0.0.3:6379 inter 2s            | 'inter' is not as on line 25
    server c 10.0.0.3:6379 inter soon          | 'inter' needs a time
    server c redis://u:hunter2@10.0.0.3        | needs a name and an address
    option abortonclose                        | 'option abortonclose' is unknown or not modelled
    balance uri                                | 'balance uri' is unknown or not modelled
    timeout chekc 1s                           | 'timeout chekc' is unknown or not modelled
    stick on src                               | 'stick' is unknown or not modelled
    use-server a if TRUE                       | 'use-server' is modelled only
    tcp-check send AUTH hunter2\\r\\n          | takes one word
    tcp-check send hunter2\\r\\n               | anything but AUTH
    tcp-check send "AUTH hunter2               | a quote is not closed
    tcp-check expect string hunter2            | 'tcp-check expect' is not modelled
    hunter2                                    | word 1 of the line is unknown
    mode http                                  | needs 'mode tcp'
    """)
    void whatIsNotModelledIsRefusedByNameAndWithoutPasswords(String line, String complaint) {
        assertThatThrownBy(() -> read(CFG + line + "\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("haproxy.cfg:27")
                .hasMessageContaining(complaint)
                .hasMessageNotContaining("hunter");
    }
}
