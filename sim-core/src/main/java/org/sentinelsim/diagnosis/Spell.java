package org.sentinelsim.diagnosis;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.kernel.Time;

/** A time in which one sentinel was in a state such as SDOWN or TILT. */
final class Spell {
    final Event start;

    /** Null if it lasts to the end of the evidence. */
    @Nullable
    Event end;

    Spell(Event start) {
        this.start = start;
    }

    String node() {
        return start.node();
    }

    long until() {
        return end == null ? Time.NEVER : end.at();
    }
}
