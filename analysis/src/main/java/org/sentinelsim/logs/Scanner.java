package org.sentinelsim.logs;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.InputException;
import org.sentinelsim.kernel.Time;

/** Reads files into entries, in one pass and in bounded memory. */
final class Scanner {
    private static final Pattern VERSION = Pattern.compile("(Redis|Valkey) version=(\\d{1,3}\\.\\d{1,3})");
    private static final int REMEMBERED = 20_000;

    private final List<String> notes;
    private final Excerpt excerpt = new Excerpt(Excerpt.LIMIT);
    private final Map<String, Message> messages = new HashMap<>();
    private final Map<Entry.Writer, Entry.Writer> writers = new HashMap<>();
    private @Nullable String engine;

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
        long found = 0;
        Lines lines = new Lines(file, text(file, in));
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (take(file, lines.number(), Line.parse(line))) found++;
        }
        if (found == 0) notes.add(file + " has no line of Sentinel or of a server.");
    }

    private InputStream text(String file, InputStream raw) throws IOException {
        PushbackInputStream in = new PushbackInputStream(raw, 2);
        byte[] start = in.readNBytes(2);
        in.unread(start);
        int magic = start.length < 2 ? 0 : (start[1] & 0xff) << 8 | (start[0] & 0xff);
        if (magic == 0xfeff || magic == 0xfffe || (magic != 0 && (start[0] == 0 || start[1] == 0))) {
            throw InputException.at(file, 1, "is UTF-16, or not text; save it as UTF-8");
        }
        if (magic != GZIPInputStream.GZIP_MAGIC) return in;
        try {
            return unzipped(file, in);
        } catch (EOFException cut) {
            throw new InputException(file + ": is a gzip file that is cut short");
        }
    }

    private InputStream unzipped(String file, InputStream in) throws IOException {
        return new GZIPInputStream(in, 1 << 16) {
            @Override
            public int read(byte[] bytes, int from, int length) throws IOException {
                try {
                    return super.read(bytes, from, length);
                } catch (EOFException cut) {
                    notes.add(file + " is cut short; it was read as far as it goes.");
                    eos = true;
                    return -1;
                }
            }
        };
    }

    private boolean take(String file, long number, @Nullable Line line) {
        if (line == null) return false;
        Message message = message(line.text());
        if (message == null) {
            if (engine == null) version(line.text());
            return false;
        }
        // A forked child logs under C, and so does a process that has not read its config yet.
        if (line.role() == 'C') return false;
        char role = message.isSentinels() ? 'X' : line.role();
        String label = line.front().isEmpty() ? "" : line.label();
        if (writers.size() > REMEMBERED) writers.clear();
        Entry.Writer writer =
                writers.computeIfAbsent(new Entry.Writer(file, label, line.pid(), role == 'X'), first -> first);
        excerpt.add(new Entry(writer, number, clock(line.stamp()), role, message));
        return true;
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
    private @Nullable Message message(String text) {
        Message message = messages.get(text);
        if (message != null) return message;
        message = Message.parse(text);
        if (messages.size() > REMEMBERED) messages.clear();
        if (message != null && text.length() < 300) messages.put(text, message);
        return message;
    }

    private void version(String text) {
        if (!text.contains(" version=")) return;
        Matcher version = VERSION.matcher(text);
        if (version.lookingAt()) engine = version.group(1).toLowerCase(Locale.ROOT) + "-" + version.group(2);
    }

    /** The first version that a start-up line gave, as a scenario names it. */
    @Nullable
    String engine() {
        return engine;
    }

    /** Hands over what was read, in the order of reading. */
    List<Entry> finish() {
        messages.clear();
        return excerpt.finish(notes);
    }
}
