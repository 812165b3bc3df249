package org.sentinelsim.catalog;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks a directive's values. Each check gives the server's own reason for refusing them, or null. */
record Forms(Release release, String directive, List<String> form) {
    static final String BAD_DIRECTIVE = "Bad directive or wrong number of arguments";
    private static final String WRONG_NUMBER = "wrong number of arguments";
    private static final int MOST_ADDRESSES = 16;

    /** Forms whose values may also come as one quoted word, from Redis 7.0 on. */
    private static final Set<String> LISTS =
            Set.of("any-of", "addresses", "save", "buffer-limits", "oom-scores", "master", "percentiles");

    private static final Pattern MEMORY = Pattern.compile("(-?)(\\d{0,100})(?:([kmg])(b?)|b)?");
    private static final Pattern UNKNOWN_VARIABLE =
            Pattern.compile("\\{(?!(title|listen-addr|server-mode|config-file|port|tls-port|unixsocket)\\})");
    private static final Pattern LEADING_NUMBER = Pattern.compile("\\s*([-+]?\\d+)");

    /** Whether the server takes the line for this directive at all. If not, it is as unknown as a misspelt one. */
    boolean fits(int values) {
        boolean old = release.isRedis6();
        return switch (form.get(0)) {
            case "words" -> values >= 1;
            case "pair" -> values == 2;
            case "retired" -> values == 1;
            case "addresses" -> !old || values >= 1;
            case "master" -> !old || values == 2;
            case "oom-scores" -> !old || values == 3;
            case "buffer-limits" -> !old || values == 4;
            case "octal", "letters" -> !old || values == 1;
            default -> values == 1 || !directive.matches(old ? "include|dir|logfile|cluster-config-file" : "include");
        };
    }

    @Nullable
    String refusal(List<String> written) {
        boolean quoted = !release.isRedis6() && written.size() == 1 && LISTS.contains(form.get(0));
        List<String> values = quoted ? List.of(written.get(0).strip().split("\\s+", -1)) : written;
        return switch (form.get(0)) {
            case "words", "pair" -> null;
            case "any-of" -> anyOf(values);
            case "addresses" -> unless(values.size() <= MOST_ADDRESSES, "Too many bind addresses specified.");
            case "save" -> unless(areSaveRules(values), "Invalid save parameters");
            case "buffer-limits" -> bufferLimits(values);
            case "oom-scores" -> oomScores(values);
            case "master" -> master(values);
            case "percentiles" -> percentiles(values);
            default -> values.size() == 1 ? single(values.get(0)) : WRONG_NUMBER;
        };
    }

    private @Nullable String single(String value) {
        return switch (form.get(0)) {
            case "text", "retired" -> null;
            case "filled" -> unless(!value.isEmpty(), directive + " can't be empty");
            case "yes-no" -> unless(value.matches("(?i)yes|no"), "argument must be 'yes' or 'no'");
            case "one-of" -> anyOf(List.of(value));
            case "integer" -> integer(value);
            case "memory" -> memory(value);
            case "memory-or-percent" -> memoryOrPercent(value);
            case "octal" -> octal(value);
            case "letters" ->
                unless(
                        value.chars().allMatch(letter -> form.get(1).indexOf(letter) >= 0),
                        "Invalid event class character. Use '" + form.get(1) + "'.");
            case "file-name" -> fileName(value);
            case "host-name" ->
                unless(
                        value.matches("[-.A-Za-z0-9]*"),
                        "Hostnames may only contain alphanumeric characters, hyphens or dots");

            case "ipv4" -> unless(value.matches("(\\d+(\\.\\d+){3})?"), "Invalid IPv4 address");
            case "ipv6" -> unless(value.matches("([\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,8})?"), "Invalid IPv6 address");
            case "title" ->
                unless(
                        // Redis tries it with an empty title, and wants some text to be left.
                        !value.replace("{title}", "").isBlank()
                                && !UNKNOWN_VARIABLE
                                        .matcher(value.replace("{{", ""))
                                        .find(),
                        "template format is invalid or contains unknown variables");
            default -> throw new IllegalStateException("releases.txt names no known form for " + directive);
        };
    }

    private @Nullable String anyOf(List<String> values) {
        List<String> choices = form.subList(1, form.size());
        if (values.isEmpty()
                || !values.stream().allMatch(value -> choices.stream().anyMatch(value::equalsIgnoreCase))) {
            return (release.isRedis6() ? "argument" : "argument(s)") + " must be one of the following: "
                    + String.join(", ", choices);
        }
        return unless(
                !values.stream().map(Forms::lower).toList().containsAll(List.of("save", "nosave")),
                "shutdown options SAVE and NOSAVE can't be used simultaneously");
    }

    private @Nullable String integer(String value) {
        boolean parsed = value.matches("0|-?[1-9]\\d{0,19}")
                && (new BigInteger(value).bitLength() < Long.SIZE || isAnyUnsigned());
        return parsed ? range(new BigInteger(value).longValue()) : "argument couldn't be parsed into an integer";
    }

    private @Nullable String memory(String value) {
        Long bytes = bytes(value, form.get(1).startsWith("-"));
        return bytes == null ? "argument must be a memory value" : range(bytes);
    }

