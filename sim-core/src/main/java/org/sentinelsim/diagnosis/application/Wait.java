package org.sentinelsim.diagnosis.application;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.groupBy;
import static org.sentinelsim.kernel.Lists.lastOrNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.scenario.NodeSpec;

/**
 * A time in which a client had no write acknowledged.
 *
 * @param from when its next write was due
 * @param open whether it lasts to the end of the run
 * @param states what the client reported, from its last success on
 */
public record Wait(NodeSpec client, long from, long to, boolean open, List<Fact.ClientState> states) {
    /** The longest one of each client, and the one that it was in at the end. */
    static List<Wait> of(Service service) {
        Fact.Writes writes = service.master().ledger();
        if (writes == null) return List.of();
        Map<String, List<Fact.ClientState>> states =
                groupBy(service.master().facts(Fact.ClientState.class), Fact.ClientState::client);
        List<Wait> waits = new ArrayList<>();
        for (Fact.Silence silence : writes.silences()) {
            NodeSpec client = service.node(silence.client());
            List<Fact.ClientState> own = states.getOrDefault(silence.client(), List.of());
            Long out = silence.outSince();
            if (out == null || out != silence.from()) waits.add(of(client, silence.from(), silence.to(), false, own));
            if (out != null) waits.add(of(client, out, writes.at(), true, own));
        }
        waits.sort(Comparator.comparing((Wait wait) -> !wait.open()).thenComparingLong(wait -> -wait.length()));
        return waits;
    }

    private static Wait of(NodeSpec client, long from, long to, boolean open, List<Fact.ClientState> all) {
        Fact.ClientState before = Times.last(all, Fact::at, from);
        long due = Math.min(to, from + client.settings().get(ClientConf.WRITE_EVERY));
        return new Wait(
                client,
                due,
                to,
                open,
                Times.between(all, Fact::at, before == null ? from : before.at(), open ? to : to - 1));
    }

    long length() {
        return to - from;
    }

    /** The server that it had been writing to; empty if none. */
    String lastServer() {
        return states.isEmpty() || states.get(0).error() != null
                ? ""
                : requireNonNull(states.get(0).server());
    }

    /** How it failed for longest from a moment on, or last if it has not recovered; null if it was waiting for a reply. */
    Fact.@Nullable ClientState failureSince(long at) {
        if (open) return lastFailure();
        Fact.ClientState longest = null;
        long most = -1;
        for (int i = 0; i < states.size(); i++) {
            long length = (i + 1 < states.size() ? states.get(i + 1).at() : to)
                    - Math.max(at, states.get(i).at());
            if (length > most) longest = states.get(i);
            most = Math.max(most, length);
        }
        return longest == null || longest.error() == null ? null : longest;
    }

    /** How it failed last; null if it was only waiting for a reply. */
    Fact.@Nullable ClientState lastFailure() {
        Fact.ClientState last = lastOrNull(states);
        return last == null || last.error() == null ? null : last;
    }
}
