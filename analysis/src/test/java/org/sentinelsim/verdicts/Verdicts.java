package org.sentinelsim.verdicts;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.cure.Cures;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Claim;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.Impact;
import org.sentinelsim.diagnosis.Phase;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.evidence.Steps;
import org.sentinelsim.explore.DeploymentGenerator;
import org.sentinelsim.explore.FaultBudget;
import org.sentinelsim.explore.TimelineGenerator;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.logs.Samples;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.reader.ScenarioReader;
import org.sentinelsim.reader.Trees;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/** What must hold of the diagnosis of any run, checked on the generated run of a seed. */
final class Verdicts {
    /** What a clean failover may take beyond {@code down-after-milliseconds}, the client's retries included. */
    private static final long CLEAN = 5 * Time.SECOND;

    private final Run run;
    private final Diagnosis diagnosis;
    private final String seed;

    Verdicts(long seed) {
        FaultBudget budget = seed % 2 == 0 ? FaultBudget.DEFAULT : FaultBudget.DEFAULT.overwhelming();
        Scenario scenario = new TimelineGenerator(DeploymentGenerator.generate(seed), budget)
                .generate(seed)
                .briefScenario();
        // One run in three stops at any moment, which may be in the middle of an outage.
        Simulation simulation = Simulation.start(scenario, seed);
        simulation.runUntil(
                Time.toDuration(seed % 3 == 0 ? Rng.of(seed, "end").nextLong(scenario.end()) : scenario.end()));
        this.run = simulation.stop();
        this.diagnosis = Diagnosis.of(run.evidence());
        this.seed = "seed " + seed + ": " + diagnosis.headline();
    }

    private long metric(Metric metric) {
        return (Long) requireNonNull(run.metrics().get(metric));
    }

    void checkFigures() {
        Impact impact = diagnosis.impact();
        if (!impact.clients().isEmpty()) {
            assertThat(impact.clients().stream()
                            .mapToLong(Impact.Client::outageMs)
                            .max())
                    .as(seed)
                    .hasValue(metric(Metric.WRITE_OUTAGE_MS));
            assertThat(impact.resumed()).as(seed).isEqualTo(run.metrics().get(Metric.WRITES_RESUMED));
            Impact.Client worst = impact.clients().get(0);
            if (!worst.isCalm())
                assertThat(diagnosis.headline()).as(seed).contains(" " + Words.millis(worst.outageMs()));
            assertThat(diagnosis.headline().contains("when the run ended"))
                    .as(seed)
                    .isEqualTo(!impact.resumed());
            if (metric(Metric.WRITES_LOST) > 0)
                assertThat(diagnosis.headline())
                        .as(seed)
                        .contains(Words.count(metric(Metric.WRITES_LOST), "acknowledged write"));
        }
        if (diagnosis.masters().size() > 1 || metric(Metric.FAILOVERS) == 0) return;
        List<Phase> phases = diagnosis.phases().stream()
                .filter(phase -> phase.kind().beforePromotion())
                .toList();
        long ms = phases.stream().mapToLong(Phase::ms).sum();
        assertThat(phases.get(0).fromMs() + ms).as(seed).isEqualTo(metric(Metric.FAILOVER_MS));
        assertThat(diagnosis.headline())
                .as(seed)
                .containsPattern("(after|within) " + Words.millis(ms))
                .contains(" " + run.metrics().get(Metric.FINAL_MASTER));
        if (metric(Metric.FAILOVERS) > 1)
            assertThat(diagnosis.headline()).as(seed).contains(metric(Metric.FAILOVERS) + " promotions");
        assertThat(diagnosis.causes().contains(Cause.FALSE_FAILOVER))
                .as(seed)
                .isEqualTo(metric(Metric.FALSE_FAILOVERS) > 0);
    }

    void checkNoTimeIsNegative() {
        checkNoTimeIsNegative(diagnosis, seed);
    }

    static void checkNoTimeIsNegative(Diagnosis diagnosis, String what) {
        assertThat(diagnosis.story()).as(what).allMatch(moment -> moment.ms() >= 0);
        assertThat(diagnosis.phases()).as(what).allMatch(phase -> phase.fromMs() >= 0 && phase.ms() >= 0);
        assertThat(diagnosis.elections()).as(what).allMatch(election -> election.ms() >= 0);
        Stream<String> claims = Stream.<List<? extends Claim>>of(
                        diagnosis.story(), diagnosis.findings(), diagnosis.notes())
                .flatMap(List::stream)
                .map(Claim::text);
        assertThat(Stream.concat(Stream.of(diagnosis.headline()), claims))
                .as(what)
                .noneMatch(text -> text.matches(".*( -\\d[\\d.]* m?s\\b|\\bnull\\b).*"));
    }

    void checkHarmHasACause() {
        Impact impact = diagnosis.impact();
        if (!impact.resumed() || (diagnosis.gate() != null && diagnosis.gate().isStuck()))
            assertThat(diagnosis.causes()).as(seed).isNotEmpty();
        for (Impact.Client client : impact.clients()) {
            long pause = run.scenario().requireNode(client.name()).settings().get(ClientConf.WRITE_EVERY);
            if (client.outageMs() > Time.millis(slowestDetection() + CLEAN + pause))
                assertThat(diagnosis.causes()).as(seed).isNotEmpty();
        }
        for (Fact.Writes ledger : run.evidence().facts(Fact.Writes.class)) {
            boolean longLoss = ledger.bursts().stream()
                    .anyMatch(burst -> burst.lost() > 1
                            && burst.lost() == burst.acked()
                            && burst.to() - burst.from() > Time.SECOND);
            if (longLoss
                    || ledger.losses().stream().anyMatch(loss -> loss.mechanism() != Fact.Mechanism.UNREPLICATED_TAIL))
                assertThat(diagnosis.causes()).as(seed).anyMatch(cause -> cause.kind() == Cause.Kind.DATA);
        }
    }

