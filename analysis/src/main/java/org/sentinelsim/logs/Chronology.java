package org.sentinelsim.logs;

import static org.sentinelsim.kernel.Lists.find;
import static org.sentinelsim.kernel.Lists.groupBy;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.sentinelsim.event.EventType;
import org.sentinelsim.kernel.Time;

/** Puts the entries of each file in the order that they were written, and gives them a year where they lack one. */
final class Chronology {
    private static final long MONTH = 31 * 24 * Time.HOUR;
    private static final int FAR = 1000;

    private Chronology() {}

    /** The entries of each writer, oldest first. */
    static Collection<List<LogEntry>> byWriter(List<LogEntry> read, List<String> notes) {
        Map<String, List<LogEntry>> files =
                groupBy(timed(dated(read), notes), entry -> entry.writer().file());
        List<List<LogEntry>> writers = new ArrayList<>();
        files.forEach((file, entries) -> {
            Collection<List<LogEntry>> ofFile = split(entries);
            if (ofFile.stream().mapToLong(Chronology::trend).sum() < 0) {
                notes.add(file + " lists the newest line first.");
                ofFile.forEach(Collections::reverse);
            }
            writers.addAll(ofFile);
        });
        long reference = reference(read);
        writers.forEach(entries -> addYears(entries, reference));
        SummerTime.remove(writers, notes);
        return writers;
    }

    /** A config error has no stamp. It takes that of a line near it. */
    private static List<LogEntry> dated(List<LogEntry> read) {
        LogEntry first = find(read, LogEntry::isTimed);
        long previous = first == null ? Stamp.NONE : first.clock();
        for (int i = 0; i < read.size(); i++) {
            LogEntry entry = read.get(i);
            if (entry.isTimed()) previous = entry.clock();
            else if (entry.isConfigError()) read.set(i, entry.withClock(clockNear(read, i, previous)));
        }
        return read;
    }

    private static long clockNear(List<LogEntry> read, int i, long otherwise) {
        LogEntry.Writer writer = read.get(i).writer();
        if (i > 0 && read.get(i - 1).writer().equals(writer))
            return read.get(i - 1).clock();
        List<LogEntry> near = read.subList(i, Math.min(read.size(), i + FAR));
        LogEntry next =
                find(near, entry -> entry.isTimed() && entry.writer().file().equals(writer.file()));
        return next == null ? otherwise : next.clock();
    }

    /** Beside lines with a time, one without is a quotation in someone's prose. */
    private static List<LogEntry> timed(List<LogEntry> read, List<String> notes) {
        List<LogEntry> timed = read.stream().filter(LogEntry::isTimed).toList();
        List<LogEntry> untimed = read.stream().filter(entry -> !entry.isTimed()).toList();
        Predicate<LogEntry> ofSentinel = entry -> entry.writer().sentinel();
        if (timed.isEmpty()
                || (timed.stream().noneMatch(ofSentinel) && untimed.stream().anyMatch(ofSentinel))) return untimed;
        if (!untimed.isEmpty())
            notes.add("Lines without a time were left out: " + untimed.size() + ", the first at "
                    + untimed.get(0).source() + ".");
        return timed;
    }

    /** A label on just one line is prose, or a collector's id for that line, and not a source's name. */
    private static Collection<List<LogEntry>> split(List<LogEntry> file) {
        Map<String, Integer> uses = new HashMap<>();
        file.forEach(entry -> uses.merge(entry.writer().label(), 1, Integer::sum));
        boolean named = !uses.containsKey("") && uses.size() * 2 <= file.size();
        Set<LogEntry.Writer> all = new HashSet<>();
        file.forEach(entry -> all.add(entry.writer()));
        Map<LogEntry.Writer, List<LogEntry>> writers = new LinkedHashMap<>();
        for (LogEntry entry : file) {
            LogEntry.Writer writer = entry.writer();
            // Where no letter gives the role, the process's other lines do.
            if (entry.role() == ' ' && !writer.pid().isEmpty()) {
                LogEntry.Writer sentinel = new LogEntry.Writer(writer.file(), writer.label(), writer.pid(), true);
                if (all.contains(sentinel)) writer = sentinel;
            }
            if (!named && uses.getOrDefault(writer.label(), 0) == 1 && !entry.isConfigError()) {
                writer = new LogEntry.Writer(writer.file(), "", writer.pid(), writer.sentinel());
            }
            writers.computeIfAbsent(writer, unseen -> new ArrayList<>())
                    .add(writer.equals(entry.writer()) ? entry : entry.withWriter(writer));
        }
        return writers.values();
    }

    /** Positive if the lines are mostly oldest first, negative if newest first. A jump of most of a year is New Year. */
    private static long trend(List<LogEntry> entries) {
        long trend = 0;
        for (int i = 1; i < entries.size(); i++) {
            long step = entries.get(i).clock() - entries.get(i - 1).clock();
            trend += Math.abs(step) > 11 * MONTH ? 0 : Long.signum(step);
        }
        return trend;
    }

    /** A moment that lines without a year are near to. */
    private static long reference(List<LogEntry> read) {
        long reference = Stamp.NONE;
        for (LogEntry entry : read) {
            if (!entry.isTimed()) continue;
            if (Stamp.hasYear(entry.clock())) return entry.clock();
            if (entry.content() instanceof LogMessage message && message.type() == EventType.NEXT_FAILOVER_DELAY) {
                return (Long) message.values().get(0);
            }
            if (reference == Stamp.NONE) reference = entry.clock();
        }
        return reference;
    }

    private static void addYears(List<LogEntry> entries, long reference) {
        long notBefore = reference - 6 * MONTH;
        for (int i = 0; i < entries.size(); i++) {
            long clock = entries.get(i).clock();
            if (clock == Stamp.NONE) return;
            LocalDateTime date = Stamp.date(clock);
            if (date.getYear() == Stamp.NO_YEAR) {
                int year = Stamp.date(notBefore).getYear();
                clock = Stamp.of(date.withYear(Stamp.of(date.withYear(year)) < notBefore ? year + 1 : year));
                entries.set(i, entries.get(i).withClock(clock));
            }
            notBefore = clock - MONTH;
        }
    }
}
