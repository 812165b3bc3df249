package org.sentinelsim.scenario;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Subject;

/**
 * An event that sets off a step.
 *
 * @param subject the kind of instance that it must be about, or null for any
 */
public record Trigger(EventType type, Subject.@Nullable Kind subject) {
    static final ValueType<Trigger> TYPE = new ValueType<>(ValueType.Shape.TEXT, Trigger::read);

    /** What a step calls an event: its channel ({@code +sdown}), or for prose a name ({@code full-resync}). */
    public static String nameOf(EventType type) {
        String channel = type.channel();
        return channel != null ? channel : Values.wordFor(type);
    }

    /** Reads an event's name as a step's {@code when} has it. */
    public static Trigger parse(String text) {
        return TYPE.parse(text);
    }

    private static Trigger read(Entry entry) {
        String[] words = entry.word().split("\\s+", 2);
        Map<String, EventType> types = new LinkedHashMap<>();
        for (EventType known : EventType.values()) types.put(nameOf(known), known);
        EventType type = types.get(words[0]);
        if (type == null) throw entry.fail(Nearest.unknown("event", words[0], types.keySet()));
        if (words.length == 1) return new Trigger(type, null);
        if (!type.template().contains("{@}")) throw entry.fail(words[0] + " is not about an instance; write it alone");
        return new Trigger(type, Values.choice(Subject.Kind.values()).read(entry.with(words[1])));
    }

    public boolean matches(Event event) {
        return event.type() == type && (subject == null || event.about().kind() == subject);
    }
}
