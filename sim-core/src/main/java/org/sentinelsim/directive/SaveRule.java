package org.sentinelsim.directive;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/** A snapshot is due when it is {@code seconds} old and there were at least {@code changes} since. */
public record SaveRule(long seconds, long changes) {
    static final ValueType<List<SaveRule>> TYPE = new ValueType<>(ValueType.Shape.TEXTS, SaveRule::read);

    private static List<SaveRule> read(Entry entry) {
        if (entry.value() == null) throw entry.fail("needs a value; write \"\" for no snapshots");
        String text = entry.items().stream()
                .map(Entry::word)
                .collect(Collectors.joining(" "))
                .replace("\"\"", "")
                .strip();
        String[] words = text.isEmpty() ? new String[0] : text.split("\\s+", -1);
        if (words.length % 2 != 0)
            throw entry.fail("takes pairs of seconds and changes, as in \"3600 1 300 100\", or \"\"");
        List<SaveRule> rules = new ArrayList<>();
        for (int i = 0; i < words.length; i += 2) {
            rules.add(new SaveRule(
                    Values.atLeast(1).read(entry.with(words[i])),
                    Values.atLeast(0).read(entry.with(words[i + 1]))));
        }
        return List.copyOf(rules);
    }
}
