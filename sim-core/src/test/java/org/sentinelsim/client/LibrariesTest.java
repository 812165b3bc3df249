package org.sentinelsim.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sentinelsim.Fault.command;
import static org.sentinelsim.Fault.crash;
import static org.sentinelsim.Fault.isolate;
import static org.sentinelsim.Fault.pause;
import static org.sentinelsim.Fault.powerOff;
import static org.sentinelsim.Fault.restart;
import static org.sentinelsim.Rig.TRIO;
import static org.sentinelsim.Rig.WRITING;
import static org.sentinelsim.Rig.assertMeets;
import static org.sentinelsim.Rig.run;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sentinelsim.Deployment;
import org.sentinelsim.Fault;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Impact;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.scenario.ClientPolicy;
import org.sentinelsim.scenario.Values;

/** The mechanisms of the client libraries, each where it decides an outage. */
class LibrariesTest {
    private static final Deployment ALL = everyLibrary();

    private static Deployment everyLibrary() {
        Deployment all = TRIO;
        for (ClientPolicy policy : ClientConf.LIBRARIES.keySet()) {
            String name = Values.wordFor(policy);
            all = all.clients(policy, name, name + "-tuned");
            for (Map.Entry<String, Object> option :
                    ClientConf.LIBRARIES.get(policy).recommended().entrySet())
                all = all.set("nodes." + name + "-tuned." + option.getKey(), option.getValue());
        }
        return all;
    }

    /** {@code options} are {@code NAME=VALUE}s between semicolons. */
    private static Deployment with(String policy, String options) {
        Deployment deployment = WRITING.set("client.policy", policy);
        for (String option : options.isEmpty() ? new String[0] : options.split(";", -1))
            deployment = deployment.set("client." + option.split("=", 2)[0], option.split("=", 2)[1]);
        return deployment;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis-py | ''                    | writes_resumed=false
            redis-py | socket_timeout=1      | write_outage_ms<6500
            redis-py | socket_keepalive=True | writes_resumed=false
            ioredis  | ''                    | writes_resumed=false
            ioredis  | commandTimeout=1000   | writes_resumed=false
            ioredis  | failoverDetector=true | write_outage_ms<9000
            lettuce  | tcpUserTimeout=5s     | write_outage_ms<7000
            go-redis | ''                    | write_outage_ms>8200 write_outage_ms<8230
            redisson | ''                    | write_outage_ms>6300 write_outage_ms<6500
            """)
    void aSilentHost(String policy, String options, String outcome) {
        assertMeets(with(policy, options).at("2s", powerOff("m1")), outcome.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource({"redis-py, '', >100", "ioredis, '', >100", "ioredis, failoverDetector=true, <15", "redisson, '', <25"})
    void aManualFailover(String policy, String options, String lost) {
        assertMeets(with(policy, options).at("2s", command("s1", "SENTINEL FAILOVER mymaster")), "writes_lost" + lost);
    }

    /** The stalled master applies both the command that timed out and its repetition. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            default  | ''                                          | 0
            go-redis | ReadTimeout=1s                              | 1
            go-redis | ReadTimeout=1s;MaxRetries=-1                | 0
            redis-py | socket_timeout=1                            | 0
            redis-py | socket_timeout=1;retry_on_timeout=True      | 1
            ioredis  | socketTimeout=1000                          | 1
            redisson | timeout=1000                                | 0
            redisson | timeout=1000;idempotent=yes                 | 1
            go-redis | ReadTimeout=1s;writes-per-request=5         | 5
            """)
    void aResendMayApplyAWriteTwice(String policy, String options, int twice) {
        Deployment stalled =
                with(policy, options).duration("8s").at("2s", pause("m1").lasting("1500ms"));
        assertMeets(stalled, "failovers=0", "writes_duplicated=" + twice, "writes_lost=0");
    }

    @Test
    void aCopyOnAMasterThatWasReplacedIsNoDuplicate() {
        assertMeets(with("go-redis", "").at("2s", pause("m1").lasting("8s")), "failovers=1", "writes_duplicated=0");
    }

    @Test
    void keepaliveFindsAHostThatWentSilentAfterItTookTheRequest() {
        Deployment dying =
                with("ioredis", "keepAlive=2000").at("2s", pause("m1")).at("3s", powerOff("m1"));
        assertMeets(dying, "write_outage_ms>12000", "write_outage_ms<13000");
        assertMeets(dying.set("client.keepAlive", "null"), "writes_resumed=false");
    }