    private long slowestDetection() {
        return run.scenario().nodes(Role.SENTINEL).stream()
                .flatMap(node -> node.monitors().values().stream())
                .mapToLong(settings -> settings.get(SentinelConf.DOWN_AFTER))
                .max()
                .orElse(0);
    }

    /** Each incident that is read from the text of the run's logs, against what the run knows. */
    void checkLogsClaimNothingFalse(Path folder) throws IOException {
        if (run.evidence().events().stream().noneMatch(event -> event.role() == 'X')) return;
        for (NodeSpec node : run.scenario().nodes())
            Files.write(folder.resolve(node.name() + ".log"), run.log(node.name()));
        List<Incident> incidents = Samples.incidents(Samples.read(folder));
        PathUtils.cleanDirectory(folder);
        Steps steps = run.evidence().history().steps();
        for (Incident incident : incidents) {
            Diagnosis read = incident.diagnosis();
            String what = seed + " The logs say: " + read.headline();
            checkNoTimeIsNegative(read, what);
            for (Finding finding : read.findings())
                assertThat(isBorneOut(finding, steps))
                        .as("%s %s", what, finding.text())
                        .isTrue();
            if (read.detectionMs() != null
                    && steps.played().stream()
                            .noneMatch(step -> step.step().command().contains("down-after")))
                assertThat(read.detectionMs()).as(what).isLessThanOrEqualTo(Time.millis(slowestDetection()) + 200);
            for (NodeSpec node : run.scenario().nodes()) {
                if (!read.headline().contains(" " + node.name() + " had not died")) continue;
                long at = timeOf(incident.evidence().events().stream()
                        .filter(event ->
                                event.type() == EventType.SWITCH_MASTER || event.type() == EventType.PROMOTED_SLAVE)
                        .filter(event -> event.at() >= incident.evidence().origin())
                        .findFirst()
                        .orElseThrow());
                assertThat(steps.status(node.name(), at)).as(what).isNotEqualTo(Steps.Status.STOPPED);
            }
        }
    }

    private boolean isBorneOut(Finding finding, Steps steps) {
        List<Event> lines = finding.events();
        return switch (finding.cause()) {
            case UNKNOWN -> true;
            case ALL_SERVERS_DOWN -> diagnosis.causes().contains(Cause.NO_GOOD_REPLICA);
            case LEADER_LOST ->
                diagnosis.causes().contains(Cause.LEADER_LOST)
                        || !steps.aimedAt(lines.get(0).node(), 0, Time.NEVER).isEmpty();
            case SLOW_QUORUM -> timeOf(lines.get(1)) - timeOf(lines.get(0)) > 3 * Time.SECOND;
            case NEW_MASTER_DOWN ->
                lines.get(0).about().address().equals(lines.get(1).about().address())
                        && timeOf(lines.get(0)) <= timeOf(lines.get(1));
            default -> diagnosis.causes().contains(finding.cause());
        };
    }

    /** When a line of the logs was really written. */
    private long timeOf(Event line) {
        return run.evidence().events().stream()
                .filter(event -> event.node().equals(line.node())
                        && event.type() == line.type()
                        && Time.millis(event.clock()) == Time.millis(line.clock()))
                .findFirst()
                .orElseThrow()
                .at();
    }

    /** Returns how many cures there were. Each is applied as a user would, and tried on seeds that it has not seen. */
    int checkCuresHelp(int runs) {
        List<Finding> cured = Cures.tryOn(run, diagnosis).findings().stream()
                .filter(finding -> finding.cure() != null)
                .toList();
        for (Finding finding : cured) {
            Map<String, Object> tree = run.scenario().tree();
            for (Map.Entry<String, @Nullable Object> change :
                    requireNonNull(finding.cure()).set().entrySet())
                tree = Trees.set(tree, change.getKey(), change.getValue());
            List<Diagnosis> before = fresh(run.scenario(), runs);
            List<Diagnosis> after = fresh(ScenarioReader.read(tree), runs);
            List<ToLongFunction<Diagnosis>> harms = finding.cause().kind() == Cause.Kind.DATA
                            && before.stream().anyMatch(each -> each.impact().lost() > 0)
                    ? List.of(each -> each.impact().lost())
                    : List.of(
                            each -> each.causes().contains(finding.cause()) ? 1 : 0,
                            Verdicts::outageMs,
                            each -> each.impact().lost());
            assertThat(harms)
                    .as("%s %s", seed, finding.advice())
                    .anyMatch(harm -> after.stream().mapToLong(harm).sum()
                            < before.stream().mapToLong(harm).sum());
        }
        return cured.size();
    }

    private static long outageMs(Diagnosis diagnosis) {
        return diagnosis.impact().clients().stream()
                .mapToLong(Impact.Client::outageMs)
                .max()
                .orElse(diagnosis.phases().stream().mapToLong(Phase::ms).sum());
    }

    private List<Diagnosis> fresh(Scenario scenario, int runs) {
        return LongStream.range(0, runs)
                .mapToObj(i -> Diagnosis.of(
                        Simulation.run(scenario, run.seed() + 1000 + i).evidence()))
                .toList();
    }
}
