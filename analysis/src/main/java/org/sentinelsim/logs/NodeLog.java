package org.sentinelsim.logs;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.groupBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.file.InputException;

/** The log of one sentinel or server, pieced together from restarts, rotated files and shared ones. */
final class NodeLog {
    static final int MOST = 2_000;

    private static final Pattern SUFFIXES =
            Pattern.compile("(?i)(\\.(log|txt|out))?(\\.\\d{1,3}|[-.]\\d{8,10})?(\\.(gz|bz2|xz|zst))?$");

    private static final Set<EventType> BOOT = EnumSet.of(
            EventType.STARTING,
            EventType.RUNNING_MODE,
            EventType.SENTINEL_ID,
            EventType.MONITOR,
            EventType.SERVER_INITIALIZED);

    private final List<LogEntry> entries;
    private final String place;
    private @Nullable Object id;
    private String name = "";

    private NodeLog(List<LogEntry> entries) {
        this.entries = new ArrayList<>(entries);
        this.place = stem(first().writer().file()) + "|" + first().writer().label();
        for (LogEntry entry : entries) {
            if (entry.content() instanceof LogMessage message && message.type() == EventType.SENTINEL_ID)
                id = message.values().get(0);
        }
    }

    static List<NodeLog> of(Collection<List<LogEntry>> writers, List<String> notes) {
        List<NodeLog> pieces = pieces(writers, notes);
        pieces.sort(Comparator.comparingLong(piece -> piece.first().clock()));
        List<NodeLog> logs = new ArrayList<>();
        for (NodeLog piece : pieces) {
            NodeLog earlier = logs.stream()
                    .filter(piece::continues)
                    .max(Comparator.comparing(piece::hasIdOf).thenComparing(piece::hasPidOf))
                    .orElse(null);
            if (earlier == null) {
                logs.add(piece);
            } else {
                earlier.entries.addAll(piece.entries);
                if (piece.id != null) earlier.id = piece.id;
            }
            if (logs.size() > MOST) {
                throw new InputException(piece.first().writer().file() + ": the lines come from more than " + MOST
                        + " processes, or are not in order of time");
            }
        }
        logs.sort(Comparator.comparing(log -> log.place));
        name(logs);
        return logs;
    }

    /** Where time runs back, another process's log begins, unless a sentinel says that its clock was set back. */
    private static List<NodeLog> pieces(Collection<List<LogEntry>> writers, List<String> notes) {
        List<NodeLog> pieces = new ArrayList<>();
        Set<List<Object>> seen = new HashSet<>();
        int copies = 0;
        for (List<LogEntry> entries : writers) {
            int start = 0;
            for (int i = 1; i <= entries.size(); i++) {
                if (i < entries.size()
                        && (entries.get(i).clock() >= entries.get(i - 1).clock() || tilts(entries, i))) {
                    continue;
                }
                List<LogEntry> piece = entries.subList(start, i);
                if (seen.add(fingerprint(piece))) pieces.add(new NodeLog(piece));
                else copies++;
                start = i;
            }
        }
        if (copies > 0) notes.add("Exact copies of other lines were left out: " + Words.count(copies, "block") + ".");
        return pieces;
    }

    private static boolean tilts(List<LogEntry> entries, int from) {
        return entries.subList(from, Math.min(from + 5, entries.size())).stream()
                .anyMatch(entry -> entry.type() == EventType.TILT);
    }

    private static List<Object> fingerprint(List<LogEntry> piece) {
        long hash = 0;
        for (LogEntry entry : piece)
            hash = hash * 1_000_003 + entry.clock() + entry.content().hashCode();
        LogEntry.Writer writer = piece.get(0).writer();
        // A config error has no pid or time of its own, and is the same on every host that has the file.
        return List.of(writer.label(), piece.get(0).isConfigError() ? writer.file() : writer.pid(), piece.size(), hash);
    }

