package org.sentinelsim.evidence;

import static org.sentinelsim.kernel.Lists.find;
import static org.sentinelsim.kernel.Lists.findLast;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;

/**
 * Finds each attempt at a failover, and how far it got. That is all that the metrics need, so a sweep stops here;
 * {@link History} goes on to add the votes, and to sort the attempts into outages.
 */
final class Attempts {
    /** One sentinel, while its lines are read. */
    private static final class Candidate {
        final List<Attempt> open = new ArrayList<>(2);
        long epoch;

        @Nullable
        Event order;

        @Nullable
        Attempt openFor(@Nullable String master) {
            return find(open, attempt -> Objects.equals(attempt.start.master(), master));
        }
    }

    private final List<Attempt> all = new ArrayList<>();
    private final Map<String, Candidate> candidates = new HashMap<>();

    private Attempts() {}

    /** In the order in which they began. */
    static List<Attempt> in(Evidence evidence) {
        Attempts attempts = new Attempts();
        for (Event event : evidence.events()) {
            if (event.role() == 'X') attempts.read(event);
        }
        List<Fact.Suspected> suspicions = evidence.facts(Fact.Suspected.class);
        for (Attempt attempt : attempts.all)
            attempt.needless = attempt.promoted != null && attempt.order == null && wasOnlySlow(attempt, suspicions);
        return attempts.all;
    }

    /** Whether only the sentinel that leads a failover, or stands for it, logs this. */
    static boolean isOfLeader(EventType type) {
        return type.compareTo(EventType.ELECTED_LEADER) >= 0 && type.compareTo(EventType.FAILOVER_END) <= 0;
    }

    private void read(Event event) {
        switch (event.type()) {
            case NEW_EPOCH -> candidate(event).epoch = event.number(Field.EPOCH);
            case USER_FAILOVER -> candidate(event).order = event;
            case TRY_FAILOVER -> begin(event, candidate(event).epoch);
            case SWITCH_MASTER, MONITOR, UNMONITOR, RESET_MASTER -> end(event);
            default -> {
                if (isOfLeader(event.type()) && event.master() != null) advance(event);
            }
        }
    }

    private Candidate candidate(Event event) {
        return candidates.computeIfAbsent(event.node(), unseen -> new Candidate());
    }

    private Attempt begin(Event event, long epoch) {
        Candidate candidate = candidate(event);
        Attempt attempt = new Attempt(event, epoch, candidate.order);
        candidate.order = null;
        candidate.open.remove(candidate.openFor(event.master()));
        candidate.open.add(attempt);
        all.add(attempt);
        return attempt;
    }

    private void advance(Event event) {
        Attempt attempt = candidate(event).openFor(event.master());
        // A cut log may lack the start of an attempt, or the switch that ended the one before.
        if (attempt == null
                || !attempt.start.about().masterAddress().equals(event.about().masterAddress()))
            attempt = begin(event, 0);
        attempt.last = event;
        switch (event.type()) {
            case ELECTED_LEADER -> attempt.elected = event;
            case SELECTED_SLAVE -> attempt.selected = event;
            case PROMOTED_SLAVE -> attempt.promoted = event;
            default -> {}
        }
        if (event.type().isAbort()) end(event);
    }

    private void end(Event event) {
        Candidate candidate = candidate(event);
        Attempt attempt = candidate.openFor(event.master());
        if (attempt == null) return;
        attempt.end = event;
        candidate.open.remove(attempt);
    }

    private static boolean wasOnlySlow(Attempt attempt, List<Fact.Suspected> suspicions) {
        List<Fact.Suspected> earlier = Times.between(suspicions, Fact::at, Time.LONG_AGO, attempt.start.at());
        Fact.Suspected latest = findLast(
                earlier,
                each -> each.sentinel().equals(attempt.node()) && each.master().equals(attempt.start.master()));
        return latest != null && latest.trouble() == Fact.Trouble.SLOW;
    }
}
