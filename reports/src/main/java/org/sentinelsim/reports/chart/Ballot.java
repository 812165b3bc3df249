package org.sentinelsim.reports.chart;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.sentinelsim.diagnosis.ElectionSummary;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.evidence.Attempt;
import org.sentinelsim.evidence.History;
import org.sentinelsim.evidence.Picture;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.reports.replay.ShownNodes;
import org.sentinelsim.scenario.Role;

/** One election as the table of votes has it, with the lines behind it. Sentinels vote, or in a cluster the masters. */
final class Ballot {
    /** A message between two nodes, from when the one decided to send it until the other read it. */
    record Arrow(Kind kind, String candidate, String from, long decided, String to, long read) {}

    enum Kind {
        REQUEST,
        LOST_REQUEST,
        GRANTED,
        REFUSED
    }

    /** A candidate's line that says for whom a voter has voted. */
    record Answer(String voter, String choice, Event line) {
        String asker() {
            return line.node();
        }

        Kind kind() {
            return choice.equals(asker()) ? Kind.GRANTED : Kind.REFUSED;
        }
    }

    /** An answer that comes later than this is left out, so that it does not squeeze the rest. */
    private static final long LONGEST = 2 * Time.SECOND;

    private static final int PARTIES = 40;

    final ElectionSummary election;
    final Map<String, Event> stands = new LinkedHashMap<>();

    /** Each voter's own line, where there is one. */
    final Map<String, Event> votes = new LinkedHashMap<>();

    final Map<String, Event> outcomes = new LinkedHashMap<>();
    final List<Answer> answers = new ArrayList<>();
    final boolean ofCluster;

    /** Whether a candidate heard enough votes, but had moved on to a later epoch by then. */
    boolean overtaken;

    private final History history;
    private final ShownNodes cast;

    Ballot(History history, ShownNodes cast, ElectionSummary election, TimeLabels dial) {
        this.history = history;
        this.cast = cast;
        this.election = election;
        ofCluster = Picture.of(history.evidence()).isOfCluster();
        if (ofCluster) readCluster();
        else attempts(dial).forEach(this::read);
        answers.forEach(this::findVote);
    }

    /** Other masters share the epoch, and sentinels that were set up anew repeat it. */
    private List<Attempt> attempts(TimeLabels dial) {
        List<Attempt> all = history.attemptsIn(election.epoch());
        return all.stream()
                .filter(first -> first.outage().master().equals(cast.master()))
                .filter(first -> dial.ms(first.start().at()) == election.ms())
                .limit(1)
                .flatMap(
                        first -> all.stream().filter(attempt -> attempt.outage().equals(first.outage())))
                .toList();
    }

    private void read(Attempt attempt) {
        String node = attempt.node();
        stands.putIfAbsent(node, attempt.start());
        Event own = attempt.ownVote();
        overtaken |= attempt.raise() != null
                && own != null
                && attempt.tally().getOrDefault(own.value(Field.CANDIDATE), 0)
                        >= attempt.electorate().needed();
        Event outcome = attempt.elected() != null ? attempt.elected() : attempt.end();
        if (outcome != null) outcomes.put(node, outcome);
        attempt.votesCountedIn(election.countedIn()).forEach((id, line) -> {
            String voter = history.names().ofId(id);
            String choice = history.names().ofId(line.value(Field.CANDIDATE));
            if (!choice.equals(election.votes().get(voter))) return;
            if (line.type() == EventType.VOTE_FOR_LEADER) votes.put(node, line);
            else answers.add(new Answer(voter, choice, line));
        });
    }

    /** A vote's line names no master. Of those that match, the last one before the answer cannot be a later one's. */
    private void findVote(Answer answer) {
        Event heard = answer.line();
        if (votes.containsKey(answer.voter())) return;
        for (Event line : Times.between(history.evidence().events(), Event::at, from() - LONGEST, heard.at())) {
            boolean matches = line.type() == EventType.VOTE_FOR_LEADER
                    && line.node().equals(answer.voter())
                    && line.value(Field.CANDIDATE).equals(heard.value(Field.CANDIDATE))
                    && line.value(Field.EPOCH).equals(heard.value(Field.EPOCH));
            if (matches && cast.shows(line)) votes.put(answer.voter(), line);
        }
    }

    private void readCluster() {
        for (Event line : history.cluster().ballot(election.epoch()))
            (line.type() == EventType.ELECTION_STARTED ? stands : votes).putIfAbsent(line.node(), line);
        stands.forEach((node, stand) ->
                Times.between(history.evidence().events(), Event::at, stand.at() + 1, Time.NEVER).stream()
                        .filter(line -> line.node().equals(node))
                        .filter(line -> line.type() == EventType.ELECTION_STARTED
                                || (line.type() == EventType.ELECTION_WON && node.equals(election.winner())))
                        .findFirst()
                        .ifPresent(line -> outcomes.put(node, line)));
    }

    /** The nodes that could vote or did, and the candidates. */
    List<String> parties() {
        Role voters = Picture.of(history.evidence()).voters();
        Set<String> involved = new LinkedHashSet<>(election.candidates());
        involved.addAll(election.votes().keySet());
        return Stream.concat(
                        cast.names().stream()
                                .filter(name -> cast.roles().get(name) == voters || involved.contains(name)),
                        involved.stream())
                .distinct()
                .limit(PARTIES)
                .toList();
    }

    List<Event> wins() {
        return outcomes.values().stream()
                .filter(outcome ->
                        outcome.type() == EventType.ELECTED_LEADER || outcome.type() == EventType.ELECTION_WON)
                .toList();
    }

    /** Every line that it rests on, in order of time. */
    List<Event> lines() {
        return Stream.of(
                        stands.values(),
                        votes.values(),
                        answers.stream().map(Answer::line).toList(),
                        outcomes.values())
                .flatMap(Collection::stream)
                .sorted(Comparator.comparingLong(Event::at))
                .toList();
    }

    long from() {
        return stands.values().stream()
                .mapToLong(Event::at)
                .min()
                .orElse(history.evidence().origin());
    }

    /** When the last vote was cast or counted. */
    long to() {
        long from = from();
        return lines().stream()
                .filter(line -> !outcomes.containsValue(line) || wins().contains(line))
                .mapToLong(Event::at)
                .filter(at -> at <= from + LONGEST)
                .reduce(from + Time.MS, Math::max);
    }

    /** The epoch in which a candidate asked a voter. Another master's election may have raised it since it stood. */
    long epochAsked(String candidate, String voter) {
        return answers.stream()
                .filter(answer ->
                        answer.asker().equals(candidate) && answer.voter().equals(voter))
                .mapToLong(answer -> answer.line().number(Field.EPOCH))
                .findFirst()
                .orElse(election.epoch());
    }

    /** Logs hold no messages, but each answer that a candidate logged proves a request and its reply. */
    List<Arrow> arrowsFromLogs() {
        List<Arrow> arrows = new ArrayList<>();
        for (Answer answer : answers) {
            String asker = answer.asker();
            long asked = requireNonNull(stands.get(asker)).at();
            Event cause =
                    answer.kind() == Kind.GRANTED ? votes.getOrDefault(answer.voter(), answer.line()) : answer.line();
            long voted = Math.max(asked, cause.at());
            arrows.add(new Arrow(Kind.REQUEST, asker, asker, asked, answer.voter(), voted));
            arrows.add(new Arrow(
                    answer.kind(),
                    asker,
                    answer.voter(),
                    voted,
                    asker,
                    answer.line().at()));
        }
        return arrows;
    }
}
