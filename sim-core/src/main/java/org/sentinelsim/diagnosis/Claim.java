package org.sentinelsim.diagnosis;

import java.util.List;
import java.util.Objects;
import org.sentinelsim.event.Event;

/** A statement in plain words, and the events that it rests on. One that rests on facts alone cites none. */
public interface Claim {
    String text();

    List<Event> events();

    /** The lines of those events that were read from a file. */
    default List<Event.Source> sources() {
        return events().stream().map(Event::source).filter(Objects::nonNull).toList();
    }
}
