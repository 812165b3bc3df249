package org.sentinelsim.logs;

import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line of a log, taken apart.
 *
 * @param front whatever a collector or an editor put before the server's own prefix
 * @param pid empty if the line has lost it
 * @param role the prefix's letter, or a space
 * @param stamp empty if the line has lost it
 * @param collected whether the line has no prefix of its own, so that its pid and stamp are a collector's
 */
record ParsedLine(String front, String pid, char role, String stamp, String text, boolean collected) {
    private static final Pattern LOGFMT =
            Pattern.compile("pid=(\\d+) role=(\\S+) timestamp=\"([^\"]*)\" level=\\w+ message=\"(.*)\"");
    private static final Pattern NO_PID = Pattern.compile(
            "(?<!\\S)(\\d\\d? [A-Z][a-z]{2} (?:\\d{4} )?\\d\\d:\\d\\d:\\d\\d\\.\\d{3}|\\d{4}-[-\\dT:.]{18}[-+Z][\\d:]*) (?:[#*] )?$");
    private static final Pattern BARE = Pattern.compile(
            "(?<!\\S)(?:[-+][a-z][-a-z]+ |\\S+ voted for |Next failover delay|Executing user|Sentinel ID is)");
    private static final Pattern SYSLOG = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d[T ][\\d:.]{8,18}(?:Z|[-+][\\d:]{4,5})?"
            + "|[A-Z][a-z]{2} \\d\\d? [\\d:.]{8,18}) (\\S+ [^\\s\\[]+)(?:\\[(\\d+)]:| (\\d+) - -|:) ");
    /** Stricter than {@code Address.isIp}, since it must tell an address from a time or a number among other words. */
    static final Pattern IP = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|[0-9a-f]*:[0-9a-f:]*:[0-9a-f]+");

    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*m");
    private static final Pattern BLANKS = Pattern.compile("[\\p{Cc}\\p{Z}\\ufeff]+");
    private static final Set<String> NOT_NAMES =
            Set.of(("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Mon Tue Wed Thu"
                            + " Fri Sat Sun AM PM UTC stdout stderr F P INFO NOTICE WARN WARNING ERROR info notice warning error")
                    .split(" ", -1));
    private static final int LONGEST_STAMP = 32;
    private static final int LONGEST_HEAD = 200;

    /** Longer lines are none of the servers', and would only slow the patterns down. */
    private static final int LONGEST = 4096;

    ParsedLine(String front, String pid, char role, String stamp, String text) {
        this(front, pid, role, stamp, text, false);
    }

    /** Null for a line that is too long to be any of a server's. */
    static @Nullable ParsedLine parse(String raw) {
        ParsedLine parsed = JsonLines.parse(raw);
        if (parsed != null) return parsed.text.length() > LONGEST ? null : parsed;
        if (raw.length() > LONGEST) return null;
        // Markdown escapes the mark of a notice.
        String line = tidy(raw).replace(" \\* ", " * ");
        parsed = prefixed(line);
        if (parsed == null) parsed = logfmt(line);
        if (parsed == null) parsed = syslog(line);
        if (parsed == null) parsed = bare(line);
        // A server's line that has lost its prefix is known only by how it begins.
        return parsed != null
                ? parsed
                : new ParsedLine("", "", ' ', "", line.startsWith("# ") ? line.substring(2) : line);
    }

    /** Undoes what terminals and web pages do to white space. */
    static String tidy(String line) {
        char previous = ' ';
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (c < ' ' || c > '~' || (c == ' ' && previous == ' '))
                return BLANKS.matcher(COLOUR.matcher(line).replaceAll(""))
                        .replaceAll(" ")
                        .strip();
            previous = c;
        }
        return line.strip();
    }

    /** Finds {@code 411:X STAMP # } or {@code [411] STAMP # } by hand: this is where a large log spends its time. */
    static @Nullable ParsedLine prefixed(String line) {
        for (int space = line.indexOf(' ', 3); space >= 0; space = line.indexOf(' ', space + 1)) {
            char last = line.charAt(space - 1);
            boolean lettered = line.charAt(space - 2) == ':' && "XMSC".indexOf(last) >= 0;
            if (!(lettered || last == ']') || !isDigit(line, space + 1)) continue;
            int pidEnd = space - (lettered ? 2 : 1);
            int pid = pidEnd;
            while (isDigit(line, pid - 1)) pid--;
            if (pid == pidEnd || !(lettered || line.startsWith("[", pid - 1))) continue;
            int limit = Math.min(line.length() - 2, space + LONGEST_STAMP);
            for (int i = space + 1; i < limit && line.charAt(i) != '[' && line.charAt(i) != 'X'; i++) {
                if (line.charAt(i) == ' ' && line.charAt(i + 2) == ' ' && "#*-.".indexOf(line.charAt(i + 1)) >= 0) {
                    return new ParsedLine(
                            line.substring(0, lettered ? pid : pid - 1),
                            line.substring(pid, pidEnd),
                            lettered ? last : ' ',
                            line.substring(space + 1, i),
                            line.substring(i + 3));
                }
            }
        }
        return null;
    }

    private static boolean isDigit(String line, int i) {
        return i >= 0 && i < line.length() && line.charAt(i) >= '0' && line.charAt(i) <= '9';
    }

    /** With {@code syslog-enabled}, a process leaves the time and the pid to the collector. */
    private static @Nullable ParsedLine syslog(String line) {
        if (!line.contains(": ") && !line.contains(" - - ")) return null;
        Matcher head = SYSLOG.matcher(line);
        if (!head.region(0, Math.min(line.length(), LONGEST_HEAD)).find()) return null;
        String pid = head.group(3) != null ? head.group(3) : head.group(4) != null ? head.group(4) : "";
        return new ParsedLine(head.group(2), pid, ' ', head.group(1), line.substring(head.end()), true);
    }

    private static @Nullable ParsedLine logfmt(String line) {
        int start = line.indexOf("pid=");
        if (start < 0) return null;
        Matcher fields = LOGFMT.matcher(line);
        if (!fields.find(start)) return null;
        return new ParsedLine(
                line.substring(0, fields.start()),
                fields.group(1),
                letter(fields.group(2)),
                fields.group(3),
                tidy(fields.group(4)));
    }

    static char letter(String role) {
        return switch (role) {
            case "sentinel" -> 'X';
            case "primary", "master" -> 'M';
            case "replica", "slave" -> 'S';
            default -> 'C';
        };
    }

    /** A sentinel's line that has lost its pid, and perhaps its time. */
    private static @Nullable ParsedLine bare(String line) {
        if (!mayBeBare(line)) return null;
        Matcher start = BARE.matcher(line);
        if (!start.find()) return null;
        String front = line.substring(0, start.start());
        String text = line.substring(start.start());
        Matcher stamp = NO_PID.matcher(front);
        return stamp.find()
                ? new ParsedLine(front.substring(0, stamp.start()), "", ' ', stamp.group(1), text)
                : new ParsedLine(front, "", ' ', "", text);
    }

    private static boolean mayBeBare(String line) {
        return line.contains("master ")
                || line.contains(" @ ")
                || line.contains("vote")
                || line.contains("-epoch ")
                || line.contains("#tilt")
                || line.contains("failover delay")
                || line.contains("FAILOVER")
                || line.contains("Sentinel ID");
    }

    /** The name in the front that tells this line's source from others in the file; empty if there is none. */
    String label() {
        StringJoiner label = new StringJoiner(" ");
        for (String word : front.split(" ", -1)) {
            int from = 0;
            while (from < word.length() && !Character.isLetterOrDigit(word.charAt(from))) from++;
            int to = from;
            while (to < word.length() && "[]:|,\"".indexOf(word.charAt(to)) < 0) to++;
            String name = word.substring(from, to);
            boolean date = name.length() > 4 && name.charAt(4) == '-' && isDigit(name, 0) && isDigit(name, 3);
            boolean worded = !date && !NOT_NAMES.contains(name) && name.chars().anyMatch(Character::isLetter);
            if (worded || (name.indexOf('.') > 0 && IP.matcher(name).matches())) label.add(name);
        }
        return label.toString();
    }
}
