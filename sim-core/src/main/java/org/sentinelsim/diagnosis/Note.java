package org.sentinelsim.diagnosis;

import java.util.List;
import org.sentinelsim.event.Event;

/** The answer to a question that operators ask even of a clean failover. */
public record Note(Topic topic, String text, List<Event> events) implements Claim {
    public enum Topic {
        REPLICA_CHOICE("Why this replica"),
        FULL_RESYNC("Why a full resync"),
        LOST_WRITES("Lost writes");

        private final String title;

        Topic(String title) {
            this.title = title;
        }

        public String key() {
            return Words.of(this);
        }

        public String title() {
            return title;
        }
    }
}
