package org.sentinelsim.reports.chart;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Evidence;
import org.sentinelsim.event.Field;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.reports.replay.Cast;

/** The events of one election, by sentinel. */
final class Ballot {
    /** A message between two sentinels, from when the one decided to send it until the other read it. */
    record Arrow(Kind kind, String candidate, String from, long decided, String to, long read) {}

    enum Kind {
        REQUEST,
        LOST_REQUEST,
        GRANTED,
        REFUSED
    }

    /** An answer that comes later than this is left out, so that it does not squeeze the rest. */
    private static final long LONGEST = 2 * Time.SECOND;

    final long epoch;
    final Map<String, Event> stands = new LinkedHashMap<>();
    final Map<String, Event> votes = new LinkedHashMap<>();
    final Map<String, Event> outcomes = new LinkedHashMap<>();
    private final List<Event> answers = new ArrayList<>();
    private final Evidence evidence;

    Ballot(Evidence evidence, Cast cast, String master, long epoch) {
        this.evidence = evidence;
        this.epoch = epoch;
        Map<String, Long> epochs = new HashMap<>();
        for (Event event : evidence.events()) {
            if (event.type() == EventType.NEW_EPOCH) epochs.put(event.node(), event.number(Field.EPOCH));
            if (cast.shows(event, master)) read(event, epochs.getOrDefault(event.node(), 0L));
        }
    }

    private void read(Event event, long currentEpoch) {
        String node = event.node();
        switch (event.type()) {
            case TRY_FAILOVER -> {
                if (currentEpoch == epoch) stands.putIfAbsent(node, event);
            }
            case VOTE_FOR_LEADER -> {
                if (event.number(Field.EPOCH) == epoch) votes.putIfAbsent(node, event);
            }
            case VOTED_FOR -> {
                if (event.number(Field.EPOCH) == epoch) answers.add(event);
            }
            case ELECTED_LEADER, ABORT_NOT_ELECTED, SWITCH_MASTER -> {
                if (stands.containsKey(node)) outcomes.putIfAbsent(node, event);
            }
            default -> {}
        }
    }

    long from() {
        return stands.values().stream().mapToLong(Event::at).min().orElse(evidence.origin());
    }

    /** When the last vote was cast or counted. */
    long to() {
        List<Event> all = new ArrayList<>(answers);
        all.addAll(votes.values());
        all.addAll(stands.values());
        outcomes.values().stream()
                .filter(outcome -> outcome.type() == EventType.ELECTED_LEADER)
                .forEach(all::add);
        long from = from();
        return all.stream()
                .mapToLong(Event::at)
                .filter(at -> at <= from + LONGEST)
                .reduce(from + Time.MS, Math::max);
    }

    String candidateOf(Event vote) {
        return evidence.nameOfSentinel(vote.value(Field.CANDIDATE));
    }

    /** Logs hold no messages, but each answer that a candidate logged proves a request and its reply. */
    List<Arrow> arrowsFromLogs() {
        List<Arrow> arrows = new ArrayList<>();
        for (Event answer : answers) {
            Event stand = stands.get(answer.node());
            String voter = evidence.nameOfSentinel(answer.value(Field.VOTER));
            if (stand == null) continue;
            boolean granted = candidateOf(answer).equals(answer.node());
            long voted = granted ? votes.getOrDefault(voter, answer).at() : answer.at();
            arrows.add(new Arrow(Kind.REQUEST, answer.node(), answer.node(), stand.at(), voter, voted));
            arrows.add(new Arrow(
                    granted ? Kind.GRANTED : Kind.REFUSED, answer.node(), voter, voted, answer.node(), answer.at()));
        }
        return arrows;
    }
}
