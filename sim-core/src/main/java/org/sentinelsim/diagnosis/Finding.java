package org.sentinelsim.diagnosis;

import java.util.List;
import org.sentinelsim.event.Event;

/** A cause, with the evidence for it. */
public record Finding(Cause cause, String text, List<Event> events) implements Claim {}