    @ParameterizedTest
    @CsvSource({"connectTimeout=10s, 52", "tcpUserTimeout=2s, 26", "tcpUserTimeout=30s, 39"})
    void lettuceProbesEvery13SecondsUntilItsCountOrTheUserTimeoutIsUp(String option, int seconds) {
        Deployment dying =
                with("lettuce", option).duration("70s").at("2s", pause("m1")).at("3s", powerOff("m1"));
        assertMeets(dying, "write_outage_ms>" + seconds + "s");
        assertMeets(dying, "write_outage_ms<" + (seconds + 1) + "s");
        assertMeets(dying, "writes_resumed=true");
    }

    @Test
    void goRedisNeverLeavesASentinelWhoseHostIsSilent() {
        Deployment lost = with("go-redis", "").at("2s", powerOff("m1", "s1"));
        List<Run> stuck = LongStream.rangeClosed(1, 12)
                .mapToObj(seed -> Simulation.run(lost.scenario(), seed))
                .filter(run -> !run.metrics().writesResumed())
                .toList();
        assertThat(stuck).hasSizeBetween(1, 8);
        assertThat(stuck.get(0).diagnosis().impact().clients().get(0).why())
                .contains("waiting for s1 to name the master");
    }

    @Test
    void aSlowLibraryAfterAnOrdinaryFailoverIsNoMystery() {
        Run run = run(with("go-redis", "").at("2s", powerOff("m1")));
        assertThat(run.diagnosis().causes()).isEmpty();
        assertThat(run.diagnosis().impact().clients().get(0).why()).contains("after r1 was promoted");
    }

    /** Real redis-py needed 11.5 s, and wrote to the old master as soon as that could be reached again. */
    @Test
    void redisPyRetriesEachReconnectOfARetry() {
        Deployment cut = with("redis-py", "socket_timeout=1;retry=Retry(ExponentialBackoff(cap=1, base=0.1), 3)")
                .at("2s", isolate("m1").lasting("10s"));
        assertMeets(cut, "write_outage_ms>11490", "write_outage_ms<11510", "writes_lost>80");
    }

    @Test
    void redissonDoesNotStartWithOneSentinel() {
        Deployment single = Deployment.withMaster("m1")
                .sentinels("s1")
                .clients(ClientPolicy.REDISSON, "app")
                .duration("3s");
        assertMeets(single, "writes_acked=0");
        assertMeets(single.set("client.checkSentinelsList", false), "writes_acked>20");
    }

    @Test
    void aRememberedAddressOutlivesTheHost() {
        Deployment moved = WRITING.set("nodes.m1.hostname", "redis-0")
                .set("sentinel.resolve-hostnames", "yes")
                .set("client.use-sentinels", "no")
                .at("2s", restart("m1").with("lose", "address"));
        assertMeets(moved, "write_outage_ms<3000");
        assertMeets(moved.set("client.dns-cache", "60s"), "writes_resumed=false");
    }

    @Test
    void eachClientHasItsOwnOutageLossesAndCause() {
        Run run = run(ALL.at("2s", pause("m1").lasting("12s")));
        Map<String, Metrics> own = run.metrics().clients();
        assertThat(own.get("redis-py").writesLost()).isGreaterThan(90);
        assertThat(own.get("redis-py-tuned").writesLost()).isZero();
        assertThat(run.diagnosis().impact().clients())
                .filteredOn(client -> client.causes().contains(Cause.STUCK_CLIENT))
                .extracting(Impact.Client::name)
                .containsExactlyInAnyOrder("redis-py", "ioredis", "lettuce", "lettuce-tuned");
    }

    @Provide
    Arbitrary<Fault> faults() {
        return Arbitraries.of("m1", "r1", "s1", "s2", "redisson", "go-redis", "ioredis-tuned")
                .flatMap(node -> Arbitraries.of(crash(node), powerOff(node), pause(node), isolate(node)))
                .flatMap(fault -> Arbitraries.integers().between(1, 9000).map(ms -> fault.lasting(ms + "ms")))
                .flatMap(fault -> Arbitraries.integers().between(0, 9000).map(ms -> fault.at(ms + "ms")));
    }

    @Provide
    Arbitrary<List<Fault>> timelines() {
        return faults().list().ofMinSize(1).ofMaxSize(4);
    }

    @Property(tries = 20, seed = "21")
    void theClientsSharesAddUpToTheRunsWrites(
            @ForAll("timelines") List<Fault> faults, @ForAll @IntRange(max = 1000) int seed) {
        Run run = Simulation.run(ALL.with(faults).scenario(), seed);
        var clients = run.metrics().clients().values();
        assertThat(run.violations()).isEmpty();
        assertThat(clients.stream().mapToLong(Metrics::writesAcked).sum())
                .isEqualTo(run.metrics().writesAcked());
        assertThat(clients.stream().mapToLong(Metrics::writesLost).sum())
                .isEqualTo(run.metrics().writesLost());
        assertThat(run.diagnosis().impact().clients()).hasSize(clients.size());
    }
}
