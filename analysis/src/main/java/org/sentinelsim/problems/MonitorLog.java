package org.sentinelsim.problems;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.event.Subject;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.logs.LoggedNode;

/** What one sentinel logged about one master, from one start of the sentinel to the next. */
final class MonitorLog {
    /** How soon after its start a sentinel hears of every peer, and has a second INFO from the master. */
    static final long DISCOVERY = 11 * Time.SECOND;

    final LoggedNode node;
    final String master;

    /** The first line of the process, or the {@code +monitor} of an operator; null if the log begins later. */
    final @Nullable Event start;

    /** Whether it made up its id at this start, so that its config file cannot have listed peers or replicas. */
    final boolean justStarted;

    final List<Event> events = new ArrayList<>();

    /** Every {@code +sdown} but those that only repeat one from before a failover. */
    final List<Event> falls = new ArrayList<>();

    /** The {@code +sdown} lines that one problem accounts for together. */
    final List<Event> fellTogether = new ArrayList<>();

    private final Map<EventType, List<Event>> byType = new EnumMap<>(EventType.class);
    private final Map<Address, LoggedInstance> servers = new LinkedHashMap<>();
    private final Map<Object, LoggedInstance> peers = new LinkedHashMap<>();
    private @Nullable Address address;

    private MonitorLog(LoggedNode node, String master, @Nullable Event start, boolean justStarted) {
        this.node = node;
        this.master = master;
        this.start = start;
        this.justStarted = justStarted;
    }

    /** For each master, the node's latest period of monitoring that logged more than its start. */
    static Collection<MonitorLog> of(LoggedNode node) {
        Map<String, MonitorLog> current = new LinkedHashMap<>();
        Map<String, MonitorLog> telling = new LinkedHashMap<>();
        Event boot = null;
        boolean justStarted = false;
        EventType previous = null;
        for (Event event : node.events()) {
            EventType type = event.type();
            if (type == EventType.STARTING) boot = event;
            if (type == EventType.SENTINEL_ID) justStarted = previous == EventType.CONFIG_SAVED;
            previous = type;
            String master = event.master();
            if (master == null) continue;
            if (type == EventType.MONITOR) {
                boolean atBoot = boot != null && event.at() - boot.at() < DISCOVERY;
                current.put(master, new MonitorLog(node, master, atBoot ? boot : event, atBoot && justStarted));
            }
            MonitorLog watch = current.computeIfAbsent(master, name -> new MonitorLog(node, name, null, false));
            watch.add(event);
            if (type == EventType.UNMONITOR) telling.remove(master);
            else if (type != EventType.MONITOR || !telling.containsKey(master)) telling.put(master, watch);
        }
        return telling.values();
    }

    private void add(Event event) {
        events.add(event);
        byType.computeIfAbsent(event.type(), type -> new ArrayList<>()).add(event);
        if (event.type() == EventType.SWITCH_MASTER) {
            if (address == null) address = event.address(Field.FROM);
            // After a switch a sentinel forgets which servers were down, and marks the dead ones down again.
            servers.values().forEach(server -> server.down = null);
            for (Field end : List.of(Field.FROM, Field.TO))
                instance(Subject.master(master, event.address(end))).wasMaster = true;
            instance(Subject.master(master, event.address(Field.TO))).fallen = false;
        }
        Subject subject = event.subject();
        if (subject == null) return;
        if (address == null) address = subject.masterAddress();
        if (event.type() == EventType.RESET_MASTER) {
            servers.clear();
            peers.clear();
        }
        if (event.type() == EventType.SENTINEL_ADDRESS_SWITCH) peers.remove(event.value(Field.ID));
        LoggedInstance instance = instance(subject);
        instance.wasMaster |= subject.kind() == Subject.Kind.MASTER;
        switch (event.type()) {
            case SLAVE, SENTINEL -> {
                if (instance.found == null && !switched()) instance.found = event;
                if (event.type() == EventType.SENTINEL) instance.found = event;
                instance.down = null;
            }
            case SDOWN -> {
                if (!instance.fallen) falls.add(event);
                instance.fallen = true;
                instance.down = event;
                if (instance.firstDown == null) instance.firstDown = event;
            }
            case SDOWN_OVER -> {
                instance.down = null;
                instance.fallen = false;
                instance.ups.add(event);
            }
            default -> {}
        }
    }

