package org.sentinelsim.explain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Subject;
import org.sentinelsim.evidence.NodeNames;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.kernel.Time;

/** The timeline of a {@link IncidentScenario}. No sentinel logs a fault itself, only what comes of it. */
final class GuessedFaults {
    private final Incident incident;
    private final List<Cause> causes;
    private final NodeNames known;
    private final AssumedMistake mistake;
    private final Map<String, String> sentinels;
    private final Set<String> nodes;
    private final long downAfter;
    private final List<Map<String, Object>> timeline = new ArrayList<>();

    /** When the master fails. */
    final long fault;

    /**
     * @param sentinels for the name of each in the logs, its name in the scenario
     * @param nodes all names in the scenario
     */
    GuessedFaults(
            Incident incident,
            NodeNames known,
            Guess guess,
            Map<String, String> sentinels,
            Set<String> nodes,
            long downAfter) {
        this.incident = incident;
        this.causes = incident.diagnosis().causes();
        this.known = known;
        this.mistake = guess.mistake();
        this.sentinels = sentinels;
        this.nodes = nodes;
        this.downAfter = downAfter;
        this.fault = faultTime();
        if (mistake.start != AssumedMistake.Start.NEVER_WORKS) addFaults(guess);
    }

    /** The steps that fall within a run of this length, in order. */
    List<Map<String, Object>> steps(long duration) {
        timeline.removeIf(step -> (Long) step.getOrDefault("at", 0L) > duration - Time.SECOND);
        timeline.sort(Comparator.comparingLong(step -> (Long) step.getOrDefault("at", 0L)));
        timeline.forEach(step -> step.computeIfPresent("at", (key, at) -> Time.format((Long) at)));
        return timeline;
    }

    /** The peers without a log that were down well before the master, and stayed so. They are taken to be gone. */
    static List<String> gonePeers(Incident incident, NodeNames known) {
        return peerDowns(incident)
                .filter(down -> down.at() < incident.evidence().origin() - 5 * Time.SECOND
                        && returnOf(incident, down).isEmpty())
                .filter(down ->
                        down.about().id() == null || !known.hasLog(down.about().id()))
                .map(known::ofSubject)
                .distinct()
                .toList();
    }

    /** When the master fails in the scenario: late enough for the state that the logs show before it to develop. */
    private long faultTime() {
        // A replica is unfit once its link has been down for ten times down-after-milliseconds.
        if (mistake == AssumedMistake.LATE_START) return 10 * downAfter + 5 * Time.SECOND;
        if (mistake.start != AssumedMistake.Start.SETTLED)
            return mistake.start == AssumedMistake.Start.COLD ? downAfter + 15 * Time.SECOND : 0;
        if (incident.participants().replicasDown() > 0 && mistake == AssumedMistake.NONE)
            return downAfter + 2 * Time.SECOND;
        boolean earlier = causes.contains(Cause.TILT)
                || peerDowns(incident)
                        .anyMatch(down -> down.at() < incident.evidence().origin());
        return earlier ? 5 * Time.SECOND : 0;
    }

    private void addFaults(Guess guess) {
        if (mistake == AssumedMistake.LATE_START) {
            step(0, "crash", "m1");
            lasting(step(0, "crash", List.copyOf(sentinels.values())), fault);
            return;
        }
        if (mistake == AssumedMistake.SERVERS_CUT_OFF) {
            List<String> servers = nodes.stream()
                    .filter(name -> !sentinels.containsValue(name))
                    .toList();
            step(fault, "partition", List.of(servers, List.copyOf(sentinels.values())));
            return;
        }
        Map<String, Long> absences = mistake.start == AssumedMistake.Start.SETTLED ? absences() : Map.of();
        if (guess.partitioned() && seemCutOff(incident) && !absences.isEmpty() && nodes.contains("m1")) {
            List<String> side =
                    Stream.concat(Stream.of("m1"), absences.keySet().stream()).toList();
            List<String> rest =
                    nodes.stream().filter(name -> !side.contains(name)).toList();
            lasting(step(fault, "partition", List.of(side, rest)), Collections.min(absences.values()));
            return;
        }
        hitMaster(guess);
        hitPeers(guess, absences);
        if (causes.contains(Cause.TILT)) {
            events(incident, EventType.TILT)
                    .map(event -> sentinels.get(event.node()))
                    .filter(Objects::nonNull)
                    .distinct()
                    .forEach(node -> step(Math.max(0, fault + downAfter - 8 * Time.SECOND), "pause", node)
                            .put("for", "2500ms"));
        }
        int down = mistake == AssumedMistake.NONE ? incident.participants().replicasDown() : 0;
        for (int i = 1; i <= down && nodes.contains("r" + i); i++) step(0, "crash", "r" + i);
    }

