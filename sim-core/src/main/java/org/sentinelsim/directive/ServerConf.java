package org.sentinelsim.directive;

import static org.sentinelsim.scenario.Directive.Trait.FIXED;
import static org.sentinelsim.scenario.Directive.Trait.SIMULATED;
import static org.sentinelsim.scenario.Values.DURATION;
import static org.sentinelsim.scenario.Values.HOST;
import static org.sentinelsim.scenario.Values.SECRET;
import static org.sentinelsim.scenario.Values.TEXT;
import static org.sentinelsim.scenario.Values.YES_NO;
import static org.sentinelsim.scenario.Values.atLeast;
import static org.sentinelsim.scenario.Values.choice;
import static org.sentinelsim.scenario.Values.countOf;
import static org.sentinelsim.scenario.Values.integer;
import static org.sentinelsim.scenario.Values.listOf;
import static org.sentinelsim.scenario.Values.size;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Feature;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.Values;

/** The directives of a master or replica. */
public final class ServerConf {
    public static final Table TABLE = new Table();

    public enum Fsync {
        ALWAYS,
        EVERYSEC,
        NO
    }

    public static final Directive<List<SaveRule>> SAVE = TABLE.row(
            "save",
            SaveRule.TYPE,
            "3600 1 300 100 60 10000",
            "Pairs of seconds and changes after which a snapshot is saved; \"\" for none");
    public static final Directive<Boolean> STOP_WRITES = TABLE.row(
            "stop-writes-on-bgsave-error",
            YES_NO,
            true,
            "Whether it answers writes and PING with MISCONF after a snapshot failed");
    public static final Directive<Boolean> APPENDONLY =
            TABLE.row("appendonly", YES_NO, false, "Whether every write goes to an append-only file");
    public static final Directive<Fsync> APPENDFSYNC = TABLE.row(
            "appendfsync",
            choice(Fsync.values()),
            "everysec",
            "How often that file is synced, which decides what a power-off loses");

    public static final Directive<Integer> REPLICA_PRIORITY =
            TABLE.row("replica-priority slave-priority", atLeast(0), 100, "The lowest is promoted first; 0 never");
    public static final Directive<Boolean> REPLICA_ANNOUNCED =
            TABLE.row("replica-announced", YES_NO, true, "Whether sentinels name this replica to clients");
    public static final Directive<String> ANNOUNCE_IP =
            TABLE.row("replica-announce-ip slave-announce-ip", HOST, "", "The address that its master lists it under");
    public static final Directive<Integer> ANNOUNCE_PORT = TABLE.row(
            "replica-announce-port slave-announce-port",
            integer(0, 65_535),
            0,
            "The port that its master lists it under");
    public static final Directive<Boolean> SERVE_STALE_DATA = TABLE.row(
            "replica-serve-stale-data slave-serve-stale-data",
            YES_NO,
            true,
            "Whether a replica without its master still answers reads");
    public static final Directive<Long> REPL_TIMEOUT = TABLE.row(
            "repl-timeout",
            countOf(Time.SECOND, 1),
            60,
            "Seconds of silence after which either side drops a replication link");
    public static final Directive<Integer> PING_PERIOD = TABLE.row(
            "repl-ping-replica-period repl-ping-slave-period",
            atLeast(1),
            10,
            "Seconds between a master's pings to its replicas");
    public static final Directive<Long> BACKLOG_SIZE = TABLE.derived(
            "repl-backlog-size",
            size(1),
            settings -> settings.engine().has(Feature.LARGE_BACKLOG) ? 10L << 20 : 1L << 20,
            "How much of the stream is kept for partial resyncs");
    public static final Directive<Long> BACKLOG_TTL = TABLE.row(
            "repl-backlog-ttl",
            countOf(Time.SECOND, 0),
            3600,
            "Seconds without replicas after which a master frees its backlog; 0 for never");
    public static final Directive<Boolean> DISKLESS_SYNC = TABLE.derived(
            "repl-diskless-sync",
            YES_NO,
            settings -> settings.engine().has(Feature.DISKLESS_BY_DEFAULT),
            "Whether a full sync streams the snapshot instead of saving it first");
    public static final Directive<Long> DISKLESS_DELAY = TABLE.row(
            "repl-diskless-sync-delay",
            countOf(Time.SECOND, 0),
            5,
            "Seconds that a diskless sync waits for more replicas");
    public static final Directive<Integer> DISKLESS_MAX_REPLICAS = TABLE.row(
                    "repl-diskless-sync-max-replicas",
                    atLeast(0),
                    0,
                    "Waiting replicas that end that wait early; 0 for no such number")
            .onlyWith(Feature.DISKLESS_MAX_REPLICAS);
    public static final Directive<BufferLimit> OUTPUT_BUFFER_LIMIT = TABLE.row(
            "client-output-buffer-limit",
            BufferLimit.TYPE,
            "replica 256mb 64mb 60",
            "How much unsent stream a replica may have: hard limit, soft limit and its seconds");
    public static final Directive<Boolean> RDB_CHANNEL = TABLE.row(
                    "repl-rdb-channel",
                    YES_NO,
                    true,
                    "Whether a replica buffers the stream too during a diskless sync; both sides must say yes")
            .onlyWith(Feature.REPLICA_BUFFERS_SYNC);
    public static final Directive<Long> SYNC_BUFFER_LIMIT = TABLE.row(
                    "replica-full-sync-buffer-limit",
                    size(0),
                    0,
                    "How much it buffers then; 0 for its own hard limit of client-output-buffer-limit")
            .onlyWith(Feature.REPLICA_BUFFERS_SYNC);
    public static final Directive<Integer> MIN_REPLICAS = TABLE.row(
            "min-replicas-to-write min-slaves-to-write",
            atLeast(0),
            0,
            "Good replicas without which a master refuses writes");
    public static final Directive<Long> MAX_LAG = TABLE.row(
            "min-replicas-max-lag min-slaves-max-lag",
            countOf(Time.SECOND, 0),
            10,
            "Whole seconds since its last acknowledgement for which a replica is good");
    public static final Directive<Long> BUSY_THRESHOLD = TABLE.row(
            "busy-reply-threshold lua-time-limit",
            countOf(Time.MS, 0),
            5000,
            "Milliseconds of a script after which the server answers BUSY; 0 for never");
    public static final Directive<Long> SHUTDOWN_TIMEOUT = TABLE.row(
                    "shutdown-timeout",
                    countOf(Time.SECOND, 0),
                    10,
                    "Seconds that a shutdown waits for lagging replicas")
            .onlyWith(Feature.SHUTDOWN_WAITS);
    public static final Directive<ShutdownOptions> ON_SIGTERM = TABLE.row(
                    "shutdown-on-sigterm",
                    ShutdownOptions.TYPE,
                    "default",
                    "Whether a shutdown saves (save, nosave), skips that wait (now), or exits after a failed save (force)")
            .onlyWith(Feature.SHUTDOWN_WAITS);