    private LoggedInstance instance(Subject subject) {
        return subject.kind() == Subject.Kind.SENTINEL
                ? peers.computeIfAbsent(keyOf(subject), id -> new LoggedInstance(subject))
                : servers.computeIfAbsent(subject.address(), at -> new LoggedInstance(subject));
    }

    /** The master's address when the watch begins; null if no line gives it. */
    @Nullable
    Address address() {
        return address;
    }

    List<Event> all(EventType type) {
        return byType.getOrDefault(type, List.of());
    }

    /** Those of a type that are about the master. */
    Stream<Event> ofMaster(EventType type) {
        return all(type).stream().filter(event -> event.isOfMaster(type));
    }

    @Nullable
    Event first(EventType type) {
        return all(type).isEmpty() ? null : all(type).get(0);
    }

    boolean switched() {
        return byType.containsKey(EventType.SWITCH_MASTER);
    }

    Collection<LoggedInstance> servers() {
        return servers.values();
    }

    Collection<LoggedInstance> peers() {
        return peers.values();
    }

    /** The same server or peer as another sentinel's. */
    @Nullable
    LoggedInstance find(LoggedInstance other) {
        return other.subject.kind() == Subject.Kind.SENTINEL
                ? peers.get(keyOf(other.subject))
                : servers.get(other.address());
    }

    private static Object keyOf(Subject peer) {
        return Objects.requireNonNullElse(peer.id(), peer.address());
    }

    /** The first {@code +sdown master}. */
    @Nullable
    Event masterDown() {
        return ofMaster(EventType.SDOWN).findFirst().orElse(null);
    }

    boolean namesReplica() {
        return events.stream().anyMatch(event -> event.isAbout(Subject.Kind.SLAVE));
    }

    /** Whether any line shows that it knows another sentinel. */
    boolean hasPeer() {
        return !peers.isEmpty()
                || byType.containsKey(EventType.SENTINEL)
                || all(EventType.ODOWN).stream().anyMatch(odown -> odown.number(Field.COUNT) > 1)
                || node.events().stream().anyMatch(event -> event.type() == EventType.VOTED_FOR);
    }

    /** Whether it discovered a replica or a peer right after its start, as it does if its file lists none. */
    boolean discovers(EventType type) {
        Event first = first(type);
        return start != null && first != null && !switchedBefore(first) && first.at() - start.at() < DISCOVERY;
    }

    boolean switchedBefore(Event event) {
        Event change = first(EventType.SWITCH_MASTER);
        return change != null && change.at() <= event.at();
    }

    /**
     * The time from when it learned of an instance to its first {@code +sdown}, if that is what {@code
     * down-after-milliseconds} could be, so that the instance may never have answered. Otherwise it is -1.
     */
    long silence(LoggedInstance instance) {
        Event since = instance.found != null ? instance.found : start;
        if (since == null || instance.firstDown == null || !instance.ups.isEmpty()) return -1;
        long time = instance.firstDown.at() - since.at();
        return time > 0 && isDownAfter(time) ? time : -1;
    }

    /** People choose short or round values, and the line comes a tick or a write to disk later. */
    static boolean isDownAfter(long time) {
        long round = time <= 61 * Time.SECOND ? 5 * Time.SECOND : 30 * Time.SECOND;
        return time <= DISCOVERY
                || (time <= 5 * Time.MINUTE + Time.SECOND && (time + 100 * Time.MS) % round < 400 * Time.MS);
    }
}
