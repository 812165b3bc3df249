package org.sentinelsim.directive;

import java.util.Map;
import java.util.regex.Matcher;
import org.sentinelsim.directive.Backoff.Growth;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.ValueType.Shape;
import org.sentinelsim.scenario.Values;

/** The properties of Redisson's {@code useSentinelServers()}, and those of its {@code Config} that concern TCP. */
public final class RedissonOptions extends LibraryOptions {
    private static final ValueType<Long> MILLIS = span("ms", "");

    public final Directive<Long> connectTimeout = adopt(ClientConf.IOREDIS.connectTimeout);
    public final Directive<Long> scanInterval =
            option("scanInterval", MILLIS, 1000, "Milliseconds between two questions to a sentinel");
    public final Directive<Integer> retryAttempts =
            option("retryAttempts", Values.integer(0, MOST_RETRIES), 4, "How often it tries again to send a command");
    public final Directive<Long> retryInterval =
            option("retryInterval", MILLIS, 1500, "Milliseconds for a constant retryDelay; unused if not given");
    public final Directive<Backoff> retryDelay = derived(
            "retryDelay",
            new ValueType<>(Shape.TEXT, RedissonOptions::readDelay),
            settings -> settings.has(retryInterval)
                    ? Backoff.constant(settings.get(retryInterval))
                    : new Backoff(Growth.EQUAL_JITTER, Time.SECOND, 2 * Time.SECOND),
            "The time between those tries, as `ConstantDelay(200ms)` or `FullJitterDelay(1s, 2s)`;"
                    + " `EqualJitterDelay(1s, 2s)` if not given");
    public final Directive<Long> pingInterval = option(
            "pingConnectionInterval",
            span("ms", "0"),
            30_000,
            "Milliseconds between PINGs on a connection; 0 for none");
    public final Directive<Integer> idleConnections = option(
            "masterConnectionMinimumIdleSize",
            Values.integer(1, 64),
            24,
            "The connections that it opens, one after another, before it uses a new master");
    public final Directive<Boolean> checkSentinelsList = option(
            "checkSentinelsList", Values.YES_NO, true, "Whether it refuses to start with fewer than two sentinels");
    public final Directive<Boolean> sentinelsDiscovery = option(
            "sentinelsDiscovery",
            Values.YES_NO,
            true,
            "Whether it asks the sentinels that others report as up, and only those");
    public final Directive<Boolean> idempotent = option(
            "idempotent",
            Values.YES_NO,
            false,
            "No option of Redisson's: whether the write is a command that it resends, such as SET, and not RPUSH or INCR");

    RedissonOptions(Table table) {
        super(table, "Redisson", "4.8.0");
    }

    @Override
    public Map<String, Object> recommended() {
        return inOrder(
                "timeout", 1000,
                "connectTimeout", 1000,
                "scanInterval", 200,
                "retryDelay", "new ConstantDelay(Duration.ofMillis(200))");
    }

    @Override
    public String code(Map<String, Object> options) {
        StringBuilder code = new StringBuilder("config.useSentinelServers()");
        options.forEach((key, value) ->
                code.append(".set" + Character.toUpperCase(key.charAt(0)) + key.substring(1) + "(" + value + ")"));
        return code.toString();
    }

    private static Backoff readDelay(Entry entry) {
        Matcher parts = expression(
                entry,
                "(?:new)?(?:constantdelay\\(([^,]+)\\)|(equal|full)jitterdelay\\(([^,]+),([^,]+)\\))",
                "ConstantDelay(DELAY), EqualJitterDelay(BASE, MAX) or FullJitterDelay(BASE, MAX)");
        if (parts.group(1) != null) return Backoff.constant(span(entry, parts.group(1), "", Time.MS));
        return new Backoff(
                parts.group(2).equals("equal") ? Growth.EQUAL_JITTER : Growth.FULL_JITTER,
                span(entry, parts.group(3), "", Time.MS),
                span(entry, parts.group(4), "", Time.MS));
    }
}
