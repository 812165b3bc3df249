package org.sentinelsim.invariant;

import java.util.List;
import org.sentinelsim.event.Event;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;

/** One promise. An instance is shown one run's events and facts in order of time, and notes where they break it. */
public abstract class Invariant {
    private final String name;
    private final List<Violation> violations;

    Invariant(String name, List<Violation> violations) {
        this.name = name;
        this.violations = violations;
    }

    /** Called for the types of event that {@link Invariants} passes on. */
    void on(Event event) {}

    void on(Fact fact) {}

    final void broken(long at, String detail) {
        violations.add(new Violation(name, Time.toDuration(at), detail));
    }
}
