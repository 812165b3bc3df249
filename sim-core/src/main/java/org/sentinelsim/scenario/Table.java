package org.sentinelsim.scenario;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.scenario.Directive.Trait;

/** The directives of one section of a scenario. It is filled once, while its section's class is initialised. */
public final class Table {
    private final List<Directive<?>> directives = new ArrayList<>();
    private final Map<String, Directive<?>> byName = new LinkedHashMap<>();

    /**
     * Adds a directive.
     *
     * @param names its name, then any aliases, separated by spaces
     * @param usual its default, as a scenario would write it
     */
    public <T> Directive<T> row(
            String names, ValueType<T> type, @Nullable Object usual, String meaning, Trait... traits) {
        T value = type.parse(usual);
        return derived(names, type, settings -> value, meaning, traits);
    }

    /** Adds a directive whose default depends on the engine, or on directives further up the table. */
    public <T> Directive<T> derived(
            String names, ValueType<T> type, Function<Settings, T> usual, String meaning, Trait... traits) {
        Directive<T> directive = new Directive<>(
                directives.size(), List.of(names.split(" ", -1)), type, usual, meaning, List.of(traits));
        directives.add(directive);
        directive.names().forEach(name -> byName.put(name.toLowerCase(Locale.ROOT), directive));
        return directive;
    }

    public List<Directive<?>> directives() {
        return Collections.unmodifiableList(directives);
    }

    /** Every name and alias, in lower case. */
    public Set<String> keys() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    public @Nullable Directive<?> find(String name) {
        return byName.get(name.toLowerCase(Locale.ROOT));
    }

    public Settings defaults(Engine engine) {
        return new Settings(this, engine, new Object[directives.size()]);
    }
}
