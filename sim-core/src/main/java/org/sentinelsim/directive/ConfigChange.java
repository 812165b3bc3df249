package org.sentinelsim.directive;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Directive.Trait;
import org.sentinelsim.scenario.Nearest;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;

/** A new value that a command gives a directive, and that value as written. */
public record ConfigChange<T>(Directive<T> directive, T value, String text) {
    /** Those of {@code CONFIG SET}, {@code SENTINEL SET} or {@code SENTINEL CONFIG SET}; other commands make none. */
    public static List<ConfigChange<?>> in(List<String> command) {
        CommandName name = CommandName.of(command);
        boolean perMaster = name == CommandName.SENTINEL_SET;
        boolean ofSentinel = perMaster || name == CommandName.SENTINEL_CONFIG;
        if (!ofSentinel && name != CommandName.CONFIG_SET) return List.of();
        Table table = ofSentinel ? SentinelConf.TABLE : ServerConf.TABLE;
        List<String> settable = table.directives().stream()
                .filter(d -> !d.is(Trait.SIMULATED) && !d.is(Trait.FIXED) && d.is(Trait.PER_MASTER) == perMaster)
                .flatMap(d -> d.names().stream())
                .toList();
        List<ConfigChange<?>> changes = new ArrayList<>();
        for (Iterator<String> words = command.listIterator(ofSentinel ? 3 : 2); words.hasNext(); ) {
            String option = words.next().toLowerCase(Locale.ROOT);
            Directive<?> directive = table.find(option);
            if (directive == null || !settable.contains(option)) {
                // After the first pair, a stray word may be the second half of a password.
                throw new ScenarioException(
                        changes.isEmpty()
                                ? Nearest.unknown("or unmodelled option", option, settable)
                                : "option number " + (changes.size() + 1) + " is unknown or not modelled");
            }
            changes.add(read(directive, words));
        }
        return changes;
    }

    private static <T> ConfigChange<T> read(Directive<T> directive, Iterator<String> words) {
        String first = words.hasNext() ? words.next() : null;
        boolean pair = directive.type().shape() == ValueType.Shape.TEXT_MAP;
        if (first == null || (pair && !words.hasNext()))
            throw new ScenarioException("'" + directive + "' lacks a value");
        String second = pair ? words.next() : "";
        T value = directive.type().parse(pair ? Map.of(first, second) : first);
        return new ConfigChange<>(directive, value, pair ? first + " " + second : first);
    }

    public Settings applyTo(Settings settings) {
        return settings.with(directive, value);
    }
}
