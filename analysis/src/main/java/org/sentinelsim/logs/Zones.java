package org.sentinelsim.logs;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.groupBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.kernel.Time;

/**
 * Finds servers whose logs are kept in another time zone than the sentinels'. Some lines of a server have an echo in
 * another log. A server's log is moved if, as it stands, none has, while several have a whole number of quarter hours away.
 */
final class Zones {
    private static final long STEP = 15 * Time.MINUTE;

    /** Zones are at most 26 hours apart. */
    private static final int MOST_STEPS = 26 * 4;

    /** Hosts' clocks may differ by this much besides. */
    private static final long SLACK = Time.SECOND;

    /** A sentinel learns some things only from its next INFO. */
    private static final long INFO_PERIOD = 10 * Time.SECOND;

    /** Enough of one log's lines to decide by. */
    private static final int SAMPLE = 200;

    /** A server's line, and the one that another node logs within some time after it. */
    private record Echo(EventType line, EventType echo, long within) {}

    private static final List<Echo> ECHOES = List.of(
            new Echo(EventType.READY, EventType.REBOOT, INFO_PERIOD),
            new Echo(EventType.READY, EventType.MONITOR, INFO_PERIOD),
            new Echo(EventType.READY, EventType.SDOWN_OVER, Time.SECOND),
            new Echo(EventType.ASKS_FOR_SYNC, EventType.SLAVE, INFO_PERIOD),
            new Echo(EventType.ASKS_FOR_SYNC, EventType.MASTER_REPLIED, 0),
            new Echo(EventType.MASTER_REPLIED, EventType.ASKS_FOR_SYNC, 0),
            new Echo(EventType.MASTER_REPLIED, EventType.SLAVE, INFO_PERIOD),
            new Echo(EventType.MASTER_MODE, EventType.STATE_WAIT_PROMOTION, 0),
            new Echo(EventType.MASTER_MODE, EventType.SWITCH_MASTER, INFO_PERIOD),
            new Echo(EventType.REPLICAOF_ENABLED, EventType.SLAVE_RECONF_SENT, 0),
            new Echo(EventType.REPLICAOF_ENABLED, EventType.CONVERT_TO_SLAVE, 0),
            new Echo(EventType.REPLICAOF_ENABLED, EventType.FIX_SLAVE_CONFIG, 0));

    /** The times of the lines in the logs that have been placed. */
    private final Map<EventType, NavigableSet<Long>> placed = new EnumMap<>(EventType.class);

    private Zones() {
        ECHOES.forEach(echo -> placed.put(echo.echo(), new TreeSet<>()));
    }

    static void align(List<LoggedNode> nodes, List<String> notes) {
        Zones zones = new Zones();
        nodes.stream().filter(LoggedNode::sentinel).forEach(zones::place);
        List<LoggedNode> open = nodes.stream().filter(node -> !node.sentinel()).toList();
        Map<Long, List<String>> moved = new TreeMap<>();
        // The lines that match a replica's may all be in its master's log, so a second pass follows.
        List<LoggedNode> later = new ArrayList<>();
        for (LoggedNode server : open) {
            if (!zones.fit(server, moved)) later.add(server);
        }
        later.forEach(server -> zones.fit(server, moved));
        moved.forEach((shift, names) ->
                notes.add("The stamps of " + Words.list(names.stream().sorted().toList()) + " are "
                        + Words.count(Math.abs(shift) / Time.MINUTE, "minute") + (shift < 0 ? " ahead of" : " behind")
                        + " the sentinels', as in another time zone. They were moved to fit."));
    }

    private void place(LoggedNode node) {
        for (Event event : node.events()) {
            NavigableSet<Long> times = placed.get(event.type());
            if (times != null) times.add(event.at());
        }
    }

    /** Shifts the log to the right zone, if matching lines in other logs show which. */
    private boolean fit(LoggedNode server, Map<Long, List<String>> moved) {
        List<Event> lines = server.events().stream()
                .filter(event -> ECHOES.stream().anyMatch(echo -> echo.line() == event.type()))
                .limit(SAMPLE)
                .toList();
        if (echoes(lines, 0) == 0) {
            List<Long> shifts = LongStream.rangeClosed(-MOST_STEPS, MOST_STEPS)
                    .mapToObj(steps -> steps * STEP)
                    .toList();
            Map<Long, List<Long>> shiftsByEchoes = groupBy(shifts, shift -> echoes(lines, shift));
            long most = Collections.max(shiftsByEchoes.keySet());
            List<Long> best = requireNonNull(shiftsByEchoes.get(most));
            // A single matching line may be chance, unless another server is known to be off by as much.
            if (best.size() > 1 || (most < 2 && !moved.containsKey(best.get(0)))) return false;
            server.move(best.get(0), null);
            moved.computeIfAbsent(best.get(0), shift -> new ArrayList<>()).add(server.name());
        }
        place(server);
        return true;
    }

    private long echoes(List<Event> lines, long shift) {
        return lines.stream()
                .filter(line -> ECHOES.stream()
                        .anyMatch(echo -> echo.line() == line.type() && isHeard(echo, line.at() + shift)))
                .count();
    }

    private boolean isHeard(Echo echo, long at) {
        Long next = placed.getOrDefault(echo.echo(), new TreeSet<>()).ceiling(at - SLACK);
        return next != null && next <= at + echo.within() + SLACK;
    }
}
