package org.sentinelsim.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.sentinelsim.cache.Caches.between;
import static org.sentinelsim.cache.Caches.total;

import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.fact.CacheUse.Count;
import org.sentinelsim.metrics.Metric;

/** The cache follows what the sentinels, the servers and the network do. */
class CacheFailoverTest {
    /** 2,000 reads a second, evenly over keys that are all cached and do not expire. */
    private static Run run(String timeline, String... edits) {
        Stream<String> base = Stream.of(
                "cache={reads-per-second: 2000, keys: 2000, zipf: 0, start: preloaded, ttl: 1h}",
                "database.capacity=100000",
                "timeline=[" + timeline + "]");
        return Caches.run(
                "cache-failover", Stream.concat(base, Stream.of(edits)).toArray(String[]::new));
    }

    @Test
    void aPromotionEndsTheOutageAndKeepsTheKeys() {
        Run run = run("{at: 5s, crash: m1}");
        double promoted = 5 + run.metrics().number(Metric.FAILOVER_MS) / 1000;

        assertThat(between(run, Count.UNREACHABLE, 0, 5)).isZero();
        assertThat(between(run, Count.HITS, 5.2, promoted - 0.1)).isZero();
        assertThat(between(run, Count.QUERIES, promoted + 0.5, 20)).isZero();
    }

    @Test
    void withoutAMajorityTheOutageDoesNotEnd() {
        assertThat(between(run("{at: 5s, crash: [m1, s1, s2]}"), Count.HITS, 5.2, 20))
                .isZero();
    }

    @Test
    void aSilentMasterCostsEachReadItsTimeoutAndLosesNoKey() {
        Run run = run("{at: 5s, power-off: m1}", "client.timeout=2s");

        assertThat(between(run, Count.QUERIES, 0, 7)).isZero();
        assertThat(run.metrics().number(Metric.READ_P99_US)).isCloseTo(2_005_000, withinPercentage(1));
        assertThat(total(run, Count.LOST)).isZero();
    }

    @Test
    void aShortStallOnlyDelaysReads() {
        Run run = run("{at: 5s, pause: m1, for: 800ms}");

        assertThat(total(run, Count.QUERIES)).isZero();
        assertThat(run.metrics().number(Metric.READ_P99_US)).isBetween(450_000.0, 650_000.0);
    }

    @Test
    void readsBeyondThoseThatMayWaitAreRefused() {
        Run run = run("{at: 5s, pause: m1, for: 800ms}", "cache.max-in-flight=100");

        assertThat(total(run, Count.REFUSED)).isBetween(1_200.0, 1_600.0);
        assertThat(run.metrics().number(Metric.HIT_RATE)).isBetween(0.95, 0.975);
    }

    @Test
    void aSlowNetworkSlowsEveryRead() {
        Run run = run("{at: 0s, degrade: app, to: m1, delay: 20ms}");

        assertThat(run.metrics().number(Metric.READ_MEAN_US)).isCloseTo(40_200, withinPercentage(3));
    }

    /** The keys were loaded at time 0, so a snapshot has them only if it is no older. */
    @ParameterizedTest
    @CsvSource({
        "server.save=\"\", true",
        "server.appendonly=yes, false",
        "'server={save: 3600 1, snapshot-age: 0s}', false",
        "'server={save: 3600 1, snapshot-age: 1m}', true"
    })
    void aRestartKeepsWhatIsOnTheDisk(String persistence, boolean emptied) {
        Run run = run("{at: 5s, restart: m1}", persistence);

        assertThat(run.metrics().get(Metric.FAILOVERS)).isEqualTo(0L);
        assertThat(total(run, Count.LOST)).isCloseTo(emptied ? 2_000 : 0, withinPercentage(2));
    }

    @Test
    void aPromotedReplicaLacksWhatWasStoredWhileItWasCutOff() {
        String crash = "{at: 8s, crash: m1}";

        assertThat(total(run(crash, "cache.start=empty"), Count.LOST)).isLessThan(10);
        assertThat(total(run("{at: 1s, cut: m1, to: r1}, " + crash, "cache.start=empty"), Count.LOST))
                .isCloseTo(2_000 * Math.exp(-1), withinPercentage(15));
    }

    @Test
    void aServerThatRefusesWritesStillAnswersReadsButStoresNothing() {
        String[] guarded = {"server.min-replicas-to-write=2", "cache.ttl=10s"};
        Run run = run("", guarded);

        assertThat(between(run, Count.QUERIES, 0, 10)).isZero();
        assertThat(between(run, Count.HITS, 10, 20)).isZero();
        assertThat(total(run, Count.UNREACHABLE)).isZero();
    }

    @Test
    void anApplicationThatIsDownMakesNoReads() {
        Run run = run("{at: 5s, crash: app, for: 5s}");

        assertThat(between(run, Count.READS, 5.1, 9.9)).isZero();
        assertThat(between(run, Count.HITS, 11, 20)).isCloseTo(18_000, withinPercentage(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"start=cold", "server.replica-announce-port=6379"})
    void itWorksHoweverTheDeploymentStarts(String edit) {
        assertThat(run("", edit).metrics().number(Metric.HIT_RATE)).isGreaterThan(0.98);
    }

    @Test
    void theDigestCoversTheCacheWhenNothingIsLogged() {
        Run run = run("");
        Run other = Simulation.run(run.scenario().with("cache.ttl", "1s"), run.seed());

        assertThat(other.evidence().events()).isEqualTo(run.evidence().events());
        assertThat(run.digest()).isNotEqualTo(other.digest()).isEqualTo(run("").digest());
    }

    @Test
    void theReadsChangeNothingInTheDeployment() {
        Run with = run("{at: 5s, crash: m1}");
        Run without = Simulation.run(
                with.scenario().with("expect", null).with("database", null).with("cache", null));

        assertThat(with.evidence().events()).isEqualTo(without.evidence().events());
        Simulation again = Simulation.replay(with);
        again.runUntil(with.scenario().duration());
        assertThat(again.events()).isEqualTo(with.evidence().events());
        assertThat(Metric.of(without.scenario())).noneMatch(Metric::isOfCache);
        assertThat(CacheStory.of(without.evidence())).isEmpty();
    }

    @Property(tries = 20, seed = "1")
    void everyReadIsCountedOnceWhateverHappens(
            @ForAll long seed, @ForAll("faults") String first, @ForAll("faults") String second, @ForAll boolean lock) {
        Run run = run(
                "{at: 1s, " + first + "}, {at: 3s, " + second + "}, {at: 17s, crash: app}",
                "seed=" + seed,
                "cache={reads-per-second: 500, keys: 500, ttl: 2s, absent-reads: 20%, bloom-false-positives: 50%, lock: "
                        + lock + "}",
                "database={capacity: 200, queue: 50}");

        assertThat(total(run, Count.READS))
                .isEqualTo(total(run, Count.FILTERED)
                        + total(run, Count.HITS)
                        + Count.MISSES.stream()
                                .mapToDouble(miss -> total(run, miss))
                                .sum())
                .isEqualTo(total(run, Count.ANSWERED) + total(run, Count.REFUSED));
    }

    @Provide
    Arbitrary<String> faults() {
        return Arbitraries.of(
                "crash: m1",
                "power-off: current-master, for: 9s",
                "restart: m1",
                "pause: m1, for: 3s",
                "partition: [[m1, app], [others]], for: 9s",
                "degrade: app, loss: 30%",
                "node: s1, command: SENTINEL FAILOVER mymaster");
    }
}
