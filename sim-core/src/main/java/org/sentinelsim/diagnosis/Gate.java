package org.sentinelsim.diagnosis;

import java.util.List;
import org.sentinelsim.event.Event;

/** The first condition of a failover that was not met, with its arithmetic. */
public record Gate(Kind kind, String text, Waiting waiting, List<Event> events) implements Claim {
    /** In the order that a failover passes them. */
    public enum Kind {
        DOWN,
        QUORUM,
        COOL_DOWN,
        MAJORITY,
        REPLICA,
        PROMOTION;

        public String key() {
            return Words.of(this);
        }
    }

    /** Whether the failover will come if nothing else changes. */
    public enum Waiting {
        HELPS("Waiting helps."),
        DOES_NOT_HELP("Waiting does not help."),
        NOT_NEEDED("There is nothing to wait for."),
        NOT_KNOWN("The evidence does not say whether waiting helps.");

        private final String sentence;

        Waiting(String sentence) {
            this.sentence = sentence;
        }

        public String key() {
            return Words.of(this);
        }

        public String sentence() {
            return sentence;
        }
    }
}
