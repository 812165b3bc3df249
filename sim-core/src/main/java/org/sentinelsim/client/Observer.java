package org.sentinelsim.client;

import org.sentinelsim.data.Dataset;

/** Follows a client's connection to its master, for a workload that shares it. */
public interface Observer {
    /** How an attempt failed, as a read on the same connection would find it. */
    enum Trouble {
        SILENCE,
        ERROR,
        /** The server refuses writes, but would answer a read. */
        READ_ONLY
    }

    /** The client sets out to write, and first to find and connect to the master if it must. */
    void onAttempt();

    /** The server took the write, and then held this. */
    void onWritten(Dataset data);

    void onFailed(Trouble trouble);
}
