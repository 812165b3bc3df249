package org.sentinelsim.reports;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Run;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.file.YamlWriter;
import org.sentinelsim.reports.chart.Numbers;
import org.sentinelsim.reports.chart.RunCharts;
import org.sentinelsim.reports.page.Account;
import org.sentinelsim.reports.page.Page;
import org.sentinelsim.reports.page.Report;
import org.sentinelsim.reports.page.TextTable;
import org.sentinelsim.reports.replay.Replay;
import org.sentinelsim.scenario.Limits;

/** The page of {@code run}: the account that {@code explain} also gives, and a replay. */
public record RunReport(
        Run run,
        Account account,
        @Nullable TextTable commands,
        List<String> violations,
        @Nullable CompletableFuture<Replay> replay,
        String scenario,
        String command) {
    private static final int VIOLATIONS = 10;
    private static final int LONGEST_SCENARIO = 100_000;

    /** The report of a simulated run, which {@code command} repeats. */
    public static Report of(Run run, String command) {
        return of(run, run.diagnosis(), command);
    }

    /** The same, for a caller who has the run's diagnosis already. */
    public static Report of(Run run, Diagnosis diagnosis, String command) {
        Page page = new Page();
        Incident whole = new Incident(diagnosis.master(), run.evidence(), run.metrics(), diagnosis);
        Account account = Account.of(page, whole, new RunCharts(run.evidence(), diagnosis, run), "", "", 1);
        TextTable commands = CommandsTable.of(page, run.evidence());
        CompletableFuture<Replay> replay = null;
        if (Limits.isTooBusyToReplay(run.scenario())) page.leaveOut("The replay: too many messages a second.");
        else replay = CompletableFuture.supplyAsync(() -> new Replay(run, diagnosis));
        List<String> violations = page.first(VIOLATIONS, run.violations(), "broken invariants").stream()
                .map(broken -> "The invariant " + broken.invariant() + " was broken: " + broken.detail())
                .toList();
        String scenario = YamlWriter.write(run.scenario());
        if (scenario.length() > LONGEST_SCENARIO)
            page.leaveOut("The end of the scenario; scenario.yaml has all of it.");
        return page.render(
                "run",
                new RunReport(
                        run,
                        account,
                        commands,
                        violations,
                        replay,
                        Numbers.shortened(scenario, LONGEST_SCENARIO),
                        command));
    }

    /** Waits for the replay, which is recorded while the charts are drawn. */
    public Map<String, Object> recording() {
        Replay recorded = requireNonNull(replay).join();
        recorded.leftOut().forEach(account.page()::leaveOut);
        return recorded.tree();
    }
}
