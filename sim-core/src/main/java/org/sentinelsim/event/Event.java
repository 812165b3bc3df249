package org.sentinelsim.event;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;

/**
 * One line of a node's log.
 *
 * @param at when it happened, in microseconds from time 0
 * @param clock what the node's own clock showed, in microseconds since 1970
 * @param role the letter in the line's prefix: X for a sentinel, M for a master, S for a replica
 * @param master the name of the master that it concerns, where that is known
 * @param values one for each of the type's fields
 * @param source where it was read, or null if it was simulated
 */
public record Event(
        long at,
        long clock,
        String node,
        char role,
        EventType type,
        @Nullable String master,
        @Nullable Subject subject,
        List<Object> values,
        @Nullable Source source) {

    /** A line of a file. */
    public record Source(String file, long line) {
        @Override
        public String toString() {
            return file + ":" + line;
        }
    }

    /** Those of some events that are of any of these types. */
    public static List<Event> ofType(List<Event> events, EventType... types) {
        List<EventType> wanted = List.of(types);
        return events.stream().filter(event -> wanted.contains(event.type())).toList();
    }

    /** When it happened, counted from time 0. */
    public Duration time() {
        return Time.toDuration(at);
    }

    /** The same line at another moment, as when time 0 is found. */
    public Event movedTo(long moment) {
        return new Event(moment, clock, node, role, type, master, subject, values, source);
    }

    /** Whether this is the given event about a master, as {@code +sdown master} is and {@code +sdown slave} is not. */
    public boolean isOfMaster(EventType wanted) {
        return type == wanted && isAbout(Subject.Kind.MASTER);
    }

    /** Whether it has a subject of this kind. */
    public boolean isAbout(Subject.Kind kind) {
        return subject != null && subject.kind() == kind;
    }

    /** The subject of an event whose type has one. */
    public Subject about() {
        return requireNonNull(subject);
    }

    public Object value(Field field) {
        return values.get(type.fields().indexOf(field));
    }

    public long number(Field field) {
        return ((Number) value(field)).longValue();
    }

    public Address address(Field field) {
        return (Address) value(field);
    }

    /** The line without its prefix. */
    public String text() {
        return fill(type.template());
    }

    public String fill(String template) {
        StringBuilder text = new StringBuilder();
        int done = 0;
        int next = 0;
        for (int open = template.indexOf('{'); open >= 0; open = template.indexOf('{', done)) {
            text.append(template, done, open);
            if (template.charAt(open + 1) == '@') {
                text.append(subject);
            } else {
                text.append(type.fields().get(next).print(values.get(next)));
                next++;
            }
            done = template.indexOf('}', open) + 1;
        }
        return text.append(template, done, template.length()).toString();
    }

    @Override
    public String toString() {
        return Time.millis(at) + "ms " + node + " " + text();
    }
}
