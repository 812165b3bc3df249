package org.sentinelsim.server;

import org.sentinelsim.event.EventType;
import org.sentinelsim.kernel.Timer;
import org.sentinelsim.scenario.Feature;
import org.sentinelsim.scenario.ServerConf;

/** An orderly end: hold writes until the replicas have all of them, save, and exit. */
final class Shutdown {
    private final Server server;
    private boolean waiting;

    Shutdown(Server server) {
        this.server = server;
    }

    void begin() {
        if (waiting) return;
        server.log(EventType.SHUTDOWN);
        long patience = server.engine().has(Feature.SHUTDOWN_WAITS) ? server.setting(ServerConf.SHUTDOWN_TIMEOUT) : 0;
        if (patience == 0 || !anyReplicaLags()) {
            finish();
            return;
        }
        waiting = true;
        if (server.isMaster()) server.feeds.askForAcks();
        new Timer(server, this::finish).set(patience);
    }

    void advance() {
        if (waiting && !anyReplicaLags()) finish();
    }

    private boolean anyReplicaLags() {
        return server.feeds.countAcked(server.history.offset) < server.feeds.all.size();
    }

    private void finish() {
        server.persistence.saveAtExit();
        server.exit();
    }

    boolean isWaiting() {
        return waiting;
    }
}
