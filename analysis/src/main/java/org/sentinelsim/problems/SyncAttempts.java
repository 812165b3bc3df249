package org.sentinelsim.problems;

import static java.util.Objects.requireNonNullElse;
import static org.sentinelsim.kernel.Lists.last;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.logs.LogSymptom;
import org.sentinelsim.logs.LoggedNode;
import org.sentinelsim.logs.SymptomLine;

/** A replica's attempts to sync with one master, until it succeeds or turns to another. */
final class SyncAttempts {
    final LoggedNode replica;

    /** Null where the log begins among its errors. */
    final @Nullable Address master;

    /** The line that lost the link to this same master, if it had one. */
    final @Nullable Event lost;

    final List<Event> events = new ArrayList<>();
    boolean synced;

    /** Whether the log ends before it does. */
    boolean open = true;

    private SyncAttempts(LoggedNode replica, @Nullable Address master, @Nullable Event lost) {
        this.replica = replica;
        this.master = master;
        this.lost = lost;
    }

    static List<SyncAttempts> of(LoggedNode server) {
        List<SyncAttempts> all = new ArrayList<>();
        SyncAttempts current = null;
        Event lost = null;
        Address followed = null;
        boolean linked = false;
        for (Event event : server.events()) {
            EventType type = event.type();
            if (type == EventType.MASTER_LOST || type == EventType.MASTER_TIMEOUT) lost = lost == null ? event : lost;
            boolean dials = type == EventType.CONNECTING || type == EventType.RECONNECTING;
            Address master = dials ? event.address(Field.ADDRESS) : null;
            if (dials
                    ? current == null || !event.address(Field.ADDRESS).equals(current.master)
                    : current == null && isError(type)) {
                if (current != null) current.open = false;
                if (followed != null) lost = linked && followed.equals(master) ? requireNonNullElse(lost, event) : null;
                current = new SyncAttempts(server, master, lost);
                all.add(current);
                followed = master;
                lost = null;
            }
            if (current == null) {
                linked &= event.role() != 'M' && type != EventType.SERVER_INITIALIZED;
                continue;
            }
            current.synced = type == EventType.SYNC_FINISHED || type == EventType.PSYNC_SUCCEEDED;
            linked = current.synced;
            if (current.synced || event.role() == 'M' || type == EventType.MASTER_MODE) {
                current.open = false;
                current = null;
            } else {
                current.events.add(event);
            }
        }
        return all;
    }

    static boolean isError(EventType type) {
        return switch (type) {
            case SYNC_SOCKET_ERROR, PING_REFUSED, MASTER_AUTH_FAILED, PSYNC_LATER, PSYNC_REFUSED, CONNECT_TIMEOUT ->
                true;
            default -> false;
        };
    }

    long from() {
        return events.isEmpty() ? 0 : events.get(0).at();
    }

    long to() {
        return events.isEmpty() ? 0 : last(events).at();
    }

    List<Event> all(EventType... types) {
        return Event.ofType(events, types);
    }

    List<Event> errors() {
        return events.stream().filter(event -> isError(event.type())).toList();
    }

    long tries() {
        return Math.max(all(EventType.CONNECTING, EventType.RECONNECTING).size(), errors().size());
    }

    /** Whether the master let it in. */
    boolean reached() {
        return synced || !all(EventType.MASTER_REPLIED).isEmpty();
    }

    List<SymptomLine> showing(LogSymptom... symptoms) {
        return replica.showing(symptoms).stream()
                .filter(symptomLine -> symptomLine.at() >= from() && (open || symptomLine.at() <= to()))
                .toList();
    }
}
