package org.sentinelsim.scenario;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One setting: its names, the value it takes, its default and what it means. Made by a {@link Table}. */
public final class Directive<T> {
    /** What else there is to know about a directive of a server or a sentinel. */
    public enum Trait {
        /** It describes the world, and is no directive of Redis's. */
        SIMULATED,
        /** A sentinel has one for each master, and {@code SENTINEL SET} changes it. */
        PER_MASTER,
        /** No command changes it while the process runs. */
        FIXED
    }

    final int index;
    final Function<Settings, T> fallback;
    private final List<String> names;
    private final ValueType<T> type;
    private final String meaning;
    private final List<Trait> traits;
    private @Nullable Feature needs;

    Directive(
            int index,
            List<String> names,
            ValueType<T> type,
            Function<Settings, T> fallback,
            String meaning,
            List<Trait> traits) {
        this.index = index;
        this.names = names;
        this.type = type;
        this.fallback = fallback;
        this.meaning = meaning;
        this.traits = traits;
    }

    /** Limits it to the engines that have a feature. Only for use while its table is filled. */
    public Directive<T> onlyWith(Feature feature) {
        needs = feature;
        return this;
    }

    public String name() {
        return names.get(0);
    }

    /** Its name, then its older and newer ones. */
    public List<String> names() {
        return names;
    }

    public ValueType<T> type() {
        return type;
    }

    public String meaning() {
        return meaning;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public boolean existsIn(Engine engine) {
        return needs == null || engine.has(needs);
    }

    @Override
    public String toString() {
        return name();
    }
}
