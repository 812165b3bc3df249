package org.sentinelsim.tune;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.sentinelsim.Simulation;
import org.sentinelsim.audit.Audit;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.stats.Figures;
import org.sentinelsim.stats.MetricLabels;
import org.sentinelsim.stats.Rate;
import org.sentinelsim.stats.Sample;
import org.sentinelsim.tune.Safeguard.Objection;
import org.sentinelsim.tune.Tuning.Figure;
import org.sentinelsim.tune.Tuning.Status;

/** Puts the outcome of a search into words. */
record Answer(TestConditions trials, List<Goal> goals, Measurement before, Change change, Measurement after) {
    private static final List<Statistic> OF_FAILOVER = List.of(
            Statistic.of("p50", "failover_ms"), Statistic.of("p99", "failover_ms"), Statistic.of("rate", "split_vote"));
    private static final List<Statistic> OF_WRITES =
            List.of(Statistic.of("p99", "write_outage_ms"), Statistic.of("p99", "writes_lost"));

    /** The metrics of the table. */
    static Set<Metric> shown(List<Goal> goals) {
        Set<Metric> shown = EnumSet.of(Metric.FALSE_FAILOVERS);
        Stream.of(OF_FAILOVER, OF_WRITES).flatMap(List::stream).forEach(statistic -> shown.add(statistic.metric()));
        goals.forEach(goal -> shown.add(goal.metric()));
        return shown;
    }

    List<Goal> judged(Status status) {
        return goals.stream().filter(goal -> after.judge(goal) == status).toList();
    }

    private boolean changes() {
        return !change.equals(Change.NONE);
    }

    String verdict() {
        List<Goal> missed = judged(Status.MISSED);
        List<Goal> close = judged(Status.TOO_CLOSE);
        String advice = changes() ? "Set " + change + "." : "Keep the present settings.";
        String doubt = close.isEmpty()
                ? ""
                : " " + Words.count(close.size(), "goal") + (close.size() > 1 ? " are" : " is") + " too close to call.";
        if (missed.isEmpty() && close.isEmpty())
            return advice + (changes() ? " That meets" : " They meet") + " every goal.";
        if (missed.isEmpty()) return advice + " No goal is missed." + doubt;
        String failure = (missed.size() > 1 ? "the goals " : "the goal ")
                + names(missed)
                + (missed.size() > 1 ? " fail" : " fails");
        return changes()
                ? advice + " That is an improvement, but " + failure + "." + doubt
                : MetricLabels.capital(failure) + ", and none of the changes that were tried both helps and is safe. "
                        + advice + doubt;
    }

    List<Figure> figures() {
        List<Figure> figures = new ArrayList<>();
        for (Goal goal : goals) {
            figures.add(figure(goal.toString(), goal.statistic(), goal.limitInWords(), after.judge(goal)));
        }
        List<Statistic> others = new ArrayList<>(trials.onlyStalls() ? List.of() : OF_FAILOVER);
        if (!trials.scenario().nodes(Role.CLIENT).isEmpty()) others.addAll(OF_WRITES);
        others.add(Measurement.FALSE_FAILOVERS);
        goals.forEach(goal -> others.remove(goal.statistic()));
        others.forEach(statistic -> figures.add(figure(statistic.name(), statistic, "", Status.NO_GOAL)));
        return figures;
    }

    private Figure figure(String name, Statistic statistic, String limit, Status status) {
        return new Figure(
                name,
                statistic.words(),
                statistic.format(before.value(statistic)),
                statistic.format(after.value(statistic)),
                limit,
                status);
    }

    /** What the change makes worse, whether or not a goal is about it. */
    List<String> costs() {
        CurrentSettings present = new CurrentSettings(trials.scenario());

        List<String> costs = new ArrayList<>();
        Rate stalled = after.inStall();
        if (lowers(change.downAfterMs(), present.downAfterMs().getMax())
                || stalled.low() > before.inStall().high()) {
            costs.add("These settings fail over sooner, at the price of false failovers. A master that stalls for "
                    + Words.millis(trials.stallMs()) + " is replaced in " + Figures.percent(stalled.share())
                    + " of runs, against " + Figures.percent(before.inStall().share())
                    + " now, and any stall longer than down-after-milliseconds can do it."
                    + " State the longest stall that you expect with --stall.");
        }
        if (change.downAfterMs() > present.downAfterMs().getMin()) {
            costs.add("These settings wait longer. A master that really dies is noticed up to "
                    + Words.millis(change.downAfterMs() - present.downAfterMs().getMin())
                    + " later than now, and a shorter fault causes no failover at all."
                    + " To bound that, add a goal on failover_ms.");
        }
        if (lowers(change.quorum(), present.quorum().getMax())) {
            costs.add("A lower quorum makes false failovers likelier: a fault that cuts only "
                    + Words.count(change.quorum(), "sentinel") + " off from a healthy master now replaces it.");
        }
        if (lowers(change.failoverTimeoutMs(), present.failoverTimeoutMs().getMax())) {
            costs.add(
                    "With a lower failover-timeout, replicas that take over " + Words.millis(change.failoverTimeoutMs())
                            + " to sync are repointed all at once, whatever parallel-syncs says.");
        }
        if (change.minReplicas() > 0) {
            costs.add("A master now refuses writes whenever it has "
                    + (change.minReplicas() == 1
                            ? "no good replica"
                            : "fewer than " + change.minReplicas() + " good replicas")
                    + (change.minReplicas() >= present.replicas()
                            ? ", as it will from a failover until the old master is back."
                            : "."));
        }
        if (lowers(change.minReplicas(), present.minReplicas().getMax())) {
            costs.add(
                    "With a lower min-replicas-to-write, a master that is cut off can acknowledge more writes that are lost.");
        }
        if (change.staggerMs() > 0) {
            costs.add("With a stagger, losing the quickest sentinel delays a failover by "
                    + Words.millis(change.staggerMs()) + " more.");
        }
        return costs;
    }

