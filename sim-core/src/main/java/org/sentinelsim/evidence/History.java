package org.sentinelsim.evidence;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.findLast;
import static org.sentinelsim.kernel.Lists.lastOrNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Settings;

/**
 * The evidence, sorted in one pass into masters, outages and attempts. A vote is placed by what its line says and never
 * by {@link Event#master()}, so that a run and its logs give the same history.
 */
public final class History {
    final Evidence evidence;
    final NodeNames names;

    private final Map<String, MasterHistory> masters = new LinkedHashMap<>();
    private final Map<String, SentinelLog> sentinels = new LinkedHashMap<>();
    private final List<Period> tilts = new ArrayList<>();
    private final NavigableSet<Long> strayVotes = new TreeSet<>();

    private final Map<Long, List<Attempt>> epochs = new HashMap<>();

    /** The attempts whose first line is yet to be read. */
    private final Deque<Attempt> unplaced;

    private @Nullable Steps steps;
    private @Nullable ClusterHistory cluster;

    History(Evidence evidence) {
        this.evidence = evidence;
        this.names = evidence.names();
        this.unplaced = new ArrayDeque<>(evidence.attempts());
        if (evidence.scenario() != null) evidence.scenario().masters().keySet().forEach(this::master);
        survey();
        for (Event event : evidence.events()) {
            if (event.role() == 'X') read(event, sentinel(event.node()));
            else if (event.master() != null) master(event.master()).context.add(event);
        }
        evidence.facts().forEach(this::file);
    }

    public Evidence evidence() {
        return evidence;
    }

    public NodeNames names() {
        return names;
    }

    /** The scenario's, then any other that an event names. */
    public Map<String, MasterHistory> masters() {
        return masters;
    }

    public synchronized Steps steps() {
        if (steps == null) steps = new Steps(evidence);
        return steps;
    }

    /** The shards and their elections, if the scenario is a cluster. */
    public synchronized ClusterHistory cluster() {
        if (cluster == null) cluster = new ClusterHistory(evidence, requireNonNull(evidence.scenario()));
        return cluster;
    }

    /** The sentinels that monitor a master. */
    public List<String> sentinelsOf(String master) {
        return sentinels.values().stream()
                .filter(sentinel -> sentinel.masters.contains(master))
                .map(sentinel -> sentinel.name)
                .toList();
    }

    /** The attempts of all masters in an epoch. */
    public List<Attempt> attemptsIn(long epoch) {
        return epochs.getOrDefault(epoch, List.of());
    }

    /** False for lines that have lost their times. */
    public boolean timed() {
        return evidence.scenario() != null || evidence.end() > evidence.origin();
    }

    /** The periods of TILT that reach a moment, and either begin by a later one or never end. */
    public List<Period> tiltsSince(long from, long to) {
        return tilts.stream()
                .filter(tilt -> tilt.until() >= from && (tilt.start.at() <= to || tilt.end == null))
                .toList();
    }

    long lastHeard(String sentinel) {
        return sentinel(sentinel).lastHeard;
    }

    /** A sentinel's settings for a master at the start, where they are known. */
    public @Nullable Settings settings(String sentinel, String master) {
        NodeSpec node = node(sentinel);
        return node == null ? null : node.monitors().get(master);
    }

    private @Nullable NodeSpec node(String name) {
        return evidence.scenario() == null ? null : evidence.scenario().node(name);
    }

    private MasterHistory master(String name) {
        return masters.computeIfAbsent(name, unseen -> new MasterHistory(name, this));
    }

    private SentinelLog sentinel(String name) {
        return sentinels.computeIfAbsent(name, SentinelLog::new);
    }

    /** The attempt whose first line this is. */
    @Nullable
    Attempt begunBy(Event event) {
        Attempt next = unplaced.peek();
        return next != null && next.start.equals(event) ? unplaced.remove() : null;
    }

    private void survey() {
        if (evidence.scenario() != null) {
            for (NodeSpec node : evidence.scenario().nodes(Role.SENTINEL))
                sentinel(node.name()).masters.addAll(node.monitors().keySet());
        }
        for (Event event : evidence.events()) {
            if (evidence.scenario() == null && event.master() != null) master(event.master());
            if (event.role() != 'X') continue;
            SentinelLog sentinel = sentinel(event.node());
            sentinel.lastHeard = event.at();
            if (evidence.scenario() == null && event.master() != null) sentinel.masters.add(event.master());
            if (event.type() == EventType.MONITOR && event.at() <= 0) sentinel.settled = false;
        }
        if (evidence.scenario() == null || evidence.scenario().start() == Scenario.Start.COLD) return;
        for (Fact.Booted boot : evidence.facts(Fact.Booted.class)) {
            SentinelLog sentinel = sentinels.get(boot.node());
            if (sentinel == null || boot.at() > 0 || !sentinel.settled || sentinel.id != null) continue;
            sentinel.id = boot.id();
            sentinel.settledAt = boot;
        }
    }

    private MasterView view(SentinelLog sentinel, String master) {
        MasterView view = sentinel.views.get(master);
        if (view != null) return view;
        view = new MasterView();
        sentinel.views.put(master, view);
        Settings settings = settings(sentinel.name, master);
        if (settings != null && sentinel.settledAt != null)
            view.settle(settings.get(SentinelConf.QUORUM), peersAtStart(sentinel, master));
        return view;
    }

    private List<Fact.Booted> peersAtStart(SentinelLog sentinel, String master) {
        List<Fact.Booted> peers = new ArrayList<>();
        for (SentinelLog peer : sentinels.values()) {
            if (!peer.equals(sentinel) && peer.settledAt != null && peer.masters.contains(master))
                peers.add(peer.settledAt);
        }
        return peers;
    }

