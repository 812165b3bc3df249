package org.sentinelsim.diagnosis;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;

/** Gathers the findings about one master. The first instance of a cause speaks for the others. */
public final class Findings {
    private final String master;
    private final Map<Cause, Finding> found = new EnumMap<>(Cause.class);

    public Findings(String master) {
        this.master = master;
    }

    public void add(Cause cause, Reason reason, List<Event> events) {
        found.putIfAbsent(cause, new Finding(cause, master, reason, events));
    }

    public void add(Cause cause, Reason reason, Event... events) {
        add(cause, reason, List.of(events));
    }

    public void drop(Cause cause) {
        found.remove(cause);
    }

    public boolean has(Cause cause) {
        return found.containsKey(cause);
    }

    public boolean has(Cause.Kind kind) {
        return found.keySet().stream().anyMatch(cause -> cause.kind() == kind);
    }

    /** In the order of {@link Cause}. */
    public List<Finding> list() {
        return List.copyOf(found.values());
    }

    /** What is wrong with the set-up explains the rest. Next comes what still holds a failover up. */
    public static List<Finding> byUrgency(List<Finding> findings, @Nullable Gate gate) {
        Predicate<Finding> holds =
                finding -> gate != null && gate.isStuck() && finding.text().equals(gate.text());
        return findings.stream()
                .sorted(Comparator.comparing(
                                (Finding finding) -> finding.cause().kind() != Cause.Kind.SETUP)
                        .thenComparing(finding ->
                                !holds.test(finding) || finding.cause().kind() == Cause.Kind.CIRCUMSTANCE)
                        .thenComparing(finding -> finding.cause().kind()))
                .toList();
    }
}
