package org.sentinelsim.labs;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.sentinelsim.Deployment;
import org.sentinelsim.Fault;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.live.LiveRun;

/**
 * Two workers want one lock. Alice tries first, and never gives it back. Bob tries later.
 *
 * @param story every fault, command and reply, in order
 */
public record Contest(boolean aliceHolds, boolean bobHolds, String story) {
    /** A master, the replicas r1 and r2, of which sentinels prefer r1, and three sentinels. Nothing is saved to disk. */
    private static final Deployment SHOP = Deployment.withMaster("m1")
            .replicas("r1", "r2")
            .sentinels("s1", "s2", "s3")
            .set("nodes.r1.replica-priority", 10)
            .set("server.save", "")
            .downAfterMillis(1000)
            .failoverTimeoutMillis(3000)
            .duration("120s");

    /**
     * Plays it.
     *
     * @param lock says whether a worker has got the lock
     * @param before the faults that strike before Alice tries
     * @param after those that strike once she has her answer
     * @param seconds from then until Bob tries
     */
    public static Contest of(Predicate<Worker> lock, List<Fault> before, List<Fault> after, int seconds) {
        LiveRun run = LiveRun.start(SHOP.scenario(), 1 + Lab.SEED_SHIFT, List.of("alice", "bob"));
        List<String> story = new ArrayList<>();
        strike(run, before, 1, story);
        boolean alice = attempt(run, "alice", lock, story);
        strike(run, after, seconds, story);
        boolean bob = attempt(run, "bob", lock, story);
        if (alice && bob) story.add("Both believe that they hold the lock.");
        return new Contest(alice, bob, String.join("\n", story));
    }

    private static void strike(LiveRun run, List<Fault> faults, int seconds, List<String> story) {
        for (Fault fault : faults) {
            story.add(line(run.now(), "fault: " + fault));
            run.inject(fault);
        }
        run.runUntil(run.now() + seconds * Time.SECOND);
    }

    private static boolean attempt(LiveRun run, String name, Predicate<Worker> lock, List<String> story) {
        int earlier = run.commandCount();
        boolean holds = lock.test(new Worker(run, name));
        run.commands().stream()
                .skip(earlier)
                .filter(sent -> !sent.command().startsWith("SENTINEL"))
                .forEach(sent -> story.add(line(
                        Time.of(sent.sentAt()),
                        name + " to " + sent.server() + ": " + sent.command() + " -> "
                                + (sent.isAnswered() ? sent.reply() : "(no answer)"))));
        story.add(line(run.now(), name + (holds ? " has the lock" : " does not have the lock")));
        return holds;
    }

    private static String line(long at, String text) {
        return String.format(Locale.ROOT, "%7.3f s  %s", (double) at / Time.SECOND, text);
    }

    public boolean isHeldTwice() {
        return aliceHolds && bobHolds;
    }

    @Override
    public String toString() {
        return story;
    }
}
