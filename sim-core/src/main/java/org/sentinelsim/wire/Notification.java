package org.sentinelsim.wire;

import org.sentinelsim.event.Event;
import org.sentinelsim.kernel.Message;

/** An event that a sentinel publishes to a subscriber. */
public record Notification(Event event) implements Message {
    @Override
    public String label() {
        return String.valueOf(event.type().channel());
    }
}
