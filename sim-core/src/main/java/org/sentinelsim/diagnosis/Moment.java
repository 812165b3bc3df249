package org.sentinelsim.diagnosis;

import java.util.List;
import org.sentinelsim.event.Event;

/**
 * One line of the story.
 *
 * @param ms when it happened, counted as the metrics are
 */
public record Moment(long ms, String text, List<Event> events) implements Claim {}
