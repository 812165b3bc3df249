package org.sentinelsim.diagnosis;

/** A reason why a failover was slow, missing or costly. */
public enum Cause {
    SPLIT_VOTE(
            "Enough sentinels voted in an epoch, but for different candidates",
            "Stagger down-after-milliseconds between the sentinels, put sentinel.conf on a faster disk, or lower failover-timeout to shorten the retry."),
    MAJORITY_UNREACHABLE(
            "An attempt failed because too few of the known sentinels could vote",
            "Place the sentinels so that a majority survives the fault. Drop those that are gone for good with SENTINEL RESET, on one sentinel at a time."),
    QUORUM_NOT_REACHED(
            "The master stayed down and was SDOWN, but never ODOWN",
            "Let the sentinels reach each other, and keep quorum at or below the number that survive the fault. SENTINEL CKQUORUM checks both."),
    EPOCH_OVERTAKEN(
            "Another master's election raised the epoch under an attempt",
            "Give each group of sentinels fewer masters that can fail together, or lower failover-timeout to shorten the retry."),
    COOL_DOWN(
            "A new outage waited out an earlier attempt",
            "Lower failover-timeout. During an outage, SENTINEL FAILOVER skips the wait."),
    TILT(
            "TILT held back a sentinel that was needed",
            "Find what stalls the sentinel or moves its clock: slow name look-ups, a slow disk, CPU limits, a paused machine."),
    NO_GOOD_REPLICA(
            "The leader found no replica fit to promote",
            "Keep a connected replica with a replica-priority above 0. During an outage, promote one by hand with REPLICAOF NO ONE."),
    PROMOTION_TIMEOUT(
            "The chosen replica did not become master in time",
            "Check that the sentinels can reach the replica and may run MULTI, SLAVEOF, CONFIG REWRITE, CLIENT KILL and EXEC on it."),
    STUCK_REPLICA(
            "The failover ended by time-out, with a replica not yet repointed",
            "Read that replica's log. A higher parallel-syncs keeps one replica from holding up the others."),
    MANUAL_FAILOVER(
            "An operator forced the failover",
            "Pause writes on the old master first with CLIENT PAUSE WRITE, or use Valkey 9's COORDINATED failover."),
    TWO_MASTERS(
            "An old master acknowledged a write after its successor was promoted",
            "Bound the loss with min-replicas-to-write and min-replicas-max-lag, and let clients subscribe to +switch-master."),
    EMPTY_RESTART(
            "A master came back without its data, and its replicas copied that",
            "Turn on appendonly, or keep a master without it from restarting before the failover is done."),
    STALE_PROMOTION(
            "The promoted server had not been following the last master",
            "Keep a server that was down from being promoted until it has synced, for instance by starting it with replica-priority 0."),
    DUPLICATE_ID(
            "Sentinels share an id, so they do not see each other",
            "Remove the 'sentinel myid' line from each copied sentinel.conf and restart that sentinel."),
    AUTH_FAILED(
            "A password or an ACL refused a command that was needed",
            "Make auth-pass, masterauth and sentinel-pass match the passwords and ACL users that they are checked against."),
    SYNC_LOOP(
            "A full sync was cut off and restarted again and again",
            "Raise client-output-buffer-limit for replicas above write rate x sync time, or repl-timeout above the sync time."),
    SLOW_LOAD(
            "A restarted master counted as alive while it was still loading",
            "Set master-reboot-down-after-period, so that a loading master is replaced."),
    STUCK_CLIENT(
            "The servers had recovered, but a client had not",
            "Make the client drop its connection and ask a sentinel after a time-out or READONLY, or subscribe to +switch-master."),
    UNKNOWN(
            "Something went wrong, and the evidence does not say what",
            "Gather the logs of every sentinel and server, from before the first sign of trouble.");

    private final String meaning;
    private final String advice;

    Cause(String meaning, String advice) {
        this.meaning = meaning;
        this.advice = advice;
    }

    /** Its name in files and on the command line, such as {@code split-vote}. */
    public String code() {
        return Words.of(this);
    }

    public String meaning() {
        return meaning;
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
