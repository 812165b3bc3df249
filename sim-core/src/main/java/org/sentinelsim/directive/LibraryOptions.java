package org.sentinelsim.directive;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.ValueType.Shape;
import org.sentinelsim.scenario.Values;

/**
 * The options of one client library. They are rows of the client's table, under the library's own names, and take their
 * values as its language writes them. So the text that is simulated is the text that goes into the application.
 */
public abstract class LibraryOptions {
    static final String NUMBER = "(?:\\d{1,9}(?:\\.\\d{0,6})?|\\.\\d{1,6})";
    static final int MOST_RETRIES = 1_000_000;

    private static final Pattern JAVA_DURATION = Pattern.compile("duration\\.of(millis|seconds)\\((\\d{1,9})\\)");

    private final Table table;
    private final String name;
    private final String version;
    private final List<Directive<?>> options = new ArrayList<>();
    private Directive<Long> timeout = ClientConf.TIMEOUT;

    LibraryOptions(Table table, String name, String version) {
        this.table = table;
        this.name = name;
        this.version = version;
    }

    /** As its makers write it. */
    public final String name() {
        return name;
    }

    /** The release whose source was read. */
    public final String version() {
        return version;
    }

    public final List<Directive<?>> options() {
        return Collections.unmodifiableList(options);
    }

    /** How long a write waits for its reply; {@code NEVER} if without limit. */
    public long timeout(Settings settings) {
        return settings.get(timeout);
    }

    /** The options that shorten its outages under the standard faults, as a scenario writes them; the weightiest first. */
    public abstract Map<String, Object> recommended();

    /** The first so many of those that a client does not have yet. */
    public final Map<String, Object> missingFrom(Settings client, int most) {
        Map<String, Object> missing = new LinkedHashMap<>();
        recommended().forEach((key, value) -> {
            Directive<?> option = requireNonNull(table.find(key));
            boolean has = client.get(option).equals(option.type().parse(value));
            if (!has && missing.size() < most) missing.put(key, value);
        });
        return missing;
    }

    /** The code that gives the library these options. */
    public abstract String code(Map<String, Object> options);

    /** Whether it calls its own time-out {@code timeout}, as every client's is called. */
    public final boolean hasPlainTimeout() {
        return timeout == ClientConf.TIMEOUT;
    }

    /** Whether the settings that describe a client's behaviour, such as {@code subscribe}, can change it. */
    public boolean takesBehaviours() {
        return false;
    }

    final <T> Directive<T> option(String key, ValueType<T> type, Object usual, String meaning) {
        return adopt(table.row(key, type, usual, meaning));
    }

    final <T> Directive<T> derived(String key, ValueType<T> type, Function<Settings, T> usual, String meaning) {
        return adopt(table.derived(key, type, usual, meaning));
    }

    /** Its own option in place of {@code timeout}, which it follows if that is given. */
    final Directive<Long> replyLimit(String key, ValueType<Long> type, long usual, String meaning) {
        timeout = derived(key, type, following(ClientConf.TIMEOUT, usual), meaning);
        return timeout;
    }

    /** The same for {@code connect-timeout}. */
    final Directive<Long> connectLimit(String key, ValueType<Long> type, long usual, String meaning) {
        return derived(key, type, following(ClientConf.CONNECT_TIMEOUT, usual), meaning);
    }

    private static Function<Settings, Long> following(Directive<Long> common, long usual) {
        return settings -> settings.has(common) ? settings.get(common) : usual;
    }

    /** Takes an option that another library has under the same name. */
    final <T> Directive<T> adopt(Directive<T> option) {
        options.add(option);
        return option;
    }

    /** A duration, of which a bare number counts in {@code unit}s. {@code none} is the word for no limit. */
    static ValueType<Long> span(String unit, String none) {
        return new ValueType<>(
                Shape.TEXT, entry -> entry.word().equals(none) ? Time.NEVER : span(entry, entry.word(), unit, Time.MS));
    }

    /** Reads one part of an entry's text as such a duration. */
    static long span(Entry entry, String text, String unit, long least) {
        Matcher java = JAVA_DURATION.matcher(text);
        String written = java.matches()
                ? java.group(2) + (java.group(1).equals("millis") ? "ms" : "s")
                : text.matches(NUMBER) ? text + unit : text;
        return Values.duration(least).read(entry.with(written));
    }

    /** Matches an expression, whatever its spaces and letter case, or else says what is modelled. */
    static Matcher expression(Entry entry, String regex, String expected) {
        Matcher parts = Pattern.compile(regex).matcher(entry.word().replace(" ", ""));
        if (!parts.matches()) throw entry.fail(Values.quoted(entry) + " is not modelled; write " + expected);
        return parts;
    }

    static Map<String, Object> inOrder(Object... keysAndValues) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) map.put((String) keysAndValues[i], keysAndValues[i + 1]);
        return map;
    }

    /** Each option as {@code name + between + value}, with commas between them. */
    static String list(Map<String, Object> options, String between) {
        return options.entrySet().stream()
                .map(option -> option.getKey() + between + option.getValue())
                .collect(Collectors.joining(", "));
    }
}
