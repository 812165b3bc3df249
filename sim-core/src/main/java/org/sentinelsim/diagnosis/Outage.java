package org.sentinelsim.diagnosis;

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
final class Outage {
    /** How long an outage that nobody is working on still takes in new events. It covers a default retry. */
    private static final long LAPSE = 10 * Time.MINUTE;

    /** Sentinels ping a second apart, so they see the same blip up to this far apart. */
    private static final long SAME_BLIP = 2 * Time.SECOND;

    /** A restart shows only in the next INFO. */
    private static final long NEXT_INFO = 12 * Time.SECOND;

    final String master;
    final @Nullable Outage previous;
    final List<Event> events = new ArrayList<>();
    final List<Spell> sdowns = new ArrayList<>();
    final List<Spell> odowns = new ArrayList<>();
    final List<Attempt> attempts = new ArrayList<>();

    /** Every {@code +vote-for-leader}, also for candidates whose log is missing. */
    final List<Event> votes = new ArrayList<>();

    final Map<String, Watch> sentinels = new LinkedHashMap<>();
    final Set<String> switched = new HashSet<>();

    /** Whom a sentinel counted when its SDOWN was wiped out by a restart or an operator. */
    final Map<String, Electorate> electorates = new HashMap<>();

    /** The lines that had stated a setting when each sentinel came in. */
    final List<Event> settings = new ArrayList<>();

    /** The replicas that the first sentinel knew, and whether it had each marked down. */
    final Map<Address, Boolean> replicas = new LinkedHashMap<>();

    /** Null while only votes, which name no master, have been seen. */
    @Nullable
    Address address;

    /** The first {@code +promoted-slave} or {@code +switch-master}. */
    @Nullable
    Event replaced;

    @Nullable
    Address successor;

    /** Whether the successor was news, and not just one sentinel catching up. */
    boolean moved;

    /** The event after which no sentinel saw anything wrong any more. */
    @Nullable
    Event recovered;

    /** The event by which an operator took the master from the last sentinel that had it down. */
    @Nullable
    Event abandoned;

    /** Whether the last word on the master was that it answers. */
    boolean answers;

    /** Whether peers that the log had not shown came back, or were reset away. */
    boolean peersChanged;

    Outage(String master, @Nullable Outage previous) {
        this.master = master;
        this.previous = previous;
    }

    Event first() {
        return events.get(0);
    }

    Event last() {
        return events.get(events.size() - 1);
    }

    /** Neither replaced nor back, although it was marked down or a failover began. */
    boolean isUnresolved() {
        return replaced == null && recovered == null && !isOnlyRestart();
    }

    /** The master came back too soon to be marked down. */
    boolean isOnlyRestart() {
        return events.stream().allMatch(event -> event.type() == EventType.REBOOT);
    }

    /** The attempts of each epoch, in order of time. */
    List<List<Attempt>> rounds() {
        Map<Long, List<Attempt>> rounds = new LinkedHashMap<>();
        attempts.forEach(
                a -> rounds.computeIfAbsent(a.epoch, epoch -> new ArrayList<>()).add(a));
        return List.copyOf(rounds.values());
    }

    /** The first sign that some sentinel stood for election. */
    @Nullable
    Event firstBallot() {
        Event tried = attempts.isEmpty() ? null : attempts.get(0).start;
        return votes.isEmpty() || (tried != null && tried.at() <= votes.get(0).at()) ? tried : votes.get(0);
    }

    /** Whether the event of a sentinel that has nothing in hand belongs here, or starts the next outage. */
    boolean takes(Event event, @Nullable Address about, @Nullable Address current) {
        if (switched.contains(event.node())) return false;
        EventType type = event.type();
        long idle = event.at() - last().at();
        boolean follows = type == EventType.SWITCH_MASTER || type == EventType.CONFIG_UPDATE_FROM;
        if (replaced != null) return follows || (about == null ? idle < LAPSE : !about.equals(current));
        if (recovered == null)
            return idle < LAPSE || sentinels.values().stream().anyMatch(this::occupies);
        if (follows) return idle < (votes.isEmpty() ? NEXT_INFO : LAPSE);
        return switch (type) {
            case SDOWN ->
                idle < SAME_BLIP && sdowns.stream().noneMatch(s -> s.node().equals(event.node()));
            case ODOWN, USER_FAILOVER, TRY_FAILOVER -> false;
            case VOTE_FOR_LEADER -> idle < SAME_BLIP;
            default -> idle < NEXT_INFO;
        };
    }

    boolean occupies(Watch watch) {
        return watch.isBusy() && equals(watch.outage);
    }
}
