package org.sentinelsim.logs;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;

/**
 * A line that the simulator has an event for.
 *
 * @param clock its stamp, or {@link Stamp#NONE}
 */
record Entry(Writer writer, long line, long clock, char role, Message message) {
    /** All that tells the lines of one process from the others. In containers it may not be enough. */
    record Writer(String file, String label, String pid, boolean sentinel) {}

    EventType type() {
        return message.type();
    }

    Entry withClock(long other) {
        return new Entry(writer, line, other, role, message);
    }

    Event event(String node, long at, @Nullable String master) {
        Event.Source source = new Event.Source(writer.file(), line);
        return new Event(at, clock, node, role, type(), master, message.subject(), message.values(), source);
    }
}