    /** For each peer that was marked down, by its name in the scenario, the moment at which it was back. */
    private Map<String, Long> absences() {
        Map<String, Long> logged = new LinkedHashMap<>();
        incident.participants().unreachable().forEach(peer -> logged.put(peer, Time.NEVER));
        long origin = incident.evidence().origin();
        peerDowns(incident)
                .forEach(down -> returnOf(incident, down)
                        .filter(up -> up.at() > origin)
                        .ifPresent(up -> logged.put(known.ofSubject(down), fault + downAfter + up.at() - origin)));
        Map<String, Long> absences = new LinkedHashMap<>();
        sentinels.forEach(
                (peer, name) -> Optional.ofNullable(logged.get(peer)).ifPresent(back -> absences.put(name, back)));
        return absences;
    }

    private static Optional<Event> returnOf(Incident incident, Event down) {
        return events(incident, EventType.SDOWN_OVER)
                .filter(up -> up.at() > down.at() && up.node().equals(down.node()))
                .filter(up -> up.about().address().equals(down.about().address()))
                .findFirst();
    }

    /** A master that is demoted, though nothing is seen to restart, may only have been cut off. */
    static boolean seemCutOff(Incident incident) {
        List<Event> events = incident.evidence().events();
        return !Event.ofType(events, EventType.CONVERT_TO_SLAVE).isEmpty()
                && Event.ofType(events, EventType.REBOOT, EventType.READY).isEmpty();
    }

    private void hitPeers(Guess guess, Map<String, Long> absences) {
        if (absences.isEmpty()) return;
        List<String> rest = sentinels.values().stream()
                .filter(name -> !absences.containsKey(name))
                .toList();
        if (guess.partitioned() || rest.isEmpty()) {
            List<List<String>> sides = new ArrayList<>(rest.isEmpty() ? List.of() : List.of(rest));
            absences.keySet().forEach(name -> sides.add(List.of(name)));
            lasting(step(0, "partition", sides), Collections.min(absences.values()));
        } else {
            absences.forEach((name, back) -> lasting(step(0, guess.silent() ? "power-off" : "crash", name), back));
        }
    }

    private static void lasting(Map<String, Object> step, long until) {
        if (until != Time.NEVER) step.put("for", Time.format(until - (Long) step.getOrDefault("at", 0L)));
    }

    /** The {@code +sdown sentinel} lines of the sentinel that first marked the master down. */
    private static Stream<Event> peerDowns(Incident incident) {
        String witness = ofMaster(incident, EventType.SDOWN).map(Event::node).orElse("");
        return events(incident, EventType.SDOWN)
                .filter(down ->
                        down.isAbout(Subject.Kind.SENTINEL) && down.node().equals(witness))
                .limit(IncidentScenario.MOST_NODES);
    }

    private void hitMaster(Guess guess) {
        String master = nodes.contains("m") ? "m" : "m1";
        Optional<Event> order = events(incident, EventType.USER_FAILOVER).findFirst();
        Optional<Event> down = ofMaster(incident, EventType.SDOWN);
        Optional<Event> back = ofMaster(incident, EventType.SDOWN_OVER);
        long origin = incident.evidence().origin();
        if (order.isPresent()) {
            long at = fault + (down.isPresent() ? downAfter + order.get().at() - origin : 0);
            step(at, "node", sentinels.getOrDefault(order.get().node(), "s1"))
                    .put("command", "SENTINEL FAILOVER " + incident.master());
            if (down.isEmpty()) return;
        }
        if (down.isEmpty() && ofMaster(incident, EventType.REBOOT).isPresent()) {
            step(fault, "restart", master);
        } else if (back.isPresent()) {
            long length = downAfter + Math.max(0, back.get().at() - origin) + Time.SECOND / 2;
            step(fault, "pause", master).put("for", Time.format(length));
        } else {
            step(fault, guess.silent() ? "power-off" : "crash", master);
        }
    }

    private static Stream<Event> events(Incident incident, EventType type) {
        return incident.evidence().events().stream().filter(event -> event.type() == type);
    }

    private static Optional<Event> ofMaster(Incident incident, EventType type) {
        return events(incident, type).filter(event -> event.isOfMaster(type)).findFirst();
    }

    private Map<String, Object> step(long at, String verb, Object object) {
        Map<String, Object> step = OrderedMap.of("at", at).with(verb, object);
        timeline.add(step);
        return step;
    }
}
