package org.sentinelsim.reports;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.agreement.Comparison;
import org.sentinelsim.agreement.Runs;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.event.Event;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.logs.Logs;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.reports.page.Report;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.sweep.Axis;
import org.sentinelsim.sweep.Parallel;
import org.sentinelsim.sweep.Runner;
import org.sentinelsim.sweep.Sweep;
import org.sentinelsim.sweep.SweepResult;
import org.sentinelsim.tune.Tuning;

/** Runs and results for the pages to show. */
public final class Examples {
    public static final String HOSTILE = "</script><img/src=x/onerror=alert(1)>=1+1../x哨兵";

    private Examples() {}

    public static Scenario crash(int sentinels) {
        return scenario("""
                name: A crash
                duration: 40s
                sentinel: {down-after-milliseconds: 2000, failover-timeout: 10000, config-write: 80ms}
                nodes:
                  m1: {role: master}
                  r: {role: replica, count: 2}
                  s: {role: sentinel, count: %d}
                  app: {role: client}
                timeline:
                  - {at: 1s, crash: m1}
                """.formatted(sentinels));
    }

    public static Scenario splitBrain() {
        return crash(3).with("timeline", scenario("""
                duration: 40s
                nodes: {m1: {role: master}, app: {role: client}}
                timeline:
                  - {at: 1s, partition: [[m1, app], [others]]}
                  - {at: 20s, heal: all}
                """).tree().get("timeline"));
    }

    public static Scenario cluster() {
        return scenario("""
                name: A cluster
                duration: 20s
                server: {cluster-enabled: yes, cluster-node-timeout: 2000}
                nodes:
                  m: {role: master, count: 3}
                  r: {role: replica, count: 3, replicaof: m}
                  app: {role: client, master-name: m1}
                timeline:
                  - {at: 1s, crash: m1}
                """);
    }

    /** A cache whose master stays up, and whose keys all expire after 2 s. */
    public static Scenario cache() {
        return scenario("""
                name: A cache
                duration: 4s
                cache: {reads-per-second: 2000, keys: 2000, start: preloaded, ttl: 2s, ttl-jitter: 0%}
                database: {capacity: 100, queue: 10}
                nodes:
                  m1: {role: master}
                  s1: {role: sentinel}
                  app: {role: client}
                """);
    }

    public static Scenario hostile() {
        return crash(2).with("name", HOSTILE).with("description", HOSTILE).with("nodes.m1.master-name", HOSTILE);
    }

    public static Scenario scenario(String yaml) {
        return ScenarioFile.parse("example", yaml).scenario();
    }

    /** Two sentinels split the first vote, and one wins the second. */
    public static Run collision() {
        Scenario scenario = crash(2).with("sentinel.quorum", 1);
        return LongStream.rangeClosed(1, 100)
                .mapToObj(seed -> Simulation.run(scenario, seed))
                .filter(run -> run.metrics().number(Metric.SPLIT_VOTE) == 1)
                .filter(run -> run.metrics().number(Metric.FAILOVERS) == 1)
                .findFirst()
                .orElseThrow();
    }

    /** The page of a run, as if only its sentinels' logs were known. */
    public static Report logged(Run run, String note) {
        List<Event> lines = run.evidence().events().stream()
                .filter(event -> event.role() == 'X')
                .toList();
        return explained(new Evidence(lines, List.of(), null, 0, run.evidence().end()), note);
    }

    public static Report explained(Evidence evidence, String note) {
        Logs logs = new Logs(evidence, List.of(), List.of(), true, null, List.of(note));
        return LogReport.of(logs, Incident.of(evidence, null), List.of(), logs.notes(), note);
    }

    public static SweepResult sweep(Scenario scenario, int runs, String... varied) {
        List<Axis> axes = Arrays.stream(varied).map(Axis::parse).toList();
        return Runner.run(
                new Sweep(List.of(ScenarioFile.of("example.yaml", scenario)), axes, 1, runs), new Parallel(1));
    }

    public static Report report(SweepResult result) {
        return SweepReport.of(result, "sentinel-sim sweep example.yaml");
    }

    public static Tuning tuning(Scenario scenario) {
        return new Tuning(
                scenario,
                "One goal is missed.",
                List.of(new Tuning.Figure(
                        "p99(failover_ms)<3000",
                        "Failover time, 99th percentile",
                        "24 s",
                        "4 s",
                        "under 3 s",
                        Tuning.Status.MISSED)),
                List.of(new Tuning.Paste(
                        "s2: sentinel.conf", List.of("sentinel failover-timeout " + scenario.name() + " 9000"))),
                List.of("A stall of 2 s now causes a failover."),
                List.of("Made up for a test."),
                List.of(
                        new Tuning.Point(1000, 2500, new Rate(90, 100), false),
                        new Tuning.Point(2000, 4000, new Rate(20, 100), true),
                        new Tuning.Point(4000, 6000, new Rate(0, 100), false),
                        new Tuning.Point(60000, Double.POSITIVE_INFINITY, new Rate(0, 100), false)),
                "What the curve measures.",
                2000);
    }

    public static Report comparison(String title) {
        Runs real = new Runs(List.of(Metric.FAILOVER_MS));
        Runs simulated = new Runs(List.of(Metric.FAILOVER_MS));
        for (int seed = 1; seed <= 5; seed++)
            simulated.add(seed, Simulation.run(crash(3), seed).metrics());
        for (int seed = 6; seed <= 8; seed++)
            real.add(seed, Simulation.run(crash(3), seed).metrics());
        real.add(9, Simulation.run(crash(3).with("timeline", null)).metrics());
        return ComparisonReport.of(title, "They agree.", Comparison.of(real, simulated), List.of(title), title);
    }

    public static String html(Report report) {
        return new String(report.files().get(Report.PAGE), UTF_8);
    }
}
