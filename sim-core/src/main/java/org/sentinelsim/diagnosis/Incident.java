package org.sentinelsim.diagnosis;

import java.util.List;
import org.sentinelsim.event.Evidence;
import org.sentinelsim.metrics.Metrics;

/**
 * One outage of one master: from its first sign of trouble, through every retry, to recovery or the end of the record.
 *
 * @param evidence its own events, with its first {@code +sdown master} as the origin
 * @param diagnosis made with the whole record in view, so it may cite events before the outage or of other masters
 */
public record Incident(String master, Evidence evidence, Metrics metrics, Diagnosis diagnosis) {

    /** The incidents of a record, in order of time. */
    public static List<Incident> of(Evidence evidence) {
        return List.of();
    }
}
