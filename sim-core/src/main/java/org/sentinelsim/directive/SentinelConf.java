package org.sentinelsim.directive;

import static org.sentinelsim.scenario.Directive.Trait.FIXED;
import static org.sentinelsim.scenario.Directive.Trait.PER_MASTER;
import static org.sentinelsim.scenario.Directive.Trait.SIMULATED;
import static org.sentinelsim.scenario.Values.DISTRIBUTION;
import static org.sentinelsim.scenario.Values.HOST;
import static org.sentinelsim.scenario.Values.SECRET;
import static org.sentinelsim.scenario.Values.TEXT;
import static org.sentinelsim.scenario.Values.YES_NO;
import static org.sentinelsim.scenario.Values.atLeast;
import static org.sentinelsim.scenario.Values.countOf;
import static org.sentinelsim.scenario.Values.integer;
import static org.sentinelsim.scenario.Values.listOf;
import static org.sentinelsim.scenario.Values.matching;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Feature;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/** The directives of a sentinel. */
public final class SentinelConf {
    public static final Table TABLE = new Table();

    private static final ValueType<Long> EPOCH = Values.whole(0, 1L << 53);

    public static final Directive<Integer> QUORUM = TABLE.row(
            "quorum",
            atLeast(1),
            1,
            "Sentinels that must see the master down; if not given, a majority of those that watch it",
            PER_MASTER);
    public static final Directive<Long> DOWN_AFTER = TABLE.row(
            "down-after-milliseconds",
            countOf(Time.MS, 1),
            30_000,
            "How long a PING may go unanswered before SDOWN",
            PER_MASTER);
    public static final Directive<Long> FAILOVER_TIMEOUT = TABLE.row(
            "failover-timeout",
            countOf(Time.MS, 1),
            180_000,
            "Milliseconds that each stage of a failover may take; a retry waits twice this",
            PER_MASTER);
    public static final Directive<Integer> PARALLEL_SYNCS =
            TABLE.row("parallel-syncs", atLeast(0), 1, "Replicas that are repointed at a time", PER_MASTER);
    public static final Directive<Long> REBOOT_DOWN_AFTER = TABLE.row(
                    "master-reboot-down-after-period primary-reboot-down-after-period",
                    countOf(Time.MS, 0),
                    0,
                    "Milliseconds that a restarted master may load before SDOWN; 0 for no limit",
                    PER_MASTER)
            .onlyWith(Feature.REBOOT_PERIOD);
    public static final Directive<String> AUTH_PASS =
            TABLE.row("auth-pass", SECRET, "", "The password for the master and its replicas", PER_MASTER);
    public static final Directive<String> AUTH_USER =
            TABLE.row("auth-user", TEXT, "", "The ACL user for the master and its replicas", PER_MASTER);
    public static final Directive<Map<String, String>> RENAME_COMMAND = TABLE.row(
            "rename-command",
            CommandName.RENAMES,
            null,
            "The names under which the servers know renamed commands",
            PER_MASTER);
    public static final Directive<String> NOTIFICATION_SCRIPT = TABLE.row(
            "notification-script", TEXT, "", "Called, in simulation only, for every warning event", PER_MASTER);
    public static final Directive<String> RECONFIG_SCRIPT = TABLE.row(
            "client-reconfig-script", TEXT, "", "Called, in simulation only, when the master changes", PER_MASTER);

    public static final Directive<String> MONITOR_NAME = TABLE.derived(
            "monitor-name",
            Values.MASTER_NAME,
            settings -> "",
            "The name in its monitor line, if that is not the master's name",
            PER_MASTER,
            SIMULATED);
    public static final Directive<Optional<Address>> MONITOR_ADDRESS = TABLE.derived(
            "monitor-address",
            Values.ADDRESS.map(Optional::of),
            settings -> Optional.empty(),
            "The address in its monitor line, if that is not the master's address",
            PER_MASTER,
            SIMULATED);
    public static final Directive<List<Address>> KNOWN_REPLICAS = TABLE.row(
            "known-replica known-slave",
            listOf(Values.ADDRESS),
            null,
            "The replicas that its config file lists, each as host:port",
            PER_MASTER,
            FIXED);
    public static final Directive<List<KnownSentinel>> KNOWN_SENTINELS = TABLE.row(
            "known-sentinel",
            listOf(KnownSentinel.TYPE),
            null,
            "The peers that its config file lists, each as host:port and an id",
            PER_MASTER,
            FIXED);
    public static final Directive<Long> CONFIG_EPOCH = TABLE.row(
            "config-epoch", EPOCH, 0, "The epoch of the last failover that its config file records", PER_MASTER, FIXED);
    public static final Directive<Long> LEADER_EPOCH = TABLE.row(
            "leader-epoch", EPOCH, 0, "The epoch of the last vote that its config file records", PER_MASTER, FIXED);
    public static final Directive<Long> CURRENT_EPOCH =
            TABLE.row("current-epoch", EPOCH, 0, "The highest epoch that its config file records", FIXED);
    public static final Directive<String> MYID = TABLE.row(
            "myid",
            matching("([0-9a-fA-F]{40})?", "40 hexadecimal digits in quotes"),
            "",
            "The sentinel's id; if not given, a random one",
            FIXED);
    public static final Directive<String> ANNOUNCE_IP =
            TABLE.row("announce-ip", HOST, "", "The address that peers are told to use");
    public static final Directive<Integer> ANNOUNCE_PORT =
            TABLE.row("announce-port", integer(0, 65_535), 0, "The port that peers are told to use");
    public static final Directive<Boolean> RESOLVE_HOSTNAMES =
            TABLE.row("resolve-hostnames", YES_NO, false, "Whether host names are accepted and looked up");
    public static final Directive<Boolean> ANNOUNCE_HOSTNAMES =
            TABLE.row("announce-hostnames", YES_NO, false, "Whether names are passed on in place of IP addresses");
    public static final Directive<String> REQUIREPASS =
            TABLE.row("requirepass", SECRET, "", "The sentinel's own password, which it also offers to peers", FIXED);
    public static final Directive<List<AclUser>> USERS =
            TABLE.row("user", listOf(AclUser.TYPE), null, "ACL users, each as a name and its rules", FIXED);
    public static final Directive<String> SENTINEL_USER =
            TABLE.row("sentinel-user", TEXT, "", "The ACL user for peers");
    public static final Directive<String> SENTINEL_PASS =
            TABLE.row("sentinel-pass", SECRET, "", "The password for peers");
    public static final Directive<Boolean> DENY_SCRIPTS_RECONFIG =
            TABLE.row("deny-scripts-reconfig", YES_NO, true, "Whether SENTINEL SET refuses to change a script", FIXED);

    public static final Directive<Distribution> CONFIG_WRITE = TABLE.row(
            "config-write", DISTRIBUTION, "5ms", "How long one rewrite of sentinel.conf blocks the process", SIMULATED);
    public static final Directive<Integer> DEAD_PEERS =
            TABLE.row("dead-peers", integer(0, 100), 0, "Sentinels in its config file that no longer exist", SIMULATED);
    public static final Directive<Distribution> SCRIPT_RUNTIME =
            TABLE.row("script-runtime", DISTRIBUTION, "10ms", "How long a script takes", SIMULATED);
    public static final Directive<Integer> SCRIPT_EXIT =
            TABLE.row("script-exit", integer(0, 255), 0, "A script's exit status; 1 asks for a retry", SIMULATED);

    public static final ProcessConf PROCESS = new ProcessConf(TABLE, 26379, FIXED);

    private SentinelConf() {}
}
