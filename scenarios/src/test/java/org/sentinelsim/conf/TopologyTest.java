package org.sentinelsim.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sentinelsim.conf.Folder.MONITOR;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Verb;

/** Which nodes the files describe, and where they run. */
class TopologyTest {
    private Folder folder;

    @BeforeEach
    void open(@TempDir Path path) {
        folder = new Folder(path);
    }

    private static String id(int number) {
        return String.valueOf(number).repeat(40);
    }

    /** The rewritten file of one of three sentinels, each on a server's host. */
    private static String rewritten(int own) {
        StringBuilder text = new StringBuilder(MONITOR + "sentinel current-epoch 0\nsentinel myid " + id(own) + "\n");
        for (int n = 1; n <= 3; n++) {
            if (n > 1) text.append("sentinel known-replica shop 192.0.2." + n + " 6379\n");
            if (n != own) text.append("sentinel known-sentinel shop 192.0.2." + n + " 26379 " + id(n) + "\n");
        }
        return text.toString();
    }

    private List<Topic> assumed() {
        return folder.read().assumptions().stream().map(Assumption::topic).toList();
    }

    @Test
    void peersTellEachOthersAddresses() {
        folder.with("a.conf", rewritten(3)).with("b.conf", rewritten(1)).with("c.conf", rewritten(2));
        assertThat(folder.scenario().nodes(Role.SENTINEL))
                .extracting(NodeSpec::host)
                .containsExactly("host-192-0-2-3", "host-192-0-2-1", "host-192-0-2-2");
        assertThat(folder.node("s2").host()).isEqualTo(folder.node("m1").host());
        assertThat(assumed()).contains(Topic.SERVER_SETTINGS).doesNotContain(Topic.PLACEMENT, Topic.SENTINEL_COUNT);
    }

    @Test
    void oneRewrittenFileGivesThePeersAndAGuessAtItsOwnHost() {
        folder.with("s.conf", rewritten(2));
        assertThat(folder.scenario().nodes(Role.SENTINEL)).hasSize(3);
        assertThat(folder.scenario().nodes(Role.REPLICA)).hasSize(2);
        assertThat(folder.node("s1").host()).isEqualTo("host-192-0-2-2");
        assertThat(assumed()).contains(Topic.PLACEMENT, Topic.SENTINEL_SETTINGS);
    }

    @Test
    void aFreshFileStandsForThreeSentinelsAndAReplica() {
        Scenario scenario = folder.with("s.conf", MONITOR).scenario();
        assertThat(scenario.nodes()).extracting(NodeSpec::name).containsExactly("m1", "r1", "s1", "s2", "s3", "app");
        assertThat(scenario.timeline()).extracting(Step::verb).containsExactly(Verb.CRASH);
        assertThat(assumed()).contains(Topic.SENTINEL_COUNT, Topic.REPLICA_COUNT);
    }

    @Test
    void everyMasterKeepsItsOwnSettings() {
        folder.with("s.conf", MONITOR + "sentinel monitor cart 192.0.2.1 6380 3\nsentinel failover-timeout cart 7000");
        Map<String, Settings> monitors = folder.node("s1").monitors();
        assertThat(monitors.get("cart").get(SentinelConf.QUORUM)).isEqualTo(3);
        assertThat(monitors.get("cart").get(SentinelConf.FAILOVER_TIMEOUT)).isEqualTo(7 * Time.SECOND);
        assertThat(monitors.get("shop").get(SentinelConf.FAILOVER_TIMEOUT)).isEqualTo(180 * Time.SECOND);
    }

    @Test
    void theNewestConfigEpochNamesTheMaster() {
        folder.with("a.conf", MONITOR).with("b.conf", MONITOR);
        folder.with("c.conf", MONITOR.replace(".1 ", ".2 ") + "sentinel config-epoch shop 1");
        assertThat(folder.node("m1").address().host()).isEqualTo("192.0.2.2");
        assertThat(folder.node("s1").settings().get(SentinelConf.MONITOR_ADDRESS))
                .hasValue(new Address("192.0.2.1", 6379));
    }

    @Test
    void aServersFileIsFoundByItsAddressEvenAfterAFailover() {
        folder.with("s.conf", rewritten(1)).with("old-master.conf", "bind 192.0.2.3\nreplica-priority 0");
        assertThat(folder.node("r2").settings().get(ServerConf.REPLICA_PRIORITY))
                .isZero();
        assertThat(folder.node("r1").settings().get(ServerConf.REPLICA_PRIORITY))
                .isEqualTo(100);
    }

    @Test
    void aWrongPortStaysWrongUnlessItIsSaidToBeForwarded() {
        folder.with("s.conf", MONITOR.replace("6379", "7001")).with("m.conf", "port 6379\nappendonly yes");
        assertThat(folder.node("m1").address().port()).isEqualTo(6379);
        assertThat(folder.watch().get(SentinelConf.MONITOR_ADDRESS)).hasValue(new Address("192.0.2.1", 7001));

        folder.with("topology.yaml", "hosts: {192.0.2.1: {files: [m.conf], forwarded-ports: {7001: 6379}}}");
        assertThat(folder.watch().get(SentinelConf.MONITOR_ADDRESS)).isEmpty();
    }

