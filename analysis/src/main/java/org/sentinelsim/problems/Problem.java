package org.sentinelsim.problems;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.event.Event;
import org.sentinelsim.file.Shell;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;

/**
 * Something that logs show to be wrong, whether or not an outage came of it.
 *
 * @param who the nodes whose logs show it
 * @param addresses the instances that it is about; the command asks the first
 * @param master the master that it concerns, where a sentinel's log names one
 * @param text a harmless quotation or name
 * @param duration in microseconds
 * @param check at most four directives to look at, likeliest first
 */
public record Problem(
        ProblemKind kind,
        List<String> who,
        List<Address> addresses,
        @Nullable String master,
        String text,
        long count,
        long duration,
        List<String> check,
        List<Event.Source> lines) {
    private static final Pattern HOLE = Pattern.compile("\\{([\\w ]+)}");

    public String code() {
        return kind.code;
    }

    public String message() {
        String message = fill(kind.message, this::value);
        return message.startsWith("the ") ? "T" + message.substring(1) : message;
    }

    /** A command that changes nothing. Words in capitals are for the user to fill in. */
    public String command() {
        Address first = addresses.isEmpty() ? null : addresses.get(0);
        String at = first == null ? "-h HOST -p PORT" : "-h " + Shell.quote(first.host()) + " -p " + first.port();
        return fill(kind.probe.command, hole -> switch (hole) {
            case "at" -> at;
            case "master" -> master == null ? "NAME" : Shell.quote(master);
            case "text" -> Shell.quote(text);
            default -> Shell.program();
        });
    }

    /** Where to run the command, and how to read its answer. */
    public String reading() {
        return fill(kind.probe.reading, this::value);
    }

    private String value(String hole) {
        return switch (hole) {
            case "who" -> Words.list(who);
            case "first" -> who.get(0);
            case "address" ->
                Words.list(addresses.stream().map(Address::toString).toList());
            case "master" -> String.valueOf(master);
            case "text" -> text;
            case "count" -> Long.toString(count);
            case "times" ->
                (count == 1 ? "once" : count == 2 ? "twice" : count + " times") + (who.size() > 1 ? " in all" : "");
            case "duration" -> Words.millis(Math.max(1, Time.millis(duration)));
            // "{a peer}" becomes "3 peers" where there are three addresses.
            default -> addresses.size() > 1 ? Words.count(addresses.size(), hole.substring("a ".length())) : hole;
        };
    }

    private static String fill(String template, UnaryOperator<String> values) {
        return HOLE.matcher(template).replaceAll(hole -> Matcher.quoteReplacement(values.apply(hole.group(1))));
    }
}
