package org.sentinelsim.evidence;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.kernel.Time;

/** A time in which one sentinel was in a state such as SDOWN or TILT. */
public final class Period {
    final Event start;

    @Nullable
    Event end;

    Period(Event start) {
        this.start = start;
    }

    public Event start() {
        return start;
    }

    /** Null if it lasts to the end of the evidence. */
    public @Nullable Event end() {
        return end;
    }

    public String node() {
        return start.node();
    }

    public long from() {
        return start.at();
    }

    public long until() {
        return end == null ? Time.NEVER : end.at();
    }
}
