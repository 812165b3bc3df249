package org.sentinelsim.directive;

import static org.sentinelsim.scenario.Values.DURATION;
import static org.sentinelsim.scenario.Values.SECRET;
import static org.sentinelsim.scenario.Values.TEXT;
import static org.sentinelsim.scenario.Values.YES_NO;
import static org.sentinelsim.scenario.Values.atLeast;
import static org.sentinelsim.scenario.Values.choice;
import static org.sentinelsim.scenario.Values.listOf;

import java.util.List;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/** The settings of HAProxy, under its own names and with the defaults of version 3.2. */
public final class HaproxyConf {
    public static final Role ROLE = new Role("haproxy", "haproxy", 6379, "address", "hostname", "master-name");
    public static final Table TABLE = new Table();

    private static final ValueType<Long> INTERVAL = Values.duration(Time.MS);

    /** What a health check does. */
    public enum Probe {
        /** Only connects. */
        CONNECT,
        /** Sends PING, and expects PONG. */
        PING,
        /** Sends INFO, and expects {@code role:master}. */
        ROLE,
        /** Sends QUIT, and expects OK. */
        QUIT
    }

    public enum Balance {
        ROUNDROBIN,
        FIRST,
        LEASTCONN,
        RANDOM,
        SOURCE
    }

    public enum OnMarkedDown {
        NONE,
        SHUTDOWN_SESSIONS
    }

    public enum OnMarkedUp {
        NONE,
        SHUTDOWN_BACKUP_SESSIONS
    }

    public static final Directive<List<String>> SERVERS = TABLE.row(
            "servers",
            listOf(TEXT),
            null,
            "The servers that it checks and forwards to, in order; all of its master's if not given");
    public static final Directive<List<String>> BACKUP =
            TABLE.row("backup", listOf(TEXT), null, "Those of them that are used only while no other is up");
    public static final Directive<List<Probe>> CHECK = TABLE.row(
            "check",
            listOf(choice(Probe.values())),
            List.of("ping", "role", "quit"),
            "The steps of a health check; with an empty list, every server counts as up");
    public static final Directive<Long> INTER =
            TABLE.row("inter", INTERVAL, "2s", "From the end of one check to the start of the next");
    public static final Directive<Long> FASTINTER = TABLE.derived(
            "fastinter",
            INTERVAL,
            settings -> settings.get(INTER),
            "The same while a server is on its way up or down; inter if not given");
    public static final Directive<Long> DOWNINTER = TABLE.derived(
            "downinter",
            INTERVAL,
            settings -> settings.get(INTER),
            "The same while a server is down; inter if not given");
    public static final Directive<Integer> RISE =
            TABLE.row("rise", atLeast(1), 2, "Passed checks in a row that mark a server up");
    public static final Directive<Integer> FALL =
            TABLE.row("fall", atLeast(1), 3, "Failed checks in a row that mark a server down");
    public static final Directive<Integer> SPREAD_CHECKS = TABLE.row(
            "spread-checks", Values.integer(0, 50), 0, "The percentage by which each interval varies at random");
    public static final Directive<OnMarkedDown> ON_MARKED_DOWN = TABLE.row(
            "on-marked-down",
            choice(OnMarkedDown.values()),
            "none",
            "Whether connections to a server are closed when it is marked down");
    public static final Directive<OnMarkedUp> ON_MARKED_UP = TABLE.row(
            "on-marked-up",
            choice(OnMarkedUp.values()),
            "none",
            "Whether connections to backups are closed when another server is marked up");
    public static final Directive<Balance> BALANCE = TABLE.row(
            "balance",
            choice(Balance.values()),
            "roundrobin",
            "Which server gets a new connection when several are up");
    public static final Directive<Integer> RETRIES =
            TABLE.row("retries", Values.integer(0, 1_000), 3, "How often a failed connect to a server is tried again");
    public static final Directive<Boolean> REDISPATCH =
            TABLE.row("redispatch", YES_NO, false, "Whether such a retry may go to another server");
    public static final Directive<Long> TIMEOUT_CONNECT =
            timeout("connect", "The limit of a connect to a server; 0 for none");
    public static final Directive<Long> TIMEOUT_CLIENT =
            timeout("client", "A connection that is idle for this long is closed; 0 for never");
    public static final Directive<Long> TIMEOUT_SERVER = timeout("server", "The same, counted on the server's side");
    public static final Directive<Long> TIMEOUT_TUNNEL = timeout("tunnel", "Unless 0, it takes the place of those two");
    public static final Directive<Long> TIMEOUT_CHECK =
            timeout("check", "The limit of a check once it has connected; with 0, the whole check may last inter");
    public static final Directive<Boolean> RESOLVERS = TABLE.row(
            "resolvers",
            YES_NO,
            false,
            "Whether it follows a host name to a new address, or looks it up only when it starts");
    public static final Directive<String> USERNAME =
            TABLE.row("username", TEXT, "", "The user that its checks log in as");
    public static final Directive<String> PASSWORD =
            TABLE.row("password", SECRET, "", "The password that its checks send to servers");
    public static final Directive<Integer> ASK_SENTINELS = TABLE.row(
            "ask-sentinels",
            atLeast(0),
            0,
            "A server that is up and that this many sentinels name gets every new connection; with 0 no sentinel is asked");
    public static final Directive<Long> SENTINEL_INTER = TABLE.derived(
            "sentinel-inter",
            INTERVAL,
            settings -> settings.get(INTER),
            "inter for the checks that ask a sentinel; the same if not given");
    public static final Directive<Integer> SENTINEL_RISE =
            TABLE.row("sentinel-rise", atLeast(1), 2, "rise for those checks");
    public static final Directive<Integer> SENTINEL_FALL =
            TABLE.row("sentinel-fall", atLeast(1), 3, "fall for those checks");
    public static final Directive<String> SENTINEL_PASSWORD =
            TABLE.row("sentinel-password", SECRET, "", "The password that those checks send");

    private HaproxyConf() {}

    private static Directive<Long> timeout(String name, String meaning) {
        return TABLE.row("timeout-" + name, DURATION, 0, meaning);
    }
}
