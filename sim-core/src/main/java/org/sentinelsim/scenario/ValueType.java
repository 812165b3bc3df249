package org.sentinelsim.scenario;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a directive's value is written and read.
 *
 * @param choices the words that a {@link Shape#CHOICE} may be
 */
public record ValueType<T>(Shape shape, List<String> choices, Function<Entry, T> reader) {

    /** The written form, for a schema or a form to go by. */
    public enum Shape {
        INTEGER,
        NUMBER,
        DURATION,
        DISTRIBUTION,
        SIZE,
        SHARE,
        YES_NO,
        CHOICE,
        TEXT,
        /** Text that becomes a token as it is read. */
        SECRET,
        /** One text or a list of them. */
        TEXTS,
        /** A map from text to text. */
        TEXT_MAP,
        /** A map with keys of its own, or a word in its place. */
        NESTED
    }

    public ValueType(Shape shape, Function<Entry, T> reader) {
        this(shape, List.of(), reader);
    }

    public T read(Entry entry) {
        return reader.apply(entry);
    }

    /** Reads a value that stands in no scenario, so that a complaint has no path. */
    public T parse(@Nullable Object written) {
        return read(new Entry(written, List.of()));
    }

    /** Reads an entry that may be missing. */
    public T readOr(@Nullable Entry entry, T fallback) {
        return entry == null ? fallback : read(entry);
    }

    public <R> ValueType<R> map(Function<T, R> convert) {
        return new ValueType<>(shape, choices, reader.andThen(convert));
    }
}
