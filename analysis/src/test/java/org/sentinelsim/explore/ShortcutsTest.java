package org.sentinelsim.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.explore.MutatedEngine.Edit;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.scenario.Scenario;

/** The engine against a copy of itself that takes no shortcut: every tick runs and looks at everything. */
class ShortcutsTest {
    private static final List<Edit> THE_LONG_WAY = List.of(
            new Edit("kernel/Ticker", "routine.tick();", "wake(); $0"),
            new Edit("kernel/Socket", "clearAsOf == network.changes || hasCleared()", "false"),
            new Edit("sentinel/Link", "clock > nextChore", "true"),
            new Edit("sentinel/Link", "clock > nextVerdict", "true"),
            new Edit("sentinel/Round", "!master.needsAttention()", "false"),
            new Edit("sentinel/Gossip", "said != null", "false"),
            new Edit("sentinel/Gossip", "isOldNews(sentinel, hello) ?", "false ?"),
            new Edit("cluster/ClusterServer", "peer.isCalm()", "false"),
            new Edit("cluster/ReplicaMigration", "!server.table.mayHaveOrphans", "false"));

    @Test
    void changeNoRun(@TempDir Path folder) throws Exception {
        try (MutatedEngine plain = new MutatedEngine(folder, THE_LONG_WAY)) {
            Supplier<?> runs = (Supplier<?>)
                    plain.loadClass(Runs.class.getName()).getConstructor().newInstance();
            assertThat(runs.get()).isEqualTo(new Runs().get());
        }
    }

    /** What generated scenarios with every kind of fault log and measure. */
    public record Runs() implements Supplier<List<String>> {
        @Override
        public List<String> get() {
            FaultBudget anything = FaultBudget.DEFAULT.only(FaultKind.values()).overwhelming();
            Scenario cluster = Bundled.file("cluster-failover")
                    .scenario()
                    .with("nodes.spare", Map.of("role", "replica", "replicaof", "m2", "count", 2));
            TimelineGenerator onCluster = new TimelineGenerator(cluster, FaultBudget.DEFAULT.overwhelming());
            Stream<Run> generated = LongStream.rangeClosed(1, 300)
                    .mapToObj(seed -> (seed % 6 == 0 ? onCluster : TimelineGenerator.onAnyDeployment(seed, anything))
                            .generate(seed, new ArrayList<>()))
                    .map(trial -> Simulation.run(trial.briefScenario()));
            return Stream.concat(generated, withLongTicks())
                    .map(run -> run.seed() + " " + run.digest() + " " + run.metrics())
                    .toList();
        }

        /** A tick pings a peer for one master, and waits for the disk for another until that PING is overdue. */
        private static Stream<Run> withLongTicks() {
            Scenario slow = Bundled.file("three-sentinels")
                    .scenario()
                    .with("nodes.r1.replicaof", "m1")
                    .with("nodes.r2.replicaof", "m1")
                    .with("nodes.m2", Map.of("role", "master"))
                    .with("sentinel.down-after-milliseconds", 500)
                    .with("sentinel.config-write", "1s");
            return LongStream.rangeClosed(1, 100).mapToObj(seed -> Simulation.run(slow, seed));
        }
    }
}
