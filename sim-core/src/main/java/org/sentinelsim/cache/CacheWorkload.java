package org.sentinelsim.cache;

import java.util.ArrayList;
import java.util.List;
import org.sentinelsim.client.ClientNode;
import org.sentinelsim.directive.CacheConf;
import org.sentinelsim.directive.CacheSpec;
import org.sentinelsim.fact.CacheUse.Count;
import org.sentinelsim.kernel.Clock;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.world.Participant;
import org.sentinelsim.world.World;

/**
 * Reads keys through the cache: ask the key's shard; on a miss, an error or a time-out ask the database; store what it
 * says.
 *
 * <p>Reads outnumber the deployment's messages by far and change nothing in it. So they run on a clock of their own,
 * which catches up with the world's whenever that has news for them.
 */
public final class CacheWorkload implements Participant {
    /** How soon it is noticed that a client's process has stopped. */
    private static final long LAG = Time.MS;

    private final World world;
    private final Clock clock = new Clock(0);
    private final List<Shard> shards = new ArrayList<>();
    private final Router router;
    private final Demand demand;
    private final Contents contents;
    private final Database database;
    private final ReadCounts readCounts;
    private final boolean lock;
    private final int maxInFlight;

    /** For each key, when the query that is loading it will be answered. */
    private final long[] loadedAt;

    private double nextRead;
    private int inFlight;

    public CacheWorkload(World world, CacheSpec spec) {
        Scenario scenario = world.scenario;
        long seed = world.seed;
        this.world = world;
        this.router = new Router(spec, seed);
        for (NodeSpec client : spec.clients())
            shards.add(new Shard(this, clock, (ClientNode) world.named(client.name()), scenario));
        this.demand = new Demand(spec.settings(), Rng.of(seed, "cache reads"));
        this.contents = new Contents(spec, demand, this::shardOf, Rng.of(seed, "cache expiries"));
        this.database = new Database(spec.database(), Rng.of(seed, "database queries"));
        this.readCounts = new ReadCounts(scenario.end());
        this.lock = spec.settings().get(CacheConf.LOCK);
        this.maxInFlight = spec.settings().get(CacheConf.MAX_IN_FLIGHT);
        this.loadedAt = new long[spec.allKeys()];
        this.nextRead = demand.nextGap();
        world.clock.at(0, this::keepUp);
        world.player.on(CacheSpec.ADD_SHARD, (step, masters, groups) -> reshard(step, true));
        world.player.on(CacheSpec.REMOVE_SHARD, (step, masters, groups) -> reshard(step, false));
    }

    private Runnable reshard(Step step, boolean in) {
        change(step, in);
        return () -> change(step, !in);
    }

    /** The names of the masters that a step adds or removes. */
    public static List<String> shardsOf(Step step) {
        return step.nodes().stream()
                .filter(node -> node.role().isServer())
                .map(NodeSpec::masterName)
                .distinct()
                .toList();
    }

    private void change(Step step, boolean in) {
        catchUp();
        router.change(shardsOf(step), in, clock.now());
    }

    /** Ends the reads where the world's clock stands. */
    @Override
    public void close() {
        catchUp();
        world.eventLog.add(readCounts.close(router, clock.now()));
    }

    private void keepUp() {
        catchUp();
        world.clock.at(Math.max((long) nextRead + 1, world.now() + LAG), this::keepUp);
    }

    /** Returns the world's time, which unlike its own may be before 0. */
    long catchUp() {
        while (nextRead < (double) world.now()) {
            clock.runUntil((long) nextRead);
            read(demand.nextKey());
            nextRead += demand.nextGap();
        }
        clock.runUntil(world.now());
        return world.now();
    }

    private void read(int key) {
        Shard shard = shardOf(key);
        if (!shard.isInUse()) return;
        count(Count.READS);
        if (inFlight == maxInFlight) {
            count(Count.REFUSED);
            return;
        }
        inFlight++;
        if (demand.isFiltered(key)) {
            count(Count.FILTERED);
            answer(clock.now());
        } else {
            shard.read(key);
        }
    }

    /** Redis answers a read that began at {@code since}. */
    void lookUp(Shard shard, int key, long since) {
        Count found = contents.find(key, shard, clock.now());
        count(found == Count.EXPIRED && isLoading(key) ? Count.LOADING : found);
        if (found == Count.HITS) answer(since);
        else load(key, since);
    }

    /** Redis gave the read an error or no answer, so it goes to the database. */
    void bypass(int key, long since) {
        count(Count.UNREACHABLE);
        load(key, since);
    }

    private void load(int key, long since) {
        if (lock && isLoading(key)) {
            clock.at(loadedAt[key], () -> answer(since));
            return;
        }
        readCounts.query(clock.now());
        long answeredAt = database.query(clock.now());
        if (answeredAt == Database.REFUSED) {
            count(Count.REFUSED);
            inFlight--;
            return;
        }
        if (!isLoading(key)) loadedAt[key] = answeredAt;
        clock.at(answeredAt, () -> {
            store(key);
            answer(since);
        });
    }

    /** As {@code SET NX} does: a copy that is there keeps its expiry. */
    private void store(int key) {
        Shard shard = shardOf(key);
        Batch batch = shard.batch();
        if (batch != null && contents.find(key, shard, clock.now()) != Count.HITS)
            contents.store(key, batch, clock.now());
    }

    private void answer(long since) {
        inFlight--;
        readCounts.answer(since, clock.now());
    }

    private boolean isLoading(int key) {
        return loadedAt[key] > clock.now();
    }

    private Shard shardOf(int key) {
        return shards.get(router.shardOf(key));
    }

    private void count(Count what) {
        readCounts.add(what, clock.now());
    }
}
