package org.sentinelsim.testbed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.Id;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.file.YamlWriter;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.logs.Logs;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.testbed.driver.Result;

/**
 * A trial that was played to its end.
 *
 * @param files its logs, and a {@code trial.yaml} with what is needed to read them, by name
 */
record RealRun(int trial, Result.Played played, Metrics metrics, Map<String, String> files) {

    static RealRun read(Scenario scenario, int trial, Result.Played played, Path folder) throws IOException {
        // A log has whole milliseconds, so time 0 must too, or an event could seem to precede its cause.
        long zero = Time.millis(played.zero() + played.origin()) * Time.MS - played.origin();
        Map<String, String> addresses = new LinkedHashMap<>();
        List<Fact> facts = new ArrayList<>();
        for (Result.Boot boot : played.boots()) {
            addresses.put(boot.node(), boot.ip());
            Address address = new Address(boot.ip(), boot.port());
            facts.add(new Fact.Booted(boot.at(), boot.node(), scenario.engine(), address, Id.ZERO, true, 0));
        }
        Map<String, String> files = new LinkedHashMap<>();
        List<Event> events = new ArrayList<>();
        for (String node : addresses.keySet()) {
            Path log = folder.resolve(node + ".log");
            if (!Files.exists(log)) continue;
            files.put(node + ".log", Files.readString(log).replace(folder.toString(), "."));
            for (Event event : Logs.events(log, node)) {
                if (event.at() - zero <= scenario.end()) events.add(event.movedTo(event.at() - zero));
            }
        }
        for (NodeSpec proxy : scenario.nodes(HaproxyConf.ROLE)) {
            Path log = folder.resolve(proxy + ".txt");
            if (Files.exists(log))
                files.put(proxy + ".txt", Files.readString(log).replace(folder.toString(), "."));
        }
        events.sort(Comparator.comparingLong(Event::at));
        Supplier<Metrics> measure =
                () -> Metrics.of(new Evidence(events, facts, scenario, played.origin(), scenario.end()));
        Map<String, Metrics> masters = measure.get().masters();
        for (Result.Writes writes : played.writes()) {
            Object last = Objects.requireNonNull(masters.get(writes.master())).get(Metric.FINAL_MASTER);
            facts.add(ledger(writes, String.valueOf(last), scenario.end()));
        }
        Map<String, Object> about = new LinkedHashMap<>();
        about.put("trial", trial);
        about.put("first-step-at", Logs.stamp(zero + played.origin()));
        about.put("addresses", addresses);
        files.put("trial.yaml", YamlWriter.write(about));
        return new RealRun(trial, played, measure.get(), files);
    }

    private static Fact.Writes ledger(Result.Writes writes, String finalMaster, long end) throws IOException {
        List<Fact.Share> shares = writes.shares().get(finalMaster);
        if (shares == null) throw new IOException("the final master, " + finalMaster + ", would not show its data");
        Fact.Share all = shares.stream().reduce(new Fact.Share("", 0, 0, 0), Fact.Share::plus);
        return new Fact.Writes(
                end, writes.master(), all.acked(), all.lost(), writes.silences(), shares, null, List.of(), List.of());
    }

    /** Trials of one outcome have much the same logs. */
    String outcome() {
        return "rounds-" + metrics.get(Metric.ELECTION_ROUNDS) + "-failovers-" + metrics.get(Metric.FAILOVERS);
    }
}
