package org.sentinelsim.scenario;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value in a scenario's tree of maps and lists, which knows its path so that every complaint can say where. */
public record Entry(@Nullable Object value, List<String> path) {

    public ScenarioException fail(String problem) {
        return new ScenarioException(path, problem);
    }

    public Entry child(String key, @Nullable Object child) {
        List<String> longer = new ArrayList<>(path);
        longer.add(key);
        return new Entry(child, longer);
    }

    /** Another value at the same place, such as one word of this one. */
    public Entry with(Object other) {
        return new Entry(other, path);
    }

    /** The value under a key of this map, in any letter case. Its value is null if there is none. */
    public Entry get(String key) {
        return named().entrySet().stream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(key))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(child(key, null));
    }

    public String text() {
        if (value == null) throw fail("needs a value");
        if (value instanceof Map || value instanceof List) {
            throw fail("must be a single value, not a " + (value instanceof Map ? "map" : "list"));
        }
        return value.toString();
    }

    /** The text as a keyword: trimmed and in lower case. */
    public String word() {
        return text().strip().toLowerCase(Locale.ROOT);
    }

    /** The items of a list. A single value counts as a list of one, and nothing as an empty list. */
    public List<Entry> items() {
        if (!(value instanceof List<?> list)) return value == null ? List.of() : List.of(this);
        List<Entry> items = new ArrayList<>();
        for (Object item : list) items.add(child(Integer.toString(items.size()), item));
        return items;
    }

    /** The entries of a map whose keys are the user's own names. */
    public Map<String, Entry> named() {
        Map<String, Entry> entries = new LinkedHashMap<>();
        if (value == null) return entries;
        if (!(value instanceof Map<?, ?> map)) throw fail("must be a map of keys and values");
        map.forEach((key, child) -> entries.put(String.valueOf(key), child(String.valueOf(key), child)));
        return entries;
    }

    /** The entries of a map whose keys are ours, in any letter case, by their lower-case keys. */
    public Map<String, Entry> fields(Collection<String> allowed) {
        Map<String, Entry> fields = new LinkedHashMap<>();
        named().forEach((key, entry) -> {
            String lower = key.toLowerCase(Locale.ROOT);
            if (!allowed.contains(lower)) throw entry.fail(Nearest.unknown("or unmodelled key", key, allowed));
            if (fields.put(lower, entry) != null) throw entry.fail("duplicate key '" + lower + "'");
        });
        return fields;
    }

    /** One of {@link #fields} that must be there. */
    public Entry require(Map<String, Entry> fields, String key) {
        Entry entry = fields.get(key);
        if (entry == null) throw fail("'" + key + "' is missing");
        return entry;
    }
}
