package org.sentinelsim.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.sentinelsim.Simulation;
import org.sentinelsim.audit.Finding.Demonstration;
import org.sentinelsim.audit.Finding.Fix;
import org.sentinelsim.audit.Finding.Severity;
import org.sentinelsim.audit.Suspect.Basis;
import org.sentinelsim.audit.Suspect.Charge;
import org.sentinelsim.conf.Assumption;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.diagnosis.Diagnosis;

/**
 * Turns suspects into findings. A suspect is to blame for a harm if the runs show the harm, and less of it with the
 * remedy. One flaw may hide another, so where that fails the test is repeated with the other flaws mended.
 */
final class Judge {
    private final Site site;
    private final List<Suspect> suspects;
    private final List<Assumption> assumptions;
    private final Bench bench;
    private boolean outageExplained;

    Judge(Site site, List<Suspect> suspects, List<Assumption> assumptions, Bench bench) {
        this.site = site;
        this.suspects = suspects;
        this.assumptions = assumptions;
        this.bench = bench;
    }

    /** The gravest first. */
    List<Finding> findings(List<Outcome> table) {
        List<Finding> findings = new ArrayList<>();
        suspects.forEach(suspect -> judge(suspect).ifPresent(findings::add));
        table.stream()
                .filter(outcome -> !outageExplained && outcome.needsFailover() && Harm.NO_MASTER.isCertain(outcome))
                .findFirst()
                .ifPresent(outcome -> findings.add(unexplained(outcome)));
        findings.sort(Comparator.comparing(Finding::severity));
        return findings;
    }

    private Optional<Finding> judge(Suspect suspect) {
        List<Site> bases = new ArrayList<>(List.of(site));
        if (suspect.blocks() || Harm.NO_MASTER.isCertain(bench.run(site, Drill.killMaster(site))))
            bases.add(withOthersMended(suspect));
        for (Charge charge : suspect.charges()) {
            for (Site base : bases) {
                if (amount(base, charge) > 0 && helps(suspect, base, charge))
                    return Optional.of(finding(suspect, base, charge));
            }
        }
        Charge mildest = suspect.charges().get(suspect.charges().size() - 1);
        // A note is worth reading only for its fix.
        boolean harmful = suspect.severity() != Severity.NOTE && amount(site, mildest) > 0;
        return suspect.basis().evident() || harmful ? Optional.of(finding(suspect, site, mildest)) : Optional.empty();
    }

    private Site withOthersMended(Suspect spared) {
        Site mended = site;
        for (Suspect other : suspects) {
            if (other.blocks() && !other.equals(spared))
                mended = other.remedy().change().apply(mended);
        }
        return mended;
    }

    private Outcome run(Site on, Charge charge) {
        return bench.run(on, charge.drill(), bench.runs() * charge.times());
    }

    private double amount(Site on, Charge charge) {
        return charge.harm().amount(run(on, charge));
    }

    private boolean helps(Suspect suspect, Site base, Charge charge) {
        double before = amount(base, charge);
        return before == 0 || amount(suspect.remedy().change().apply(base), charge) < before;
    }

    private Finding finding(Suspect suspect, Site base, Charge charge) {
        Harm harm = charge.harm();
        boolean helped = helps(suspect, base, charge);
        boolean certain = harm.isFatal()
                && charge.drill().ordinary()
                && helped
                && harm.isCertain(run(site, charge))
                && harm.isCertain(run(base, charge));
        outageExplained |= certain && harm == Harm.NO_MASTER;
        List<String> assumed = assumed(suspect.basis());
        String setting =
                charge.drill().label() + (base.equals(site) ? "" : ", once the other findings are fixed") + ": ";
        Outcome fixed = run(suspect.remedy().change().apply(base), charge);
        return new Finding(
                suspect.code(),
                certain && assumed.isEmpty() ? Severity.ERROR : suspect.severity(),
                suspect.message(),
                demonstrate(setting, harm, run(base, charge), true),
                assumed,
                new Fix(suspect.remedy().advice(), helped, demonstrate("", harm, fixed, false)));
    }

    private static Demonstration demonstrate(String setting, Harm harm, Outcome outcome, boolean showing) {
        Trial example = harm.example(outcome, showing);
        return new Demonstration(
                setting + harm.describe(outcome),
                example.scenario().with("seed", example.seed()).with("expect", List.of(harm.condition(example))));
    }

    private List<String> assumed(Basis basis) {
        return assumptions.stream()
                .filter(basis::includes)
                .map(Assumption::text)
                .toList();
    }

    /** An outage that no suspect accounts for gets the diagnosis of one run. */
    private Finding unexplained(Outcome outcome) {
        Trial example = outcome.trials.get(0);
        Diagnosis diagnosis =
                Diagnosis.of(Simulation.run(example.scenario(), example.seed()).evidence());
        List<String> assumed = assumed(Basis.of(
                Site.names(site.scenario().nodes()),
                Topic.PLACEMENT,
                Topic.SENTINEL_COUNT,
                Topic.REPLICA_COUNT,
                Topic.SENTINEL_SETTINGS,
                Topic.SERVER_SETTINGS,
                Topic.CREDENTIALS));
        return new Finding(
                "no-failover",
                assumed.isEmpty() ? Severity.ERROR : Severity.WARNING,
                diagnosis.gate() == null
                        ? diagnosis.headline()
                        : diagnosis.gate().text(),
                demonstrate(outcome.fault() + ": ", Harm.NO_MASTER, outcome, true),
                assumed,
                null);
    }
}
