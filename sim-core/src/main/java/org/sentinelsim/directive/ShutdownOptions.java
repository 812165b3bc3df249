package org.sentinelsim.directive;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/** The words of {@code shutdown-on-sigterm}. */
public record ShutdownOptions(List<Option> options) {
    static final ValueType<ShutdownOptions> TYPE = new ValueType<>(ValueType.Shape.TEXT, ShutdownOptions::read);

    public enum Option {
        DEFAULT,
        SAVE,
        NOSAVE,
        NOW,
        FORCE,
        /** This and the next are Valkey 9's, and act only in its own kind of cluster. */
        SAFE,
        FAILOVER
    }

    private static ShutdownOptions read(Entry entry) {
        ShutdownOptions read = new ShutdownOptions(Stream.of(entry.word().split("\\s+", -1))
                .map(word -> Values.choice(Option.values()).read(entry.with(word)))
                .toList());
        if (read.has(Option.SAVE) && read.has(Option.NOSAVE)) throw entry.fail("cannot say both save and nosave");
        return read;
    }

    public boolean has(Option option) {
        return options.contains(option);
    }

    @Override
    public String toString() {
        return options.stream()
                .map(Option::name)
                .collect(Collectors.joining(" "))
                .toLowerCase(Locale.ROOT);
    }
}
