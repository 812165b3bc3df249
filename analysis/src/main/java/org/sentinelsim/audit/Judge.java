package org.sentinelsim.audit;

import static org.sentinelsim.audit.Nodes.names;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Simulation;
import org.sentinelsim.audit.AuditFinding.Demonstration;
import org.sentinelsim.audit.AuditFinding.Edit;
import org.sentinelsim.audit.AuditFinding.Fix;
import org.sentinelsim.audit.AuditFinding.Severity;
import org.sentinelsim.audit.Suspect.Charge;
import org.sentinelsim.audit.Suspect.Remedy;
import org.sentinelsim.conf.Assumption;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.Place;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.SentinelConf;

/**
 * Turns suspects into findings. A suspect is to blame for a harm if the runs show the harm, and less of it with the
 * remedy. One flaw may hide another, so where that fails the test is repeated with the other flaws mended.
 */
final class Judge {
    private final MasterSetup setup;
    private final List<Suspect> suspects;
    private final Source source;
    private final DrillRunner runner;

    /** What the standard faults did to the setup as it is, and that lasts. */
    private final List<Charge> failures = new ArrayList<>();

    private final List<Remedy> cures = new ArrayList<>();
    private final List<AuditFinding> findings = new ArrayList<>();
    private boolean graveHarmExplained;

    Judge(MasterSetup setup, List<Suspect> suspects, Source source, DrillRunner runner) {
        this.setup = setup;
        this.suspects = new ArrayList<>(suspects);
        this.source = source;
        this.runner = runner;
    }

    /** {@code table} begins with the runs without a fault. */
    List<AuditFinding> findings(List<FaultOutcome> table) {
        boolean dead = Harm.NO_WRITES.isCertain(table.get(0));
        for (FaultOutcome outcome : dead ? table.subList(0, 1) : table) {
            if (Harm.NO_WRITES.isCommon(outcome)) failures.add(new Charge(outcome.drill, Harm.NO_WRITES));
        }
        if (Harm.UNHEALTHY.isCommon(table.get(0))) failures.add(new Charge(Drill.NONE, Harm.UNHEALTHY));
        List.copyOf(suspects).forEach(this::judge);
        explainTheRest();
        return findings;
    }

    private void judge(Suspect suspect) {
        List<Charge> charges = new ArrayList<>(suspect.charges);
        if (suspect.blocks()) charges.addAll(failures);
        // Evidence from the setup as it is says more than evidence from a mended one.
        charges.sort(Comparator.<Charge, Boolean>comparing(charge -> !charge.isGrave())
                .thenComparing(charge -> charge.isGrave() && !failures.isEmpty() && amount(setup, charge) == 0));
        for (Charge charge : charges) {
            // If the unchanged setup shows no harm, there is nothing to blame, unless another flaw hides the harm.
            if (amount(setup, charge) == 0 && failures.isEmpty()) continue;
            for (MasterSetup base : failures.isEmpty() && !suspect.blocks()
                    ? List.of(setup)
                    : List.of(setup, withOthersMended(suspect))) {
                for (Remedy remedy : suspect.remedies) {
                    if (!helps(remedy, base, charge) || !isSafe(remedy, base)) continue;
                    report(suspect, base, charge, remedy);
                    return;
                }
            }
        }
        // A note is reported only for its fix. A flaw that blocks failovers is blamed only if fixing it helps.
        Charge mildest = suspect.charges.get(suspect.charges.size() - 1);
        boolean harmful = suspect.severity != Severity.NOTE && !suspect.blocks() && amount(setup, mildest) > 0;
        Remedy first = suspect.remedies.get(0);
        boolean harmless = suspect.evident && amount(first.change().apply(setup), mildest) == 0 && isSafe(first, setup);
        if (suspect.evident || harmful) report(suspect, setup, mildest, harmless ? first : null);
    }

    private MasterSetup withOthersMended(Suspect spared) {
        MasterSetup mended = setup;
        for (Suspect other : suspects) {
            if (other.blocks() && !other.equals(spared)) mended = other.mend(mended);
        }
        return mended;
    }

    private FaultOutcome run(MasterSetup on, Charge charge) {
        return runner.run(on, charge.drill(), runner.runs() * charge.times());
    }

    private double amount(MasterSetup on, Charge charge) {
        return charge.harm().amount(run(on, charge));
    }

    /** A lasting harm that only grows a little rarer may owe that to chance. */
    private boolean helps(Remedy remedy, MasterSetup base, Charge charge) {
        boolean lasting = charge.harm().isLasting();
        MasterSetup changed = remedy.change().apply(base);
        if (changed.equals(base) || (lasting ? !charge.harm().isCommon(run(base, charge)) : amount(base, charge) == 0))
            return false;
        if (lasting
                && charge.harm().isCertain(runner.probe(changed, charge.drill()))
                && charge.harm().isCertain(run(base, charge))) return false;
        // A shorter pause is not worth acknowledged writes.
        boolean pause = charge.harm().isPause();
        if (pause && Harm.LOSS.amount(run(changed, charge)) > Harm.LOSS.amount(run(base, charge))) return false;
        return amount(changed, charge) * (lasting || pause ? 2 : 1) < amount(base, charge);
    }

