package org.sentinelsim.logs;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Subject;

/**
 * The entries worth keeping of logs of any size. Up to the limit that is all of them. Beyond it, routine lines far from
 * any failover go first, and only then the earliest of the rest.
 */
final class Excerpt {
    static final int LIMIT = 400_000;

    /** Routine lines this close to a line of a failover are always kept. */
    private static final int NEAR = 50;

    /** More kinds of routine line than any deployment has: they are noise. */
    private static final int KINDS = 20_000;

    private static final Set<EventType> TELLING = EnumSet.of(
            EventType.SENTINEL_ID,
            EventType.MASTER_MODE,
            EventType.REPLICAOF_ENABLED,
            EventType.DB_LOADED,
            EventType.READY,
            EventType.PSYNC_ID_MISMATCH);

    private final int limit;
    private List<LogEntry> entries = new ArrayList<>();
    private boolean thinned;
    private @Nullable LogEntry lastDropped;

    /** Lines of one kind replace each other: only the latest says how things stand. */
    private record Kind(
            LogEntry.Writer writer, Enum<?> type, @Nullable Subject subject) {
        static Kind of(LogEntry entry) {
            return entry.content() instanceof LogMessage message
                    ? new Kind(entry.writer(), message.type(), message.subject())
                    : new Kind(entry.writer(), ((LogSymptom.Sighting) entry.content()).symptom(), null);
        }
    }

    Excerpt(int limit) {
        this.limit = limit;
    }

    void add(LogEntry entry) {
        entries.add(entry);
        if (entries.size() <= limit) return;
        thin();
        if (entries.size() > limit / 4 * 3) {
            List<LogEntry> earliest = entries.subList(0, entries.size() - limit / 2);
            lastDropped = earliest.get(earliest.size() - 1);
            earliest.clear();
        }
    }

    List<LogEntry> finish(List<String> notes) {
        if (lastDropped != null) {
            notes.add("The logs hold more than " + limit + " lines about failovers, so all up to "
                    + lastDropped.source()
                    + " were left out. Pass a shorter stretch to see those.");
        } else if (thinned) {
            notes.add(
                    "The logs are long: of repeated routine lines between failovers, only the first and last were kept.");
        }
        List<LogEntry> all = entries;
        entries = new ArrayList<>();
        return all;
    }

    private static boolean isRoutine(LogEntry entry) {
        if (!(entry.content() instanceof LogMessage message)) return true;
        EventType type = message.type();

        if (type == EventType.SDOWN || type == EventType.SDOWN_OVER || type == EventType.REBOOT) {
            return requireNonNull(message.subject()).kind() != Subject.Kind.MASTER;
        }
        boolean ofFailover = type.compareTo(EventType.ODOWN) >= 0 && type.compareTo(EventType.SWITCH_MASTER) <= 0;
        return !ofFailover && !TELLING.contains(type);
    }

    private void thin() {
        List<LogEntry> kept = new ArrayList<>();
        int gap = 0;
        for (int i = 0; i <= entries.size(); i++) {
            if (i < entries.size() && isRoutine(entries.get(i))) continue;
            thin(entries.subList(gap, i), kept);
            if (i < entries.size()) kept.add(entries.get(i));
            gap = i + 1;
        }
        thinned |= kept.size() < entries.size();
        entries = kept;
    }

    /** Keeps the first of each kind as well as the last, since the file may turn out to be newest first. */
    private static void thin(List<LogEntry> gap, List<LogEntry> kept) {
        BitSet keep = new BitSet();
        Map<Kind, Integer> last = new HashMap<>();
        for (int i = NEAR; i < gap.size() - NEAR && last.size() <= KINDS; i++) {
            if (last.put(Kind.of(gap.get(i)), i) == null) keep.set(i);
        }
        last.values().forEach(keep::set);
        if (last.size() > KINDS) keep.clear();
        for (int i = 0; i < gap.size(); i++) {
            if (i < NEAR || i >= gap.size() - NEAR || keep.get(i)) kept.add(gap.get(i));
        }
    }
}
