package org.sentinelsim.client;

import org.sentinelsim.wire.Failure;

/** Why a request got no good reply. */
record Mishap(Kind kind, String text) {
    static final Mishap REFUSED = new Mishap(Kind.CLOSED, "connection refused");
    static final Mishap CLOSED = new Mishap(Kind.CLOSED, "connection closed");
    static final Mishap UNRESOLVED = new Mishap(Kind.CLOSED, "unknown host");
    static final Mishap CONNECT_TIMEOUT = new Mishap(Kind.CLOSED, "connect timeout");
    static final Mishap TIMEOUT = new Mishap(Kind.TIMEOUT, "timeout");
    static final Mishap NOT_MASTER = new Mishap(Kind.CLOSED, "not a master");
    static final Mishap NO_SENTINEL = new Mishap(Kind.CLOSED, "no sentinel answered");

    Observer.Trouble trouble() {
        if (equals(TIMEOUT) || equals(CONNECT_TIMEOUT)) return Observer.Trouble.SILENCE;
        boolean ofWrites = text.equals(Failure.READONLY.label()) || text.equals(Failure.NOREPLICAS.label());
        return ofWrites ? Observer.Trouble.READ_ONLY : Observer.Trouble.ERROR;
    }

    static final Mishap NO_OWNER = new Mishap(Kind.CLOSED, "no node named a master for its key");
    static final Mishap REDIRECTED = new Mishap(Kind.CLOSED, "too many redirections");

    enum Kind {
        /** The connection is gone, or of no use. */
        CLOSED,
        TIMEOUT,
        ERROR_REPLY
    }
}
