package org.sentinelsim.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sentinelsim.kernel.Time.MS;
import static org.sentinelsim.kernel.Time.SECOND;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.api.sync.RedisCommands;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sentinelsim.Fault;
import org.sentinelsim.agreement.Comparison;
import org.sentinelsim.agreement.Recording;
import org.sentinelsim.agreement.Runs;
import org.sentinelsim.data.WriteGaps;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.scenario.ClientPolicy;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Settings;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisSentinelPool;

/**
 * The real Jedis and Lettuce, inside the simulation, agree with their trials on real servers. They are used as the
 * testbed uses them, and the application counts its writes as it does there.
 */
@SuppressWarnings("deprecation") // JedisSentinelPool is what was recorded.
class RecordedClientsIT {
    private static final int RUNS = Integer.getInteger("runs", 40);
    private static final String KEY = "w";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jedis-crash",
                "jedis-manual-failover",
                "jedis-power-off",
                "distant-manual-failover",
                "lettuce-crash",
                "lettuce-manual-failover",
                "lettuce-power-off",
                "lettuce-cached-address",
                "distant-lettuce-reconnects",
                "generated-09"
            })
    void agreesWith(String name) {
        Recording recording = Recording.read(Path.of("../recordings", name));
        Runs simulated = new Runs(List.of(Metric.values()));
        for (long seed = 1; seed <= RUNS; seed++) new Writer(recording.file().scenario()).play(seed, simulated);

        Comparison comparison = Comparison.of(recording.trials(), simulated);
        for (Comparison.Verdict verdict : comparison.verdicts()) {
            if (verdict.metric().key().startsWith("write"))
                System.out.printf(
                        "%s %s: real %s, simulated %s%n",
                        name, verdict.metric().key(), verdict.real(), verdict.simulated());
        }
        assertThat(comparison.objections()).isEmpty();
    }

    /** One trial. As on real servers, the client is already writing when the timeline starts. */
    private static final class Writer {
        private final Scenario recorded;
        private final Settings settings;
        private final WriteGaps gaps;
        private long acknowledged;
        private long zero = Time.NEVER;
        private Fact.Silence silence;

        Writer(Scenario recorded) {
            this.recorded = recorded;
            settings = recorded.requireNode("app").settings();
            gaps = new WriteGaps("app", settings.get(ClientConf.WRITE_EVERY));
        }

        void play(long seed, Runs into) {
            Outcome outcome = TestRun.of(recorded.with("timeline", List.of()), seed, this::trial);
            assertThat(outcome.failure()).isNull();
            Metrics metrics = outcome.trace().run().metrics();
            Map<Metric, Long> counted = Map.of(
                    Metric.WRITES_ACKED,
                    acknowledged,
                    Metric.WRITE_OUTAGE_MS,
                    Time.millis(silence.to() - silence.from()));
            into.add(
                    seed,
                    metric -> Objects.toString(
                            counted.containsKey(metric) ? counted.get(metric) : metrics.get(metric), ""));
        }

        @SuppressWarnings("unchecked")
        private void trial(SimulatedRedis redis) throws Exception {
            Future<?> writing = redis.on("app", () -> {
                if (settings.get(ClientConf.POLICY) == ClientPolicy.JEDIS) withJedis(redis);
                else withLettuce(redis);
            });
            sleep(2 * SECOND + ThreadLocalRandom.current().nextLong(SECOND));
            zero = Time.of(redis.elapsed());
            gaps.setRunning(true, 0);
            List<Map<String, Object>> steps =
                    (List<Map<String, Object>>) recorded.tree().get("timeline");
            for (int i = 0; i < steps.size(); i++)
                redis.inject(new Fault(steps.get(i))
                        .at(Time.format(zero + recorded.timeline().get(i).at())));
            sleep(recorded.end());
            silence = gaps.close(recorded.end());
            assertThat(writing.isDone()).isFalse();
        }

        private void withJedis(SimulatedRedis redis) throws InterruptedException {
            var config = DefaultJedisClientConfig.builder()
                    .connectionTimeoutMillis((int) (settings.get(ClientConf.CONNECT_TIMEOUT) / MS))
                    .socketTimeoutMillis((int) (settings.get(ClientConf.TIMEOUT) / MS))
                    .build();
            Set<HostAndPort> sentinels = new LinkedHashSet<>();
            redis.sentinels().forEach(sentinel -> sentinels.add(HostAndPort.from(sentinel)));
            try (JedisSentinelPool pool = new JedisSentinelPool(redis.masterName(), sentinels, config, config)) {
                write(redis, value -> {
                    try (Jedis jedis = pool.getResource()) {
                        jedis.rpush(KEY, value);
                    }
                });
            }
        }

        private void withLettuce(SimulatedRedis redis) throws InterruptedException {
            RedisURI uri = RedisURI.create(redis.uri());
            uri.setTimeout(Time.toDuration(settings.get(ClientConf.TIMEOUT)));
            uri.getSentinels().forEach(sentinel -> sentinel.setTimeout(uri.getTimeout()));
            try (RedisClient client = RedisClient.create(uri)) {
                SocketOptions socket = SocketOptions.builder()
                        .connectTimeout(Time.toDuration(settings.get(ClientConf.CONNECT_TIMEOUT)))
                        .build();
                client.setOptions(ClientOptions.builder().socketOptions(socket).build());
                RedisCommands<String, String> commands = client.connect().sync();
                // In the real trials, Lettuce's timer was older than the client, so its ticks fell anywhere between
                // writes.
                sleep(ThreadLocalRandom.current().nextLong(100 * MS));
                write(redis, value -> commands.rpush(KEY, value));
            }
        }

        /** Until the end of the test unwinds it. */
        private void write(SimulatedRedis redis, Consumer<String> append) throws InterruptedException {
            for (int number = 0; ; number++) {
                try {
                    append.accept(Integer.toString(number));
                    long at = Time.of(redis.elapsed()) - zero;
                    if (at >= 0) {
                        acknowledged++;
                        gaps.acknowledge(at);
                    }
                    sleep(settings.get(ClientConf.WRITE_EVERY));
                } catch (RuntimeException failed) {
                    sleep(settings.get(ClientConf.RETRY_AFTER) + settings.get(ClientConf.TIMER_SLACK));
                }
            }
        }

        private static void sleep(long time) throws InterruptedException {
            TimeUnit.MICROSECONDS.sleep(time);
        }
    }
}
