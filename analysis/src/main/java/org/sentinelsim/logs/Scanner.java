package org.sentinelsim.logs;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.InputException;
import org.sentinelsim.kernel.Time;

/** Reads files into entries, in one pass and in bounded memory. */
final class Scanner {
    private static final Pattern VERSION = Pattern.compile("(Redis|Valkey) version=(\\d{1,3}\\.\\d{1,3})");
    private static final Pattern SENTINELS_FILE = Pattern.compile("(?i)sentinel[^/\\\\]*$");
    private static final int REMEMBERED = 20_000;

    private final List<String> notes;
    private final Excerpt excerpt = new Excerpt(Excerpt.LIMIT);
    private final Map<String, LogMessage> messages = new HashMap<>();
    private final Map<LogEntry.Writer, LogEntry.Writer> writers = new HashMap<>();

    /** The process that wrote last under each collector's label, in the file that is being read. */
    private final Map<String, LogEntry.Writer> latest = new HashMap<>();

    /** The files in which no line was of a sentinel or a server. */
    final List<String> empty = new ArrayList<>();

    final Queue<PodLine> podLines = new ArrayDeque<>();
    private long taken;

    /** The first version that a start-up line gave, as a scenario names it. */
    @Nullable
    String engine;

    /** The last stamp that was parsed in full, and the start of its minute. */
    private String stamp = "";

    private long minute;

    Scanner(List<String> notes) {
        this.notes = notes;
    }

    void read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            read(file.toString(), in);
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    void read(String file, InputStream in) throws IOException {
        long before = taken;
        latest.clear();
        LineReader lines = new LineReader(file, Decoder.open(file, in, notes));
        ConfigErrors errors = new ConfigErrors();
        for (String text = lines.next(); text != null; text = lines.next()) {
            ParsedLine line = ParsedLine.parse(text);
            if (line != null && !line.stamp().isEmpty() && !line.collected()) take(file, lines.number(), line);
            else if (errors.wants(text)) take(file, errors, errors.take(JsonLines.unwrap(text), lines.number()));
            else if (line != null) take(file, lines.number(), line);
            if (line == null || line.stamp().isEmpty() || line.collected())
                take(PodLine.of(text, file, lines.number()));
        }
        take(file, errors, errors.flush());
        if (taken == before) empty.add(file);
    }

    /** A pod that crashes for weeks repeats itself, so the earliest lines give way. */
    private void take(@Nullable PodLine line) {
        if (line == null) return;
        if (podLines.size() == REMEMBERED) podLines.remove();
        podLines.add(line);
        taken++;
    }

    private void take(String file, long number, ParsedLine line) {
        LogMessage message = message(line.text());
        // A forked child logs under C, and so does a process that has not read its config yet.
        if (message != null && line.role() != 'C') add(file, number, line, message);
        LogSymptom.Sighting sighting = LogSymptom.in(line.text(), message);
        // Without a stamp, an echoed line is the rest of a config error.
        if (sighting != null
                && (sighting.symptom() != LogSymptom.REJECTED_LINE
                        || !line.stamp().isEmpty())) add(file, number, line, sighting);
        if (message == null && engine == null) version(line.text());
    }

    private void take(String file, ConfigErrors errors, LogSymptom.@Nullable Sighting error) {
        if (error == null) return;
        char role = errors.ofSentinel || SENTINELS_FILE.matcher(file).find() ? 'X' : 'C';
        add(file, errors.firstLine, new ParsedLine(errors.front, "", role, "", ""), error);
    }

    private void add(String file, long number, ParsedLine line, LineContent content) {
        char role = content.isSentinels() ? 'X' : line.role();
        String label = line.front().isEmpty() ? "" : line.label();
        // What a child or a config error says belongs to the process that wrote there last.
        boolean borrowed = role == 'C' || (line.pid().isEmpty() && content instanceof LogSymptom.Sighting);
        LogEntry.Writer writer = borrowed ? latest.get(label) : null;
        if (writer == null || (role == 'X' && !writer.sentinel())) {
            if (writers.size() > REMEMBERED) writers.clear();
            writer = writers.computeIfAbsent(new LogEntry.Writer(file, label, line.pid(), role == 'X'), first -> first);
            if (latest.size() > REMEMBERED) latest.clear();
            latest.put(label, writer);
        }
        excerpt.add(new LogEntry(writer, number, clock(line.stamp()), role, content));
        taken++;
    }

    /** Parsing a date costs more than the rest of a line, so it is done once a minute. */
    private long clock(String text) {
        int seconds = text.length() - "ss.SSS".length();
        long ms = Stamp.millisOfMinute(text);
        if (ms < 0) return Stamp.parse(text);
        if (text.length() != stamp.length() || !text.regionMatches(0, stamp, 0, seconds)) {
            long clock = Stamp.parse(text);
            if (clock == Stamp.NONE) return clock;
            stamp = text;
            minute = clock - ms * Time.MS;
        }
        return minute + ms * Time.MS;
    }

    /** Logs repeat themselves, so equal texts are parsed once and share one message. */
    private @Nullable LogMessage message(String text) {
        LogMessage message = messages.get(text);
        if (message != null) return message;
        message = LogMessage.parse(text);
        if (messages.size() > REMEMBERED) messages.clear();
        if (message != null && text.length() < 300) messages.put(text, message);
        return message;
    }

    private void version(String text) {
        if (!text.contains(" version=")) return;
        Matcher version = VERSION.matcher(text);
        if (version.lookingAt()) engine = version.group(1).toLowerCase(Locale.ROOT) + "-" + version.group(2);
    }

    /** Hands over what was read, in the order of reading. */
    List<LogEntry> finish() {
        messages.clear();
        return excerpt.finish(notes);
    }
}
