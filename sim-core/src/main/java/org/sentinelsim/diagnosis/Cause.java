package org.sentinelsim.diagnosis;

/** A reason why a failover was slow, missing or costly. */
public enum Cause {
    /** Enough sentinels voted in an epoch, but for different candidates. */
    SPLIT_VOTE(
            "Stagger down-after-milliseconds between the sentinels, put sentinel.conf on a faster disk, or lower failover-timeout to shorten the retry."),
    /** An attempt failed because too few of the known sentinels could vote. */
    MAJORITY_UNREACHABLE(
            "Place the sentinels so that a majority survives the fault. Drop those that are gone for good with SENTINEL RESET, on one sentinel at a time."),
    /** The master stayed down and was SDOWN, but never ODOWN. */
    QUORUM_NOT_REACHED(
            "Let the sentinels reach each other, and keep quorum at or below the number that survive the fault. SENTINEL CKQUORUM checks both."),
    /** Another master's election raised the epoch under an attempt. */
    EPOCH_OVERTAKEN(
            "Give each group of sentinels fewer masters that can fail together, or lower failover-timeout to shorten the retry."),
    /** A new outage waited out an earlier attempt. */
    COOL_DOWN("Lower failover-timeout. During an outage, SENTINEL FAILOVER skips the wait."),
    /** TILT held back a sentinel that was needed. */
    TILT(
            "Find what stalls the sentinel or moves its clock: slow name look-ups, a slow disk, CPU limits, a paused machine."),
    /** The leader found no replica fit to promote. */
    NO_GOOD_REPLICA(
            "Keep a connected replica with a replica-priority above 0. During an outage, promote one by hand with REPLICAOF NO ONE."),
    /** The chosen replica did not become master in time. */
    PROMOTION_TIMEOUT(
            "Check that the sentinels can reach the replica and may run MULTI, SLAVEOF, CONFIG REWRITE, CLIENT KILL and EXEC on it."),
    /** The failover ended by time-out, with a replica not yet repointed. */
    STUCK_REPLICA("Read that replica's log. A higher parallel-syncs keeps one replica from holding up the others."),
    /** An operator forced the failover. */
    MANUAL_FAILOVER(
            "Pause writes on the old master first with CLIENT PAUSE WRITE, or use Valkey 9's COORDINATED failover."),
    /** An old master acknowledged a write after its successor was promoted. */
    TWO_MASTERS(
            "Bound the loss with min-replicas-to-write and min-replicas-max-lag, and let clients subscribe to +switch-master."),
    /** A master came back without its data, and its replicas copied that. */
    EMPTY_RESTART("Turn on appendonly, or keep a master without it from restarting before the failover is done."),
    /** The promoted server had not been following the last master. */
    STALE_PROMOTION(
            "Keep a server that was down from being promoted until it has synced, for instance by starting it with replica-priority 0."),
    /** Sentinels share an id, so they do not see each other. */
    DUPLICATE_ID("Remove the 'sentinel myid' line from each copied sentinel.conf and restart that sentinel."),
    /** A password or an ACL refused a command that was needed. */
    AUTH_FAILED(
            "Make auth-pass, masterauth and sentinel-pass match the passwords and ACL users that they are checked against."),
    /** A full sync was cut off and restarted again and again. */
    SYNC_LOOP(
            "Raise client-output-buffer-limit for replicas above write rate x sync time, or repl-timeout above the sync time."),
    /** A restarted master counted as alive while it was still loading. */
    SLOW_LOAD("Set master-reboot-down-after-period, so that a loading master is replaced."),
    /** The servers had recovered, but a client had not. */
    STUCK_CLIENT(
            "Make the client drop its connection and ask a sentinel after a time-out or READONLY, or subscribe to +switch-master."),
    /** Something went wrong, and the evidence does not say what. */
    UNKNOWN("Gather the logs of every sentinel and server, from before the first sign of trouble.");

    private final String advice;

    Cause(String advice) {
        this.advice = advice;
    }

    /** Its name in files and on the command line, such as {@code split-vote}. */
    public String code() {
        return Words.of(this);
    }

    /** What usually cures it. */
    public String advice() {
        return advice;
    }

    /** Whether the sentinels' logs are enough to prove it. */
    public boolean provableFromLogs() {
        return compareTo(STUCK_REPLICA) <= 0;
    }
}
