package org.sentinelsim.evidence;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.findLast;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;

/** One outage of one master, through every retry. */
public final class Outage {
    /** How long an outage that nobody is working on still takes in new events. It covers a default retry. */
    private static final long IDLE_LIMIT = 10 * Time.MINUTE;

    /** Sentinels ping a second apart, so they see the same blip up to this far apart. */
    private static final long SAME_STALL = 2 * Time.SECOND;

    /** A restart shows only in the next INFO. */
    private static final long NEXT_INFO = 12 * Time.SECOND;

    final String master;
    final @Nullable Outage previous;
    final List<Event> events = new ArrayList<>();
    final List<Period> sdowns = new ArrayList<>();
    final List<Period> odowns = new ArrayList<>();
    final List<Attempt> attempts = new ArrayList<>();
    private final List<ElectionRound> rounds = new ArrayList<>();
    final List<Event> votes = new ArrayList<>();
    final Map<String, MasterView> sentinels = new LinkedHashMap<>();
    final Set<String> switched = new HashSet<>();

    /** The sentinels that each one knew when a restart or an operator cleared its SDOWN. */
    final Map<String, Electorate> electorates = new HashMap<>();

    final List<Event> settings = new ArrayList<>();
    final Map<Address, Boolean> replicas = new LinkedHashMap<>();

    @Nullable
    Outage next;

    @Nullable
    Address address;

    @Nullable
    Event replaced;

    @Nullable
    Address successor;

    @Nullable
    Event recovered;

    @Nullable
    Event abandoned;

    boolean moved;
    boolean answers;
    boolean peersChanged;

    Outage(String master, @Nullable Outage previous) {
        this.master = master;
        this.previous = previous;
        if (previous != null) previous.next = this;
    }

    public String master() {
        return master;
    }

    /** The same master's outage before this one. */
    public @Nullable Outage previous() {
        return previous;
    }

    public @Nullable Outage next() {
        return next;
    }

    /** Of the server that was master; null if only votes, which name no master, have been seen. */
    public @Nullable Address address() {
        return address;
    }

    /** In order of time. */
    public List<Event> events() {
        return events;
    }

    public List<Period> sdowns() {
        return sdowns;
    }

    public List<Period> odowns() {
        return odowns;
    }

    /** The first {@code +sdown master}. */
    public @Nullable Event firstSdown() {
        return sdowns.isEmpty() ? null : sdowns.get(0).start;
    }

    public @Nullable Event firstOdown() {
        return odowns.isEmpty() ? null : odowns.get(0).start;
    }

    public List<Attempt> attempts() {
        return attempts;
    }

    /** The attempts by epoch, in order of time. */
    public List<ElectionRound> rounds() {
        return rounds;
    }

    /** Every {@code +vote-for-leader}, also for candidates whose log is missing. */
    public List<Event> votes() {
        return votes;
    }

    /** The sentinels that logged any of its events. */
    public Set<String> sentinels() {
        return sentinels.keySet();
    }

    /** The sentinels that a sentinel knew when it last had the master down, or else at the end of the evidence. */
    public Electorate electorate(String sentinel) {
        Electorate then = electorates.get(sentinel);
        return then != null ? then : lastElectorate(sentinel);
    }

    /** The sentinels that a sentinel knew at the end of the evidence. */
    public Electorate lastElectorate(String sentinel) {
        return requireNonNull(sentinels.get(sentinel)).electorate(Set.of());
    }

    /** The lines that had stated a setting when each sentinel came in. */
    public List<Event> settings() {
        return settings;
    }

    /** The replicas that the first sentinel knew, and whether it had each marked down. */
    public Map<Address, Boolean> replicas() {
        return replicas;
    }

    /** The first {@code +promoted-slave} or {@code +switch-master}. */
    public @Nullable Event replaced() {
        return replaced;
    }

    public @Nullable Address successor() {
        return successor;
    }

    /** Whether the master really changed, rather than one sentinel learning of an earlier change. */
    public boolean moved() {
        return moved;
    }

    /** The event after which no sentinel saw anything wrong any more. */
    public @Nullable Event recovered() {
        return recovered;
    }

    /** The event by which an operator took the master from the last sentinel that had it down. */
    public @Nullable Event abandoned() {
        return abandoned;
    }

    /** Whether the last word on the master was that it answers. */
    public boolean answers() {
        return answers;
    }

    /** Whether peers that the log had not shown came back, or were reset away. */
    public boolean peersChanged() {
        return peersChanged;
    }

    public Event first() {
        return events.get(0);
    }

    public Event last() {
        return events.get(events.size() - 1);
    }

    /** Neither replaced nor back, although it was marked down or a failover began. */
    public boolean isUnresolved() {
        return replaced == null && recovered == null && !isOnlyRestart();
    }

    /** The master came back too soon to be marked down. */
    public boolean isOnlyRestart() {
        return sdowns.isEmpty() && events.stream().allMatch(event -> event.type() == EventType.REBOOT);
    }

    /** The first sign that some sentinel stood for election. */
    public @Nullable Event firstBallot() {
        Event tried = attempts.isEmpty() ? null : attempts.get(0).start;
        return votes.isEmpty() || (tried != null && tried.at() <= votes.get(0).at()) ? tried : votes.get(0);
    }

    void add(Attempt attempt) {
        attempts.add(attempt);
        ElectionRound round = findLast(rounds, each -> each.epoch() == attempt.epoch);
        if (round != null) round.attempts().add(attempt);
        else rounds.add(new ElectionRound(attempt.epoch, new ArrayList<>(List.of(attempt))));
    }

    /** Whether an event belongs to this outage or starts the next, if its sentinel has no SDOWN or attempt open. */
    boolean takes(Event event, @Nullable Address about, @Nullable Address current) {
        if (switched.contains(event.node())) return false;
        EventType type = event.type();
        long idle = event.at() - last().at();
        boolean follows = type == EventType.SWITCH_MASTER || type == EventType.CONFIG_UPDATE_FROM;
        if (replaced != null) return follows || (about == null ? idle < IDLE_LIMIT : !about.equals(current));
        if (recovered == null)
            return idle < IDLE_LIMIT || sentinels.values().stream().anyMatch(this::occupies);
        if (follows) return idle < (votes.isEmpty() ? NEXT_INFO : IDLE_LIMIT);
        return switch (type) {
            case SDOWN ->
                idle < SAME_STALL && sdowns.stream().noneMatch(s -> s.node().equals(event.node()));
            case ODOWN, USER_FAILOVER, TRY_FAILOVER -> false;
            case VOTE_FOR_LEADER -> idle < SAME_STALL;
            default -> idle < NEXT_INFO;
        };
    }

    boolean occupies(MasterView view) {
        return view.isBusy() && equals(view.outage);
    }
}
