package org.sentinelsim.wire;

/** An error reply, in Redis's words. */
public enum Failure implements Reply {
    LOADING("LOADING Redis is loading the dataset in memory"),
    MASTERDOWN("MASTERDOWN Link with MASTER is down and replica-serve-stale-data is set to 'no'."),
    BUSY("BUSY Redis is busy running a script."),
    NOTBUSY("NOTBUSY No scripts in execution right now."),
    UNKILLABLE("UNKILLABLE The script already executed write commands against the dataset."),
    READONLY("READONLY You can't write against a read only replica."),
    NOREPLICAS("NOREPLICAS Not enough good replicas to write."),
    NOMASTERLINK("NOMASTERLINK Can't SYNC while not connected with my master"),
    CLUSTERDOWN("CLUSTERDOWN The cluster is down"),
    BUSYKEY("BUSYKEY Target key name already exists."),
    NOAUTH("NOAUTH Authentication required."),
    WRONGPASS("WRONGPASS invalid username-password pair or user is disabled."),
    NO_PASSWORD_SET("ERR AUTH called without any password configured for the default user."),
    NOPERM("NOPERM this user has no permissions to run the command"),
    UNKNOWN_COMMAND("ERR unknown command"),
    REFUSED("ERR not possible in this state");

    private final String text;

    Failure(String text) {
        this.text = text;
    }

    public String text() {
        return text;
    }

    @Override
    public String label() {
        return text.substring(0, text.indexOf(' '));
    }
}
