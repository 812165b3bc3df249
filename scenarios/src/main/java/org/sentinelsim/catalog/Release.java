package org.sentinelsim.catalog;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.Resources;
import org.sentinelsim.scenario.Engine;

/** The directives, commands and ACL categories of one release, read from {@code releases.txt}. */
public final class Release {
    private static final List<Integer> REDIS = List.of(602, 700, 702, 704, 806, 808);
    private static final List<Integer> VALKEY = List.of(702, 800, 900, 901);
    private static final Map<Engine, Release> READ = new ConcurrentHashMap<>();

    private final Engine engine;
    private final Map<String, List<String>> forms = new HashMap<>();
    private final Map<String, String> commands = new HashMap<>();
    private final Set<String> categories = new HashSet<>();

    private Release(Engine engine) {
        this.engine = engine;
        String table = Resources.text(Release.class, "releases.txt").replace("\r", "");
        for (String row : table.replace("\n    ", " ").lines().toList()) {
            if (row.isEmpty() || row.startsWith("#")) continue;
            String[] halves = row.split(": ", 2);
            List<String> head = List.of(halves[0].split(" ", -1));
            if (!isIn(head.get(engine.valkey() ? 1 : 0))) continue;
            String form = head.get(2);
            for (String name : halves[1].split(" ", -1)) {
                if (form.equals("category")) categories.add(name);
                else if (form.endsWith("command")) commands.put(name, form);
                else forms.put(name, head.subList(2, head.size()));
            }
        }
    }

    /**
     * The releases that an engine may behave like, oldest first: itself if it is listed, and otherwise its neighbours.
     * From version 8 on, minor version 0 also stands for "x", which is any minor version.
     */
    public static List<Release> around(Engine engine) {
        List<Integer> listed = engine.valkey() ? VALKEY : REDIS;
        int from = number(engine);
        int to = engine.major() >= 8 && engine.minor() == 0 ? from + 99 : from;
        return IntStream.range(0, listed.size())
                .filter(i -> i == listed.size() - 1 || listed.get(i + 1) > from)
                .filter(i -> i == 0 || listed.get(i - 1) < to)
                .mapToObj(i -> of(engine.valkey(), listed.get(i)))
                .toList();
    }

    /** The directives that any release has. */
    public static Set<String> allDirectives() {
        Set<String> all = new HashSet<>();
        REDIS.forEach(number -> all.addAll(of(false, number).directives()));
        VALKEY.forEach(number -> all.addAll(of(true, number).directives()));
        return all;
    }

    private static Release of(boolean valkey, int number) {
        return READ.computeIfAbsent(new Engine(valkey, number / 100, number % 100), Release::new);
    }

    public Engine engine() {
        return engine;
    }

    /** In lower case. */
    public Set<String> directives() {
        return Collections.unmodifiableSet(forms.keySet());
    }

    public boolean isBefore(Engine other) {
        return number(engine) < number(other);
    }

    /** The form's name and then its parameters, or null if there is no such directive. */
    @Nullable
    List<String> form(String directive) {
        return forms.get(directive);
    }

    /** A subcommand is written {@code config|get}. */
    boolean hasCommand(String name, boolean sentinel) {
        String kind = commands.get(name);
        return kind != null && (kind.equals("command") || kind.equals("sentinel-command") == sentinel);
    }

    /** A built-in module adds its commands only after the config file was read. */
    boolean isAddedLate(String command) {
        return "module-command".equals(commands.get(command));
    }

    boolean hasSubcommands(String command) {
        return commands.keySet().stream().anyMatch(name -> name.startsWith(command + "|"));
    }

    boolean hasCategory(String name) {
        return categories.contains(name);
    }

    /** Redis 7.0 rewrote the reading of config files and added to the ACL rules. */
    boolean isRedis6() {
        return engine.major() == 6;
    }

    /** Redis 8 keeps any directive that it does not know for its modules, where others keep only those with a dot. */
    boolean keepsUnknownForModules() {
        return !engine.valkey() && engine.major() >= 8;
    }

    /** Whether text may follow a closing quote. */
    public boolean joinsQuotedParts() {
        return engine.valkey() && engine.major() >= 9;
    }

    boolean hasDatabaseRules() {
        return engine.valkey() && number(engine) >= 901;
    }

    private boolean isIn(String range) {
        if (!range.contains("..")) return range.equals("all");
        String[] ends = range.split("\\.\\.", -1);
        return (ends[0].isEmpty() || number(engine) >= number(ends[0]))
                && (ends[1].isEmpty() || number(engine) <= number(ends[1]));
    }

    private static int number(String version) {
        String[] parts = version.split("\\.", -1);
        return Integer.parseInt(parts[0]) * 100 + Integer.parseInt(parts[1]);
    }

    private static int number(Engine engine) {
        return engine.major() * 100 + engine.minor();
    }
}
