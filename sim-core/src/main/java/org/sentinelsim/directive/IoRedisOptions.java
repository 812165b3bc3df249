package org.sentinelsim.directive;

import java.util.Map;
import java.util.regex.Matcher;
import org.sentinelsim.directive.Backoff.Growth;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.ValueType.Shape;
import org.sentinelsim.scenario.Values;

/** The options of ioredis's {@code new Redis({sentinels, name, ...})}. */
public final class IoRedisOptions extends LibraryOptions {
    private static final ValueType<Long> MILLIS = span("ms", "undefined");
    private static final ValueType<Backoff> STRATEGY = new ValueType<>(Shape.TEXT, IoRedisOptions::readStrategy);

    /** What {@code reconnectOnError} returns for READONLY; the ordinals are ioredis's own. */
    public enum OnReadOnly {
        STAY,
        RECONNECT,
        RECONNECT_AND_RESEND
    }

    public final Directive<Boolean> failoverDetector = option(
            "failoverDetector",
            Values.YES_NO,
            false,
            "Whether it disconnects when a sentinel publishes +switch-master");
    public final Directive<Long> commandTimeout = replyLimit(
            "commandTimeout", MILLIS, Time.NEVER, "Milliseconds after which a command fails; the connection stays");

    public final Directive<Long> socketTimeout = option(
            "socketTimeout", MILLIS, "undefined", "Milliseconds without a reply after which it closes the connection");
    public final Directive<Long> connectTimeout =
            connectLimit("connectTimeout", MILLIS, 10 * Time.SECOND, "Milliseconds that it waits for a connection");

    public final Directive<Long> disconnectTimeout =
            option("disconnectTimeout", MILLIS, 2000, "Milliseconds that it waits for a server to close its end");
    public final Directive<Long> sentinelCommandTimeout =
            option("sentinelCommandTimeout", MILLIS, "undefined", "Milliseconds that it waits for a sentinel's answer");
    public final Directive<Long> keepAlive =
            option("keepAlive", span("ms", "null"), 30_000, "Milliseconds of silence before TCP probes the connection");
    public final Directive<Backoff> retryStrategy = derived(
            "retryStrategy",
            STRATEGY,
            settings -> new Backoff(Growth.EXPONENTIAL, 25 * Time.MS, 5 * Time.SECOND),
            "The pause before a reconnect, as `() => 200` or `(times) => Math.min(times * 50, 2000)`; if not given, it"
                    + " doubles from 50 ms to 5 s, plus up to 200 ms");
    public final Directive<Backoff> sentinelRetryStrategy = derived(
            "sentinelRetryStrategy",
            STRATEGY,
            settings -> new Backoff(Growth.LINEAR, 10 * Time.MS, Time.SECOND),
            "The pause after no sentinel has answered, written likewise; if not given, it grows by 10 ms to 1 s");
    public final Directive<Integer> maxRetriesPerRequest = option(
            "maxRetriesPerRequest",
            new ValueType<>(
                    Shape.TEXT,
                    entry -> entry.value() == null || entry.word().equals("null")
                            ? -1
                            : Values.integer(0, MOST_RETRIES).read(entry)),
            20,
            "The reconnects that a waiting command sits out before it fails, or null");
    public final Directive<OnReadOnly> reconnectOnError = derived(
            "reconnectOnError",
            new ValueType<>(Shape.TEXT, IoRedisOptions::readOnError),
            settings -> OnReadOnly.STAY,
            "`(err) => err.message.includes(\"READONLY\")`, with `&& 2` to resend as well; if not given, the"
                    + " connection stays");
    public final Directive<Boolean> enableOfflineQueue =
            option("enableOfflineQueue", Values.YES_NO, true, "Whether a command waits for a connection, or fails");
    public final Directive<Boolean> autoResend = option(
            "autoResendUnfulfilledCommands",
            Values.YES_NO,
            true,
            "Whether a command without a reply is sent again on the next connection");
    public final Directive<Boolean> enableReadyCheck = option(
            "enableReadyCheck",
            Values.YES_NO,
            true,
            "Whether it checks that a server has loaded its data and is a master");
    public final Directive<Boolean> updateSentinels = option(
            "updateSentinels", Values.YES_NO, true, "Whether it learns of other sentinels from those that it asks");

    IoRedisOptions(Table table) {
        super(table, "ioredis", "6.2.0");
    }

    @Override
    public long timeout(Settings settings) {
        return Math.min(settings.get(commandTimeout), settings.get(socketTimeout));
    }

    @Override
    public Map<String, Object> recommended() {
        return inOrder(
                "failoverDetector", true,
                "socketTimeout", 1000,
                "connectTimeout", 1000,
                "sentinelCommandTimeout", 500,
                "retryStrategy", "() => 200");
    }

    @Override
    public String code(Map<String, Object> options) {
        return "new Redis({ sentinels, name, " + list(options, ": ") + " })";
    }

    private static Backoff readStrategy(Entry entry) {
        Matcher parts = expression(
                entry,
                "(?:\\(\\w*\\)|\\w+)=>(?:(\\d{1,8})|math\\.min\\([a-z]+\\*(\\d{1,8}),(\\d{1,8})\\))",
                "() => MS, or (times) => Math.min(times * MS, MS)");
        return parts.group(1) != null
                ? Backoff.constant(span(entry, parts.group(1), "ms", 0))
                : new Backoff(
                        Growth.LINEAR, span(entry, parts.group(2), "ms", 0), span(entry, parts.group(3), "ms", 0));
    }

    private static OnReadOnly readOnError(Entry entry) {
        Matcher parts = expression(
                entry,
                "\\(?\\w+\\)?=>\\w+\\.message\\.(?:includes|startswith)\\(['\"]readonly['\"]\\)(&&2|\\?2:false)?",
                "(err) => err.message.includes(\"READONLY\"), with && 2 after it to resend the command");
        return parts.group(1) == null ? OnReadOnly.RECONNECT : OnReadOnly.RECONNECT_AND_RESEND;
    }
}
