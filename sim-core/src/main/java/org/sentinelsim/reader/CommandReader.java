package org.sentinelsim.reader;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sentinelsim.directive.AclUser;
import org.sentinelsim.directive.CommandName;
import org.sentinelsim.directive.ConfigChange;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Nearest;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;
import org.sentinelsim.slots.Slots;

/** Checks a command against its {@link CommandName#syntax}. Its complaints never quote what could be a password. */
public final class CommandReader {
    /** A piece of a syntax: a choice of keywords, a value in lower case, a bracket, or the start of another form. */
    private static final Pattern PIECE = Pattern.compile("([A-Z0|]+)|([a-z-]+)(\\.\\.\\.)?|[\\[\\]]|, or");

    private static final Map<String, ValueType<?>> TYPES = Map.of(
            "new-name",
            Values.MASTER_NAME,
            "host",
            Values.HOST,
            "port",
            Values.integer(1, 65_535),
            "quorum",
            SentinelConf.QUORUM.type(),
            "milliseconds",
            Values.countOf(Time.MS, 0),
            "timeout-ms",
            Values.countOf(Time.MS, 1),
            "slots",
            Slots.TYPE,
            "name-and-rules",
            AclUser.TYPE);

    private CommandReader() {}

    /** The words of a step's command. Where the name of one of {@code nodes} stands for an address, its port follows. */
    static List<String> read(Entry command, Map<String, NodeSpec> nodes) {
        try {
            return check(Values.words(command.text()), nodes);
        } catch (ScenarioException e) {
            throw command.fail(e.problem());
        }
    }

    /** Throws a {@link ScenarioException} unless a server or sentinel can run these words as an operator's command. */
    public static void check(List<String> words) {
        check(words, Map.of());
    }

    private static List<String> check(List<String> words, Map<String, NodeSpec> nodes) {
        if (words.isEmpty()) throw new ScenarioException("needs a command, such as SENTINEL FAILOVER mymaster");
        CommandName name = CommandName.of(words);
        String syntax = name == null ? null : name.syntax();
        if (name == null || syntax == null) throw unknown(words);
        List<String> arguments = words.subList(name.length(), words.size());
        Map<String, String> values = match(name, syntax, arguments);
        values.forEach((kind, value) -> TYPES.getOrDefault(kind, Values.TEXT).parse(value));
        ConfigChange.in(words);
        if (name == CommandName.FAILOVER
                && arguments.stream().anyMatch("FORCE"::equalsIgnoreCase)
                && !(values.containsKey("host") && values.containsKey("timeout-ms")))
            throw new ScenarioException("FAILOVER with FORCE needs both TO and TIMEOUT");
        String node = values.get(values.containsKey("port") || !values.containsKey("host") ? "node" : "host");
        if (node == null) return words;
        NodeSpec named = nodes.get(node);
        if (named == null) {
            throw new ScenarioException(Nearest.unknown("node", node, nodes.keySet())
                    + (values.containsKey("host") ? "; an address needs a port too" : ""));
        }
        List<String> complete = new ArrayList<>(words);
        if (values.containsKey("host"))
            complete.add(
                    name.length() + name.hostAt() + 1,
                    Integer.toString(named.address().port()));
        return List.copyOf(complete);
    }

    /** Turns the syntax into a regular expression with a group for each value, and returns those that were given. */
    private static Map<String, String> match(CommandName name, String syntax, List<String> arguments) {
        List<String> kinds = new ArrayList<>();
        StringBuilder regex = new StringBuilder();
        for (Matcher piece = PIECE.matcher(syntax); piece.find(); ) {
            String kind = piece.group(2);
            if (kind != null) kinds.add(kind);
            if (piece.group(1) != null) regex.append(" (?:" + piece.group(1) + ")");
            else if (kind != null)
                regex.append(piece.group(3) != null ? " (.*)" : kind.equals("port") ? " (\\d+)" : " (\\S*)");
            else regex.append(piece.group().equals("[") ? "(?:" : piece.group().equals("]") ? ")?" : "|");
        }
        Matcher given = Pattern.compile(regex.toString(), Pattern.CASE_INSENSITIVE | Pattern.DOTALL)
                .matcher(arguments.stream()
                        .map(word -> " " + word.replaceAll("\\s", "?"))
                        .collect(Collectors.joining()));
        if (!given.matches()) throw new ScenarioException(("write it as: " + name.text() + " " + syntax).strip());
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < kinds.size(); i++) {
            if (given.group(i + 1) != null) values.put(kinds.get(i), given.group(i + 1));
        }
        return values;
    }

    private static ScenarioException unknown(List<String> words) {
        List<String> known = Stream.of(CommandName.values())
                .filter(name -> name.syntax() != null)
                .map(CommandName::text)
                .toList();
        String first = words.get(0).toUpperCase(Locale.ROOT);
        boolean hasSubcommand = words.size() > 1 && known.stream().anyMatch(name -> name.startsWith(first + " "));
        String typed = hasSubcommand ? first + " " + words.get(1).toUpperCase(Locale.ROOT) : first;
        return new ScenarioException(Nearest.unknown("or unmodelled command", typed, known));
    }
}
