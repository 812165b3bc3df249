package org.sentinelsim.logs;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a process prints, without prefix or time, when it rejects its config file: a banner, the number of the
 * line, the line itself and the reason. The line may hold a password, so only its directive is kept.
 */
final class ConfigErrors {
    private static final String BANNER = "FATAL CONFIG FILE ERROR";
    private static final Pattern NUMBER = Pattern.compile("Reading the configuration file, at line (\\d{1,9})");
    private static final Pattern ECHO = Pattern.compile(">>> '(?i:(sentinel) )?\"?([^ '\"]*)");

    /** A reason ends where it starts to quote the line. */
    private static final Pattern REASON = Pattern.compile("[A-Za-z](?:[-\\w ,.()/:]|'t )*");

    /** The lines to wait for the reason, since other output may come between. */
    private static final int PATIENCE = 8;

    private int awaited;

    /** What stood before the banner. */
    String front = "";

    long firstLine;
    private String number = "";
    private String directive = "";
    private List<String> arguments = List.of();

    /** Whether the rejected line is one that only a sentinel's file has. */
    boolean ofSentinel;

    /** Whether the line belongs to such an error. */
    boolean wants(String line) {
        return awaited > 0 || line.contains(BANNER);
    }

    /** Takes a line that it {@link #wants}, and returns the error once it is whole. */
    LogSymptom.@Nullable Sighting take(String raw, long lineNumber) {
        String line = ParsedLine.tidy(raw);
        if (line.contains(BANNER)) {
            front = line.substring(0, line.indexOf(BANNER)).replaceFirst("[\\\\* ]+$", "");
            firstLine = lineNumber;
            number = "";
            directive = "";
            ofSentinel = false;
            arguments = List.of();
            awaited = PATIENCE;
            return null;
        }
        Matcher at = NUMBER.matcher(line);
        Matcher echo = ECHO.matcher(line);
        String rest = withoutFront(line);
        if (at.find()) {
            number = at.group(1);
        } else if (echo.find()) {
            ofSentinel = echo.group(1) != null;
            arguments = List.of(line.substring(echo.end()).split("[\\s'\">]+", -1));
            directive = Redactor.directive(echo.group(2).toLowerCase(Locale.ROOT));
        } else if (!rest.isEmpty()) {
            Matcher reason = REASON.matcher(rest);
            return end(reason.lookingAt() ? beforeArguments(reason.group()) : "");
        }
        return --awaited == 0 ? end("") : null;
    }

    /** What there is of an error whose last lines are missing. */
    LogSymptom.@Nullable Sighting flush() {
        return awaited > 0 ? end("") : null;
    }

    /** A reason may repeat an argument after a colon, without quotes. */
    private String beforeArguments(String reason) {
        int colon = reason.indexOf(':');
        boolean repeats =
                colon >= 0 && arguments.stream().anyMatch(word -> !word.isEmpty() && reason.indexOf(word, colon) >= 0);
        return repeats ? reason.substring(0, colon) : reason;
    }

    /** Every line has as many words in front as the banner had, though their times differ. */
    private String withoutFront(String line) {
        int words = front.isEmpty() ? 0 : front.split(" ", -1).length;
        String[] parts = line.split(" ", words + 1);
        return parts.length > words ? parts[words] : "";
    }

    private LogSymptom.Sighting end(String reason) {
        awaited = 0;
        String where = number.isEmpty() ? "because of the config file" : "at line " + number + " of the config file";
        String what = directive.isEmpty() ? "" : " (" + (ofSentinel ? "sentinel " : "") + directive + ")";
        String why = reason.isEmpty() ? "" : ": " + reason.replaceFirst("[ .:]+$", "");
        return new LogSymptom.Sighting(LogSymptom.CONFIG_ERROR, where + what + why, directive);
    }
}
