package org.sentinelsim.sweep;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sentinelsim.file.Assignment;

/**
 * One varied path of a sweep, or the choice among its scenario files.
 *
 * @param labels each value as it may be printed
 * @param edits what each value changes; empty for the choice among files
 */
public record Axis(String path, List<String> labels, List<Assignment> edits) implements Serializable {
    /** The path of the axis that chooses among files. */
    public static final String SCENARIO = "scenario";

    private static final Pattern RANGE = Pattern.compile("([^:]*)\\.\\.([^:]*)(?::(.*))?");
    private static final String FORMS = "write a,b,c or from..to:step, as in 10000..11000:50 or 1ms..0.1s:10ms";

    /** Reads {@code PATH=a,b,c} or {@code PATH=from..to:step}; a list may hold ranges. */
    public static Axis parse(String text) {
        Assignment typed = Assignment.parse("--vary", text);
        List<String> values = new ArrayList<>();
        for (String item : split(typed.text())) {
            if (item.isEmpty()) throw typed.fail("a value is missing (the empty text is \"\"); " + FORMS);
            Matcher range = RANGE.matcher(item);
            if (item.matches("(?s)[-\\d.].*") && item.contains("..")) values.addAll(expand(typed, range));
            else values.add(item);
            if (values.size() > Sweep.CELLS) throw tooMany(typed);
        }
        if (new HashSet<>(values).size() < values.size()) throw typed.fail("a value is given twice");
        return of(typed.path(), values);
    }

    public static Axis of(String path, List<?> values) {
        List<Assignment> edits = values.stream()
                .map(value -> new Assignment("--vary", path, value.toString()))
                .toList();
        List<String> labels = new ArrayList<>();
        for (Assignment edit : edits) {
            labels.add(edit.shown().equals(edit.text()) ? edit.text() : Assignment.HIDDEN + "-" + (labels.size() + 1));
        }
        return new Axis(path, List.copyOf(labels), edits);
    }

    /** Splits at the commas outside brackets and quotes, so that a value may be a distribution or a list. */
    private static List<String> split(String text) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 0;
        char quote = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (quote != 0) quote = c == quote ? 0 : quote;
            else if (c == '"' || c == '\'') quote = c;
            else if (c == '[' || c == '{') depth++;
            else if (c == ']' || c == '}') depth--;
            else if (c == ',' && depth <= 0) {
                items.add(text.substring(start, i).strip());
                start = i + 1;
            }
        }
        items.add(text.substring(start).strip());
        return items;
    }

    private static List<String> expand(Assignment typed, Matcher range) {
        if (!range.matches()) throw typed.fail("is not a range; " + FORMS);
        if (range.group(3) == null) throw typed.fail("the range needs a step; " + FORMS);
        List<Quantity> parts = Stream.of(range.group(1), range.group(2), range.group(3))
                .map(part -> Quantity.parse(part).orElseThrow(() -> typed.fail("is not a range; " + FORMS)))
                .toList();
        Quantity step = parts.get(2);
        BigDecimal from = parts.get(0).in(step.unit()).orElseThrow(() -> typed.fail("the range's units do not match"));
        BigDecimal to = parts.get(1).in(step.unit()).orElseThrow(() -> typed.fail("the range's units do not match"));
        if (step.amount().signum() <= 0) throw typed.fail("the step must be above 0");
        if (from.compareTo(to) > 0) throw typed.fail("the range must rise; " + FORMS);
        BigDecimal steps = to.subtract(from).divideToIntegralValue(step.amount());
        if (steps.compareTo(BigDecimal.valueOf(Sweep.CELLS)) >= 0) throw tooMany(typed);
        return IntStream.rangeClosed(0, steps.intValue())
                .mapToObj(i -> from.add(step.amount().multiply(BigDecimal.valueOf(i))))
                .map(amount -> amount.stripTrailingZeros().toPlainString() + step.unit())
                .toList();
    }

    private static RuntimeException tooMany(Assignment typed) {
        return typed.fail("has more than " + Sweep.CELLS + " values, the limit on a sweep's cells");
    }

    public int size() {
        return labels.size();
    }

    /** The unit of {@link #positions}: that of the last value, such as {@code ms} or {@code %}, or none. */
    public String unit() {
        return Quantity.parse(labels.get(size() - 1)).map(Quantity::unit).orElse("");
    }

    /** Where each value lies on a chart's scale; empty unless all are amounts of one kind. */
    public List<Double> positions() {
        String unit = unit();
        List<Double> positions = labels.stream()
                .flatMap(label -> Quantity.parse(label).flatMap(quantity -> quantity.in(unit)).stream())
                .map(BigDecimal::doubleValue)
                .toList();
        return positions.size() == size() && !edits.isEmpty() ? positions : List.of();
    }
}
