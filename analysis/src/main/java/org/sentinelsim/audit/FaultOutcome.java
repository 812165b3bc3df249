package org.sentinelsim.audit;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.ClientPolicy;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.stats.Sample;

/** What came of one fault over all its runs. */
public final class FaultOutcome {
    final Drill drill;
    final List<RunDamage> trials;

    FaultOutcome(Drill drill, List<RunDamage> trials) {
        this.drill = drill;
        this.trials = trials;
    }

    public String fault() {
        return drill.label();
    }

    /** The fault as a clause, if the verdict gives a figure for it. */
    public Optional<String> occasion() {
        boolean killed = drill.killsMaster() && drill.label().endsWith(" killed");
        return killed
                ? Optional.of("the master is killed")
                : Optional.ofNullable(PodDrills.OCCASIONS.get(drill.label()));
    }

    /** Whether nothing but a failover gives the deployment a master again. */
    public boolean needsFailover() {
        return drill.killsMaster();
    }

    public Rate failedOver() {
        return rate(RunDamage::failedOver);
    }

    /** The runs at whose end the client could write. */
    public Rate writable() {
        return rate(RunDamage::isWritable);
    }

    /** The runs at whose end nothing was wrong with the servers and sentinels that still ran. */
    public Rate healthy() {
        return rate(trial -> trial.healthProblems().isEmpty());
    }

    /** Whether its client is the default one, which asks the sentinels again after a short time-out. */
    public boolean hasCarefulClient() {
        Settings client = trials.get(0).scenario().nodes(Role.CLIENT).get(0).settings();
        return client.get(ClientConf.POLICY) == ClientPolicy.DEFAULT
                && client.get(ClientConf.USE_SENTINELS)
                && !client.has(ClientConf.TIMEOUT);
    }

    /** Whether the application could not tell that anything happened. */
    public boolean wentUnnoticed() {
        return trials.stream()
                .allMatch(trial -> trial.isWritable()
                        && !trial.failedOver()
                        && trial.metrics().writesLost() == 0
                        && trial.metrics().number(Metric.WRITE_OUTAGE_MS) <= trial.unnoticedMs());
    }

    /** The nodes that do not start because of some directives, given as a pattern. */
    List<String> failingToStartOver(String directives) {
        return trials.get(0).failedStarts().stream()
                .filter(failure -> failure.directive().matches(directives))
                .map(Fact.FailedToStart::node)
                .toList();
    }

    public Sample sample(Metric metric) {
        return Sample.of(trials.stream().map(RunDamage::metrics).toList(), metric);
    }

    /** The time to a promotion, without the runs that did well without one. Some run must have failed over. */
    public Sample promotion() {
        return sample(Metric.FAILOVER_MS)
                .withoutNever(
                        rate(trial -> !trial.failedOver() && trial.isWritable()).hits());
    }

    /** How one of several clients came through. */
    ClientRow.Cell of(String client) {
        return new ClientRow.Cell(
                fault(),
                trials.stream()
                        .map(trial -> requireNonNull(trial.metrics().clients().get(client)))
                        .toList());
    }

    Rate rate(Predicate<RunDamage> test) {
        return new Rate((int) trials.stream().filter(test).count(), trials.size());
    }
}
