package org.sentinelsim.fact;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command of a real application and its reply, both shortened and without passwords.
 *
 * @param answeredAt null if no reply reached it
 * @param server the node that it went to, or the address if no node has that
 * @param failed whether the reply is an error
 * @param lost whether it was acknowledged as a write, and the last master does not hold it
 */
public record Exchange(
        Duration sentAt,
        @Nullable Duration answeredAt,
        String application,
        String server,
        String command,
        String reply,
        boolean failed,
        boolean lost) {

    /** Those of a whole run, in the order that they were sent. */
    public record All(long at, List<Exchange> exchanges) implements Fact {
        /** Empty for a run without real applications. */
        public static List<Exchange> in(List<Fact> facts) {
            for (Fact fact : facts) {
                if (fact instanceof All all) return all.exchanges();
            }
            return List.of();
        }
    }

    public boolean isAnswered() {
        return answeredAt != null;
    }

    /** When it was sent, as in {@code 2.050 s}. */
    public String time() {
        long millis = sentAt.toMillis();
        return millis / 1000 + "." + Long.toString(1000 + millis % 1000).substring(1) + " s";
    }

    /** The reply, with the wait for it if that was long, and whether the write was lost. */
    public String outcome() {
        if (answeredAt == null) return "(no reply)";
        long waited = answeredAt.minus(sentAt).toMillis();
        return reply + (waited >= 100 ? " (after " + waited + " ms)" : "") + (lost ? " (this write was lost)" : "");
    }

    @Override
    public String toString() {
        return time() + " " + application + " > " + server + ": " + command + " -> " + outcome();
    }
}
