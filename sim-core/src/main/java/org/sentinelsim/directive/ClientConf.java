package org.sentinelsim.directive;

import static org.sentinelsim.scenario.Values.DURATION;
import static org.sentinelsim.scenario.Values.SECRET;
import static org.sentinelsim.scenario.Values.TEXT;
import static org.sentinelsim.scenario.Values.YES_NO;
import static org.sentinelsim.scenario.Values.atLeast;
import static org.sentinelsim.scenario.Values.choice;
import static org.sentinelsim.scenario.Values.duration;
import static org.sentinelsim.scenario.Values.integer;
import static org.sentinelsim.scenario.Values.whole;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.ClientPolicy;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;

/** The directives of a client. Its {@link ClientPolicy} supplies the defaults of those that describe its behaviour. */
public final class ClientConf {
    public static final Table TABLE = new Table();

    public static final Directive<ClientPolicy> POLICY = TABLE.row(
            "policy",
            choice(ClientPolicy.values()),
            "default",
            "How it finds and follows the master; sets the defaults of the settings below");

    public static final Directive<Long> WRITE_EVERY =
            TABLE.row("write-every", duration(1), "100ms", "The pause between a reply and the next write");
    public static final Directive<Integer> WRITES_PER_REQUEST =
            TABLE.row("writes-per-request", integer(1, 1_000_000), 1, "Writes in one pipeline");
    public static final Directive<Long> WRITE_SIZE =
            TABLE.row("write-size", whole(1, 1 << 29), 40, "Bytes that one write adds to the replication stream");
    public static final Directive<Long> TIMEOUT = TABLE.derived(
            "timeout",
            new ValueType<>(ValueType.Shape.DURATION, entry -> LibraryOptions.span(entry, entry.word(), "ms", Time.MS)),
            settings -> switch (settings.get(POLICY)) {
                case JEDIS -> 2 * Time.SECOND;
                case LETTUCE -> 60 * Time.SECOND;
                case REDISSON -> 3 * Time.SECOND;
                default -> Time.SECOND;
            },
            "How long it waits for a reply");
    public static final Directive<Long> CONNECT_TIMEOUT = TABLE.derived(
            "connect-timeout",
            duration(Time.MS),
            settings -> is(settings, ClientPolicy.LETTUCE) ? 10 * Time.SECOND : settings.get(TIMEOUT),
            "How long it waits for a connection; as timeout, but 10s for lettuce");
    public static final Directive<Long> RETRY_AFTER =
            TABLE.row("retry-after", duration(1), "100ms", "The pause after an error");
    public static final Directive<Long> TIMER_SLACK = TABLE.row(
            "timer-slack",
            DURATION,
            "1ms",
            "How much longer than asked that pause lasts; a timer that counts milliseconds and is never early adds one");
    public static final Directive<Long> MAX_BACKOFF = TABLE.derived(
            "max-backoff",
            DURATION,
            settings -> is(settings, ClientPolicy.LETTUCE) ? 30 * Time.SECOND : 0,
            "If not 0, the pause before a reconnect starts at 1ms and doubles up to this");
    public static final Directive<String> VIA = TABLE.row(
            "via", TEXT, "", "The node, such as a proxy, that it always connects to; it then asks no sentinel");
    public static final Directive<String> MONITOR_NAME =
            TABLE.row("monitor-name", TEXT, "", "The name that it asks the sentinels for; its master's if not given");
    public static final Directive<Long> DNS_CACHE = TABLE.derived(
            "dns-cache",
            DURATION,
            settings -> is(settings, ClientPolicy.JEDIS) ? 30 * Time.SECOND : 0,
            "How long it remembers the address of a host name; 30s for jedis, as in the JVM");
    public static final Directive<Boolean> USE_SENTINELS = TABLE.derived(
            "use-sentinels",
            YES_NO,
            settings -> settings.get(VIA).isEmpty(),
            "Whether it knows of the sentinels; if not, it always goes to the first master's name or address");
    public static final Directive<Boolean> SUBSCRIBE = TABLE.derived(
            "subscribe",
            YES_NO,
            settings -> is(settings, ClientPolicy.SUBSCRIBE, ClientPolicy.JEDIS),
            "Whether it listens to every sentinel for +switch-master");
    public static final Directive<Boolean> ASK_ON_RECONNECT = TABLE.derived(
            "ask-on-reconnect",
            YES_NO,
            settings -> !is(settings, ClientPolicy.JEDIS),
            "Whether it asks the sentinels before each connection, or goes to the address it has");
    public static final Directive<Boolean> REMEMBER_SENTINEL = TABLE.derived(
            "remember-sentinel",
            YES_NO,
            settings -> !is(settings, ClientPolicy.JEDIS, ClientPolicy.LETTUCE),
            "Whether the sentinel that answered is asked first next time");
    public static final Directive<Boolean> ASK_NEXT_SENTINEL = TABLE.derived(
            "ask-next-sentinel",
            YES_NO,
            settings -> !is(settings, ClientPolicy.LETTUCE),
            "Whether it asks on when a sentinel lets it in but gives no address");
    public static final Directive<Boolean> REMEMBER_MASTER = TABLE.derived(
            "remember-master",
            YES_NO,
            settings -> is(settings, ClientPolicy.LETTUCE),
            "Whether it reconnects to the last address when no sentinel gives one");
    public static final Directive<Boolean> CHECK_ROLE = TABLE.derived(
            "check-role",
            YES_NO,
            settings -> settings.get(VIA).isEmpty()
                    && !is(settings, ClientPolicy.ASK_ON_CONNECT, ClientPolicy.JEDIS, ClientPolicy.LETTUCE),
            "Whether it checks ROLE on a new connection");
    public static final Directive<Boolean> KEEP_ON_ERROR = TABLE.derived(
            "keep-on-error",
            YES_NO,
            settings -> is(settings, ClientPolicy.ASK_ON_CONNECT, ClientPolicy.JEDIS, ClientPolicy.LETTUCE),
            "Whether it keeps its connection after an error reply");
    public static final Directive<Boolean> KEEP_ON_TIMEOUT = TABLE.derived(
            "keep-on-timeout",
            YES_NO,
            settings -> is(settings, ClientPolicy.KEEP_CONNECTION, ClientPolicy.LETTUCE),
            "Whether it keeps its connection after a time-out");
    public static final Directive<Boolean> READ_FROM_REPLICAS = TABLE.derived(
            "read-from-replicas",
            YES_NO,
            settings -> is(settings, ClientPolicy.READ_REPLICAS),
            "Whether it reads each acknowledged write back from a replica, counting stale_reads");
    public static final Directive<Integer> WAIT_REPLICAS = TABLE.row(
            "wait-replicas",
            atLeast(0),
            0,
            "If not 0, a write counts as acknowledged only once WAIT reports this many replicas");
    public static final Directive<Long> WAIT_TIMEOUT =
            TABLE.row("wait-timeout", DURATION, "500ms", "The time limit of that WAIT; 0 for none");
    public static final Directive<String> USERNAME = TABLE.row("username", TEXT, "", "The ACL user for the servers");
    public static final Directive<String> PASSWORD = TABLE.row("password", SECRET, "", "The password for the servers");
    public static final Directive<String> SENTINEL_USER =
            TABLE.row("sentinel-user sentinelUsername", TEXT, "", "The ACL user for the sentinels");
    public static final Directive<String> SENTINEL_PASS =
            TABLE.row("sentinel-pass sentinelPassword", SECRET, "", "The password for the sentinels");

