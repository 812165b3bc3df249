package org.sentinelsim.directive;

import static org.sentinelsim.scenario.Values.DURATION;
import static org.sentinelsim.scenario.Values.SHARE;
import static org.sentinelsim.scenario.Values.YES_NO;
import static org.sentinelsim.scenario.Values.choice;
import static org.sentinelsim.scenario.Values.duration;
import static org.sentinelsim.scenario.Values.integer;

import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.Values;

/** The directives of an application that uses the masters as a cache. */
public final class CacheConf {
    public static final Table TABLE = new Table();

    /** What the cache holds at time 0. */
    public enum Start {
        /** What it would after a long time under these reads. */
        STEADY,
        /** Every key, loaded at that moment. */
        PRELOADED,
        EMPTY
    }

    /** How a key is given to one of several masters. */
    public enum Sharding {
        MODULO,
        RING,
        SLOTS
    }

    public static final Directive<Integer> READS_PER_SECOND = TABLE.row(
            "reads-per-second", integer(1, 10_000_000), 10_000, "The mean rate of reads, which come at random");
    public static final Directive<Integer> KEYS =
            TABLE.row("keys", integer(1, Limits.KEYS), 100_000, "Keys that the database has");
    public static final Directive<Double> ZIPF = TABLE.row(
            "zipf", Values.number(5), 1, "The n-th hottest key is read in proportion to 1/n^zipf; 0 for evenly");
    public static final Directive<Long> TTL =
            TABLE.row("ttl", duration(Time.MS), "5m", "How long after it was loaded a key expires");
    public static final Directive<Double> TTL_JITTER =
            TABLE.row("ttl-jitter", SHARE, 0, "Each time to live is longer or shorter at random, by up to this share");
    public static final Directive<Start> START =
            TABLE.row("start", choice(Start.values()), "steady", "What the cache holds at time 0");
    public static final Directive<Boolean> LOCK = TABLE.row(
            "lock", YES_NO, false, "Whether a read waits for a running query of its key instead of sending another");
    public static final Directive<Double> ABSENT_READS =
            TABLE.row("absent-reads", SHARE, 0, "The share of reads that ask for keys that exist nowhere");
    public static final Directive<Integer> ABSENT_KEYS = TABLE.row(
            "absent-keys", integer(1, Limits.KEYS), 100_000, "How many such keys those reads are spread over, evenly");
    public static final Directive<Long> ABSENCE_TTL =
            TABLE.row("absence-ttl", DURATION, 0, "How long it is cached that a key does not exist; 0 for not at all");
    public static final Directive<Double> BLOOM_FALSE_POSITIVES = TABLE.row(
            "bloom-false-positives",
            SHARE,
            1,
            "The share of absent keys that a Bloom filter lets through; 100% for no filter");
    public static final Directive<Integer> MAX_IN_FLIGHT = TABLE.row(
            "max-in-flight",
            integer(1, 1_000_000),
            1_000_000,
            "Reads that may wait at once, for Redis or the database; more are refused");
    public static final Directive<Sharding> SHARDING =
            TABLE.row("sharding", choice(Sharding.values()), "ring", "How keys are spread over several masters");
    public static final Directive<Integer> VIRTUAL_NODES =
            TABLE.row("virtual-nodes", integer(1, 10_000), 160, "Points that each master has on the ring");

    private CacheConf() {}
}
