package org.sentinelsim.paste;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sentinelsim.catalog.Release;
import org.sentinelsim.file.InputException;

/** Takes the text of a paste apart into commands and the fields of their replies, and passes over everything else. */
public final class Transcript {
    enum Kind {
        /** The name says whom the command was sent to, and the value is the command. */
        COMMAND,
        INFO,
        /** Of CONFIG GET, or of a SENTINEL command. */
        PAIR,
        /** A line of ACL LIST, without its first word. */
        USER,
        /** The reply to SENTINEL MYID. */
        ID,
        /** The name is the error's code. */
        ERROR
    }

    record Item(Kind kind, ReplyField field) {}

    private static final Set<String> DIRECTIVES = Release.allDirectives();
    static final Set<String> SENTINEL_CONFIG = Set.of(
            "resolve-hostnames",
            "announce-hostnames",
            "announce-ip",
            "announce-port",
            "sentinel-user",
            "sentinel-pass");
    static final Set<String> ENTRY_FIELDS = Set.of("""
            name ip runid flags link-pending-commands link-refcount failover-state last-ping-sent last-ok-ping-reply
            last-ping-reply s-down-time o-down-time down-after-milliseconds info-refresh role-reported role-reported-time
            config-epoch num-slaves num-other-sentinels quorum failover-timeout parallel-syncs notification-script
            client-reconfig-script master-link-down-time master-link-status master-host master-port slave-repl-offset
            last-hello-message voted-leader voted-leader-epoch port slave-priority replica-announced""".split("\\s+", -1));

    /** Longer lines are none of a reply's, and would only slow the patterns down. */
    private static final int LONGEST = 65_536;

    private static final Pattern ESCAPE = Pattern.compile("\\e\\[[?\\d;]*+[A-Za-z]");
    // A character stands for a byte, and without (?s) a dot would stop at 0x85, which many letters have in UTF-8.
    private static final Pattern PROMPT = Pattern.compile(
            "(?s)((?:redis |valkey )?\\S+:\\d+|(?:redis|valkey) /[^\\s>\\[]+)(?:\\[\\d+\\])?(?:\\(\\w+\\))?>\\s*(.*)");
    private static final Pattern SHELL = Pattern.compile("(?<![-\\w])(?:redis|valkey)-cli(?:\\.exe)?(?=\\s|$)");
    private static final Pattern OPTION = Pattern.compile(
            "\\G\\s+(?:(-[hpsuanri]|--(?:user|pass|cacert|cacertdir|cert|key|sni))\\s+(\"[^\"]*+\"|'[^']*+'|\\S++)|-\\S++)");
    private static final Pattern NUMBERED = Pattern.compile("(?s)(?:(\\d{1,9})[)#] ++)++(.*)");
    private static final Pattern QUOTED = Pattern.compile("(?s)\"((?:[^\"\\\\]++|\\\\.)*+)\"");
    private static final Pattern MAPPED = Pattern.compile("(?s)\"?([-\\w.]++)\"? => (.*)");
    private static final Pattern INFO = Pattern.compile("(?s)([a-z][a-z_\\d]*+):(\\S.*)?");
    private static final Pattern ERROR =
            Pattern.compile("(?s)(?:\\(error\\) )?(NOAUTH|WRONGPASS|NOPERM|DENIED|ERR) .*");
    private static final Pattern TELLING = Pattern.compile(
            "(?s)(redis_version|run_id|sentinel_masters|master_replid):[\\p{XDigit}.]+|role:(master|slave)|master0:name=.*");

    private final Path file;
    private final List<String> lines;
    private final List<Item> items = new ArrayList<>();
    private int next;

    private Transcript(Path file, String text) {
        this.file = file;
        this.lines = lines(text);
    }

    static List<Item> read(Path file, String text) {
        Transcript transcript = new Transcript(file, text);
        while (transcript.next < transcript.lines.size()) transcript.readLine();
        return transcript.items;
    }

    /** Whether the text has what only a reply has. In a config file, a directive stands on one line with its value. */
    public static boolean isPaste(Path file, String text) {
        List<String> lines =
                lines(text).stream().filter(line -> !line.isEmpty()).toList();
        long bare = lines.stream().filter(Transcript::isName).count();
        boolean onlyUsersOrId = !lines.isEmpty()
                && lines.stream().allMatch(line -> line.matches("(?s)user \\S+ o(n|ff) .*|\"?\\p{XDigit}{40}\"?"));
        return (onlyUsersOrId && !file.toString().matches("(?is).*\\.(conf|acl)"))
                || bare >= 3
                || (lines.size() >= 2
                        && isName(lines.get(0))
                        && !isName(lines.get(1).split(" ", 2)[0]))
                || lines.stream().anyMatch(Transcript::isTelling);
    }

    private static boolean isTelling(String line) {
        Matcher numbered = NUMBERED.matcher(line);
        if (numbered.matches()) return isName(numbered.group(2).replaceFirst("(?s)^\"([-\\w]+)[\" ].*", "$1"));
        return TELLING.matcher(line).matches()
                || line.matches("runid \\p{XDigit}{40}")
                || PROMPT.matcher(line).matches();
    }

    /** As a terminal shows them: a recording of one holds escape sequences, and each state of a line being typed. */
    private static List<String> lines(String text) {
        List<String> lines = new ArrayList<>();
        for (String line : text.split(text.contains("\n") ? "\n" : "\r", -1)) {
            String shown = line.length() > LONGEST
                    ? ""
                    : ESCAPE.matcher(line)
                            .replaceAll("")
                            .replace("\u00c2\u00a0", " ")
                            .strip();
            lines.add(shown.substring(shown.lastIndexOf('\r') + 1).strip());
        }
        return lines;
    }

