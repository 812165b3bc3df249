package org.sentinelsim.conf;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.directive.CommandName;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.ValueType.Shape;
import org.sentinelsim.scenario.Values;

/** Collects directives of one table as a scenario writes them. The last one wins, unless Redis adds them up. */
final class DirectiveMap {
    private static final int MOST_SAVE_WORDS = 200;

    private final Context context;
    private final Map<String, Object> values = new LinkedHashMap<>();

    /** For each key, the line that set each of its items; a key with one value has one item. */
    private final Map<String, Map<Object, Place>> places = new HashMap<>();

    private final List<String> saves = new ArrayList<>();
    private final Map<String, String> renames = new LinkedHashMap<>();
    private final Map<String, String> users = new LinkedHashMap<>();

    DirectiveMap(Context context) {
        this.context = context;
    }

    /** By name, with tokens for passwords. */
    Map<String, Object> values() {
        Map<String, Object> all = new LinkedHashMap<>(values);
        if (!renames.isEmpty()) all.put(ServerConf.RENAME_COMMAND.name(), renames);
        if (!users.isEmpty()) all.put(ServerConf.USERS.name(), List.copyOf(users.values()));
        return all;
    }

    long number(Directive<?> directive, long fallback) {
        return values.get(directive.name()) instanceof Long given ? given : fallback;
    }

    void add(Directive<?> directive, List<String> words, ConfLine line) {
        String name = directive.name();
        if (!name.matches("user|rename-command"))
            noteLine(name, directive.equals(ServerConf.SAVE) ? line : "", line.place());
        if (name.equals("bind")) values.put(name, String.join(" ", list(words)).toLowerCase(Locale.ROOT));
        else if (directive.equals(ServerConf.SAVE)) save(list(words), line);
        else if (directive.equals(ServerConf.OUTPUT_BUFFER_LIMIT)) bufferLimits(list(words), line);
        else if (directive.equals(ServerConf.ON_SIGTERM))
            values.put(name, single(directive, String.join(" ", words), line).toString());
        else if (name.equals(ServerConf.USERS.name())) user(words, line);
        else if (directive.type().shape() == Shape.TEXT_MAP) rename(line.expect(name, 2, words), line);
        else values.put(name, single(directive, line.expect(name, 1, words).get(0), line));
    }

    /** Sets a value that follows from a line; null takes it out. */
    void put(Directive<?> directive, @Nullable Object value, ConfLine line) {
        values.compute(directive.name(), (same, old) -> value);
        noteLine(directive.name(), "", line.place());
    }

    /** Sets a value that no line gives; null sets none. */
    void assume(Directive<?> directive, @Nullable Object value) {
        if (value != null) values.put(directive.name(), value);
    }

    void noteLine(String key, Object item, Place place) {
        places.computeIfAbsent(key, unseen -> new LinkedHashMap<>()).put(item, place);
    }

    /** The lines that count for a key, in the order of its items. */
    Optional<List<Place>> places(String key) {
        return Optional.ofNullable(places.get(key)).map(items -> List.copyOf(items.values()));
    }

    boolean hasUsers() {
        return !users.isEmpty();
    }

    /** Lets the default user in without a password, until a line for that user says otherwise. */
    void openDefaultUser(Place missing) {
        users.put("default", "default on nopass ~* &* +@all");
        noteLine(ServerConf.USERS.name(), "default", missing);
    }

    boolean renames(String command) {
        return renames.containsKey(command.toLowerCase(Locale.ROOT));
    }

    private Object single(Directive<?> directive, String word, ConfLine line) {
        if (directive.type().shape() == Shape.SECRET) return password(word, line);
        Object value = line.read(directive.name(), directive.type(), ConfLine.text(word));
        return switch (directive.type().shape()) {
            case YES_NO -> value.equals(true) ? "yes" : "no";
            case INTEGER -> Long.parseLong(word.strip());
            case TEXT -> directive.type().equals(Values.HOST) ? word.toLowerCase(Locale.ROOT) : value;
            default -> word.toLowerCase(Locale.ROOT);
        };
    }

