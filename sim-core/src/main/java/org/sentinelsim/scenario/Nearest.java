package org.sentinelsim.scenario;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds what a mistyped word was meant to be. */
public final class Nearest {
    private static final int LONGEST_WORD = 60;

    private Nearest() {}

    /** As in "unknown key 'quorom'; the nearest is 'quorum'". */
    public static String unknown(String what, String typed, Collection<String> valid) {
        String word = typed.length() > LONGEST_WORD ? typed.substring(0, LONGEST_WORD) + "..." : typed;
        return "unknown " + what + " '" + word + "'" + hint(word, valid);
    }

    /** As in "; the nearest is 'quorum'". It does not repeat the word, which may be a password. */
    public static String hint(String typed, Collection<String> valid) {
        String lower =
                typed.substring(0, Math.min(typed.length(), LONGEST_WORD)).toLowerCase(Locale.ROOT);
        return valid.stream()
                .min(Comparator.comparingInt(candidate -> distance(lower, candidate.toLowerCase(Locale.ROOT))))
                .map(nearest -> "; the nearest is '" + nearest + "'")
                .orElse("");
    }

    /** Edit distance, except that a word is close to any longer one that it starts, as an abbreviation is. */
    private static int distance(String typed, String valid) {
        if (typed.length() > 3 && valid.startsWith(typed)) return 1;
        int[] row = IntStream.rangeClosed(0, valid.length()).toArray();
        for (int i = 1; i <= typed.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= valid.length(); j++) {
                int replaced = diagonal + (typed.charAt(i - 1) == valid.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[valid.length()];
    }
}
