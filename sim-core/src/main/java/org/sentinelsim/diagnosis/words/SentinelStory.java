package org.sentinelsim.diagnosis.words;

import static org.sentinelsim.kernel.Lists.last;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sentinelsim.diagnosis.Moment;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.event.Subject;
import org.sentinelsim.evidence.Attempt;
import org.sentinelsim.evidence.ElectionRound;
import org.sentinelsim.evidence.History;
import org.sentinelsim.evidence.MasterHistory;
import org.sentinelsim.evidence.NodeNames;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.fact.Fact;

/** Tells what happened to one master, and when. */
public final class SentinelStory {
    private static final int ROUNDS = 3;

    private final NodeNames names;
    private final Stopwatch clock;
    private final Story story;

    /** Whether these are logs, which have no timeline to say what was done to the nodes. */
    private final boolean logged;

    private final Set<String> unmonitored = new HashSet<>();

    private SentinelStory(History history, Stopwatch clock, List<Moment> steps) {
        this.names = history.names();
        this.clock = clock;
        this.story = new Story(clock, steps);
        this.logged = history.evidence().scenario() == null;
    }

    public static List<Moment> of(
            History history,
            MasterHistory master,
            List<Outage> outages,
            List<Event> context,
            Stopwatch clock,
            List<Moment> steps) {
        SentinelStory builder = new SentinelStory(history, clock, steps);
        builder.tellContext(context);
        outages.forEach(builder::tell);
        builder.tellFacts(master.facts());
        return builder.story.finish();
    }

    private void tell(Outage outage) {
        String master = outage.address() == null ? "the master" : names.of(outage.address());
        Set<Long> epochs =
                new HashSet<>(outage.rounds().stream().map(ElectionRound::epoch).toList());
        Map<String, Long> epochOf = new HashMap<>();
        Set<Event> untold = summariseRetries(outage.rounds());
        for (Event event : outage.events()) {
            if (!untold.isEmpty() && untold.contains(event)) continue;
            switch (event.type()) {
                case REBOOT -> story.say(event, "notices|notice", " that " + master + " has restarted");
                case SDOWN -> story.say(event, "marks|mark", " " + master + " down (SDOWN)");
                case SDOWN_OVER -> story.say(event, "hears|hear", " from " + master + " again");
                case ODOWN -> {
                    Event first = outage.firstOdown();
                    if (first != null && event.at() - first.at() > Story.AT_ONCE) continue;
                    story.say(
                            event, "finds|find", " a quorum of " + event.number(Field.QUORUM) + " that agrees (ODOWN)");
                }
                case NEW_EPOCH -> epochOf.put(event.node(), event.number(Field.EPOCH));
                case USER_FAILOVER -> {
                    if (logged) story.say(event, "is|are", " sent SENTINEL FAILOVER");
                }
                case TRY_FAILOVER -> {
                    Long epoch = epochOf.get(event.node());
                    story.say(event, "stands|stand", " for election" + (epoch == null ? "" : " in epoch " + epoch));
                }
                case VOTE_FOR_LEADER -> {
                    if (epochs.contains(event.number(Field.EPOCH))) continue;
                    story.say(
                            event,
                            "votes|vote",
                            " for " + names.ofId(event.value(Field.CANDIDATE)) + " in epoch "
                                    + event.number(Field.EPOCH));
                }
                case ELECTED_LEADER -> {
                    story.close("is|are", " elected");
                    story.say(event, "is|are", " elected");
                }
                case ABORT_NOT_ELECTED -> story.say(event, "gives|give", " up, not elected");
                case ABORT_NO_GOOD_SLAVE -> story.say(event, "gives|give", " up: no replica can be promoted");
                case ABORT_SLAVE_TIMEOUT, ABORT_MASTER_TIMEOUT ->
                    story.say(event, "gives|give", " up: the promotion timed out");
                case PROMOTED_SLAVE -> story.say(event, "sees|see", " " + names.ofSubject(event) + " become master");
                case FAILOVER_END_FOR_TIMEOUT -> story.say(event, "stops|stop", " waiting for the other replicas");
                case SWITCH_MASTER -> story.say(event, "switches|switch", " to " + names.of(event.address(Field.TO)));
                case CONVERT_TO_SLAVE -> story.say(event, "turns|turn", " " + master + " into a replica");
                default -> {}
            }
        }
    }

