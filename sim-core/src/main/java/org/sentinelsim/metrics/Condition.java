package org.sentinelsim.metrics;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sentinelsim.scenario.Nearest;
import org.sentinelsim.scenario.ScenarioException;

/** A test of one metric, such as {@code writes_lost>0}, {@code final_master=r1} or {@code failover_ms=never}. */
public record Condition(Metric metric, String operator, String value) {
    private static final Pattern SYNTAX = Pattern.compile("\\s*(\\w+)\\s*(<=|>=|!=|==|=|<|>)\\s*([^\\s<>=!]+)\\s*");
    private static final String NEVER = "never";

    /**
     * Reads a condition.
     *
     * @throws ScenarioException if its syntax, metric or value is wrong
     */
    public static Condition parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw new ScenarioException("'" + text + "' is not a condition: write a metric, one of = != < <= > >=,"
                    + " and a value, as in writes_lost>0");
        }
        Metric metric = Metric.named(parts.group(1))
                .orElseThrow(() -> new ScenarioException(Nearest.unknown(
                        "metric",
                        parts.group(1),
                        Arrays.stream(Metric.values()).map(Metric::key).toList())));
        String operator = parts.group(2).equals("==") ? "=" : parts.group(2);
        String value = metric.kind() == Metric.Kind.NODE
                ? parts.group(3)
                : parts.group(3).toLowerCase(Locale.ROOT);
        boolean equality = operator.equals("=") || operator.equals("!=");
        String problem = switch (metric.kind()) {
            case NODE -> equality ? null : "can only be compared with = or !=";
            case FLAG -> equality && value.matches("true|false") ? null : "is =true or =false";
            default -> value.matches("never|-?\\d{1,18}(\\.\\d+)?") ? null : "takes a plain number or 'never'";
        };
        if (problem != null) throw new ScenarioException("in '" + text.strip() + "': " + metric.key() + " " + problem);
        return new Condition(metric, operator, value);
    }

    /** A time that never came is infinite. A count that was not taken, such as writes without a client, has no size. */
    public boolean holds(Metrics metrics) {
        Object actual = metrics.get(metric);
        boolean untaken = actual == null && metric.kind() != Metric.Kind.TIME;
        if (untaken || metric.kind() == Metric.Kind.NODE || metric.kind() == Metric.Kind.FLAG) {
            boolean equal = value.equals(actual == null ? NEVER : actual.toString());
            return operator.equals(equal ? "=" : "!=");
        }
        double left = metrics.number(metric);
        double right = value.equals(NEVER) ? Double.POSITIVE_INFINITY : Double.parseDouble(value);
        return switch (operator) {
            case "<" -> left < right;
            case "<=" -> left <= right;
            case ">" -> left > right;
            case ">=" -> left >= right;
            case "=" -> left == right;
            default -> left != right;
        };
    }

    @Override
    public String toString() {
        return metric.key() + operator + value;
    }
}
