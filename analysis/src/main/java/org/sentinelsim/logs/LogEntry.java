package org.sentinelsim.logs;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;

/**
 * A line that is worth keeping.
 *
 * @param clock its stamp, or {@link Stamp#NONE}
 */
record LogEntry(Writer writer, long line, long clock, char role, LineContent content) {
    /** All that tells the lines of one process from the others. In containers it may not be enough. */
    record Writer(String file, String label, String pid, boolean sentinel) {}

    /** Null for a symptom. */
    @Nullable
    EventType type() {
        return content instanceof LogMessage message ? message.type() : null;
    }

    boolean isTimed() {
        return clock != Stamp.NONE;
    }

    boolean isConfigError() {
        return content instanceof LogSymptom.Sighting sighting && sighting.symptom() == LogSymptom.CONFIG_ERROR;
    }

    LogEntry withClock(long other) {
        return new LogEntry(writer, line, other, role, content);
    }

    LogEntry withWriter(Writer other) {
        return new LogEntry(other, line, clock, other.sentinel() ? 'X' : role, content);
    }

    Event.Source source() {
        return new Event.Source(writer.file(), line);
    }

    /** The event of an entry that has a {@link #type}. */
    Event event(String node, long at) {
        LogMessage message = (LogMessage) content;
        return new Event(
                at, clock, node, role, message.type(), message.master(), message.subject(), message.values(), source());
    }
}