    /** Of many rounds, those between the first and the last are one line. Returns their events. */
    private Set<Event> summariseRetries(List<ElectionRound> rounds) {
        Set<Event> events = new HashSet<>();
        if (rounds.size() <= ROUNDS) return events;
        List<ElectionRound> failed = rounds.subList(1, rounds.size() - 1).stream()
                .filter(round -> round.attempts().stream().allMatch(attempt -> attempt.promoted() == null))
                .toList();
        if (failed.size() < 2) return events;
        for (ElectionRound round : failed) {
            for (Attempt attempt : round.attempts()) {
                events.add(attempt.start());
                if (attempt.elected() != null) events.add(attempt.elected());
                if (attempt.end() != null && !attempt.endedBy(EventType.SWITCH_MASTER)) events.add(attempt.end());
            }
        }
        Event first = failed.get(0).first().start();
        Event last = last(failed).first().start();
        String until =
                clock.timed() ? ", the last begun" + clock.when(last.at()).at() : "";
        story.add(first.at(), failed.size() + " more attempts fail" + until, List.of(first, last));
        return events;
    }

    private void tellContext(List<Event> context) {
        Set<String> tilted = new HashSet<>();
        for (Event event : context) {
            if (event.type() == EventType.TILT && tilted.add(event.node())) story.say(event, "enters|enter", " TILT");
            if (event.type() == EventType.TILT_OVER) story.say(event, "leaves|leave", " TILT");
            if (event.type() == EventType.TILT_OVER || event.type() == EventType.MONITOR) tilted.remove(event.node());
            if (event.type() == EventType.SYNC_FINISHED && event.at() > clock.origin())
                story.say(event, "finishes|finish", " a full sync");
            if (event.type().isFatal()) story.say(event, "exits|exit", ": it cannot write to its disk");
            if (logged) tellOfLogs(event);
        }
    }

    private void tellOfLogs(Event event) {
        boolean during = event.at() > clock.origin();
        switch (event.type()) {
            case UNMONITOR -> unmonitored.add(event.node());
            case MONITOR -> {
                if (unmonitored.remove(event.node()))
                    story.say(event, "is|are", " told to monitor " + names.ofSubject(event));
                else if (during) story.say(event, "starts|start", " up");
            }
            case RESET_MASTER -> story.say(event, "is|are", " reset");
            case SDOWN -> {
                if (event.about().kind() == Subject.Kind.SENTINEL)
                    story.say(event, "loses|lose", " contact with the sentinel " + names.ofSubject(event));
            }
            case SHUTDOWN -> story.say(event, "is|are", " shut down");
            case READY -> {
                if (during) story.say(event, "is|are", " up again after a restart");
            }
            default -> {}
        }
    }

    private void tellFacts(List<Fact> facts) {
        Map<String, Fact.ClientState> states = new HashMap<>();
        for (Fact fact : facts) {
            if (fact instanceof Fact.FailedToStart exit) {
                story.say(exit.at(), exit.node(), "exits|exit", " at start-up (" + exit.directive() + ")");
            } else if (fact instanceof Fact.ClientState state) {
                Fact.ClientState before = states.put(state.client(), state);
                boolean wrote = before == null || before.error() == null;
                // A server's own refusal is news even to a client that was failing already.
                boolean refused = state.error() != null
                        && state.error().matches("[A-Z]+")
                        && before != null
                        && !state.error().equals(before.error());
                if (state.error() != null && (wrote || refused))
                    story.say(
                            state.at(),
                            state.client(),
                            state.hidden() ? "retries|retry" : "fails|fail",
                            (state.hidden() ? " inside the library: " : " to write: ") + state.error());
                if (state.error() == null && before != null)
                    story.say(state.at(), state.client(), "writes|write", " to " + state.server());
            }
        }
    }
}