    public static final Directive<String> REQUIREPASS =
            TABLE.row("requirepass", SECRET, "", "The password of the default user");
    public static final Directive<String> MASTERAUTH =
            TABLE.row("masterauth primaryauth", SECRET, "", "The password that a replica gives its master");
    public static final Directive<String> MASTERUSER =
            TABLE.row("masteruser primaryuser", TEXT, "", "The ACL user that a replica gives its master");
    public static final Directive<List<AclUser>> USERS =
            TABLE.row("user", listOf(AclUser.TYPE), null, "ACL users, each as a name and its rules", FIXED);
    public static final Directive<Map<String, String>> RENAME_COMMAND = TABLE.row(
            "rename-command",
            CommandName.RENAMES,
            null,
            "Commands that go by another name, or by none if it is \"\"",
            FIXED);

    public static final Directive<Long> DATA_SIZE =
            TABLE.row("data-size", size(0), 0, "The size of a snapshot of the data", SIMULATED);
    public static final Directive<Long> SAVE_SPEED =
            TABLE.row("save-speed", size(1), "200mb", "Bytes of snapshot written in a second", SIMULATED);
    public static final Directive<Long> LOAD_SPEED =
            TABLE.row("load-speed", size(1), "100mb", "Bytes of snapshot loaded in a second", SIMULATED);
    public static final Directive<Long> SNAPSHOT_AGE = TABLE.row(
            "snapshot-age",
            DURATION,
            "30s",
            "How old the snapshot on its disk, if it has one, is at time 0",
            SIMULATED);
    public static final Directive<Boolean> OUT_OF_MEMORY = TABLE.row(
            "out-of-memory",
            YES_NO,
            false,
            "Whether it is over its maxmemory with nothing to evict, so that as a master it refuses writes",
            SIMULATED);
    public static final Directive<Optional<Address>> REPLICAOF_ADDRESS = TABLE.row(
            "replicaof-address",
            Values.ADDRESS_OR_NONE,
            "none",
            "What its replicaof line says, if that is not its master's address; 'none' if the line is missing",
            SIMULATED);

    public static final ProcessConf PROCESS = new ProcessConf(TABLE, 6379);

    public static final Directive<Boolean> CLUSTER_ENABLED =
            TABLE.row("cluster-enabled", YES_NO, false, "Whether the servers form a Redis Cluster", FIXED);
    public static final Directive<Long> NODE_TIMEOUT = TABLE.row(
            "cluster-node-timeout",
            countOf(Time.MS, 1),
            15_000,
            "Milliseconds without an answer after which a node is marked PFAIL");
    public static final Directive<Boolean> FULL_COVERAGE = TABLE.row(
            "cluster-require-full-coverage",
            YES_NO,
            true,
            "Whether one slot without a working master stops all others");
    public static final Directive<Integer> VALIDITY_FACTOR = TABLE.row(
            "cluster-replica-validity-factor cluster-slave-validity-factor",
            atLeast(0),
            10,
            "Node timeouts without its master after which a replica no longer stands; 0 for never");
    public static final Directive<Boolean> NO_FAILOVER = TABLE.row(
            "cluster-replica-no-failover cluster-slave-no-failover",
            YES_NO,
            false,
            "Whether a replica stands only on an operator's order");
    public static final Directive<Boolean> REPLICA_MIGRATION = TABLE.row(
            "cluster-allow-replica-migration", YES_NO, true, "Whether a spare replica moves to a master that has none");
    public static final Directive<Integer> MIGRATION_BARRIER = TABLE.row(
            "cluster-migration-barrier", atLeast(0), 1, "Working replicas that a master must keep when one moves away");
    public static final Directive<Distribution> CLUSTER_CONFIG_WRITE = TABLE.row(
            "cluster-config-write",
            Values.DISTRIBUTION,
            "5ms",
            "How long syncing nodes.conf to the disk blocks",
            SIMULATED);

    private ServerConf() {}

    /** Long enough for a server to load its data, and then to take part in a full sync. */
    public static long timeToRecover(Settings server) {
        double slowest = (double) Math.min(server.get(SAVE_SPEED), server.get(LOAD_SPEED));
        return Math.round(3.0 * (double) server.get(DATA_SIZE) / slowest) * Time.SECOND;
    }
}