    private static boolean lowers(int value, int present) {
        return value != Change.KEEP && value < present;
    }

    List<String> method(boolean crashAssumed, int tried, int runs) {
        List<String> method = new ArrayList<>();
        if (crashAssumed) method.add("The scenario has no timeline, so it was given a crash of the master.");
        if (trials.diskIsUnknown()) {
            method.add("The scenario does not say how long a sentinel takes to write its file (config-write), so each"
                    + " figure is the worst of runs in which that takes " + Words.list(TestConditions.CONFIG_WRITES)
                    + ". The stall is tried only with the fastest.");
        }
        method.add(
                trials.stallIsExpected()
                        ? "The table's figure for false failovers covers both the scenario and a stall of the master for "
                                + Words.millis(trials.stallMs()) + "."
                        : "The table's figure for false failovers covers the scenario's own stalls and packet loss.");
        if (figures().stream()
                .anyMatch(figure -> List.of(figure.before(), figure.after()).contains(Figures.NEVER))) {
            method.add("\"Never\" means no failover within the scenario's "
                    + Words.duration(trials.scenario().end()) + ".");
        }
        if (!judged(Status.TOO_CLOSE).isEmpty()) {
            method.add(
                    "A goal is too close to call if these runs cannot tell, with 95% confidence, on which side of its limit the true figure lies."
                            + " More --runs may settle it.");
        }
        if (tried > 0)
            method.add("The search tried " + Words.count(tried, "other setting") + ", the least intrusive first.");
        if (changes()) {
            method.add("The advice was also put through the standard faults of audit, " + Audit.RUNS
                    + " runs each, beside the present settings.");
        }
        method.add("Each figure in the table comes from " + Words.count(runs, "run") + ", with seeds from "
                + before.seed()
                + (after.seed() == before.seed()
                        ? ""
                        : " for today's settings and from " + after.seed() + " for the advice")
                + (changes() ? ". The search did not use these seeds." : "."));
        if (before.runs() > runs)
            method.add("Where that left a goal too close to call, today's settings got "
                    + Words.count(before.runs(), "run") + ".");
        if (before.runs() < runs) {
            method.add("For today's settings only the first " + before.runs()
                    + " of those runs were made, since they already proved a goal missed.");
        }
        return method;
    }

    static String rare(Goal goal) {
        return goal + " is missed in so few runs that no change could be told from chance. Raise --runs.";
    }

    static String harmful(Goal goal, Objection objection) {
        return goal + " could be met with " + objection.change() + ". That is not advised: " + objection.reason()
                + ". If you accept that, add --allow " + objection.risk() + ".";
    }

    static String conflict(Goal goal, Change alone, List<Goal> broken) {
        return goal + " alone is met with " + alone
                + (broken.isEmpty()
                        ? ", but the others are then too close to call; raise --runs."
                        : ", but that fails " + names(broken) + ".");
    }

    /** @param closest the runs of the settings that came closest */
    static String impossible(Goal goal, CandidateSearch alone, Measurement closest) {
        Statistic statistic = goal.statistic();
        Measurement.Outcome worst = closest.worst(statistic);
        double value = closest.value(statistic);
        String text = goal + " is met by none of " + Words.count(alone.tried(), "other setting") + "."
                + (value == Sample.NEVER
                        ? ""
                        : " The closest is " + statistic.format(value) + ", with " + alone.closest() + ".");
        if (goal.allows(value)) return text + " That is too close to call; raise --runs.";
        long seed = closest.seed() + worst.sample(statistic.metric()).runAt(statistic.share());
        Diagnosis diagnosis =
                Simulation.run(worst.trial().scenario().get(), seed).diagnosis();
        text += " In a run that misses it: " + diagnosis.headline() + reason(diagnosis, statistic.metric());
        if (value != Sample.NEVER
                || diagnosis.gate() == null
                || diagnosis.gate().waiting() != Gate.Waiting.HELPS) return text;
        return text + " The scenario's duration may be too short.";
    }

    private static String reason(Diagnosis diagnosis, Metric metric) {
        Gate gate = diagnosis.gate();
        if (gate != null) return " " + gate.text();
        if (!diagnosis.findings().isEmpty())
            return " " + diagnosis.findings().get(0).text();
        return diagnosis.phases().stream()
                .filter(phase -> metric != Metric.FAILOVER_MS || phase.kind().beforePromotion())
                .max(Comparator.comparingLong(phase -> phase.ms()))
                .map(phase -> " The longest phase is " + phase.kind().key() + ", " + Words.millis(phase.ms()) + " ("
                        + phase.setting() + ").")
                .orElse("");
    }

    private static String names(List<Goal> goals) {
        return Words.list(goals.stream().map(Goal::toString).toList());
    }
}
