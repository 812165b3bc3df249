package org.sentinelsim.audit;

import static org.sentinelsim.audit.Finding.Severity.NOTE;
import static org.sentinelsim.audit.Finding.Severity.WARNING;
import static org.sentinelsim.scenario.SentinelConf.DOWN_AFTER;
import static org.sentinelsim.scenario.SentinelConf.FAILOVER_TIMEOUT;
import static org.sentinelsim.scenario.SentinelConf.PARALLEL_SYNCS;
import static org.sentinelsim.scenario.SentinelConf.QUORUM;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.sentinelsim.audit.Suspect.Basis;
import org.sentinelsim.audit.Suspect.Charge;
import org.sentinelsim.audit.Suspect.Remedy;
import org.sentinelsim.conf.Assumption;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;

/** The sentinels' own settings: where they differ, and where they are hasty. */
final class SettingChecks {
    /** Staggered values of down-after-milliseconds, the cure for split votes, lie no further apart than this each. */
    private static final long STAGGER = 2 * Time.SECOND;

    private static final long PATIENT_MS = 5000;

    private SettingChecks() {}

    static List<Suspect> of(Site site, List<Assumption> assumptions) {
        if (site.sentinels().isEmpty()) return List.of();
        return Stream.of(disagreement(site, assumptions), Optional.of(haste(site)))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Suspect> disagreement(Site site, List<Assumption> assumptions) {
        long spread = site.longest(DOWN_AFTER) - Collections.min(site.values(DOWN_AFTER));
        List<Directive<?>> compared = new ArrayList<>(List.of(QUORUM, FAILOVER_TIMEOUT, PARALLEL_SYNCS));
        if (spread > STAGGER * (site.sentinels().size() - 1)) compared.add(DOWN_AFTER);
        List<String> differences = new ArrayList<>();
        Map<Directive<?>, Long> commonest = new LinkedHashMap<>();
        for (Directive<?> directive : compared) {
            List<Long> values =
                    site.values(directive).stream().map(SettingChecks::written).toList();
            if (values.stream().distinct().count() == 1) continue;
            List<String> each = new ArrayList<>();
            for (NodeSpec node : site.sentinels()) each.add(values.get(each.size()) + " on " + node);
            differences.add(directive + " is " + Words.list(each));
            commonest.put(
                    directive, Collections.max(values, Comparator.comparing(v -> Collections.frequency(values, v))));
        }
        List<String> advice = new ArrayList<>();
        commonest.forEach((directive, value) -> advice.add(directive + " " + value));
        Basis basis =
                Basis.of(List.of(site.master().name()), Topic.DISAGREEMENT).evidently();
        if (assumptions.stream().anyMatch(basis::includes)) {
            differences.add("their files differ on the master's name or address");
            advice.add("the same 'sentinel monitor' line");
        }
        if (differences.isEmpty()) return Optional.empty();
        return Optional.of(new Suspect(
                "peers-disagree",
                WARNING,
                "What a failover does depends on which sentinel leads it: " + String.join("; ", differences) + ".",
                List.of(new Charge(Drill.killMaster(site), Harm.NO_MASTER)),
                new Remedy("Give every sentinel " + Words.list(advice) + ".", on -> {
                    Site aligned = on;
                    for (var setting : commonest.entrySet())
                        aligned = aligned.set(on.sentinels(), setting.getKey(), setting.getValue());
                    return aligned;
                }),
                basis));
    }

    /** A value as sentinel.conf has it: a count, or milliseconds. */
    private static long written(Object value) {
        return value instanceof Long time ? Time.millis(time) : (Integer) value;
    }

    private static Suspect haste(Site site) {
        return new Suspect(
                "failover-on-stall",
                NOTE,
                "A master that only stalls for " + Words.millis(Time.millis(Drill.SHORT_STALL))
                        + ", as in a fork or a slow command, is replaced.",
                List.of(new Charge(Drill.stall(site, Drill.SHORT_STALL), Harm.NEEDLESS)),
                new Remedy(
                        "Raise down-after-milliseconds to " + PATIENT_MS + ".",
                        on -> on.set(on.sentinels(), DOWN_AFTER, PATIENT_MS)),
                Basis.of(Site.names(site.sentinels()), Topic.SENTINEL_SETTINGS, Topic.SENTINEL_COUNT));
    }
}
