package org.sentinelsim.evidence;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.last;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.event.Subject;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.fact.ProxyState;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/** The states that each node went through. A sentinel's are those that concern one master. */
public final class States {
    /**
     * A node's state from a moment on.
     *
     * @param line the line that shows it; null if a fact does, or it is the state at the start
     */
    public record Change(long at, State state, @Nullable Event line) {}

    private final History history;
    private final String master;
    private final Map<String, Track> tracks = new LinkedHashMap<>();
    private final Set<String> withLog = new HashSet<>();

    /** The state to show: a fault goes before TILT, TILT before an attempt, and an attempt before the rest. */
    private static final class Track {
        final List<Change> changes = new ArrayList<>();
        final Set<String> sdownBy = new HashSet<>();
        State usual;
        boolean tilt;
        boolean clusterDown;

        @Nullable
        State attempt;

        @Nullable
        State fault;

        Track(State usual, @Nullable State fault) {
            this.usual = usual;
            this.fault = fault;
            changes.add(new Change(Long.MIN_VALUE, fault != null ? fault : usual, null));
        }

        void note(long at, @Nullable Event line) {
            State own = usual == State.MASTER && clusterDown ? State.REFUSING : usual;
            State state = fault != null ? fault : tilt ? State.TILT : attempt != null ? attempt : own;
            if (last(changes).state() != state) changes.add(new Change(at, state, line));
        }
    }

    States(History history, String master) {
        this.history = history;
        this.master = master;
        Scenario scenario = history.evidence.scenario();
        if (scenario != null) scenario.nodes().forEach(this::begin);
        history.evidence.replay(this::read, this::read);
        for (Fact.Writes writes : history.evidence.facts(Fact.Writes.class)) {
            for (Fact.Silence silence : writes.silences())
                silence.outages().forEach(gap -> showHang(silence.client(), gap));
        }
    }

    /** A client that waits for a reply has no error to report, and would seem to be writing. */
    private void showHang(String client, Fact.Gap gap) {
        Track track = tracks.get(client);
        if (track == null || at(client, gap.from()).state() != State.WRITING) return;
        int next = track.changes.lastIndexOf(at(client, gap.from())) + 1;
        Change following =
                next < track.changes.size() && track.changes.get(next).at() <= gap.to()
                        ? track.changes.get(next)
                        : null;
        if (following != null && following.state() == State.FAILING) track.changes.remove(next);
        if (following == null && gap.to() < history.evidence.end())
            track.changes.add(next, new Change(gap.to(), State.WRITING, null));
        track.changes.add(next, new Change(gap.from(), State.FAILING, null));
    }

    /** In order of time, beginning with the state at the start. */
    public List<Change> of(String node) {
        Track track = tracks.get(node);
        return track != null ? track.changes : List.of(new Change(Long.MIN_VALUE, State.NOT_KNOWN, null));
    }

    /** The change that is in force at a moment. */
    public Change at(String node, long at) {
        return requireNonNull(Times.last(of(node), Change::at, at));
    }

    private void begin(NodeSpec node) {
        State usual = Map.of(Role.MASTER, State.MASTER, Role.REPLICA, State.REPLICA, Role.CLIENT, State.WRITING)
                .getOrDefault(node.role(), State.WATCHING);
        tracks.put(node.name(), new Track(usual, fault(node.name(), Time.LONG_AGO)));
    }

    private @Nullable State fault(String node, long at) {
        return switch (history.steps().status(node, at)) {
            case RUNNING -> null;
            case PAUSED -> State.PAUSED;
            case STOPPED, ABSENT -> State.DOWN;
        };
    }

    private void read(Fact fact) {
        if (fact instanceof Fact.Played played) {
            for (String node : played.nodes()) change(node, fact, track -> track.fault = fault(node, fact.at()));
        } else if (fact instanceof Fact.Supervised process) {
            change(process.node(), fact, track -> track.fault = process.runs() ? null : State.DOWN);
        } else if (fact instanceof Fact.FailedToStart failed) {
            change(failed.node(), fact, track -> track.fault = State.DOWN);
        } else if (fact instanceof ProxyState proxy) {
            int up = proxy.up().size();
            State state = up == 0 ? State.NO_SERVER_UP : up > 1 ? State.SEVERAL_UP : State.ROUTING;
            change(proxy.proxy(), fact, track -> track.usual = state);
        } else if (fact instanceof Fact.ClientState client) {
            State state = client.error() == null ? State.WRITING : State.FAILING;
            change(client.client(), fact, track -> track.usual = state);
        }
    }

    private void change(String node, Fact fact, Consumer<Track> change) {
        Track track = requireNonNull(tracks.get(node));
        change.accept(track);
        track.note(fact.at(), null);
    }

