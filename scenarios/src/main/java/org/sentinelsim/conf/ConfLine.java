package org.sentinelsim.conf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sentinelsim.file.InputException;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.ValueType;

/**
 * One directive of a config file. Redis reads bytes, and a password's hash depends on them, so each character here and
 * in its words stands for one byte.
 */
public record ConfLine(Path file, int number, String bytes) {
    private static final Pattern WORD = Pattern.compile(
            "\\G\\s*+(?=\\S)([^\\s\"']*+)(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|'((?:[^'\\\\]++|\\\\'?+)*+)')?(?=\\s|\\z)",
            Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\(x\\p{XDigit}{2}|.)", Pattern.DOTALL);
    private static final Pattern KEYWORD = Pattern.compile("[\"']?([^\\s\"']*)");
    private static final Pattern STATEMENT = Pattern.compile("\\S+\\s+[\"']?([^\\s\"']*)");
    private static final Pattern PLACEHOLDER =
            Pattern.compile("\\$[{(A-Za-z_]|\\{[{%]|<%|\\{[A-Z_]++\\}|%\\w++%|<[\\w-]++>|@[A-Z_]++@");

    /** A directive that was read as text, such as one inside a YAML file. */
    public static ConfLine of(Path file, int number, String text) {
        return new ConfLine(file, number, new String(text.strip().getBytes(UTF_8), ISO_8859_1));
    }

    /** Another directive at the same place. */
    public ConfLine with(String otherBytes) {
        return new ConfLine(file, number, otherBytes);
    }

    /** A word in the quotes that keep it one word of a line. */
    public static String quote(String word) {
        return word.matches("[^\\s\"']+")
                ? word
                : '"' + word.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }

    /** The first word, in lower case. A line that is of no concern is never split further. */
    public String keyword() {
        Matcher first = KEYWORD.matcher(bytes);
        return first.lookingAt() ? first.group(1).toLowerCase(Locale.ROOT) : "";
    }

    /** In a line of a sentinel, the word after {@code sentinel}, in lower case. */
    public String statement() {
        Matcher second = STATEMENT.matcher(bytes);
        return second.lookingAt() ? second.group(1).toLowerCase(Locale.ROOT) : "";
    }

    /** Its keyword, or in a line of a sentinel its statement. */
    public String directive() {
        return keyword().equals("sentinel") ? statement() : keyword();
    }

    /** Its directive is named only if it looks like one, since a stray line may be a password. */
    public Place place() {
        String word = keyword().equals("sentinel") ? statement() : keyword().replaceFirst("[=:].*", "");
        return Place.at(
                file, number, KnownDirectives.isDirective(word, bytes.matches("(?s)\\S+\\s.*")) ? word : "(unknown)");
    }

    /** The words after the first, split and unquoted as Redis does it. */
    public List<String> arguments() {
        List<String> words = new ArrayList<>();
        int end = 0;
        for (Matcher word = WORD.matcher(bytes); word.find(); end = word.end()) {
            String quoted = word.group(2) != null
                    ? ESCAPE.matcher(word.group(2)).replaceAll(escape -> unescaped(escape.group(1)))
                    : word.group(3) != null ? word.group(3).replace("\\'", "'") : "";
            words.add(word.group(1) + quoted);
        }
        if (end < bytes.length()) throw fail("a quote is not closed, or text follows a closing quote");
        return words.subList(1, words.size());
    }

    public boolean hasClosedQuotes() {
        int end = 0;
        for (Matcher word = WORD.matcher(bytes); word.find(); ) end = word.end();
        return end == bytes.length();
    }

    private static String unescaped(String escape) {
        int control = "nrtba".indexOf(escape);
        char meant = escape.length() > 1
                ? (char) Integer.parseInt(escape.substring(1), 16)
                : control >= 0 ? "\n\r\t\b\007".charAt(control) : escape.charAt(0);
        return Matcher.quoteReplacement(String.valueOf(meant));
    }

    /** The same words, if there are as many as {@code directive} takes. */
    List<String> expect(String directive, int count, List<String> words) {
        if (words.size() == count) return words;
        boolean remark = words.size() > count && words.get(count).startsWith("#");
        throw fail("wrong number of arguments for '" + directive + "'"
                + (remark ? "; Redis takes '#' for a comment only at the start of a line" : ""));
    }

    /** The argument of a directive that takes one. */
    String argument() {
        return expect(keyword(), 1, arguments()).get(0);
    }

    /** Checks a value. The error does not repeat it: even a host may be a pasted URL with a password. */
    <T> T read(String directive, ValueType<T> type, Object value) {
        try {
            return type.parse(value);
        } catch (ScenarioException e) {
            throw fail(directive + ": " + e.problem().replaceFirst("(?s)^'.*' is ", "the value is "));
        }
    }

    /** A word as the text that its bytes spell. */
    static String text(String word) {
        return new String(word.getBytes(ISO_8859_1), UTF_8);
    }

    boolean hasPlaceholder() {
        return PLACEHOLDER.matcher(bytes).find();
    }

    boolean startsWithPlaceholder() {
        return PLACEHOLDER.matcher(bytes).lookingAt();
    }

    InputException unfilled() {
        return InputException.at(
                file, number, "looks like an unfilled template; import the file as the server gets it");
    }

    /** The problem must quote nothing that could be a password: on a broken line, any word might be. */
    public InputException fail(String problem) {
        return hasPlaceholder()
                ? InputException.at(file, number, problem + "; the line looks like an unfilled template")
                : InputException.at(file, number, problem);
    }
}
