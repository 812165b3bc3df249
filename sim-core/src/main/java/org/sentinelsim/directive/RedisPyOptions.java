package org.sentinelsim.directive;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import org.sentinelsim.directive.Backoff.Growth;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.ValueType.Shape;
import org.sentinelsim.scenario.Values;

/** The keyword arguments of redis-py's {@code Sentinel(...)}, which {@code master_for} passes on. */
public final class RedisPyOptions extends LibraryOptions {
    /** What {@code Redis(...)} has unless told otherwise. The connections of {@code master_for} do not get it. */
    public static final Retry PLAIN_RETRY =
            new Retry(new Backoff(Growth.JITTER_THEN_CAP, Time.SECOND, 10 * Time.SECOND), 3);

    private static final ValueType<Long> SECONDS = span("s", "none");
    private static final ValueType<Retry> RETRY = new ValueType<>(Shape.TEXT, RedisPyOptions::readRetry);
    private static final Map<String, Growth> BACKOFFS = Map.of(
            "exponential", Growth.EXPONENTIAL,
            "fulljitter", Growth.FULL_JITTER,
            "equaljitter", Growth.EQUAL_JITTER,
            "exponentialwithjitter", Growth.JITTER_THEN_CAP);

    /** The arguments for the connections to the sentinels. */
    public record SentinelKwargs(long timeout, long connectTimeout, Retry retry) {}

    public final Directive<Long> socketTimeout =
            replyLimit("socket_timeout", SECONDS, Time.NEVER, "Seconds that it waits for a reply, or None");
    public final Directive<Long> socketConnectTimeout = derived(
            "socket_connect_timeout",
            SECONDS,
            settings ->
                    settings.get(settings.has(ClientConf.CONNECT_TIMEOUT) ? ClientConf.CONNECT_TIMEOUT : socketTimeout),
            "Seconds that it waits for a connection; as socket_timeout if not given");
    public final Directive<Boolean> socketKeepalive =
            option("socket_keepalive", Values.YES_NO, false, "Whether TCP probes an idle connection");
    public final Directive<Keepalive> keepaliveOptions = derived(
            "socket_keepalive_options",
            new ValueType<>(Shape.TEXT_MAP, RedisPyOptions::readKeepalive),
            settings -> Keepalive.LINUX,
            "A map of TCP_KEEPIDLE, TCP_KEEPINTVL and TCP_KEEPCNT; Linux's values if not given");
    public final Directive<Boolean> retryOnTimeout = option(
            "retry_on_timeout", Values.YES_NO, false, "Without retry, whether a failed command is sent once more");
    public final Directive<Retry> retry = derived(
            "retry",
            RETRY,
            settings -> !settings.get(ClientConf.USE_SENTINELS)
                    ? PLAIN_RETRY
                    : new Retry(Backoff.constant(0), settings.get(retryOnTimeout) ? 1 : 0),
            "Such as `Retry(ExponentialBackoff(cap=1, base=0.1), 3)`; no retry if not given, but three without sentinels");
    public final Directive<Optional<SentinelKwargs>> sentinelKwargs = derived(
            "sentinel_kwargs",
            new ValueType<>(Shape.TEXT_MAP, entry -> Optional.of(readSentinelKwargs(entry))),
            settings -> Optional.empty(),
            "A map of socket_timeout, socket_connect_timeout and retry for the sentinels; if not given, they get"
                    + " the socket options above and three retries");

    RedisPyOptions(Table table) {
        super(table, "redis-py", "7.4.0");
    }

    @Override
    public Map<String, Object> recommended() {
        return inOrder(
                "socket_timeout",
                1,
                "sentinel_kwargs",
                inOrder("socket_timeout", 0.5, "retry", "Retry(NoBackoff(), 0)"));
    }

    @Override
    public String code(Map<String, Object> options) {
        Map<String, Object> python = new LinkedHashMap<>();
        options.forEach((key, value) -> python.put(key, value instanceof Map<?, ?> map ? dictionary(map) : value));
        return "Sentinel(sentinels, " + list(python, "=") + ")";
    }

    private static String dictionary(Map<?, ?> map) {
        List<String> items = new ArrayList<>();
        map.forEach((key, value) -> items.add('"' + key.toString() + "\": " + value));
        return "{" + String.join(", ", items) + "}";
    }

    private static SentinelKwargs readSentinelKwargs(Entry entry) {
        entry.named().forEach((key, value) -> {
            if (key.equals("password")) throw value.fail("give the sentinels' password as sentinel-pass");
            if (key.equals("username")) throw value.fail("give the user for the sentinels as sentinel-user");
        });
        Map<String, Entry> given = entry.fields(List.of("socket_timeout", "socket_connect_timeout", "retry"));
        long timeout = SECONDS.readOr(given.get("socket_timeout"), Time.NEVER);
        return new SentinelKwargs(
                timeout,
                SECONDS.readOr(given.get("socket_connect_timeout"), timeout),
                RETRY.readOr(given.get("retry"), PLAIN_RETRY));
    }

    private static Keepalive readKeepalive(Entry entry) {
        Map<String, Entry> given = entry.fields(List.of("tcp_keepidle", "tcp_keepintvl", "tcp_keepcnt"));
        return new Keepalive(
                Keepalive.SECONDS.readOr(given.get("tcp_keepidle"), Keepalive.LINUX.idle()),
                Keepalive.SECONDS.readOr(given.get("tcp_keepintvl"), Keepalive.LINUX.interval()),
                Keepalive.PROBES.readOr(given.get("tcp_keepcnt"), Keepalive.LINUX.probes()));
    }

    private static Retry readRetry(Entry entry) {
        String argument = "(?:(cap|base|backoff)=)?(" + NUMBER + ")";
        Matcher parts = expression(
                entry,
                "retry\\((?:backoff=)?(no|constant|exponential|fulljitter|equaljitter|exponentialwithjitter)backoff\\("
                        + "(?:" + argument + "(?:," + argument + ")?)?\\),(?:retries=)?(-1|\\d{1,6})\\)",
                "Retry(BACKOFF, RETRIES), with NoBackoff, ConstantBackoff, ExponentialBackoff, FullJitterBackoff,"
                        + " EqualJitterBackoff or ExponentialWithJitterBackoff");
        Map<String, Long> seconds = new LinkedHashMap<>(Map.of("cap", 512 * Time.MS, "base", 8 * Time.MS));
        boolean constant = parts.group(1).equals("constant");
        if (constant && parts.group(3) == null) throw entry.fail("ConstantBackoff needs its pause in seconds");
        List<String> positions = List.of(constant ? "backoff" : "cap", "base");
        for (int i = 0; i < 2 && parts.group(3 + 2 * i) != null; i++) {
            String name = Objects.toString(parts.group(2 + 2 * i), positions.get(i));
            seconds.put(name, span(entry, parts.group(3 + 2 * i), "s", 0));
        }
        Growth growth = BACKOFFS.get(parts.group(1));
        return new Retry(
                growth == null
                        ? Backoff.constant(seconds.getOrDefault("backoff", 0L))
                        : new Backoff(growth, seconds.getOrDefault("base", 0L), seconds.getOrDefault("cap", 0L)),
                Integer.parseInt(parts.group(6)));
    }
}
