package org.sentinelsim.server;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.data.Dataset;
import org.sentinelsim.event.EventType;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kernel.Timer;
import org.sentinelsim.scenario.ServerConf;
import org.sentinelsim.wire.Replication;

/** A master's side of a full sync: one child process at a time takes a snapshot for all replicas that wait. */
final class FullSync {
    private final Server server;
    private final List<Feed> feeds;
    /** The snapshot that is being saved for replicas, which a latecomer can share. */
    private @Nullable Snapshot saving;

    FullSync(Server server, List<Feed> feeds) {
        this.server = server;
        this.feeds = feeds;
    }

    void request(Feed feed) {
        if (saving != null && !in(Feed.State.SAVING).isEmpty()) {
            offer(feed, saving, Feed.State.SAVING);
        } else if (isDiskless() && server.setting(ServerConf.DISKLESS_DELAY) > 0) {
            if (!hasChild()) server.log(EventType.BGSAVE_DELAYED);
        } else {
            startIfDue();
        }
    }

    void startIfDue() {
        List<Feed> waiting = in(Feed.State.WAITING);
        if (waiting.isEmpty() || hasChild() || (isDiskless() && waitsForMore(waiting))) return;
        server.log(EventType.BGSAVE_FOR_SYNC, isDiskless() ? "replicas sockets" : "disk");
        Snapshot snapshot = server.persistence.snapshot();
        for (Feed feed : waiting) {
            offer(feed, snapshot, isDiskless() ? Feed.State.TRANSFER : Feed.State.SAVING);
            if (isDiskless())
                transfer(feed, snapshot, Math.min(feed.socket.bandwidth(), server.setting(ServerConf.SAVE_SPEED)));
        }
        if (isDiskless()) return;
        saving = snapshot;
        server.persistence.saveInBackground(() -> {
            saving = null;
            for (Feed feed : in(Feed.State.SAVING)) transfer(feed, snapshot, feed.socket.bandwidth());
        });
    }

    private boolean waitsForMore(List<Feed> waiting) {
        int enough = server.setting(ServerConf.DISKLESS_MAX_REPLICAS);
        return (enough == 0 || waiting.size() < enough)
                && server.wholeSeconds() - waiting.get(0).lastHeard < server.setting(ServerConf.DISKLESS_DELAY);
    }

    private void offer(Feed feed, Snapshot snapshot, Feed.State next) {
        feed.socket.send(new Replication.FullResync(server.history.id, snapshot.offset()));
        feed.startAt(snapshot.offset(), next);
    }

    private void transfer(Feed feed, Snapshot snapshot, long speed) {
        feed.state = Feed.State.TRANSFER;
        new Transfer(feed, snapshot.data(), Server.timeFor(server.sizeOf(snapshot.data()), speed)).step();
    }

    private boolean hasChild() {
        return server.persistence.isSaving()
                || (isDiskless() && !in(Feed.State.TRANSFER).isEmpty());
    }

    private boolean isDiskless() {
        return server.setting(ServerConf.DISKLESS_SYNC);
    }

    private List<Feed> in(Feed.State state) {
        List<Feed> found = List.of();
        for (int i = 0; i < feeds.size(); i++) {
            if (feeds.get(i).state != state) continue;
            if (found.isEmpty()) found = new ArrayList<>();
            found.add(feeds.get(i));
        }
        return found;
    }

    /** A snapshot on its way to one replica, a second at a time. It stands still while the connection is backed up. */
    private final class Transfer {
        private final Timer timer = new Timer(server, this::step);
        private final Feed feed;
        private final Dataset data;
        private long left;

        Transfer(Feed feed, Dataset data, long duration) {
            this.feed = feed;
            this.data = data;
            this.left = duration;
        }

        void step() {
            if (!feed.socket.isOpen()) return;
            if (left > 0 && feed.socket.isBackedUp()) {
                timer.set(Time.SECOND);
                return;
            }
            feed.lastHeard = server.wholeSeconds();
            if (left > 0) {
                feed.socket.send(new Replication.SignOfLife());
                timer.set(Math.min(left, Time.SECOND));
                left = Math.max(0, left - Time.SECOND);
                return;
            }
            feed.socket.send(new Replication.Rdb(data));
            if (isDiskless()) feed.awaitChild();
            else feed.goOnline();
        }
    }
}
