package org.sentinelsim.evidence;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.last;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.fact.ClusterFact;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.slots.Sharding;

/** A cluster's events and facts, sorted by the shard that they are about. */
public final class ClusterHistory {
    /** One shard. Only what concerns its master of the moment is a suspicion or a failure. */
    public static final class Shard {
        private final String name;
        private final List<ClusterFact.TimedOut> suspicions = new ArrayList<>();
        private final List<ClusterFact.TooStale> stale = new ArrayList<>();
        private final List<Event> events = new ArrayList<>();
        private final List<Event> promotions = new ArrayList<>();
        private final List<Event> needless = new ArrayList<>();
        private final String first;
        private String master;
        private boolean misjudged;
        private long lastReassigned = Time.LONG_AGO;

        Shard(String name, String master) {
            this.name = name;
            this.first = master;
            this.master = master;
        }

        public String name() {
            return name;
        }

        /** Its master in the end. */
        public String master() {
            return master;
        }

        /** Since when that has been its master. */
        public long since() {
            return promotions.isEmpty() ? Time.LONG_AGO : last(promotions).at();
        }

        public List<ClusterFact.TimedOut> suspicions() {
            return suspicions;
        }

        public List<ClusterFact.TooStale> stale() {
            return stale;
        }

        public List<Event> events(EventType... types) {
            return Event.ofType(events, types);
        }

        public List<Event> promotions() {
            return promotions;
        }

        /** Those of them that replaced a master which was only stalled or slow, and not on an operator's order. */
        public List<Event> needless() {
            return needless;
        }

        /** An operator's orders to a replica to take its master's place. */
        public List<Event> orders() {
            return events(
                    EventType.MANUAL_FAILOVER_ACCEPTED, EventType.FORCED_FAILOVER_ACCEPTED, EventType.TAKING_OVER);
        }

        /** When a node last learnt that its master has taken slots. */
        public long lastReassigned() {
            return lastReassigned;
        }

        public String masterAt(long at) {
            Event promotion = Times.last(promotions, Event::at, at);
            return promotion == null ? first : promotion.node();
        }
    }

    private final Scenario scenario;
    private final Shards names;
    private final Map<String, Shard> shards = new LinkedHashMap<>();
    private final Map<Long, List<Event>> ballots = new HashMap<>();
    private final Map<Long, String> winners = new HashMap<>();
    private final Map<String, Long> lastEpochs = new HashMap<>();

    /** The replicas that an operator has ordered to take over. */
    private final Set<String> ordered = new HashSet<>();

    ClusterHistory(Evidence evidence, Scenario scenario) {

        this.scenario = scenario;

        this.names = Shards.of(evidence);
        scenario.masters().forEach((name, first) -> shards.put(name, new Shard(name, first.name())));
        evidence.replay(this::file, this::file);
    }

    private void file(Event event) {
        names.observe(event);
        EventType type = event.type();
        if (!type.isOfCluster()) return;
        switch (type) {
            case ELECTION_STARTED -> lastEpochs.put(event.node(), event.number(Field.EPOCH));
            case ELECTION_WON -> winners.put(lastEpochs.getOrDefault(event.node(), -1L), event.node());
            case MANUAL_FAILOVER_ACCEPTED, FORCED_FAILOVER_ACCEPTED, TAKING_OVER -> ordered.add(event.node());
            case MANUAL_FAILOVER_TIMEOUT, RECONFIGURED -> ordered.remove(event.node());
            default -> {}
        }
        if (type == EventType.ELECTION_STARTED || type == EventType.AUTH_GRANTED)
            ballots.computeIfAbsent(event.number(Field.EPOCH), epoch -> new ArrayList<>())
                    .add(event);
        String about = subjectOf(event);
        Shard shard = shards.get(names.of(about));
        boolean ofHealth = type == EventType.MARKED_FAILING || type == EventType.FAIL_CLEARED;
        if (shard == null || (ofHealth && !about.equals(shard.master))) return;
        shard.events.add(event);
        if (type == EventType.MARKED_FAILING) shard.misjudged = false;
        if (!Shards.isPromotion(event)) return;
        shard.master = about;
        shard.promotions.add(event);
        if (shard.misjudged && !ordered.contains(about)) shard.needless.add(event);
        shard.misjudged = false;
    }

    private void file(Fact fact) {
        if (fact instanceof ClusterFact.Reassigned news) shardOf(news.owner()).lastReassigned = fact.at();
        if (fact instanceof ClusterFact.Misjudged slow && isMaster(slow.master()))
            shardOf(slow.master()).misjudged = true;
        if (fact instanceof ClusterFact.TooStale stale)
            shardOf(stale.node()).stale.add(stale);
        if (fact instanceof ClusterFact.TimedOut timedOut && isMaster(timedOut.master()))
            shardOf(timedOut.master()).suspicions.add(timedOut);
    }

    private boolean isMaster(String node) {
        return shardOf(node).master.equals(node);
    }

    /** The shard that a node is in at the end. */
    public Shard shardOf(String node) {
        return requireNonNull(shards.get(names.of(node)));
    }

    public Map<String, Shard> shards() {
        return shards;
    }

    /** The node with an id. */
    public String nodeOf(Object id) {
        return names.nodeOf(id);
    }

    /** Every candidacy and vote of an epoch, of whichever shard. */
    public List<Event> ballot(long epoch) {
        return ballots.getOrDefault(epoch, List.of());
    }

    public @Nullable String winner(long epoch) {
        return winners.get(epoch);
    }

    /** Whether an epoch had several candidates, of whichever shards, and no winner. */
    public boolean wasSplit(long epoch) {
        return !winners.containsKey(epoch)
                && Event.ofType(ballot(epoch), EventType.ELECTION_STARTED).size() > 1;
    }

    /** The node that was marked or voted on, or else the one that logged it. */
    public String subjectOf(Event event) {
        return switch (event.type()) {
            case MARKED_FAILING, FAIL_CLEARED -> names.nodeOf(event.value(Field.ID));
            case AUTH_GRANTED, AUTH_DENIED -> names.nodeOf(event.value(Field.CANDIDATE));
            default -> event.node();
        };
    }

    /** The present masters of the shards that began with slots. */
    public List<String> voters() {
        return shards.values().stream()
                .filter(shard -> !Sharding.of(scenario).slotsOf(shard.name).isEmpty())
                .map(shard -> shard.master)
                .toList();
    }

    public int majority() {
        return voters().size() / 2 + 1;
    }

    public long nodeTimeout(Shard shard) {
        return scenario.requireNode(shard.master).settings().get(ServerConf.NODE_TIMEOUT);
    }
}