    private boolean continues(NodeLog earlier) {
        if (earlier.isSentinel() != isSentinel() || earlier.last().clock() > first().clock()) return false;
        // A copied config file gives another host the same id.
        return (hasIdOf(earlier) && origin().equals(earlier.origin()))
                || (earlier.place.equals(place) && (hasPidOf(earlier) || boots()));
    }

    /** Where the log came from: its file's folder, and the name that a log collector put before its lines. */
    private List<String> origin() {
        return List.of(
                String.valueOf(Path.of(first().writer().file()).getParent()),
                first().writer().label());
    }

    private boolean boots() {
        return entries.stream()
                .limit(3)
                .anyMatch(entry -> entry.content() instanceof LogSymptom.Sighting sighting
                        ? sighting.symptom().isOfStartUp()
                        : BOOT.contains(entry.type()));
    }

    private boolean hasIdOf(NodeLog other) {
        return id != null && id.equals(other.id);
    }

    private boolean hasPidOf(NodeLog earlier) {
        return first().writer().pid().equals(earlier.last().writer().pid());
    }

    /** By its label or its file, with the folder or a number where that is not enough. */
    private static void name(List<NodeLog> logs) {
        Map<String, Set<String>> places = new HashMap<>();
        logs.forEach(log -> places.computeIfAbsent(log.shortName(1), name -> new HashSet<>())
                .add(log.place));
        for (NodeLog log : logs)
            log.name =
                    log.shortName(requireNonNull(places.get(log.shortName(1))).size() > 1 ? 2 : 1);
        for (List<NodeLog> namesakes : groupBy(logs, log -> log.name).values()) {
            for (int i = 0; i < namesakes.size() && namesakes.size() > 1; i++) namesakes.get(i).name += "#" + (i + 1);
        }
    }

    private String shortName(int parts) {
        List<String> path = path();
        String host = host();
        String last = path.get(path.size() - 1);
        if (parts > 1 && host != null && !last.contains(host)) return host + "/" + last;
        return String.join("/", path.subList(Math.max(0, path.size() - parts), path.size()));
    }

    /** The parts of the file's path, followed by the name that a log collector put before its lines, if any. */
    private List<String> path() {
        LogEntry.Writer writer = first().writer();
        List<String> path = new ArrayList<>(List.of(stem(writer.file()).split("[/\\\\]", -1)));
        if (!writer.label().isEmpty()) path.add(writer.label());
        return path;
    }

    private @Nullable String host() {
        return path().stream()
                .flatMap(part -> Stream.of(part.split(" ", -1)))
                .filter(ParsedLine.IP.asMatchPredicate())
                .reduce((outer, inner) -> inner)
                .orElse(null);
    }

    private static String stem(String file) {
        return SUFFIXES.matcher(file).replaceFirst("");
    }

    private LogEntry first() {
        return entries.get(0);
    }

    private LogEntry last() {
        return entries.get(entries.size() - 1);
    }

    boolean isSentinel() {
        return first().writer().sentinel();
    }

    /** Its lines at the times of its own clock, except that they never run back. */
    LoggedNode read(List<String> notes) {
        List<Event> events = new ArrayList<>(entries.size());
        List<SymptomLine> symptomLines = new ArrayList<>();
        long setBack = 0;
        long previous = first().clock();
        for (LogEntry entry : entries) {
            if (entry.clock() < previous) {
                if (setBack == 0) {
                    notes.add("The clock of " + name + " went back by "
                            + Words.duration(previous - entry.clock()) + " or more at "
                            + entry.source() + ".");
                }
                setBack += previous - entry.clock();
            }
            previous = entry.clock();
            long at = entry.clock() == Stamp.NONE ? 0 : entry.clock() + setBack;
            if (entry.content() instanceof LogSymptom.Sighting seen)
                symptomLines.add(new SymptomLine(seen.symptom(), seen.text(), seen.directive(), at, entry.source()));
            else events.add(entry.event(name, at));
        }
        return new LoggedNode(name, isSentinel(), host(), events, symptomLines);
    }
}
