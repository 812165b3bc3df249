package org.sentinelsim.testbed.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.testbed.Scenarios;

class ConfFileTest {
    private static List<String> conf(String node, String... lines) {
        Scenario scenario = Scenarios.with(lines);
        Address here = new Address("127.9.0.2", 6379);
        return ConfFile.of(scenario, scenario.node(node), name -> here, number -> here)
                .lines()
                .toList();
    }

    @Test
    void valuesAreInRedissOwnUnits() {
        assertThat(conf("r1", "server: {repl-timeout: 5, repl-backlog-size: 1kb, appendonly: yes, save: 60 10}"))
                .contains(
                        "replicaof 127.9.0.2 6379",
                        "repl-timeout 5",
                        "repl-backlog-size 1024",
                        "appendonly yes",
                        "save 60 10");
        assertThat(conf("s1", "sentinel: {quorum: 3, down-after-milliseconds: 1500}"))
                .contains(
                        "sentinel monitor mymaster 127.9.0.2 6379 3", "sentinel down-after-milliseconds mymaster 1500");
    }

    @Test
    void defaultsAreLeftToTheServer() {
        assertThat(conf("s1")).noneMatch(line -> line.contains("down-after") || line.contains("config-write"));
    }

    @Test
    void noScriptOrPasswordOfTheUsersReachesIt() {
        assertThat(conf("s1", "sentinel: {notification-script: /bin/alarm, auth-pass: hunter2}"))
                .contains("sentinel auth-pass mymaster secret-1")
                .noneMatch(line -> line.contains("alarm") || line.contains("hunter2"));
    }

    @Property(seed = "1", tries = 200)
    void anyTextStaysOneArgument(@ForAll String text) {
        assertThat(ConfFile.quoted(text)).matches("[^\\s\"'\\\\#]+|\"(\\\\x\\p{XDigit}{2})*+\"");
    }
}
