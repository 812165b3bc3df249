package org.sentinelsim.diagnosis;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.sentinelsim.kernel.Time;

/** Numbers, lists and paragraphs as a sentence has them, the same in every locale. */
public final class Words {
    private static final int LISTED = 4;
    private static final int WIDTH = 100;

    /** Puts s2 before s10. */
    public static final Comparator<String> BY_NAME =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private Words() {}

    /** As in {@code 83 ms} or {@code 121.5 s}. */
    public static String millis(long ms) {
        if (ms < 0) return "-" + millis(-ms);
        if (ms < 1000) return ms + " ms";
        long tenths = (ms + 50) / 100;
        return tenths / 10 + (tenths % 10 == 0 ? "" : "." + tenths % 10) + " s";
    }

    public static String duration(long time) {
        return millis(Time.millis(time));
    }

    /** As in {@code 50,560}. */
    public static String grouped(long number) {
        return number < 1000
                ? Long.toString(number)
                : grouped(number / 1000) + ","
                        + Long.toString(1000 + number % 1000).substring(1);
    }

    /** As in {@code 1 vote} or {@code 2 votes}. */
    public static String count(long number, String noun) {
        return grouped(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** As in {@code a, b and c}. A long list ends in a count of the rest. */
    public static String list(Collection<String> items) {
        List<String> all = List.copyOf(items);
        if (all.size() <= 1) return String.join("", all);
        int shown = all.size() > LISTED + 1 ? LISTED : all.size() - 1;
        String last = shown == all.size() - 1 ? all.get(shown) : all.size() - shown + " more";
        return String.join(", ", all.subList(0, shown)) + " and " + last;
    }

    /** Each name once, in order. */
    public static String names(Collection<String> names) {
        return list(names.stream().distinct().sorted(BY_NAME).toList());
    }

    /** Text broken at spaces, with {@code first} before its first line and {@code rest} before the others. */
    public static String wrap(String first, String rest, String words) {
        StringBuilder lines = new StringBuilder(first);
        int width = first.length();
        boolean fresh = true;
        // A time stays on one line with its unit.
        for (String word : words.split(" (?!m?s\\b)", -1)) {
            if (!fresh && width + 1 + word.length() > WIDTH) {
                lines.append('\n').append(rest);
                width = rest.length();
            } else if (!fresh) {
                lines.append(' ');
                width++;
            }
            lines.append(word);
            width += word.length();
            fresh = false;
        }
        return lines.append('\n').toString();
    }
}
