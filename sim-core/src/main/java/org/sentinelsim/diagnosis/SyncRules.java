package org.sentinelsim.diagnosis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Fact;
import org.sentinelsim.event.Field;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.SentinelConf;

/** Full syncs and loads: why they were needed, and when they were the outage. */
final class SyncRules {
    private SyncRules() {}

    /** The master's reason for each request that it could not serve from its backlog, once for each reason. */
    static Optional<Note> fullResyncs(Scope scope) {
        Map<String, Event> asking = new HashMap<>();
        Map<EventType, Set<String>> replicas = new LinkedHashMap<>();
        Map<EventType, Event> first = new LinkedHashMap<>();
        for (Event event : scope.context()) {
            if (event.at() < scope.origin()) continue;
            switch (event.type()) {
                case ASKS_FOR_SYNC -> asking.put(event.node(), event);
                case FULL_RESYNC_REQUESTED, PSYNC_ID_MISMATCH, PSYNC_PAST_SECOND_ID, PSYNC_LACKS_BACKLOG -> {
                    Event request = asking.remove(event.node());
                    if (request == null) continue;
                    first.putIfAbsent(event.type(), event);
                    replicas.computeIfAbsent(event.type(), type -> new LinkedHashSet<>())
                            .add(scope.name(request.address(Field.ADDRESS)));
                }
                default -> {}
            }
        }
        if (first.isEmpty()) return Optional.empty();
        List<String> sentences = new ArrayList<>();
        first.forEach((type, event) -> sentences.add(Words.list(requireNonNull(replicas.get(type))) + reason(event)));
        return Optional.of(new Note(Note.Topic.FULL_RESYNC, String.join(" ", sentences), List.copyOf(first.values())));
    }

    private static String reason(Event refusal) {
        String master = refusal.node();
        return switch (refusal.type()) {
            case PSYNC_ID_MISMATCH -> " asked to continue a replication id that " + master + " does not know.";
            case PSYNC_PAST_SECOND_ID ->
                " had gone on with the old master's stream past the point where " + master + " was promoted.";
            case PSYNC_LACKS_BACKLOG ->
                " needed an offset that is not in the backlog of " + master + " (repl-backlog-size).";
            default -> " had no earlier stream to continue, as after a start without a snapshot.";
        };
    }

    /** A master drops a replica for its buffer twice, or a replica begins a third full sync without finishing one. */
    static Optional<Finding> syncLoop(Scope scope) {
        Map<String, List<Event>> unfinished = new LinkedHashMap<>();
        Map<String, List<Event>> overruns = new LinkedHashMap<>();
        Set<String> restarted = new HashSet<>();
        for (Event event : scope.context()) {
            switch (event.type()) {
                case FULL_RESYNC ->
                    unfinished
                            .computeIfAbsent(event.node(), node -> new ArrayList<>())
                            .add(event);
                case SYNC_FINISHED, READY, REPLICAOF_ENABLED -> {
                    if (unfinished.getOrDefault(event.node(), List.of()).size() < 3) unfinished.remove(event.node());
                }
                case BGSAVE_FOR_SYNC -> restarted.add(event.node());
                case OUTPUT_BUFFER_OVERRUN -> {
                    if (restarted.remove(event.node()))
                        overruns.computeIfAbsent(event.node(), node -> new ArrayList<>())
                                .add(event);
                }
                default -> {}
            }
        }
        for (List<Event> drops : overruns.values()) {
            if (drops.size() < 2) continue;
            String text =
                    drops.get(0).node() + " dropped a replica in " + drops.size() + " full syncs, because the writes"
                            + " that piled up meanwhile exceeded client-output-buffer-limit. Each drop starts another full sync.";
            return Optional.of(new Finding(Cause.SYNC_LOOP, text, drops));
        }
        return unfinished.values().stream()
                .filter(starts -> starts.size() >= 3)
                .findFirst()
                .map(starts -> new Finding(
                        Cause.SYNC_LOOP,
                        starts.get(0).node() + " began " + starts.size()
                                + " full syncs, and each was cut off before the next.",
                        starts));
    }

    /** The master loaded for longer than it takes to be marked down, and nobody replaced it. */
    static Optional<Finding> slowLoad(Scope scope) {
        List<Long> downAfter = scope.range(SentinelConf.DOWN_AFTER);
        for (Fact.Loading load : scope.facts(Fact.Loading.class)) {
            long until = Math.min(load.until(), scope.end());
            if (downAfter.isEmpty() || load.at() < 0 || until - load.at() <= downAfter.get(0)) continue;
            if (!scope.masterAt(load.at()).equals(load.node())
                    || !scope.masterAt(until).equals(load.node())) continue;
            String text = load.node() + " restarted" + scope.at(load.at()) + " and needed "
                    + Words.duration(load.until() - load.at())
                    + " to load its data. It took no writes in that time, but"
                    + " Sentinel counts LOADING as alive, so " + scope.setting(SentinelConf.DOWN_AFTER, Time.MS)
                    + " never ran out.";
            return Optional.of(new Finding(Cause.SLOW_LOAD, text, List.of()));
        }
        return Optional.empty();
    }
}
