package org.sentinelsim.scenario;

import java.util.List;

/** What a node is at the start. */
public enum Role {
    MASTER,
    REPLICA,
    SENTINEL,
    CLIENT;

    public boolean isServer() {
        return this == MASTER || this == REPLICA;
    }

    /** The section of a scenario that holds settings for all nodes of this role. */
    public String section() {
        return isServer() ? "server" : Values.wordFor(this);
    }

    public Table table() {
        return switch (this) {
            case MASTER, REPLICA -> ServerConf.TABLE;
            case SENTINEL -> SentinelConf.TABLE;
            case CLIENT -> ClientConf.TABLE;
        };
    }

    /** The keys that a node of this role may have besides its table's directives. */
    public List<String> keys() {
        return switch (this) {
            case MASTER ->
                List.of("role", "count", "host", "zone", "address", "hostname", "engine", "master-name", "slots");
            case REPLICA -> List.of("role", "count", "host", "zone", "address", "hostname", "engine", "replicaof");
            case SENTINEL ->
                List.of("role", "count", "host", "zone", "address", "hostname", "engine", "monitor", "masters");
            case CLIENT -> List.of("role", "count", "host", "zone", "master-name", "key");
        };
    }
}