    private void read(Event event, SentinelLog sentinel) {
        switch (event.type()) {
            case SENTINEL_ID -> identify(event, sentinel);
            case TILT, TILT_OVER -> tilt(event, sentinel);
            case NEW_EPOCH -> {
                sentinel.newEpoch = event;
                Attempt latest = lastOrNull(sentinel.standing);
                if (latest != null && latest.raise == null && latest.standing) latest.raise = event;
            }
            case VOTE_FOR_LEADER -> vote(event, sentinel);
            case VOTED_FOR -> hear(event, sentinel);
            case NEXT_FAILOVER_DELAY -> {
                String master = sentinel.soleMaster();
                if (master != null) master(master).enter(event, view(sentinel, master));
            }
            default -> {
                boolean restarts = event.type() == EventType.MONITOR && sentinel.views.containsKey(event.master());
                if (restarts && sentinel.tilt != null) {
                    sentinel.tilt.end = event;
                    sentinel.tilt = null;
                }
                String master = event.master();
                if (master != null) {
                    master(master).read(event, sentinel, view(sentinel, master));
                }
            }
        }
    }

    /** A sentinel with a new id has lost its config file, and its peers with it. */
    private void identify(Event event, SentinelLog sentinel) {
        Object id = event.value(Field.ID);
        if (sentinel.id != null && !sentinel.id.equals(id)) {
            sentinel.masters.forEach(master -> view(sentinel, master).forgetPeers());
        }
        sentinel.id = id;
        names.learn(id, sentinel.name);
    }

    private void tilt(Event event, SentinelLog sentinel) {
        sentinel.masters.forEach(master -> master(master).context.add(event));
        if (event.type() == EventType.TILT && sentinel.tilt != null) return;
        // A cut log may show the end of TILT without its start.
        Period period = sentinel.tilt != null ? sentinel.tilt : new Period(event);
        if (sentinel.tilt == null) tilts.add(period);
        if (event.type() == EventType.TILT_OVER) period.end = event;
        sentinel.tilt = period.end == null ? period : null;
    }

    void stood(Attempt attempt, SentinelLog sentinel) {
        sentinel.standing.removeIf(
                earlier -> !earlier.standing || earlier.view().equals(attempt.view()));
        attempt.crowded = !sentinel.standing.isEmpty();
        sentinel.standing.add(attempt);
        sentinel.attempts.put(attempt.epoch, attempt);
        epochs.computeIfAbsent(attempt.epoch, epoch -> new ArrayList<>()).add(attempt);
    }

    private void vote(Event event, SentinelLog sentinel) {
        Object candidate = event.value(Field.CANDIDATE);

        Attempt own = sentinel.attempts.get(event.number(Field.EPOCH));
        if (own != null && own.standing && own.id == null) {
            own.id = candidate;
            own.votes.put(candidate, event);
            if (own.last.equals(own.start)) own.last = event;

            names.learn(candidate, sentinel.name);
        }
        Attempt attempt = findLast(attemptsIn(event.number(Field.EPOCH)), stood -> candidate.equals(stood.id));
        String master = attempt == null ? sentinel.soleMaster() : null;
        if (attempt != null) {
            attempt.outage().events.add(event);
            attempt.outage().votes.add(event);
        } else if (master != null) {
            master(master).enter(event, view(sentinel, master)).votes.add(event);
        } else if (!names.hasLog(candidate)) {
            strayVotes.add(event.at());
        }
    }

    /** Whether, between two moments, a vote went to a sentinel whose log is missing, for a master that is not known. */
    public boolean strayVote(long from, long to) {
        return !strayVotes.subSet(from, Math.max(from, to)).isEmpty();
    }

    private void hear(Event event, SentinelLog sentinel) {
        // The line names no master, so it may be for any attempt that had asked in that epoch.
        for (Attempt standing : sentinel.standing) {
            if (standing.standing
                    && standing.epoch <= event.number(Field.EPOCH)
                    && event.value(Field.CANDIDATE).equals(standing.id))
                standing.grants.put(event.value(Field.VOTER), event);
        }
        Attempt attempt = sentinel.attempts.get(event.number(Field.EPOCH));
        if (attempt == null || !attempt.equals(attempt.view().attempt)) return;
        Object voter = event.value(Field.VOTER);
        attempt.outage().events.add(event);
        if (!voter.equals(attempt.id)) attempt.view().meet(voter);
        attempt.votes.putIfAbsent(voter, event);
    }

    private void file(Fact fact) {
        if (fact instanceof Fact.Selection selection)
            master(selection.master()).facts.add(fact);
        if (fact instanceof Fact.Suspected suspected)
            master(suspected.master()).suspicions.add(suspected);
        if (fact instanceof Fact.TookOver change)
            master(change.master()).takeovers.add(change);
        if (fact instanceof Fact.ClientState state) master(state.master()).facts.add(fact);
        if (fact instanceof Fact.Writes writes) master(writes.master()).ledger = writes;
        if (fact instanceof Fact.FailedToStart exit) fileUnder(exit.node(), fact);
        if (fact instanceof Fact.Loading loading) fileUnder(loading.node(), fact);
        if (fact instanceof Fact.Denied denied) fileUnder(denied.node(), fact);
    }

    private void fileUnder(String name, Fact fact) {
        NodeSpec node = node(name);
        if (node == null) return;
        if (node.role().isServer()) master(node.masterName()).facts.add(fact);
        node.monitors().keySet().forEach(master -> master(master).facts.add(fact));
    }
}
