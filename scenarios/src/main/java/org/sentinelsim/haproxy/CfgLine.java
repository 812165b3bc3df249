package org.sentinelsim.haproxy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sentinelsim.file.InputException;

/** One line of a haproxy.cfg, split and unquoted as HAProxy does it. Any word after a keyword may be a password. */
public record CfgLine(Path file, int number, List<String> words) {
    static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+[mK]");

    private static final int LONGEST = 16_000;
    private static final Pattern PIECE = Pattern.compile(
            "\\G(?:(\\s++)|(#.*)|'([^']*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"|((?:[^\\s#'\"\\\\]++|\\\\.?)++))",
            Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\(x\\p{XDigit}{2}|[rnt #\\\\'\"])");
    private static final Pattern TIME = Pattern.compile("(\\d{1,9})(us|ms|s|m|h|d)?");

    public static CfgLine of(Path file, int number, String text) {
        if (text.length() > LONGEST)
            throw InputException.at(file, number, "too much to import; the limit is " + LONGEST + " characters a line");
        List<String> words = new ArrayList<>();
        boolean inWord = false;
        int end = 0;
        for (Matcher piece = PIECE.matcher(text); piece.find(); end = piece.end()) {
            if (piece.group(2) == null && COLOUR.matcher(piece.group()).find())
                throw InputException.at(
                        file, number, "holds terminal colour codes; give the file itself, not a copy of the screen");
            String escaped = piece.group(4) != null ? piece.group(4) : piece.group(5);
            String part = escaped != null
                    ? ESCAPE.matcher(escaped).replaceAll(escape -> unescaped(escape.group(1)))
                    : piece.group(3);
            if (part != null) words.add(inWord ? words.remove(words.size() - 1) + part : part);
            inWord = part != null;
        }
        if (end < text.length()) throw InputException.at(file, number, "a quote is not closed");
        if (!words.isEmpty() && words.get(0).contains("\u00a0"))
            throw InputException.at(
                    file, number, "holds a no-break space, as text copied from a web page may; use ordinary spaces");
        return new CfgLine(file, number, List.copyOf(words));
    }

    private static String unescaped(String escape) {
        int control = "rnt".indexOf(escape);
        char meant = escape.length() > 1
                ? (char) Integer.parseInt(escape.substring(1), 16)
                : control >= 0 ? "\r\n\t".charAt(control) : escape.charAt(0);
        return Matcher.quoteReplacement(String.valueOf(meant));
    }

    /** Empty beyond the last. */
    String word(int index) {
        return index < words.size() ? words.get(index) : "";
    }

    boolean is(String... keywords) {
        return words.size() >= keywords.length
                && words.subList(0, keywords.length).equals(List.of(keywords));
    }

    /** A word that is a time, as a scenario writes it. A bare number counts milliseconds. */
    String time(int index) {
        Matcher time = TIME.matcher(word(index));
        if (!time.matches()) throw fail("'" + word(index - 1) + "' needs a time, such as 500ms or 2s");
        long count = Long.parseLong(time.group(1));
        return "d".equals(time.group(2)) ? 24 * count + "h" : count + Objects.requireNonNullElse(time.group(2), "ms");
    }

    long number(int index) {
        if (!word(index).matches("\\d{1,9}")) throw fail("'" + word(index - 1) + "' needs a whole number");
        return Long.parseLong(word(index));
    }

    /** Names the keyword in some words, unless it looks like none and so may be a stray password. */
    InputException notModelled(int from, int to) {
        String keyword = String.join(" ", words.subList(from, Math.min(to, words.size())));
        if (keyword.matches("(?s).*(\\{[{%]|<%).*"))
            return fail("looks like an unfilled template; import the file as HAProxy gets it");
        return fail((keyword.matches("\\.?[a-z][a-z_ -]{0,60}(-v[12])?")
                        ? "'" + keyword + "'"
                        : "word " + (from + 1) + " of the line")
                + " is unknown or not modelled");
    }

    public InputException fail(String problem) {
        return InputException.at(file, number, problem);
    }

    @Override
    public String toString() {
        return file + ":" + number;
    }
}
