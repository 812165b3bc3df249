package org.sentinelsim.directive;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.ValueType.Shape;
import org.sentinelsim.scenario.Values;

/** The fields of go-redis's {@code FailoverOptions}. As there, 0 stands for the default, and -1 for none. */
public final class GoRedisOptions extends LibraryOptions {
    private static final Pattern DURATION = Pattern.compile("(?:(\\d{1,9}) *\\* *)?time\\.(millisecond|second|minute)");
    private static final Map<String, String> UNITS = Map.of("millisecond", "ms", "second", "s", "minute", "m");
    private static final long READ_TIMEOUT = 3 * Time.SECOND;
    private static final long DIAL_TIMEOUT = 5 * Time.SECOND;

    public final Directive<Long> readTimeout = replyLimit(
            "ReadTimeout", duration(READ_TIMEOUT, Time.NEVER), READ_TIMEOUT, "How long it waits for a reply");

    public final Directive<Long> dialTimeout = connectLimit(
            "DialTimeout",
            new ValueType<>(Shape.TEXT, entry -> read(entry, DIAL_TIMEOUT)),
            DIAL_TIMEOUT,
            "How long it tries to find the master and connect to it");
    public final Directive<Integer> maxRetries = option(
            "MaxRetries",
            Values.integer(-1, MOST_RETRIES).map(retries -> retries == 0 ? 3 : Math.max(0, retries)),
            3,
            "How often a failed command is sent again; -1 for never");
    public final Directive<Long> minRetryBackoff =
            option("MinRetryBackoff", duration(8 * Time.MS, 0), "8ms", "The shortest pause before that");
    public final Directive<Long> maxRetryBackoff =
            option("MaxRetryBackoff", duration(512 * Time.MS, 0), "512ms", "The longest pause before that");
    public final Directive<Integer> poolSize = option(
            "PoolSize",
            Values.integer(1, 1_000_000),
            20,
            "After this many failed dials it tries only once a second. go-redis takes 10 for each CPU; two are assumed");

    GoRedisOptions(Table table) {
        super(table, "go-redis", "9.17.2");
    }

    @Override
    public Map<String, Object> recommended() {
        return inOrder("ReadTimeout", "time.Second", "DialTimeout", "2 * time.Second", "MaxRetries", -1);
    }

    @Override
    public String code(Map<String, Object> options) {
        return "redis.FailoverOptions{" + list(options, ": ") + "}";
    }

    private static ValueType<Long> duration(long usual, long none) {
        return new ValueType<>(Shape.TEXT, entry -> entry.word().equals("-1") ? none : read(entry, usual));
    }

    private static long read(Entry entry, long usual) {
        if (entry.word().equals("0")) return usual;
        Matcher go = DURATION.matcher(entry.word());
        String text = go.matches() ? (go.group(1) == null ? "1" : go.group(1)) + UNITS.get(go.group(2)) : entry.word();
        return Values.duration(Time.MS).read(entry.with(text));
    }
}
