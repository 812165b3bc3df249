package org.sentinelsim.logs;

import static org.sentinelsim.kernel.Lists.find;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;

/**
 * All that one sentinel or server logged, in order of time.
 *
 * @param host the IP address that its folder, or the front of its lines, is named by
 */
public record LoggedNode(
        String name, boolean sentinel, @Nullable String host, List<Event> events, List<SymptomLine> symptomLines) {

    public List<Event> all(EventType... types) {
        return Event.ofType(events, types);
    }

    public List<SymptomLine> showing(LogSymptom... symptoms) {
        List<LogSymptom> wanted = List.of(symptoms);
        return symptomLines.stream()
                .filter(line -> wanted.contains(line.symptom()))
                .toList();
    }

    /** The port that it logged at its first start, or 0. */
    public int port() {
        Event start = find(events, event -> event.type() == EventType.RUNNING_MODE);
        return start == null ? 0 : (int) start.number(Field.COUNT);
    }

    /** Moves the log to another clock, and assigns its events to a master if one is given. */
    void move(long shift, @Nullable String master) {
        if (shift == 0 && master == null) return;
        events.replaceAll(e -> new Event(
                e.at() + shift,
                e.clock(),
                e.node(),
                e.role(),
                e.type(),
                master != null ? master : e.master(),
                e.subject(),
                e.values(),
                e.source()));
        symptomLines.replaceAll(c -> new SymptomLine(c.symptom(), c.text(), c.directive(), c.at() + shift, c.source()));
    }
}
