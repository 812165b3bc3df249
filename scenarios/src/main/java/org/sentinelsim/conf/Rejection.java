package org.sentinelsim.conf;

/**
 * A line on which a process exits at start-up.
 *
 * @param reason in the words of the server
 * @param cure what to do with the line. The rest of the import has the file as it would be after that
 */
public record Rejection(Place place, String reason, String cure) {
    String remark() {
        return "Does not start on " + place + ": " + reason;
    }
}
