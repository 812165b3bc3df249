package org.sentinelsim.sweep;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/** A number and its unit, which may be empty. */
record Quantity(BigDecimal amount, String unit) {
    private static final Pattern SYNTAX = Pattern.compile("(-?\\d{1,19}(?:\\.\\d{1,9})?)\\s*([a-z%]*)");

    static Optional<Quantity> parse(String text) {
        Matcher parts = SYNTAX.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) return Optional.empty();
        return Optional.of(new Quantity(new BigDecimal(parts.group(1)), parts.group(2)));
    }

    /** The amount in another unit of the same kind. */
    Optional<BigDecimal> in(String other) {
        if (unit.equals(other) || amount.signum() == 0) return Optional.of(amount);
        if (unit.isEmpty() || other.isEmpty()) return Optional.empty();
        return convert(Values.DURATION, other).or(() -> convert(Values.size(0), other));
    }

    private Optional<BigDecimal> convert(ValueType<Long> kind, String other) {
        try {
            long mine = kind.read(new Entry("1" + unit, List.of()));
            long theirs = kind.read(new Entry("1" + other, List.of()));
            return Optional.of(amount.multiply(BigDecimal.valueOf(mine))
                    .divide(BigDecimal.valueOf(theirs), MathContext.DECIMAL64));
        } catch (ScenarioException ofAnotherKind) {
            return Optional.empty();
        }
    }
}