    private @Nullable String memoryOrPercent(String value) {
        if (!value.matches("(0|[1-9]\\d{0,17})%"))
            return unless(bytes(value, false) != null, "argument must be a memory or percent value");
        return unless(leadingNumber(value) <= 100, "percentage argument must be less or equal to 100");
    }

    private @Nullable String octal(String value) {
        if (release.isRedis6())
            return unless(!value.matches("(-0*[1-7]|0*[1-7][0-7]{3}).*"), "Invalid socket file permissions");
        if (!value.matches("(\\s*[-+]?[0-7]+)?")) return "argument couldn't be parsed as an octal number";
        return unless(value.matches("\\s*(-0+|\\+?0*[0-7]{0,3})"), "argument must be between 0 and 777 inclusive");
    }

    private @Nullable String fileName(String value) {
        if (value.isEmpty() && form.contains("filled")) return directive + " can't be empty";
        return unless(
                !value.contains("/") && !value.contains("\\"),
                directive + " can't be a path, just a " + (directive.contains("dir") ? "dirname" : "filename"));
    }

    private @Nullable String range(long value) {
        return unless(
                isAnyUnsigned() || (value >= bound(1).longValue() && value <= bound(2).longValue()),
                "argument must be between " + bound(1) + " and " + bound(2) + " inclusive");
    }

    private boolean isAnyUnsigned() {
        return bound(2).bitLength() == Long.SIZE;
    }

    private BigInteger bound(int index) {
        String bound = form.get(index);
        return bound.startsWith("2^")
                ? BigInteger.TWO.pow(Integer.parseInt(bound.substring(2, 4))).subtract(BigInteger.ONE)
                : new BigInteger(bound);
    }

    /** Redis 6.2 reads one rule to a line, and passes over a line that has more. */
    private boolean areSaveRules(List<String> values) {
        if (release.isRedis6())
            return values.size() != 2 || (leadingNumber(values.get(0)) >= 1 && leadingNumber(values.get(1)) >= 0);
        if (values.equals(List.of(""))) return true;
        for (int i = 0; i < values.size(); i++) {
            if (!isBetween(values.get(i), 1 - i % 2, Long.MAX_VALUE)) return false;
        }
        return values.size() % 2 == 0;
    }

    private @Nullable String bufferLimits(List<String> values) {
        if (values.size() % 4 != 0) return "Wrong number of arguments in buffer limit configuration.";
        for (int i = 0; i < values.size(); i += 4) {
            if (!values.get(i).matches("(?i)normal|slave|replica|pubsub"))
                return "Invalid client class specified in buffer limit configuration.";
            boolean valid = release.isRedis6()
                    ? leadingNumber(values.get(i + 3)) >= 0
                    : bytes(values.get(i + 1), false) != null
                            && bytes(values.get(i + 2), false) != null
                            && isBetween(values.get(i + 3), 0, Long.MAX_VALUE);
            if (!valid) return "Error in hard, soft or soft_seconds setting in buffer limit configuration.";
        }
        return null;
    }

    private static @Nullable String oomScores(List<String> values) {
        if (values.size() != 3) return WRONG_NUMBER;
        return unless(
                values.stream().allMatch(value -> isBetween(value, -2000, 2000)),
                "Invalid oom-score-adj-values, elements must be between -2000 and 2000.");
    }

    private static @Nullable String master(List<String> values) {
        if (values.size() != 2) return WRONG_NUMBER;
        return unless(
                String.join(" ", values).equalsIgnoreCase("no one") || isBetween(values.get(1), 0, 65535),
                "Invalid master port");
    }

    private static @Nullable String percentiles(List<String> values) {
        if (values.equals(List.of(""))) return null;
        for (String value : values) {
            if (!value.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?"))
                return "Invalid latency-tracking-info-percentiles parameters";
            if (Double.parseDouble(value) < 0 || Double.parseDouble(value) > 100)
                return "latency-tracking-info-percentiles parameters should sit between [0.0,100.0]";
        }
        return null;
    }

    /** A size such as 64mb. As in the server, a unit alone means 0, and too large a product wraps around. */
    private static @Nullable Long bytes(String value, boolean signed) {
        Matcher size = MEMORY.matcher(lower(value));
        if (!size.matches()
                || (!size.group(1).isEmpty() && (!signed || size.group(2).isEmpty()))) return null;
        long bytes = new BigInteger(size.group(1) + "0" + size.group(2)).longValue();
        int power = size.group(3) == null ? 0 : "kmg".indexOf(size.group(3)) + 1;
        for (int i = 0; i < power; i++) bytes *= size.group(4).isEmpty() ? 1000 : 1024;
        return bytes;
    }

    /** Where the server uses C's strtol, an empty word is 0 and a plus sign or leading zeros do no harm. */
    private static boolean isBetween(String value, long least, long most) {
        return (value.isEmpty() || LEADING_NUMBER.matcher(value).matches())
                && leadingNumber(value) >= least
                && leadingNumber(value) <= most;
    }

    private static double leadingNumber(String value) {
        Matcher number = LEADING_NUMBER.matcher(value);
        return number.lookingAt() ? Double.parseDouble(number.group(1)) : 0;
    }

    static String lower(String word) {
        return word.toLowerCase(Locale.ROOT);
    }

    static @Nullable String unless(boolean fine, String reason) {
        return fine ? null : reason;
    }
}
