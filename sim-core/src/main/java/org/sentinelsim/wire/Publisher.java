package org.sentinelsim.wire;

import org.sentinelsim.kernel.Socket;

/** A server as a sentinel that has watched it for long knows it, so that a settled deployment needs no start-up. */
public interface Publisher {
    Reply.Info info();

    /** Treats its end of a connection as subscribed to hellos. */
    void addSubscriber(Socket socket);
}
