package org.sentinelsim.explore;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.invariant.Violation;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Condition;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.scenario.Values;
import org.sentinelsim.stats.Sample;

/**
 * What a search looks for besides broken invariants.
 *
 * @param conditions that must hold together; if there are none, lost writes and deployments that do not recover
 */
record SearchGoal(List<Condition> conditions) {
    private static final List<Metric> OF_A_FAILOVER =
            List.of(Metric.ODOWN_MS, Metric.ELECTED_MS, Metric.FAILOVER_MS, Metric.LAST_SWITCH_MS, Metric.DEMOTED_MS);

    /** The symptoms of a run, each with a sentence that says what went wrong. */
    Map<Symptom, String> examine(TrialOutcome outcome) {
        Map<Symptom, String> found = new TreeMap<>();
        for (Violation violation : outcome.run().violations()) {
            found.putIfAbsent(
                    new Symptom(Symptom.Kind.BROKEN_INVARIANT, violation.invariant()),
                    "At " + Words.millis(violation.time().toMillis()) + ", " + violation.detail() + ".");
        }
        if (conditions.isEmpty()) {
            addLosses(outcome, Symptom.Kind.LOST_WRITES, found);
            for (DeploymentState standing : outcome.states()) addUnrecovered(outcome, standing, found);
        } else if (matches(outcome)) {
            if (conditions.stream().anyMatch(condition -> condition.metric() == Metric.WRITES_LOST))
                addLosses(outcome, Symptom.Kind.MATCH, found);
            if (found.keySet().stream().noneMatch(symptom -> symptom.kind() == Symptom.Kind.MATCH))
                addCauses(outcome, found);
        }
        return found;
    }

    /** Conditions that the run meets, for a finding's {@code expect}. */
    List<String> expectations(Symptom symptom, Metrics metrics) {
        if (symptom.kind() == Symptom.Kind.MATCH)
            return conditions.stream().map(Condition::toString).toList();
        if (symptom.kind() == Symptom.Kind.LOST_WRITES) return List.of("writes_lost>0");
        if (symptom.kind() == Symptom.Kind.NO_FAILOVER && metrics.get(Metric.FAILOVER_MS) == null)
            return List.of("failover_ms=never");
        return Stream.of(Metric.FAILOVERS, Metric.FINAL_MASTER)
                .map(metric -> metric.key() + "=" + metrics.get(metric))
                .toList();
    }

    private boolean matches(TrialOutcome outcome) {
        return conditions.stream()
                .allMatch(condition -> condition.holds(outcome.run().metrics())
                        && (!OF_A_FAILOVER.contains(condition.metric()) || timesAFailover(outcome)));
    }

    /**
     * A failover's times count from the first fault, so a harmless first fault would make a later failover look slow. And
     * {@code failover_ms=never} is worth finding only where a failover was needed.
     */
    private static boolean timesAFailover(TrialOutcome outcome) {
        Metrics metrics = outcome.run().metrics();
        if (metrics.failovers() == 0) return outcome.states().stream().anyMatch(standing -> !standing.hasMaster());
        return outcome.trial().faults().size() == 1
                || Sample.valueOf(metrics, Metric.SDOWN_MS)
                        <= (double) Time.millis(
                                Timescale.of(outcome.trial().deployment()).detection());
    }

    private static void addLosses(TrialOutcome outcome, Symptom.Kind kind, Map<Symptom, String> found) {
        for (Fact.Writes writes : outcome.run().evidence().facts(Fact.Writes.class)) {
            for (Fact.Loss loss : writes.losses()) {
                String how = switch (loss.mechanism()) {
                    case UNREPLICATED_TAIL -> "but had not passed on to its successor";
                    case SPLIT_BRAIN -> "after its successor had been promoted";
                    case EMPTY_RESTART -> "before a master restarted without its latest data";
                    case STALE_PROMOTION -> "before a server was promoted that had not been following it";
                    case BROKEN_MIGRATION -> "to a key that was left behind when its slot moved";
                };
                String cause = loss.mechanism() == Fact.Mechanism.SPLIT_BRAIN
                        ? Cause.TWO_MASTERS.code()
                        : Values.wordFor(loss.mechanism());
                found.putIfAbsent(
                        new Symptom(kind, cause),
                        "Lost: " + Words.count(loss.writes(), "write") + " that " + loss.server() + " acknowledged "
                                + how + ".");
            }
        }
    }

    private static void addUnrecovered(TrialOutcome outcome, DeploymentState standing, Map<Symptom, String> found) {
        if (standing.hasMaster()) {
            standing.dispute()
                    .ifPresent(dispute -> found.putIfAbsent(
                            new Symptom(Symptom.Kind.NO_AGREEMENT, dispute.cause()),
                            "Several retries after the last fault, " + dispute.text() + "."));
            return;
        }
        Diagnosis diagnosis = outcome.run().diagnosis().masters().get(standing.name);
        Gate gate = diagnosis == null ? null : diagnosis.gate();
        String text = "Several retries after the last fault, no server of " + standing.name + " is master.";
        if (gate == null) found.putIfAbsent(new Symptom(Symptom.Kind.NO_FAILOVER, Cause.UNKNOWN.code()), text);
        else found.putIfAbsent(new Symptom(Symptom.Kind.NO_FAILOVER, causeAt(gate.kind())), text + " " + gate.text());
    }

    private static String causeAt(Gate.Kind gate) {
        return switch (gate) {
            case DOWN -> "not-marked-down";
            case QUORUM -> Cause.QUORUM_NOT_REACHED.code();
            case COOL_DOWN -> Cause.COOL_DOWN.code();
            case MAJORITY -> "no-majority";
            case REPLICA -> Cause.NO_GOOD_REPLICA.code();
            case PROMOTION -> Cause.PROMOTION_TIMEOUT.code();
        };
    }

    private static void addCauses(TrialOutcome outcome, Map<Symptom, String> found) {
        Diagnosis diagnosis = outcome.run().diagnosis();
        if (diagnosis.findings().isEmpty()) found.put(new Symptom(Symptom.Kind.MATCH, "plain"), diagnosis.headline());
        diagnosis
                .findings()
                .forEach(finding -> found.put(
                        new Symptom(Symptom.Kind.MATCH, finding.cause().code()), finding.text()));
    }
}
