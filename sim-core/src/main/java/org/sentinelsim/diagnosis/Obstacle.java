package org.sentinelsim.diagnosis;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;

/** Something that held a failover up: a cause if it has one, and the gate where it did. */
record Obstacle(@Nullable Cause cause, Gate gate) {

    static Obstacle of(@Nullable Cause cause, Gate.Kind kind, Gate.Waiting waiting, String text, List<Event> events) {
        List<Event> cited = events.stream()
                .distinct()
                .sorted(Comparator.comparingLong(Event::at))
                .toList();
        return new Obstacle(cause, new Gate(kind, text, waiting, cited));
    }

    Optional<Finding> finding() {
        return cause == null ? Optional.empty() : Optional.of(new Finding(cause, gate.text(), gate.events()));
    }
}
