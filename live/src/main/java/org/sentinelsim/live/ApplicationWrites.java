package org.sentinelsim.live;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.data.Ledger;
import org.sentinelsim.data.WriteGaps;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.live.CommandLog.Entry;
import org.sentinelsim.live.frontend.Response;
import org.sentinelsim.node.Daemon;
import org.sentinelsim.node.Installation;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.server.Server;
import org.sentinelsim.view.NodeState;
import org.sentinelsim.world.World;

/**
 * Enters an application's writes in its master's ledger. It may write as seldom as it likes, so it counts as unable to
 * write only from a write or a reconnect that fails, or has to wait, until one succeeds.
 */
final class ApplicationWrites {
    /** The errors of a server that takes no writes, as against those of a command that is wrong. */
    private static final Pattern REFUSAL = Pattern.compile("(?:EXECABORT [^:]*: )?"
            + "(READONLY|NOREPLICAS|MISCONF|OOM|LOADING|BUSY|MASTERDOWN|NOAUTH|NOPERM|DENIED|UNBLOCKED) .*");

    private final NodeSpec spec;
    private final World world;
    private final Ledger ledger;

    /** The writes sent since the last success, oldest first. */
    private final Set<Entry> pending = new LinkedHashSet<>();

    private Fact.@Nullable ClientState state;
    private @Nullable String lastServer;
    private boolean writeFailed;

    /** Whether no master has answered it since it started, or since the last one that it wrote to hung up. */
    private boolean searching = true;

    /** Null until it has tried to write: the ledger says nothing of an application that only reads. */
    private @Nullable WriteGaps gaps;

    /** How a connection ends, each with the error that a modelled client would report. */
    enum Ending {
        HUNG_UP("connection closed"),
        REFUSED("connection refused"),
        GIVEN_UP("timeout"),
        NEVER_CONNECTED("connect timeout");

        private final String error;

        Ending(String error) {
            this.error = error;
        }
    }

    ApplicationWrites(NodeSpec spec, World world) {
        this.spec = spec;
        this.world = world;
        this.ledger = world.ledger(spec.masterName());
    }

    void onSent(Entry entry) {
        if (entry.writesAtOnce() && isOurs(entry.server)) pending.add(entry);
    }

    void onAnswer(Entry entry, Response response) {
        if (!isOurs(entry.server)) return;
        Matcher refusal =
                REFUSAL.matcher(response.value().isError() ? response.value().text() : "");
        boolean isWrite = response.occasion() == Response.Occasion.WRITE;
        boolean found = searching && !refusal.matches() && isMaster(entry.server);
        if (found) searching = false;
        if (refusal.matches()) {
            if (isWrite || entry.writesAtOnce()) fail(entry, refusal.group(1));
        } else if (isWrite || (found && state != null && state.error() != null && !writeFailed)) {
            if (response.wrote() != null)
                ledger.acknowledge(spec.name(), response.wrote(), 1, entry.sentAt, world.now());
            succeed(entry.server);
        }
        pending.remove(entry);
    }

    /** A connection has ended, or never came about. */
    void onClosed(String server, Ending ending, Collection<Entry> unanswered) {
        for (Entry entry : unanswered) {
            if (pending.contains(entry)) fail(entry, ending.error);
        }
        searching |= ending != Ending.GIVEN_UP && server.equals(lastServer);
        if (searching && (ending == Ending.REFUSED || ending == Ending.NEVER_CONNECTED))
            fail(server, world.now(), ending.error);
    }

    /** While it is dead or frozen, it misses no write. */
    void onStopped() {
        if (gaps != null) gaps.setRunning(false, world.now());
        pending.clear();
    }

    /** The run ends, perhaps with a write that still waits. */
    void close() {
        if (!pending.isEmpty()) gaps().setRunning(true, oldest());
    }

    private WriteGaps gaps() {
        if (gaps == null) gaps = ledger.addClient(spec.name(), 0);
        return gaps;
    }

    private long oldest() {
        return pending.isEmpty() ? Time.NEVER : pending.iterator().next().sentAt;
    }

    private void succeed(String server) {
        gaps().setRunning(true, Math.min(oldest(), world.now()));
        gaps().acknowledge(world.now());
        gaps().setRunning(false, world.now());
        pending.clear();
        lastServer = server;
        writeFailed = false;
        report(server, null);
    }

    private void fail(Entry write, String error) {
        writeFailed = true;
        fail(write.server, write.writesAtOnce() ? write.sentAt : world.now(), error);
    }

    private void fail(String server, long since, String error) {
        gaps().setRunning(true, Math.min(oldest(), since));
        gaps().fail();
        report(server, error);
    }

    private void report(String dialled, @Nullable String error) {
        Daemon daemon = world.scenario.node(dialled) == null
                ? null
                : world.named(dialled).daemon();
        String server = Objects.requireNonNullElse(daemon == null ? null : daemon.serverOf(spec.name()), dialled);
        if (state != null && server.equals(state.server()) && Objects.equals(error, state.error())) return;
        state = new Fact.ClientState(world.now(), spec.name(), spec.masterName(), server, error, false);
        world.eventLog.add(state);
    }

    /** A proxy stands for the master. */
    private boolean isOurs(String server) {
        NodeSpec node = world.scenario.node(server);
        return node != null
                && (node.role().isServer()
                        ? node.masterName().equals(spec.masterName())
                        : !node.role().isRedis());
    }

    private boolean isMaster(String server) {
        Installation home = world.named(server);
        return home.daemon() instanceof Server process && process.isMaster();
    }

    NodeState.Belief belief() {
        return new NodeState.ClientBelief(
                lastServer == null ? null : world.named(lastServer).node().address(),
                state != null && state.error() == null,
                gaps == null || !gaps.isOut(world.now()));
    }
}
