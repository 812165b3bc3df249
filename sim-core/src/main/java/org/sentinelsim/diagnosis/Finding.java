package org.sentinelsim.diagnosis;

import java.util.List;
import org.sentinelsim.event.Event;

/** A cause, with the evidence for it and what usually cures it. */
public record Finding(Cause cause, String text, List<Event> events, String advice) implements Claim {
    /** With the cause's own advice, which is for Sentinel. */
    public Finding(Cause cause, String text, List<Event> events) {
        this(cause, text, events, cause.advice());
    }
}