    private static boolean isName(String word) {
        return DIRECTIVES.contains(word) || ENTRY_FIELDS.contains(word) || SENTINEL_CONFIG.contains(word);
    }

    private void readLine() {
        String line = lines.get(next++);
        Matcher numbered = NUMBERED.matcher(line);
        Matcher prompt = PROMPT.matcher(line);
        Matcher info = INFO.matcher(line);
        Matcher error = ERROR.matcher(line);
        Matcher program = SHELL.matcher(line);
        if (numbered.matches()) numbered(Integer.parseInt(numbered.group(1)), numbered.group(2));
        else if (isName(line)) raw(line);
        else if (prompt.matches()) command(prompt.group(1), prompt.group(2));
        else if (program.find()) shell(line, program);
        else if (info.matches()) add(Kind.INFO, info.group(1), escaped(line.substring(info.end(1) + 1)), 1);
        else if (error.matches()) add(Kind.ERROR, error.group(1), "", 1);
        else if (line.matches("\"?\\p{XDigit}{40}\"?")) add(Kind.ID, "myid", line.replace("\"", ""), 1);
        else oneLine(escaped(line));
    }

    /** On a terminal, each element has a number. In RESP2 a name has an odd one, and its value follows. */
    private void numbered(int index, String element) {
        Matcher mapped = MAPPED.matcher(element);
        // People write remarks behind an element.
        String name = element.replace("\"", "").split(" ", 2)[0];
        if (mapped.matches()) {
            if (isName(mapped.group(1))) add(Kind.PAIR, mapped.group(1), unquoted(mapped.group(2)), 1);
        } else if (element.startsWith("\"user ")) {
            oneLine(unquoted(element));
        } else if (index % 2 == 1 && isName(name)) {
            int at = next;
            while (next < lines.size() && lines.get(next).isEmpty()) next++;
            if (next == lines.size()) return;
            Matcher value = NUMBERED.matcher(lines.get(next));
            if (!value.matches() || Integer.parseInt(value.group(1)) != index + 1) return;
            next++;
            add(Kind.PAIR, name, unquoted(value.group(2)), next - at + 1);
        }
    }

    private String unquoted(String element) {
        if (element.equals("(nil)")) return "";
        if (!element.startsWith("\"")) return escaped(element.replaceFirst("^\\(integer\\) ", ""));
        Matcher quoted = QUOTED.matcher(element);
        if (quoted.lookingAt()) return quoted.group(1);
        throw InputException.at(file, next, "a quote is not closed; the line may have been cut off or wrapped");
    }

    /**
     * In a pipe the value is the next line. An empty one may have been lost in copying, and in RESP3 it is not printed,
     * so a name or a prompt that stands there is left for its own turn.
     */
    private void raw(String name) {
        String value = next < lines.size() ? lines.get(next) : "";
        boolean taken =
                isName(value.split(" ", 2)[0]) && !(value.equals("user") || name.matches("name|shutdown-on-.*"));
        if (taken || PROMPT.matcher(value).matches() || SHELL.matcher(value).find()) {
            add(Kind.PAIR, name, "", 1);
        } else {
            next++;
            add(Kind.PAIR, name, escaped(value), 2);
        }
    }

    /** A line of ACL LIST, or of a RESP3 map in a pipe. */
    private void oneLine(String line) {
        String[] halves = line.split(" ", 2);
        if (halves.length < 2 || !isName(halves[0])) return;
        if (!halves[0].equals("user")) add(Kind.PAIR, halves[0], halves[1], 1);
        else if (halves[1].matches("(?s)\\S+ o(n|ff)( .*)?")) add(Kind.USER, "user", halves[1], 1);
    }

    /** The target is what stands before the program, such as a shell's prompt or ssh, and then the address. */
    private void shell(String line, Matcher program) {
        String host = "127.0.0.1";
        String port = "6379";
        String rest = line.substring(program.end());
        int end = 0;
        for (Matcher option = OPTION.matcher(rest); option.find(); end = option.end()) {
            String value = option.group(2) == null ? "" : option.group(2).replaceAll("[\"']", "");
            if ("-h".equals(option.group(1))) host = value;
            if ("-p".equals(option.group(1))) port = value;
            if ("-u".equals(option.group(1))) {
                String address = value.replaceFirst("^\\w+://(.*@)?", "").replaceFirst("/.*", "");
                host = address.replaceFirst(":\\d+$", "");
                if (!host.equals(address)) port = address.substring(host.length() + 1);
            }
        }
        String front = line.substring(0, program.start()).replaceAll("\\w+=\\S*|\\S*/$", "");
        command(front.strip() + " " + host + ":" + port, rest.substring(end));
    }

    private void command(String target, String command) {
        String words = command.replaceAll("[\"']", "").strip().replaceAll("\\s+", " ");
        // Any other command may hold a password.
        boolean listing = words.toLowerCase(Locale.ROOT).matches("(?s)sentinel (replicas|slaves|sentinels) .+");
        add(Kind.COMMAND, target, listing ? words : "", 1);
    }

    /** @param back how many lines before the next one the item begins */
    private void add(Kind kind, String name, String value, int back) {
        items.add(new Item(kind, new ReplyField(file, next - back + 1, name, value)));
    }

    private static String escaped(String raw) {
        return raw.replace("\\", "\\\\").replace("\"", "\\\"");
    }
}
