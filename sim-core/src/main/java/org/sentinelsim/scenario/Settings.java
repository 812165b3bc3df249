package org.sentinelsim.scenario;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value for each directive of a table: what was given, or else the engine's default. Immutable. */
public final class Settings {
    private final Table table;
    private final Engine engine;
    private final @Nullable Object[] given;
    private final Object[] values;

    Settings(Table table, Engine engine, @Nullable Object[] given) {
        this.table = table;
        this.engine = engine;
        this.given = given;
        this.values = new Object[given.length];
        for (Directive<?> directive : table.directives()) {
            Object value = given[directive.index];
            values[directive.index] = value != null ? value : directive.fallback.apply(this);
        }
    }

    public Table table() {
        return table;
    }

    public Engine engine() {
        return engine;
    }

    @SuppressWarnings("unchecked") // Only the directive's own type is ever stored at its index.
    public <T> T get(Directive<T> directive) {
        return (T) values[directive.index];
    }

    /** Whether the value was given, rather than left to the default. */
    public boolean has(Directive<?> directive) {
        return given[directive.index] != null;
    }

    public <T> Settings with(Directive<T> directive, T value) {
        @Nullable Object[] changed = given.clone();
        changed[directive.index] = value;
        return new Settings(table, engine, changed);
    }

    /** The same given values, with another engine's defaults. */
    public Settings on(Engine other) {
        return other.equals(engine) ? this : new Settings(table, other, given);
    }

    /** These settings, overridden by those of the fields that are directives of the table. */
    public Settings read(Map<String, Entry> fields) {
        @Nullable Object[] changed = given.clone();
        boolean[] seen = new boolean[changed.length];
        fields.forEach((key, entry) -> {
            Directive<?> directive = table.find(key);
            if (directive == null) return;
            if (seen[directive.index]) throw entry.fail("duplicate key: this is another name for '" + directive + "'");
            if (!directive.existsIn(engine)) throw entry.fail("'" + key + "' does not exist in " + engine);
            seen[directive.index] = true;
            changed[directive.index] = directive.type().read(entry);
        });
        return new Settings(table, engine, changed);
    }
}
