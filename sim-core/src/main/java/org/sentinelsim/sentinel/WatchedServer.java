package org.sentinelsim.sentinel;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Id;
import org.sentinelsim.kernel.Message;
import org.sentinelsim.wire.Command;
import org.sentinelsim.wire.Reply;

/** A master or replica, and what its INFO said last. */
abstract class WatchedServer extends Instance {
    @Nullable
    Id runId;

    boolean reportsMaster;
    long roleSince;

    WatchedServer(Sentinel sentinel, @Nullable Master owner, Endpoint endpoint) {
        super(sentinel, owner, endpoint, sentinel.links.open(), Periods.INFO);
        this.reportsMaster = owner == null;
        this.roleSince = sentinel.clock();
    }

    @Override
    final void onAnswer(Message reply) {
        if (!(reply instanceof Reply.Info info)) return;
        if (runId != null && !runId.equals(info.runId())) onReboot();
        runId = info.runId();
        lastInfo = sentinel.clock();
        if (reportsMaster != (info.following() == null)) {
            reportsMaster = !reportsMaster;
            roleSince = sentinel.clock();
        }
        read(info);
    }

    void onReboot() {
        announce(EventType.REBOOT);
    }

    abstract void read(Reply.Info info);

    @Override
    final Command.@Nullable Auth credentials() {
        return master.auth;
    }
}
