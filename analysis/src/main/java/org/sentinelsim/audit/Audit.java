package org.sentinelsim.audit;

import static org.sentinelsim.kernel.Lists.groupBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.sentinelsim.conf.Assumption;
import org.sentinelsim.conf.ConfigWarning;
import org.sentinelsim.conf.Place;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.file.InputException;
import org.sentinelsim.scenario.ClientPolicy;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.slots.Sharding;
import org.sentinelsim.sweep.Parallel;

/** The plan of an audit. Each master is audited by itself, and masters that are set up alike only once. */
public final class Audit {
    /** Runs of each fault, unless the user asks for another number. */
    public static final int RUNS = 20;

    public static final int MOST_RUNS = 10_000;
    /** Messages and ticks of the standard faults, as {@link Limits#work} estimates them: under an hour of computing. */
    public static final double WORK = 2e10;

    /**
     * The result for one master.
     *
     * @param masters its name, then those of the masters that are set up like it
     * @param table an outcome for each standard fault, after one for no fault at all
     * @param findings the gravest first
     * @param libraries how client libraries fare, if the deployment takes writes at all
     * @param named whether those are the user's own, and not all with their defaults
     */
    public record Report(
            List<String> masters,
            List<FaultOutcome> table,
            List<AuditFinding> findings,
            List<ClientRow> libraries,
            boolean named) {}

    private record Subject(MasterSetup setup, List<Drill> drills, List<String> masters, List<NamedClient> clients) {}

    private final Source source;
    private final int runs;
    private boolean comparesDefaults;
    private final Map<Object, Subject> subjects = new LinkedHashMap<>();

    /**
     * Plans the audit of a scenario, whose timeline is not used.
     *
     * @throws InputException if it would take too long
     */
    public Audit(Scenario scenario, Source source, int runs) {
        if (runs < 1 || runs > MOST_RUNS) throw new InputException("--runs must be from 1 to " + MOST_RUNS);
        if (Sharding.isCluster(scenario))
            throw new InputException("audit checks Sentinel deployments, and this is a cluster; try explore on it");
        this.source = source;
        this.runs = runs;
        MasterSetups setups = new MasterSetups(scenario);
        double work = 0;
        for (NodeSpec master : scenario.masters().values()) {
            MasterSetup setup = setups.of(master, true);
            List<NamedClient> clients = setups.librariesOf(master);
            Subject subject = subjects.computeIfAbsent(
                    List.of(
                            setup.shape(),
                            assumedOf(setup),
                            clients.stream().map(NamedClient::options).toList()),
                    unseen -> new Subject(setup, Drill.standard(setup), new ArrayList<>(), new ArrayList<>(clients)));
            subject.masters().add(master.masterName());
            if (subject.masters().size() > 1) continue;
            work += Limits.work(DrillRunner.scenario(setup, Drill.killMaster(setup), 0))
                    * subject.drills().size()
                    * runs;
            if (work > WORK) {
                throw new InputException("this audit would take hours: over " + (long) (WORK / 1e9)
                        + " billion messages, the limit. Use fewer --runs, or audit fewer masters at a time");
            }
        }
    }

    /** Also checks these libraries. If there are none here or in the scenario, it compares all with their defaults. */
    public Audit withClients(List<NamedClient> clients) {
        subjects.values().forEach(subject -> subject.clients().addAll(clients));
        comparesDefaults = true;
        return this;
    }

    private List<List<Assumption.Topic>> assumedOf(MasterSetup setup) {
        return setup.servers().stream()
                .map(node -> source.assumptions().stream()
                        .filter(assumption -> assumption.nodes().contains(node.name()))
                        .map(Assumption::topic)
                        .toList())
                .toList();
    }

    /** How many steps {@link #run} reports. */
    public long steps() {
        return subjects.values().stream()
                .mapToLong(subject -> 2L * subject.drills().size())
                .sum();
    }

    public List<Report> run(Parallel parallel, LongConsumer progress) {
        return subjects.values().stream()
                .map(subject -> report(subject, new DrillRunner(parallel, runs), progress))
                .toList();
    }

    private Report report(Subject subject, DrillRunner runner, LongConsumer progress) {
        MasterSetup setup = subject.setup();
        List<FaultOutcome> table = new ArrayList<>();
        for (Drill drill : subject.drills()) {
            table.add(runner.run(setup, drill));
            progress.accept(1);
        }
        Suspects suspects = new Suspects(setup, new ArrayList<>());
        new StartChecks(setup, suspects).apply(table.get(0));
        // Where pods are, and how they find each other, is for their chart to say.
        boolean onHosts = setup.pods().isEmpty();
        if (onHosts) new AddressChecks(setup, suspects).apply(table.get(0), source.origins());
        new ProxyChecks(setup, suspects).apply(table.get(0));
        new ReachChecks(setup, suspects).apply(table.get(0));
        new AccessChecks(setup, suspects).apply(table);
        if (onHosts) new ElectionChecks(setup, setup.sentinels(), suspects).apply(source.assumptions(), runner);
        if (onHosts) new DataChecks(setup, suspects).apply(table);
        setup.pods()
                .ifPresent(
                        pods -> new PodChecks(setup, pods.release(), pods, source.origins(), runner, suspects).apply());
        new SettingChecks(setup, suspects).apply();
        progress.accept(table.size() / 2);
        List<AuditFinding> findings = new ArrayList<>();
        if (subject.equals(subjects.values().iterator().next())) findings.addAll(doubts());
        // With one server, one sentinel and a grave warning about their files, faults would show nothing more.
        boolean unknown =
                setup.processes().size() == 2 && source.doubts().stream().anyMatch(ConfigWarning::grave);
        if (!unknown) findings.addAll(new Judge(setup, suspects.all(), source, runner).findings(table));
        List<ClientRow> libraries = List.of();
        boolean named = !subject.clients().isEmpty();
        if (!unknown && !setup.sentinels().isEmpty() && table.get(0).writable().hits() > 0) {
            ClientChecks clients = new ClientChecks(setup, runner);
            subject.clients().forEach(clients::check);
            if (!named
                    && comparesDefaults
                    && setup.clients().get(0).settings().get(ClientConf.POLICY) == ClientPolicy.DEFAULT)
                clients.compareDefaults();
            // That one is about the careful client, which this user does not have.
            if (named) findings.removeIf(finding -> finding.code().equals("manual-failover-loss"));
            findings.addAll(clients.findings);
            libraries = clients.rows;
        }
        findings.sort(Comparator.comparing(AuditFinding::severity));
        progress.accept(table.size() - table.size() / 2);
        return new Report(List.copyOf(subject.masters()), table, findings, libraries, named);
    }

    /** The warnings of the import as findings. The same warning about several files is one finding. */
    private List<AuditFinding> doubts() {
        Map<String, List<ConfigWarning>> alike = groupBy(source.doubts(), ConfigWarning::message);
        return alike.values().stream()
                .map(same -> {
                    ConfigWarning first = same.get(0);
                    List<Place> places = same.stream()
                            .flatMap(doubt -> doubt.places().stream())
                            .distinct()
                            .toList();
                    return new AuditFinding(
                            first.code(),
                            first.grave() ? AuditFinding.Severity.ERROR : AuditFinding.Severity.WARNING,
                            first.message(),
                            places,
                            null,
                            List.of(),
                            null);
                })
                .toList();
    }
}