    public static final Directive<Boolean> TLS = TABLE.row(
            "tls", YES_NO, false, "Whether it connects with TLS; if not given, it speaks what each port does");
    public static final Directive<Boolean> TLS_CERTIFICATE =
            TABLE.row("tls-certificate", YES_NO, true, "Whether it has a certificate to show, when tls is yes");

    public static final RedisPyOptions REDIS_PY = new RedisPyOptions(TABLE);
    public static final IoRedisOptions IOREDIS = new IoRedisOptions(TABLE);
    public static final GoRedisOptions GO_REDIS = new GoRedisOptions(TABLE);
    public static final RedissonOptions REDISSON = new RedissonOptions(TABLE);
    public static final JedisOptions JEDIS = new JedisOptions(TABLE);
    public static final LettuceOptions LETTUCE = new LettuceOptions(TABLE);

    /** The policies that are named after a library. */
    public static final Map<ClientPolicy, LibraryOptions> LIBRARIES = Collections.unmodifiableMap(new EnumMap<>(Map.of(
            ClientPolicy.JEDIS, JEDIS,
            ClientPolicy.LETTUCE, LETTUCE,
            ClientPolicy.REDIS_PY, REDIS_PY,
            ClientPolicy.IOREDIS, IOREDIS,
            ClientPolicy.GO_REDIS, GO_REDIS,
            ClientPolicy.REDISSON, REDISSON)));

    /** The settings that say how a client finds its master and keeps its connection, which a library does in its own way. */
    public static final List<Directive<?>> BEHAVIOURS = List.of(
            MAX_BACKOFF,
            SUBSCRIBE,
            ASK_ON_RECONNECT,
            REMEMBER_SENTINEL,
            ASK_NEXT_SENTINEL,
            REMEMBER_MASTER,
            CHECK_ROLE,
            KEEP_ON_ERROR,
            KEEP_ON_TIMEOUT,
            READ_FROM_REPLICAS);

    private ClientConf() {}

    /** Null if its policy is no library's. */
    public static @Nullable LibraryOptions libraryOf(Settings client) {
        return LIBRARIES.get(client.get(POLICY));
    }

    /** How long a client's write waits for its reply; {@code NEVER} if without limit. */
    public static long timeoutOf(Settings client) {
        LibraryOptions library = libraryOf(client);
        return library == null ? client.get(TIMEOUT) : library.timeout(client);
    }

    /** Whether a directive has any effect on a client. */
    public static boolean takes(Settings client, Directive<?> directive) {
        LibraryOptions library = libraryOf(client);
        if (BEHAVIOURS.contains(directive)) return library == null || library.takesBehaviours();
        return (library != null && library.options().contains(directive))
                || ownersOf(directive).isEmpty();
    }

    /** The libraries that have a directive as an option. */
    public static List<LibraryOptions> ownersOf(Directive<?> directive) {
        return LIBRARIES.values().stream()
                .filter(library -> library.options().contains(directive))
                .toList();
    }

    private static boolean is(Settings settings, ClientPolicy... policies) {
        return Arrays.asList(policies).contains(settings.get(POLICY));
    }
}
