package org.sentinelsim.diagnosis;

/** What to look at for each cause. None of it changes anything, so none of it needs to have been tried. */
final class Checks {
    private Checks() {}

    static String of(Cause cause, String master) {
        return switch (cause) {
            case SPLIT_VOTE, EPOCH_OVERTAKEN, COOL_DOWN, LEADER_LOST ->
                "Run SENTINEL MASTER " + master
                        + " on each sentinel, and compare down-after-milliseconds and failover-timeout. A retry waits twice failover-timeout.";
            case MAJORITY_UNREACHABLE, QUORUM_NOT_REACHED, SLOW_QUORUM ->
                "Run SENTINEL CKQUORUM " + master + " and SENTINEL SENTINELS " + master
                        + " on each sentinel, to see which peers it counts and which of them it cannot reach.";
            case NO_SENTINEL ->
                "See whether any sentinel is running, and what would start one again. Without one, no master is ever replaced.";
            case TILT ->
                "Run INFO sentinel on each sentinel to see whether it is in TILT, and look for what stalls it: slow name look-ups, a slow disk, CPU limits or a paused machine.";
            case NO_GOOD_REPLICA ->
                "Run ROLE on the master first, as it may be alive. Then SENTINEL REPLICAS " + master
                        + " on a sentinel shows the flags, slave-priority and master-link-down-time of each replica.";
            case PROMOTION_TIMEOUT ->
                "Run ROLE on that replica. If it answers, run ACL LOG, and look for rename-command in its config: a sentinel sends it MULTI, SLAVEOF, CONFIG REWRITE, CLIENT KILL and EXEC.";
            case STUCK_REPLICA, SYNC_LOOP ->
                "Run INFO replication on that replica, and read its log and its master's, to see why it does not sync.";
            case MANUAL_FAILOVER -> "Run ROLE on each server, to confirm that only one is master.";
            case TWO_MASTERS, UNREPLICATED_WRITES, STALE_PROMOTION, NEW_MASTER_DOWN, MASTER_IS_REPLICA ->
                "Run INFO replication on each server, to see which are masters and how far behind each replica is.";
            case EMPTY_RESTART ->
                "Run DBSIZE and INFO persistence on the master, to see what it holds and what it saves. Copy any older snapshot before it is overwritten.";
            case DUPLICATE_ID -> "Compare the 'sentinel myid' lines of the sentinels' config files.";
            case AUTH_FAILED ->
                "Run ACL LOG on the node that refused, and compare its password and users with the caller's.";
            case SLOW_LOAD -> "Run INFO persistence on the master, to see how far the load has got.";
            case STUCK_CLIENT, CLIENT_CUT_OFF ->
                "Run CLIENT LIST on each server to see where the application is connected, and PING the master from the application's host.";
            case WRITES_REFUSED, WRITES_PAUSED ->
                "Run INFO on the master: it shows its replicas, its memory, its last save and its blocked clients.";
            case SLOW_PROXY, PROXY_UNAVAILABLE, PROXY_TO_REPLICA, PROXY_TWO_MASTERS ->
                "Read HAProxy's log or its stats page, to see which servers it has up and how each last check ended.";
            case STALE_SESSION ->
                "Run 'show sess' on HAProxy's stats socket, to see which server each connection leads to.";
            case BROKEN_MIGRATION -> "Run CLUSTER COUNTKEYSINSLOT for that slot on its old and its new master.";
            case FALSE_FAILOVER, MASTER_FLAPPING ->
                "Read the log of that server, and run SLOWLOG GET and LATENCY LATEST on it, to see what stops it.";
            case ALL_SERVERS_DOWN ->
                "Check the master before you promote anything: run ROLE on it from a sentinel's host, with the sentinel's auth-pass. If it is alive, a promotion by hand makes two masters.";
            case FAILED_TO_START -> "Read the last lines of its log, which name what it refused.";
            case CONNECTION_DENIED ->
                "Send that node PING from the caller's host, and compare the protected-mode, maxclients and TLS settings of the two.";
            case WRONG_ADDRESS ->
                "Send PING to that address from the caller's host, and compare it with the node's bind, its port and the address that it announces.";
            case WRONG_NAME ->
                "Run SENTINEL MASTERS on each sentinel, and compare the names with the one that the clients ask for.";
            case DISK_FULL -> "Look at the free space of that server's disk, and run INFO persistence on it.";
            case HANDOVER_FAILED ->
                "Compare the preStop hooks of the two containers in kubectl get statefulset -o yaml, and look for FailedPreStopHook in kubectl get events.";
            case SCRIPT_FAILOVER, OWN_REPLICA, MASTER_BY_SCRIPT ->
                "Read what that pod's start script printed with kubectl logs, and run INFO replication on each server.";
            case PROBE_KILL ->
                "Run kubectl describe pod on that pod, to see its probes, what they were answered and its restarts.";
            case ALL_PODS_DOWN, POD_STUCK ->
                "Run kubectl get pods -o wide and kubectl get events, to see what each pod is waiting for.";
            case ADDRESS_REUSED ->
                "Run SENTINEL REPLICAS and SENTINEL SENTINELS on each sentinel, and compare the addresses with kubectl get pods -A -o wide.";
            case DATABASE_OVERLOAD ->
                "Look at the chart of misses in the report, to see when they came and of which kind they were.";
            case RUN_TOO_SHORT -> "Run it again with a longer duration, to see how it ends.";
            case UNKNOWN ->
                "Run SENTINEL MASTER " + master
                        + " on each sentinel, and read the logs of every sentinel and server from before the first sign of trouble.";
        };
    }
}