    private String password(String word, ConfLine line) {
        if (word.matches("\\$[A-Z_]+|\\$\\{.*\\}|\\{\\{.*\\}\\}")) {
            context.assume(
                    Topic.CREDENTIALS,
                    "the password at " + line.file() + ":" + line.number()
                            + " is as written, though it looks like an unfilled template");
        }
        return context.tokens.ofPassword(word);
    }

    /** Redis also takes a list as one quoted word. */
    private static List<String> list(List<String> words) {
        return words.size() == 1 ? List.of(words.get(0).strip().split("\\s+", -1)) : words;
    }

    private void save(List<String> words, ConfLine line) {
        if (words.equals(List.of(""))) saves.clear();
        else if (words.stream().allMatch(word -> word.matches("\\d+"))) saves.addAll(words);
        else throw line.fail("save takes pairs of seconds and changes, or \"\"");
        if (saves.size() > MOST_SAVE_WORDS) throw line.fail("more than " + MOST_SAVE_WORDS / 2 + " save rules");
        line.read("save", ServerConf.SAVE.type(), words);
        values.put("save", String.join(" ", saves));
    }

    private void bufferLimits(List<String> words, ConfLine line) {
        Directive<?> limit = ServerConf.OUTPUT_BUFFER_LIMIT;
        line.expect(limit.name(), Math.max(4, words.size() / 4 * 4), words);
        for (int i = 0; i < words.size(); i += 4) {
            String written = String.join(" ", words.subList(i, i + 4)).toLowerCase(Locale.ROOT);
            if (written.matches("(?s)(replica|slave) .*")) {
                line.read(limit.name(), limit.type(), written);
                values.put(limit.name(), written);
            } else {
                context.passOver(line.with(limit.name() + " " + written));
            }
        }
    }

    /** A command's new name serves as a password. */
    private void rename(List<String> words, ConfLine line) {
        String command = words.get(0).toLowerCase(Locale.ROOT);
        String renamed = words.get(1).toLowerCase(Locale.ROOT);
        if (CommandName.SENT_BY_NODES.stream().anyMatch(sent -> sent.word().equals(command))) {
            renames.put(command, renamed.equals(command) ? command : context.tokens.ofPassword(renamed));
            noteLine(ServerConf.RENAME_COMMAND.name(), command, line.place());
        } else {
            context.ignored++;
        }
    }

    private void user(List<String> words, ConfLine line) {
        if (words.isEmpty() || !words.get(0).matches("[^\\s\"'><#!][^\\s\"']*"))
            throw line.fail("'user' needs a name before its rules");
        List<String> rules = new ArrayList<>(List.of(ConfLine.text(words.get(0))));
        boolean inSelector = false;
        for (String word : words.subList(1, words.size())) {
            if (inSelector || word.startsWith("(")) {
                inSelector = !word.endsWith(")");
                context.assume(Topic.CREDENTIALS, "the ACL selectors in " + line.file() + " grant nothing more");
            } else if (word.matches("(?i)(all|reset)dbs|db=[\\d,]+")) {
                // Valkey 9.1 writes one of these for every user. The simulation has a single database.
                context.ignored++;
            } else if (!word.equalsIgnoreCase("clearselectors")) {
                rules.add(rule(word, line));
            }
        }
        String written = String.join(" ", rules);
        line.read("user", ServerConf.USERS.type(), written);
        users.put(rules.get(0), written);
        noteLine(ServerConf.USERS.name(), rules.get(0), line.place());
    }

    private String rule(String word, ConfLine line) {
        if (word.matches("(?s)[><].*")) return word.charAt(0) + password(word.substring(1), line);
        if (word.matches("[#!]\\p{XDigit}{64}"))
            return (word.startsWith("#") ? ">" : "<") + context.tokens.ofHash(word.substring(1));
        if (word.matches("(?s)[#!].*")) throw line.fail("an ACL password hash has 64 hexadecimal digits");
        // Simulated keys have no names, so a pattern need not be repeated.
        if (word.matches("(?s)~.+|%[RWrw]+~.+")) return word.substring(0, word.indexOf('~')) + "~*";
        return ConfLine.text(word).replaceAll("[\\s\"']", "?");
    }
}
