package org.sentinelsim.event;

import org.sentinelsim.kernel.Address;

/** A value in an event's text. A template names it in lower case between braces. */
public enum Field {
    EPOCH(Kind.NUMBER),
    COUNT(Kind.NUMBER),
    QUORUM(Kind.NUMBER),
    OFFSET(Kind.NUMBER),
    LIMIT(Kind.NUMBER),
    CANDIDATE(Kind.ID),
    VOTER(Kind.ID),
    ID(Kind.ID),
    ID2(Kind.ID),
    ASKED(Kind.ID),
    ADDRESS(Kind.ADDRESS),
    FROM(Kind.SPACED_ADDRESS),
    TO(Kind.SPACED_ADDRESS),
    UNTIL(Kind.DATE),
    NAME(Kind.WORD),
    TEXT(Kind.TEXT);

    /** How a value is held and written. */
    public enum Kind {
        /** A {@code Long}. */
        NUMBER,
        /** An {@link Id}; from logs up to Redis 3.0, which name a voter by address, a {@code String}. */
        ID,
        /** An {@code Address}, written {@code host:port}. */
        ADDRESS,
        /** An {@code Address}, written {@code host port}. */
        SPACED_ADDRESS,
        /** A {@code Long} on the node's clock, written as C's {@code ctime} does. */
        DATE,
        /** A {@code String} without spaces. */
        WORD,
        /** Any {@code String}. */
        TEXT
    }

    private final Kind kind;

    Field(Kind kind) {
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    String print(Object value) {
        return switch (kind) {
            case SPACED_ADDRESS -> Subject.spaced((Address) value);
            case DATE -> Dates.ctime((Long) value);
            default -> value.toString();
        };
    }
}
