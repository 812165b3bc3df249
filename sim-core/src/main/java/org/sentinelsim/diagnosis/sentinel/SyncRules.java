package org.sentinelsim.diagnosis.sentinel;

import static org.sentinelsim.kernel.Lists.groupBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.Note;
import org.sentinelsim.diagnosis.words.DataReason;
import org.sentinelsim.diagnosis.words.When;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.fact.Fact;

/** Full syncs and loads: why they were needed, and when they were the outage. */
final class SyncRules {
    private SyncRules() {}

    /** The master's reason for each request that it could not serve from its backlog, once for each reason. */
    static Optional<Note> fullResyncs(Scope scope) {
        Map<String, Event> asking = new HashMap<>();
        Map<Event, Set<String>> replicas = new LinkedHashMap<>();
        Map<EventType, Event> first = new LinkedHashMap<>();
        for (Event event : scope.context()) {
            if (event.at() < scope.clock().origin()) continue;
            switch (event.type()) {
                case ASKS_FOR_SYNC -> asking.put(event.node(), event);
                case FULL_RESYNC_REQUESTED, PSYNC_ID_MISMATCH, PSYNC_PAST_SECOND_ID, PSYNC_LACKS_BACKLOG -> {
                    Event request = asking.remove(event.node());
                    if (request == null) continue;
                    replicas.computeIfAbsent(
                                    first.computeIfAbsent(event.type(), type -> event), line -> new LinkedHashSet<>())
                            .add(scope.name(request.address(Field.ADDRESS)));
                }
                default -> {}
            }
        }
        if (first.isEmpty()) return Optional.empty();
        return Optional.of(
                new Note(Note.Topic.FULL_RESYNC, DataReason.fullResyncs(replicas), List.copyOf(first.values())));
    }

    static void judge(Scope scope, Findings findings) {
        syncLoop(scope, findings);
        slowLoad(scope, findings);
    }

    /** A master drops a replica for its buffer twice, or a replica begins a third full sync without finishing one. */
    private static void syncLoop(Scope scope, Findings findings) {
        Map<String, List<Event>> unfinished = new LinkedHashMap<>();
        List<Event> overruns = new ArrayList<>();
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
                    if (restarted.remove(event.node())) overruns.add(event);
                }
                default -> {}
            }
        }
        for (List<Event> drops : groupBy(overruns, Event::node).values()) {
            if (drops.size() >= 2)
                findings.add(
                        Cause.SYNC_LOOP, DataReason.bufferOverruns(drops.get(0).node(), drops.size()), drops);
        }
        unfinished.forEach((replica, starts) -> {
            if (starts.size() >= 3)
                findings.add(Cause.SYNC_LOOP, DataReason.syncsCutOff(replica, starts.size()), starts);
        });
    }

    /** The master loaded for longer than it takes to be marked down, and nobody replaced it. */
    private static void slowLoad(Scope scope, Findings findings) {
        List<Long> downAfter = scope.range(SentinelConf.DOWN_AFTER);
        for (Fact.Loading load : scope.master().facts(Fact.Loading.class)) {
            long until = Math.min(load.until(), scope.end());
            if (downAfter.isEmpty() || load.at() < 0 || until - load.at() <= downAfter.get(0)) continue;
            if (!scope.master().masterAt(load.at()).equals(load.node())
                    || !scope.master().masterAt(until).equals(load.node())) continue;
            When length = scope.clock().between(load.at(), load.until());
            findings.add(
                    Cause.SLOW_LOAD,
                    DataReason.slowLoad(load.node(), scope.when(load.at()), length, scope.downAfter()));
        }
    }
}
