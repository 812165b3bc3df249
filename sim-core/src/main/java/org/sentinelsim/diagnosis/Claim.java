package org.sentinelsim.diagnosis;

import java.util.List;
import org.sentinelsim.event.Event;

/** A statement in plain words, and the events that it rests on. One that rests on facts alone cites none. */
public interface Claim {
    String text();

    List<Event> events();
}