    private void read(Event event) {
        boolean starts = event.type() == EventType.STARTING;
        Track track = tracks.computeIfAbsent(
                event.node(),
                unseen -> new Track(
                        event.role() == 'X' ? State.WATCHING : event.role() == 'M' ? State.MASTER : State.REPLICA,
                        starts ? State.NOT_KNOWN : null));
        withLog.add(event.node());
        if (starts || track.fault == State.UNHEARD) track.fault = null;
        if (event.type() == EventType.SHUTDOWN || event.type().isFatal()) track.fault = State.DOWN;
        if (event.role() != 'X') {
            readServer(event, track);
            readCluster(event, track);
        } else if (event.master() == null || event.master().equals(master)) {
            readSentinel(event, track);
            if (history.evidence.scenario() == null) readSecondHand(event);
        }
        track.note(event.at(), event);
    }

    private static void readServer(Event event, Track track) {
        track.usual = switch (event.type()) {
            case MASTER_MODE, ELECTION_WON, TAKING_OVER -> State.MASTER;
            case READY -> event.role() == 'M' ? State.MASTER : State.UNLINKED;
            // A node of a cluster logs this only after it has won.
            case MASTER_LOST -> track.usual == State.MASTER ? State.MASTER : State.UNLINKED;
            case CONNECTING, RECONNECTING, REPLICAOF_ENABLED, SYNC_BROKEN -> State.UNLINKED;
            case FULL_RESYNC -> State.SYNCING;
            case PSYNC_SUCCEEDED, SYNC_FINISHED -> State.REPLICA;
            default -> track.usual;
        };
    }

    private static void readCluster(Event event, Track track) {
        switch (event.type()) {
            case CLUSTER_OK, CLUSTER_DOWN -> track.clusterDown = event.type() == EventType.CLUSTER_DOWN;
            case ELECTION_DELAYED -> track.attempt = State.DELAYED;
            case ELECTION_STARTED -> track.attempt = State.CANDIDATE;
            case UNABLE_TO_FAILOVER -> {
                if (event.text().contains("expired")) track.attempt = null;
            }
            case ELECTION_WON, TAKING_OVER, RECONFIGURED, FAIL_CLEARED, PSYNC_SUCCEEDED, FULL_RESYNC, STARTING ->
                track.attempt = null;
            default -> {}
        }
    }

    private static void readSentinel(Event event, Track track) {
        if (event.type().isAbort()) track.attempt = null;
        boolean waits = event.type().isAbort() || event.type() == EventType.NEXT_FAILOVER_DELAY;
        if (waits && track.usual == State.ODOWN) track.usual = State.COOLING;
        switch (event.type()) {
            case SDOWN, ODOWN_OVER -> {
                boolean recovered = event.type() == EventType.ODOWN_OVER && track.usual == State.WATCHING;
                if (event.isOfMaster(event.type()) && !recovered) track.usual = State.SDOWN;
            }
            case SDOWN_OVER -> {
                if (event.isOfMaster(event.type())) track.usual = State.WATCHING;
            }
            case ODOWN -> track.usual = State.ODOWN;

            case TRY_FAILOVER -> track.attempt = State.CANDIDATE;
            case ELECTED_LEADER -> track.attempt = State.LEADER;

            case TILT, TILT_OVER -> track.tilt = event.type() == EventType.TILT;
            case SWITCH_MASTER, RESET_MASTER, STARTING -> {
                track.usual = State.WATCHING;
                track.attempt = null;
                track.tilt &= event.type() != EventType.STARTING;
            }
            default -> {}
        }
    }

    /** What a sentinel says of another node. A crash leaves no line in the node's own log. */
    private void readSecondHand(Event event) {
        Subject subject = event.subject();
        boolean switches = event.type() == EventType.SWITCH_MASTER;
        if (subject == null && !switches) return;
        String name = switches ? history.names.of(event.address(Field.TO)) : history.names.ofSubject(event);
        State role = switch (subject == null ? Subject.Kind.SLAVE : subject.kind()) {
            case MASTER -> State.MASTER;
            case SLAVE -> State.REPLICA;
            case SENTINEL -> State.NOT_KNOWN;
        };
        Track track = tracks.computeIfAbsent(name, unseen -> new Track(role, null));
        if (event.type() == EventType.SDOWN) {
            track.sdownBy.add(event.node());
            // A sentinel that is cut off marks everybody down, so a replica counts as down only if the others agree.
            boolean shared = role == State.MASTER
                    || 2 * track.sdownBy.size() >= history.sentinelsOf(master).size();
            if (shared && track.fault == null) track.fault = State.UNHEARD;
        } else if (event.type() == EventType.SDOWN_OVER || event.type() == EventType.PROMOTED_SLAVE) {
            track.sdownBy.clear();
            if (track.fault == State.UNHEARD) track.fault = null;
        }
        if (!withLog.contains(name)) {
            switch (event.type()) {
                case PROMOTED_SLAVE, SWITCH_MASTER -> track.usual = State.MASTER;
                case CONVERT_TO_SLAVE, SLAVE_RECONF_DONE -> track.usual = State.REPLICA;
                default -> {}
            }
        }
        track.note(event.at(), event);
    }
}
