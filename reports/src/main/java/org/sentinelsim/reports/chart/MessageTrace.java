package org.sentinelsim.reports.chart;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.cluster.BusMessage;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.kernel.Message;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kernel.Transmission;
import org.sentinelsim.reports.chart.Ballot.Arrow;
import org.sentinelsim.reports.chart.Ballot.Kind;
import org.sentinelsim.reports.replay.Purpose;
import org.sentinelsim.view.NodeState;
import org.sentinelsim.wire.Command;
import org.sentinelsim.wire.Reply;

/** Plays an election again, for what no log shows: its messages, and when each node was blocked. */
final class MessageTrace {
    private static final int SAMPLES = 800;

    record Blocked(String node, long from, long to) {}

    record Heard(List<Arrow> arrows, List<Blocked> blocked) {}

    private final Run run;
    private final List<Transmission> messages = new ArrayList<>();
    private @Nullable Simulation simulation;
    private boolean listening;

    MessageTrace(Run run) {
        this.run = run;
    }

    Heard listen(Ballot ballot, long until) {
        List<String> parties = ballot.parties();
        Simulation playing = before(ballot.from());
        messages.clear();
        listening = true;
        List<Blocked> blocked = new ArrayList<>();
        Map<String, Long> since = new LinkedHashMap<>();
        long end = Math.min(until, run.evidence().end());
        for (int i = 0; i <= SAMPLES; i++) {
            long time = ballot.from() + (end - ballot.from()) * i / SAMPLES;
            playing.runUntil(Time.toDuration(time));
            for (String node : parties) {
                boolean busy = i < SAMPLES && playing.view(node).status() == NodeState.Status.BUSY;
                Long start = busy ? since.putIfAbsent(node, time) : since.remove(node);
                if (!busy && start != null) blocked.add(new Blocked(node, start, time));
            }
        }
        listening = false;
        List<Arrow> arrows = new ArrayList<>();
        ballot.stands
                .values()
                .forEach(stand -> parties.forEach(voter -> follow(ballot, stand, voter, blocked, arrows)));
        return new Heard(arrows, blocked);
    }

    /** Elections are mostly asked for in order, and then one replay serves them all. */
    private Simulation before(long time) {
        if (simulation == null || Time.of(simulation.now()) >= time) {
            simulation = Simulation.replay(run);
            // A run that is traced is slower, so tracing begins no sooner than it must.
            simulation.runUntil(Time.toDuration(time - 1));
            simulation.trace(message -> {
                Purpose purpose = listening ? Purpose.of(message.message()) : Purpose.ROUTINE;
                if (purpose == Purpose.VOTE_REQUEST || purpose == Purpose.VOTE) messages.add(message);
            });
        }
        simulation.runUntil(Time.toDuration(time - 1));
        return simulation;
    }

    private void follow(Ballot ballot, Event stand, String voter, List<Blocked> blocked, List<Arrow> arrows) {
        String candidate = stand.node();
        long epoch = ballot.epochAsked(candidate, voter);
        Optional<Transmission> sent = between(candidate, voter).stream()
                .filter(message -> asks(message.message(), stand, epoch))
                .min(Comparator.comparing(Transmission::dropped));
        if (sent.isEmpty()) return;
        Transmission request = sent.get();
        long decided = epoch == ballot.election.epoch() ? stand.at() : request.sentAt();
        if (request.dropped()) {
            arrows.add(new Arrow(Kind.LOST_REQUEST, candidate, candidate, decided, voter, request.sentAt()));
            return;
        }
        arrows.add(new Arrow(Kind.REQUEST, candidate, candidate, decided, voter, readAt(request, blocked)));
        List<Transmission> replies = between(voter, candidate).stream()
                .filter(message -> !message.dropped() && Purpose.of(message.message()) == Purpose.VOTE)
                .filter(message -> message.sentAt() >= request.arrivesAt())
                .toList();
        if (ballot.ofCluster && candidate.equals(ballot.election.votes().get(voter)) && !replies.isEmpty()) {
            Transmission vote = replies.get(0);
            arrows.add(new Arrow(Kind.GRANTED, candidate, voter, vote.sentAt(), candidate, readAt(vote, blocked)));
        }
        // A sentinel's reply does not name the master. The one that the candidate logged is the last to have come.
        for (Ballot.Answer answer : ballot.answers) {
            if (!answer.asker().equals(candidate) || !answer.voter().equals(voter)) continue;
            long heard = answer.line().at();
            replies.stream()
                    .filter(reply -> reply.arrivesAt() <= heard && says(reply.message(), answer.line()))
                    .reduce((earlier, later) -> later)
                    .ifPresent(reply ->
                            arrows.add(new Arrow(answer.kind(), candidate, voter, reply.sentAt(), candidate, heard)));
        }
    }

    private static boolean says(Message message, Event answer) {
        return message instanceof Reply.DownAnswer reply
                && answer.value(Field.CANDIDATE).equals(reply.vote())
                && answer.number(Field.EPOCH) == reply.voteEpoch();
    }

    private static boolean asks(Message message, Event stand, long epoch) {
        if (message instanceof BusMessage.VoteRequest request)
            return request.header().currentEpoch() == epoch;
        return message instanceof Command command
                && Command.plain(command) instanceof Command.IsMasterDown question
                && question.epoch() == epoch
                && question.master().equals(stand.about().address());
    }

    private List<Transmission> between(String from, String to) {
        return messages.stream()
                .filter(message -> message.from().equals(from) && message.to().equals(to))
                .toList();
    }

    /** A message that finds its receiver writing the config file waits until that write is done. */
    private long readAt(Transmission message, List<Blocked> blocked) {
        long arrival = message.arrivesAt();
        return blocked.stream()
                .filter(block -> block.node().equals(message.to()) && block.from() < arrival && arrival < block.to())
                .mapToLong(block -> run.evidence().events().stream()
                        .filter(event -> event.type() == EventType.CONFIG_SAVED
                                && event.node().equals(message.to())
                                && event.at() >= arrival)
                        .limit(1)
                        .mapToLong(Event::at)
                        .reduce(block.to(), Math::min))
                .findFirst()
                .orElse(arrival);
    }
}
