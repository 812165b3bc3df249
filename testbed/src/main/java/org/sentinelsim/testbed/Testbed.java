package org.sentinelsim.testbed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.agreement.Recording;
import org.sentinelsim.agreement.Runs;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.testbed.driver.Folders;
import org.sentinelsim.testbed.driver.RealProtocol;
import org.sentinelsim.testbed.driver.Result;

/** Records trials of one scenario on real servers. Closing it, from any thread, ends them and removes their files. */
public final class Testbed implements AutoCloseable {
    public static final int MOST_TRIALS = 2_000;
    /** What one machine is asked to run at a time, unless the caller knows better. */
    public static final int USUAL_NODES = 240;

    public static final int MOST_NODES = 2_000;

    /** The mean time that a deployment takes to settle. */
    private static final long SETTLING = 33 * Time.SECOND;

    private final Machine machine;
    private final Conditions conditions;
    private final @Nullable HaproxyBinary haproxy;
    private final Map<Engine, ServerBinary> servers;
    private final List<InstalledLibrary> libraries;
    private final DriverProcess driverProcess = new DriverProcess();

    /**
     * What the trials showed.
     *
     * @param recording with the scenario as it was really played
     * @param logs the files of the first trial of each outcome, by their path in a recording's folder
     */
    public record Trials(Recording recording, Map<String, String> logs) {}

    /**
     * Checks the scenario and the machine, and starts nothing.
     *
     * @param named the servers to choose from; if none, those among the programs
     * @throws ScenarioException if the scenario cannot be played for real
     */
    public Testbed(Scenario scenario, List<Path> named, Programs programs) {
        machine = Machine.probe(programs);
        conditions = new Conditions(scenario);
        conditions.allowForTheNetwork(machine.wires() != null);
        Playable.check(conditions.scenario, machine);
        servers = conditions.chooseServers(ServerBinary.find(named, programs));
        conditions.note("The trials ran on " + servers() + ".");
        libraries = InstalledLibrary.findAll(conditions.scenario, programs);
        libraries.forEach(library -> conditions.note(library.note()));
        haproxy = HaproxyBinary.find(conditions.scenario, programs);
        if (haproxy != null) conditions.note("The proxy was HAProxy " + haproxy.version() + ".");
        conditions.allowForTheMachine();
    }

    /** Their products and versions. */
    public String servers() {
        return servers.values().stream().map(ServerBinary::toString).collect(Collectors.joining(" and "));
    }

    /** How long the trials will take if none is dropped. */
    public long expectedTime(int trials, int sideBySide) {
        return (trials + sideBySide - 1) / sideBySide * (SETTLING + conditions.scenario.end());
    }

    /** Plays trials until enough were on time. {@code progress} is called for each of those. */
    public Trials record(int trials, int sideBySide, Runnable progress) throws IOException {
        Map<String, String> programs = new LinkedHashMap<>();
        servers.forEach((engine, server) -> programs.put(engine.toString(), server.program()));
        if (haproxy != null) programs.put(HaproxyConf.ROLE.name(), haproxy.program());
        driverProcess.open(machine, conditions.scenario, programs, libraries);
        List<RealRun> runs = play(trials, sideBySide, progress);
        driverProcess.close();
        conditions.useLatency(median(runs, Result.Played::latency), median(runs, Result.Played::overshoot));
        conditions.useConfigWrite(median(runs, Result.Played::configWrite), driverProcess.imposesConfigWrite());
        return trials(runs);
    }

    private List<RealRun> play(int trials, int sideBySide, Runnable progress) throws IOException {
        SortedMap<Integer, RealRun> runs = new TreeMap<>();
        SortedSet<Integer> running = new TreeSet<>();
        int started = 0;
        int dropped = 0;
        // The first to start are kept, not the first to end, which would be those that settled for the shortest time.
        while ((running.isEmpty() ? runs : runs.headMap(running.first())).size() < trials) {
            while (running.size() < sideBySide && started - dropped < trials + spares(trials)) {
                running.add(++started);
                driverProcess.start(started);
            }
            Result result = driverProcess.next();
            running.remove(result.trial());
            Path folder = driverProcess.folder(result.trial());
            if (result.failure() != null) throw new IOException("a real trial failed: " + result.failure());
            if (result.played() != null) {
                runs.put(result.trial(), RealRun.read(conditions.scenario, result.trial(), result.played(), folder));
                if (runs.size() <= trials) progress.run();
            } else if (++dropped > 4 * runs.size() + 3 * sideBySide) {
                throw new IOException(tooBusy(dropped));
            }
            Folders.delete(folder);
        }
        if (dropped > 0) {
            conditions.note(
                    "Trials dropped, whatever their outcome, because a timer fired over 25ms late: " + dropped + ".");
        }
        return runs.values().stream().limit(trials).toList();
    }

    /** So that a few dropped trials do not cost another round. */
    private static int spares(int trials) {
        return trials / 10;
    }

    private String tooBusy(int dropped) {
        return "this machine is too busy: in " + dropped + " trials a timer fired over 25ms late. Stop other work, or"
                + " lower --parallel" + (machine.chrt() != null ? "" : ", or allow real-time priority (ulimit -r 10)");
    }

    private static long median(List<RealRun> runs, ToLongFunction<Result.Played> figure) {
        return runs.stream().map(RealRun::played).mapToLong(figure).sorted().toArray()[runs.size() / 2];
    }

    private Trials trials(List<RealRun> runs) {
        RealProtocol protocol = RealProtocol.of(conditions.scenario);
        Runs table = new Runs(
                Metric.of(conditions.scenario).stream().filter(protocol::logs).toList());
        Map<String, String> logs = new LinkedHashMap<>();
        Set<String> outcomes = new HashSet<>();
        for (RealRun run : runs) {
            table.add(run.trial(), run.metrics());
            if (!outcomes.add(run.outcome())) continue;
            run.files().forEach((name, text) -> logs.put("logs/" + run.outcome() + "/" + name, text));
        }
        return new Trials(
                new Recording(ScenarioFile.of(Recording.SCENARIO, conditions.scenario), table, conditions.notes), logs);
    }

    @Override
    public void close() {
        driverProcess.close();
    }
}
