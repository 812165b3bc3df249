package org.sentinelsim.file;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.scenario.Scenario;

/** Results as JSON, the same bytes on every system. */
public final class Json {
    /** The version of the layout of result files. It rises only if a name goes away or changes its meaning. */
    public static final int FORMAT = 1;

    private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");
    private static final ObjectWriter WRITER = new ObjectMapper()
            .enable(JsonGenerator.Feature.WRITE_BIGDECIMAL_AS_PLAIN)
            .writer(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                            .withArrayEmptySeparator("")
                            .withObjectEmptySeparator(""))
                    .withObjectIndenter(INDENT)
                    .withArrayIndenter(INDENT));

    private Json() {}

    /** The top level of a result, so far with only its {@code format}. */
    public static OrderedMap result() {
        return OrderedMap.of("format", FORMAT);
    }

    /** An array with a value for each item. */
    public static <T, V> List<V> each(List<T> items, Function<T, V> value) {
        return items.stream().map(value).toList();
    }

    /** Maps, lists, records and scalars as indented text that ends with a line break. */
    public static String write(Object value) {
        try {
            return WRITER.writeValueAsString(value) + "\n";
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same on one line, without a line break. */
    public static String line(Object value) {
        return write(value)
                .replaceAll("([\\[{])\n *|\n *(?=[]}])", "$1")
                .replaceAll("\n *", " ")
                .strip();
    }

    /** Each metric by its key, with null for what never happened. */
    public static Map<String, @Nullable Object> metrics(Metrics metrics, @Nullable Scenario scenario) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        boolean ofOneMaster = metrics.masters().isEmpty();
        for (Metric metric : Metric.of(scenario)) {
            if (!ofOneMaster || !metric.isOfCache()) json.put(metric.key(), metrics.get(metric));
        }
        return json;
    }
}