    /** Whether writes come back after the loss of each process, host or zone after which they do today. */
    private boolean isSafe(Remedy remedy, MasterSetup base) {
        MasterSetup changed = remedy.change().apply(base);
        if (changed.sentinels().size() > 1
                && changed.values(SentinelConf.QUORUM).contains(1)
                && !base.values(SentinelConf.QUORUM).contains(1)) return false;
        // How soon a sentinel notices does not decide whether writes come back.
        List<LikeNodes> like =
                List.of(new LikeNodes(base), new LikeNodes(changed, Set.of(SentinelConf.DOWN_AFTER.name())));
        Stream<Drill> losses = Stream.concat(
                base.processes().stream()
                        .filter(node -> like.stream().anyMatch(some -> some.nodes.containsKey(node.name())))
                        .map(node -> Drill.kill(base, node)),
                base.domains().keySet().stream()
                        .filter(changed.domains()::containsKey)
                        .filter(domain -> like.stream().anyMatch(some -> some.domains.containsKey(domain)))
                        .map(domain -> Drill.lose(base, domain)));
        return losses.noneMatch(drill -> Harm.NO_WRITES.isCertain(runner.run(changed, drill, 1))
                && Harm.NO_WRITES.isCertain(runner.probe(changed, drill))
                && Harm.NO_WRITES.amount(runner.probe(base, drill)) == 0);
    }

    private void report(Suspect suspect, MasterSetup base, Charge charge, @Nullable Remedy remedy) {
        Harm harm = charge.harm();
        boolean grave = remedy != null
                && charge.isGrave()
                && harm.isCommon(run(base, charge))
                && (harm.isCommon(run(setup, charge)) || !failures.isEmpty());
        graveHarmExplained |= grave && harm != Harm.WIPE;
        MasterSetup changed = remedy == null ? base : remedy.change().apply(base);
        if (remedy != null && (suspect.blocks() || harm == Harm.CLIENT_STUCK)) cures.add(remedy);
        ConfigDiff edits = new ConfigDiff(base, changed, source.origins());
        List<String> assumed = assumed(
                edits.touchOnlyAssumedNodes()
                        ? Suspect.about(
                                edits.nodes(),
                                Topic.SERVER_SETTINGS,
                                Topic.SENTINEL_SETTINGS,
                                Topic.SENTINEL_COUNT,
                                Topic.REPLICA_COUNT)
                        : suspect.basis);
        Stream<Place> spots = suspect.spots.stream()
                .flatMap(spot -> source.origins().of(spot.node(), setup.master().masterName(), spot.key()).stream());
        String setting =
                charge.drill().label() + (base.equals(setup) ? "" : ", once the other findings are fixed") + ": ";
        findings.add(new AuditFinding(
                suspect.code,
                grave && assumed.isEmpty() ? Severity.ERROR : suspect.severity,
                suspect.message,
                Stream.concat(edits.list().stream().map(Edit::place), spots)
                        .distinct()
                        .toList(),
                amount(base, charge) == 0 ? null : demonstrate(setting, harm, run(base, charge), true),
                assumed,
                remedy == null
                        ? null
                        : new Fix(
                                remedy.advice() + edits.legend(),
                                "",
                                edits.list(),
                                demonstrate("", harm, run(changed, charge), false))));
    }

    private static Demonstration demonstrate(String setting, Harm harm, FaultOutcome outcome, boolean showing) {
        RunDamage example = harm.example(outcome, showing);
        return new Demonstration(setting + harm.describe(outcome), harm.replay(example));
    }

    private List<String> assumed(Predicate<Assumption> basis) {
        return source.assumptions().stream().filter(basis).map(Assumption::text).toList();
    }

    /** For each failure that remains after the fixes, blames a setting whose removal ends it, or else only describes it. */
    private void explainTheRest() {
        for (Charge failure : failures) {
            MasterSetup mended = setup;
            for (Remedy cure : cures) mended = cure.change().apply(mended);
            boolean cured = !failure.harm().isCommon(run(mended, failure));
            if (cured
                    && (graveHarmExplained
                            || findings.stream()
                                    .anyMatch(finding -> finding.code().equals("client-stuck")))) continue;
            if (!failure.harm().isCertain(run(setup, failure))
                    && failure.harm().rate(run(mended, failure)).share() < 0.5) continue;
            MasterSetup base = mended;
            Optional<Suspect> setting = cured ? Optional.empty() : SettingChecks.harmful(base, failure, runner);
            if (setting.isPresent()) {
                report(setting.get(), base, failure, setting.get().remedies.get(0));
            } else {
                if (!graveHarmExplained || findings.stream().noneMatch(finding -> finding.severity() == Severity.ERROR))
                    findings.add(unexplained(failure));
                return;
            }
        }
    }

    private AuditFinding unexplained(Charge failure) {
        FaultOutcome outcome = run(setup, failure);
        RunDamage example = failure.harm().example(outcome, true);
        boolean unhealthy = failure.harm() == Harm.UNHEALTHY;
        List<String> assumed = assumed(Suspect.about(
                names(setup.scenario().nodes()),
                Topic.PLACEMENT,
                Topic.SENTINEL_COUNT,
                Topic.REPLICA_COUNT,
                Topic.SENTINEL_SETTINGS,
                Topic.SERVER_SETTINGS,
                Topic.CREDENTIALS));
        return new AuditFinding(
                unhealthy ? "unhealthy" : "no-failover",
                assumed.isEmpty() || failure.drill().equals(Drill.NONE) ? Severity.ERROR : Severity.WARNING,
                unhealthy
                        ? "With no fault at all, " + Words.list(example.healthProblems()) + "."
                        : Simulation.run(example.scenario(), example.seed())
                                .diagnosis()
                                .headline(),
                setup.sentinels().stream()
                        .flatMap(node ->
                                source
                                        .origins()
                                        .of(node, setup.master().masterName(), SentinelConf.QUORUM.name())
                                        .stream())
                        .distinct()
                        .toList(),
                demonstrate(outcome.fault() + ": ", failure.harm(), outcome, true),
                assumed,
                null);
    }
}