    @Test
    void aPeerAtAServersAddressIsStillCounted() {
        folder.with("s.conf", rewritten(1) + "sentinel known-sentinel shop 192.0.2.2 6379 " + id(9));
        assertThat(folder.scenario().nodes(Role.SENTINEL)).hasSize(3);
        assertThat(folder.watch().get(SentinelConf.KNOWN_SENTINELS)).hasSize(3);
    }

    @Test
    void aFolderNamedByAnAddressOrAKnownNameIsAHost() {
        folder.with("hosts", "192.0.2.2 db2.example.test db2");
        folder.with("192.0.2.1/redis.conf", "port 6379").with("192.0.2.1/sentinel.conf", MONITOR);
        folder.with("db2/etc/redis.conf", "port 6379").with("db2/etc/sentinel.conf", MONITOR);
        assertThat(folder.scenario().nodes())
                .extracting(node -> node.address().toString())
                .startsWith("192.0.2.1:6379", "192.0.2.2:6379", "192.0.2.1:26379", "192.0.2.2:26379");
        assertThat(assumed()).doesNotContain(Topic.PLACEMENT);
        Settings second = folder.node("r1").settings();
        assertThat(second.has(ServerConf.REPLICAOF_ADDRESS)).isTrue();
        assertThat(second.get(ServerConf.REPLICAOF_ADDRESS)).isEmpty();
    }

    @Test
    void aFolderNamedByANumberIsNoHost() {
        folder.with("7.2/6379/redis.conf", "port 6379").with("7.2/26379/sentinel.conf", MONITOR);
        assertThat(folder.node("m1").address()).hasToString("192.0.2.1:6379");
    }

    @Test
    void aTopologyPutsOneFileOnSeveralHostsAndThoseInZones() {
        folder.with("s.conf", MONITOR).with("m.conf", "port 6379").with("r.conf", "replicaof 192.0.2.1 6379");
        folder.with("topology.yaml", """
                engine: redis-7.2
                hosts:
                  192.0.2.1: {zone: a, files: [m.conf, s.conf]}
                  192.0.2.2: {zone: b, files: [r.conf, s.conf]}
                  192.0.2.3: {zone: b, files: [r.conf]}
                """);
        assertThat(folder.scenario().nodes())
                .extracting(node -> node + " " + node.zone())
                .containsExactly("m1 a", "r1 b", "r2 b", "s1 a", "s2 b", "app ");
        assertThat(folder.scenario().engine()).hasToString("redis-7.2");
        assertThat(folder.with("topology.yaml", "hosts:\n  a: {files: [gone.conf]}")
                        .output())
                .contains("topology.yaml:2", "no such file");
    }

    @Test
    void theOnlyRedisConfIsEveryServersFile() {
        Import imported = folder.with("s.conf", MONITOR)
                .with("redis.conf", "replica-priority 0")
                .read();
        assertThat(imported.scenario().requireNode("r1").settings().get(ServerConf.REPLICA_PRIORITY))
                .isZero();
        assertThat(assumed()).doesNotContain(Topic.SERVER_SETTINGS);
    }

    @Test
    void deploymentsThatShareNothingAreKeptApart() {
        folder.with("one/s.conf", MONITOR).with("one/r.conf", "appendonly yes");
        folder.with("two/s.conf", MONITOR.replace("192.0.2.1", "192.0.2.77")).with("two/r.conf", "appendonly no");
        assertThat(Import.all(List.of(folder.path()), null))
                .extracting(imported ->
                        imported.scenario().requireNode("m1").settings().get(ServerConf.APPENDONLY))
                .containsExactly(true, false);
        assertThat(folder.output()).contains("holds 2 deployments");
    }

    @Test
    void theFileThatASentinelWasFirstGivenIsNoFurtherSentinel() {
        String seed = MONITOR + "sentinel announce-ip 192.0.2.1\n";
        folder.with("live.conf", rewritten(1) + "sentinel announce-ip 192.0.2.1")
                .with("seed.conf", seed);
        assertThat(folder.scenario().nodes(Role.SENTINEL)).hasSize(3);
        assertThat(folder.read().remarks()).anyMatch(remark -> remark.contains("seed.conf is of the same sentinel"));
    }

    @Test
    void aRedisConfOfOnlyCommentsIsAServerWithTheDefaults() {
        folder.with("s.conf", MONITOR)
                .with("redis-master.conf", "# nothing")
                .with("r.conf", "replicaof 192.0.2.1 6379");
        assertThat(folder.read().remarks().get(0)).startsWith("m1 is").endsWith("redis-master.conf");
        assertThat(folder.node("m1").settings().get(ServerConf.PROCESS.protectedMode))
                .isTrue();
    }

    @Test
    void stagesAreKeptApartEvenAtTheSameAddresses() {
        folder.with("prod/s.conf", MONITOR).with("staging/s.conf", MONITOR);
        assertThat(Import.all(List.of(folder.path()), null)).hasSize(2);
    }

    @Test
    void serversAloneGetSentinelsThatCanLogIn() {
        folder.with("m.conf", "requirepass x").with("r.conf", "replicaof 192.0.2.1 6379\nrequirepass x\nmasterauth x");
        assertThat(folder.scenario().nodes(Role.REPLICA)).hasSize(1);
        assertThat(folder.node("s3").monitors().get("mymaster").get(SentinelConf.AUTH_PASS))
                .isEqualTo("secret-1");
        assertThat(folder.node("app").settings().get(ClientConf.PASSWORD)).isEqualTo("secret-1");
    }
}
