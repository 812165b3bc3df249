package org.sentinelsim.audit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.audit.AuditFinding.Demonstration;
import org.sentinelsim.audit.AuditFinding.Fix;
import org.sentinelsim.audit.AuditFinding.Severity;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.LibraryOptions;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.stats.Sample;

/** Puts client libraries through the faults in which they differ, and finds the options that help each. */
final class ClientChecks {
    /** Enough for a comparison that nobody has asked for, and to tell which options do nothing. */
    private static final int FEW_RUNS = 10;

    /** A smaller difference in the harm of one fault, in milliseconds of outage, is not worth an option. */
    private static final double WORTHWHILE = 750;

    final List<ClientRow> rows = new ArrayList<>();
    final List<AuditFinding> findings = new ArrayList<>();

    private final MasterSetup setup;
    private final DrillRunner runner;
    private final List<Drill> drills;

    /** The setup's own client is the careful one that the libraries are held against. */
    ClientChecks(MasterSetup setup, DrillRunner runner) {
        this.setup = setup;
        this.runner = runner;
        this.drills = List.of(
                Drill.killMaster(setup),
                Drill.lose(setup, setup.master().host()),
                Drill.longStall(setup),
                Drill.manualFailover(setup));
    }

    void compareDefaults() {
        rows.addAll(sideBySide(NamedClient.all(), Math.min(FEW_RUNS, runner.runs())));
    }

    /** No client sees another, so one run serves them all. */
    List<ClientRow> sideBySide(List<NamedClient> clients, int runs) {
        MasterSetup shared = with(clients);
        List<ClientRow> found = new ArrayList<>();
        for (int i = 0; i < clients.size(); i++) {
            String node = shared.clients().get(i).name();
            List<ClientRow.Cell> cells = drills.stream()
                    .map(drill -> runner.run(shared, drill, runs).of(node))
                    .toList();
            found.add(new ClientRow(clients.get(i), Map.of(), cells));
        }
        return found;
    }

    private MasterSetup with(List<NamedClient> clients) {
        Map<String, Object> careful = setup.entry(setup.clients().get(0));
        return setup.withClients(
                clients.stream().map(client -> client.inPlaceOf(careful)).toList());
    }

    private ClientRow alone(NamedClient client, Map<String, Object> fix) {
        return new ClientRow(
                client,
                fix,
                sideBySide(List.of(client.with(fix)), runner.runs()).get(0).cells());
    }

    void check(NamedClient client) {
        ClientRow today = alone(client, Map.of());
        ClientRow fixed = cure(today).orElse(null);
        rows.add(today);
        if (fixed != null) rows.add(fixed);
        // A fault that the careful client does not survive either is the deployment's.
        Optional<Integer> stuck = faults().stream()
                .filter(i -> today.cells().get(i).stuck().hits() > 0
                        && Harm.NO_WRITES.amount(runner.run(setup, drills.get(i))) == 0)
                .max(Comparator.comparingInt(i -> today.cells().get(i).stuck().hits()));
        if (stuck.isPresent()) {
            int fault = stuck.get();
            boolean cured = fixed != null
                    && fixed.cells().get(fault).stuck().hits() * 2
                            < today.cells().get(fault).stuck().hits();
            String message = "The servers recover, but " + title(client) + " does not."
                    + (cured ? "" : " None of the options that were tried cures that.");
            report("client-stuck", Severity.WARNING, message, fault, today, cured ? fixed : null);
            if (cured) return;
        }
        if (fixed == null) return;
        int fault = Collections.max(faults(), Comparator.comparingDouble(i -> gain(today, fixed, i)));
        String message = "With other options, " + title(client) + " would come through a failover better.";
        report("client-options", Severity.NOTE, message, fault, today, fixed);
    }

    private List<Integer> faults() {
        return IntStream.range(0, drills.size()).boxed().toList();
    }

    /** The recommended options, less those that do nothing here. */
    private Optional<ClientRow> cure(ClientRow today) {
        NamedClient client = today.client();
        Map<String, Object> all = client.library()
                .missingFrom(with(List.of(client)).clients().get(0).settings(), Integer.MAX_VALUE);
        if (all.isEmpty()) return Optional.empty();
        ClientRow best = alone(client, all);
        List<String> lastFirst = new ArrayList<>(all.keySet());
        Collections.reverse(lastFirst);
        for (String key : lastFirst) {
            Map<String, Object> fewer = new LinkedHashMap<>(best.fix());
            fewer.remove(key);
            ClientRow without = alone(client, fewer);
            if (!isBetter(alone(client, all), without)) best = without;
        }
        return isBetter(best, today) && !isBetter(today, best) ? Optional.of(best) : Optional.empty();
    }

    /** Whether it does clearly better in some fault. */
    private boolean isBetter(ClientRow one, ClientRow other) {
        return faults().stream().anyMatch(fault -> gain(other, one, fault) > WORTHWHILE);
    }

    private static double gain(ClientRow before, ClientRow after, int fault) {
        return before.cells().get(fault).harm() - after.cells().get(fault).harm();
    }

    private static String title(NamedClient client) {
        String library = client.library().name();
        return client.name().equalsIgnoreCase(library) ? library : client.name() + " (" + library + ")";
    }

    private void report(
            String code, Severity severity, String message, int fault, ClientRow today, @Nullable ClientRow fixed) {
        LibraryOptions library = today.client().library();
        Fix fix = null;
        if (fixed != null)
            fix = new Fix(
                    "Give " + library.name() + " these options:",
                    library.code(fixed.fix()),
                    List.of(),
                    demonstrate("", fixed, fault, false));
        Demonstration shown = demonstrate(drills.get(fault).label() + ": ", today, fault, true);
        findings.add(new AuditFinding(code, severity, message, List.of(), shown, List.of(), fix));
    }

    private Demonstration demonstrate(String setting, ClientRow row, int fault, boolean showing) {
        ClientRow.Cell cell = row.cells().get(fault);
        FaultOutcome outcome = runner.run(with(List.of(row.client().with(row.fix()))), drills.get(fault));
        Rate stuck = cell.stuck();
        Sample outage = cell.sample(Metric.WRITE_OUTAGE_MS);
        boolean showsStuck = showing && stuck.hits() > 0;
        RunDamage example = outcome.trials.get(outage.runAt(showsStuck ? 1 : 0.5));
        String text = stuck.hits() > 0
                ? "it cannot write at the end of " + stuck.hits() + " of " + Words.count(stuck.runs(), "run")
                : "in the median of " + Words.count(stuck.runs(), "run") + ", writes stop for "
                        + Words.millis((long) outage.quantile(0.5)) + " and "
                        + (long) cell.sample(Metric.WRITES_LOST).quantile(0.5) + " are lost";
        return new Demonstration(setting + text, Harm.NO_WRITES.replay(example));
    }
}
