package org.sentinelsim.audit;

import static org.sentinelsim.audit.AuditFinding.Severity.NOTE;
import static org.sentinelsim.audit.AuditFinding.Severity.WARNING;
import static org.sentinelsim.audit.Nodes.having;
import static org.sentinelsim.audit.Nodes.listed;
import static org.sentinelsim.directive.SentinelConf.DOWN_AFTER;
import static org.sentinelsim.directive.SentinelConf.FAILOVER_TIMEOUT;
import static org.sentinelsim.directive.SentinelConf.PARALLEL_SYNCS;
import static org.sentinelsim.directive.SentinelConf.QUORUM;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sentinelsim.audit.Suspect.Charge;
import org.sentinelsim.audit.Suspect.Remedy;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;

/** Settings that differ between sentinels, that are hasty, or that a failure turns out to depend on. */
record SettingChecks(MasterSetup setup, Suspects suspects) {
    /** Staggered values of down-after-milliseconds, the cure for split votes, lie no further apart than this each. */
    private static final long STAGGER = 2 * Time.SECOND;

    private static final long LONGER_DOWN_AFTER_MS = 5000;

    private static final String KEPT =
            "quorum|port|bind|tls-.*|protected-mode|requirepass|user|.*auth.*|.*-(user|pass)|masteruser";

    void apply() {
        if (setup.sentinels().isEmpty()) return;
        disagreement();
        haste();
    }

    private void disagreement() {
        long spread = setup.longest(DOWN_AFTER) - Collections.min(setup.values(DOWN_AFTER));
        List<Directive<?>> compared = new ArrayList<>(List.of(QUORUM, FAILOVER_TIMEOUT, PARALLEL_SYNCS));
        if (spread > STAGGER * (setup.sentinels().size() - 1)) compared.add(DOWN_AFTER);
        List<String> differences = new ArrayList<>();
        Map<String, Long> commonest = new LinkedHashMap<>();
        for (Directive<?> directive : compared) {
            List<Long> values =
                    setup.values(directive).stream().map(SettingChecks::written).toList();
            if (values.stream().distinct().count() == 1) continue;
            List<String> each = new ArrayList<>();
            for (NodeSpec node : setup.sentinels()) each.add(values.get(each.size()) + " on " + node);
            differences.add(directive + " is " + Words.list(each));
            commonest.put(
                    directive.name(),
                    Collections.max(values, Comparator.comparing(v -> Collections.frequency(values, v))));
        }
        commonest.computeIfPresent(QUORUM.name(), (same, value) -> (long) setup.majority());
        List<String> advice = new ArrayList<>();
        commonest.forEach((directive, value) -> advice.add(directive + " " + value));
        // A refused line is missing from its sentinel's settings, which is no disagreement.
        if (differences.isEmpty()
                || setup.values(SentinelConf.PROCESS.configError).stream().anyMatch(error -> !error.isEmpty())) return;
        String message =
                "What a failover does depends on which sentinel leads it: " + String.join("; ", differences) + ".";
        suspects.add("peers-disagree", WARNING, message)
                .causing(Harm.NO_MASTER, Drill.killMaster(setup))
                .remedy(
                        "Give every sentinel " + Words.list(advice) + ".",
                        on -> on.edit(on.sentinels(), (node, entry) -> entry.putAll(commonest)))
                .evidently();
    }

    /** The first setting without which a harm is gone. Those that guard or place a node are never taken away. */
    static Optional<Suspect> harmful(MasterSetup setup, Charge charge, DrillRunner runner) {
        for (List<NodeSpec> kind : List.of(setup.sentinels(), setup.servers())) {
            if (kind.isEmpty()) continue;
            for (Directive<?> directive : kind.get(0).settings().table().directives()) {
                List<NodeSpec> having = having(kind, directive);
                if (having.isEmpty() || directive.name().matches(KEPT)) continue;
                Remedy remedy = new Remedy("Go back to the default.", on -> on.set(having, directive, null));
                if (charge.harm().amount(runner.probe(remedy.change().apply(setup), charge.drill())) > 0) continue;
                String message = "The deployment does not work with the " + directive + " of " + listed(having)
                        + ", and does without it.";
                return Optional.of(new Suspect("harmful-setting", WARNING, message)
                        .causing(charge.harm(), charge.drill())
                        .remedy(remedy));
            }
        }
        return Optional.empty();
    }

    /** A value as sentinel.conf has it: a count, or milliseconds. */
    private static long written(Object value) {
        return value instanceof Long time ? Time.millis(time) : (Integer) value;
    }

    private void haste() {
        String message = "A master that only stalls for " + Words.duration(Drill.SHORT_STALL)
                + ", as in a fork or a slow command, is replaced.";
        suspects.add("failover-on-stall", NOTE, message)
                .causing(Harm.NEEDLESS, Drill.stall(setup, Drill.SHORT_STALL))
                .remedy(
                        "Raise down-after-milliseconds to " + LONGER_DOWN_AFTER_MS + ".",
                        on -> on.set(on.sentinels(), DOWN_AFTER, LONGER_DOWN_AFTER_MS))
                .assuming(setup.sentinels(), Topic.SENTINEL_SETTINGS, Topic.SENTINEL_COUNT);
    }
}
