package org.sentinelsim.fact;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Id;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.Step;

/** Something that happened in a run and that no log holds. A user's logs come with none of these but {@link Named}. */
public interface Fact {
    long at();

    /**
     * A step of the timeline was played, or its {@code for} ran out.
     *
     * @param groups the nodes that it hit: one group, or for a partition, cut or degradation each side
     * @param called what a story calls the first group, such as the pod that its nodes are in
     */
    record Played(long at, Step step, List<List<String>> groups, boolean undone, List<String> called) implements Fact {

        /** The first of its groups; empty for a step that names none. */
        public List<String> nodes() {
            return groups.isEmpty() ? List.of() : groups.get(0);
        }
    }

    /** The node behind an {@code Address} or a sentinel's id, as a comparison of several logs shows it. */
    record Named(long at, String node, Object alias) implements Fact {}

    /** A node answered an operator's command. */
    record Answered(long at, String node, String command, String reply, boolean failed) implements Fact {}

    /**
     * A process started, or was already running when the run began.
     *
     * @param id a sentinel's id or a server's run id
     * @param keptDisk whether it found the state that an earlier process left
     * @param epoch the epoch that a sentinel read from its config
     */
    record Booted(long at, String node, Engine engine, Address address, Id id, boolean keptDisk, long epoch)
            implements Fact {}

    /** A node's process started or ended under a supervisor such as the kubelet, which no step overrules. */
    record Supervised(long at, String node, boolean runs) implements Fact {}

    /** A server came to be the master that the sentinels name, though none of them had promoted it. */
    record TookOver(long at, String master, String server) implements Fact {}

    /** What was really the matter with a master when a sentinel marked it SDOWN. */
    record Suspected(long at, String sentinel, String master, Trouble trouble) implements Fact {}

    enum Trouble {
        /** No process runs at its address, or one has only just started. */
        DEAD,
        CUT_OFF,
        /** It runs as a replica, or refuses the sentinel's commands. */
        MISCONFIGURED,
        /** It runs and can be reached: it is only stalled or slow. */
        SLOW
    }

    /**
     * A candidate's count when it was elected or gave up.
     *
     * @param epoch the epoch of its attempt
     * @param currentEpoch its epoch by then; only votes cast in this one count
     * @param votes for the candidate, its own included
     * @param peers every other sentinel that it knows, dead ones too
     * @param forced whether an operator's order made the count irrelevant
     */
    record Tally(
            long at,
            String sentinel,
            String master,
            long epoch,
            long currentEpoch,
            int votes,
            int quorum,
            List<KnownPeer> peers,
            boolean forced,
            boolean elected)
            implements Fact {}

    /** A peer as a sentinel knows it, with the last vote that it reported. */
    record KnownPeer(
            Id id, Address address, boolean down, @Nullable Id vote, long voteEpoch) {}

    /** A sentinel switched to another address for a master, and has saved that with this config epoch. */
    record Switched(long at, String sentinel, String master, long configEpoch) implements Fact {}

    /** The replicas that a leader chose from: the best first, the unfit last. */
    record Selection(long at, String sentinel, String master, List<Contender> replicas) implements Fact {}

    /** A replica as the leader saw it. {@code linkDown} is how long it said it had been without its master. */
    record Contender(
            Address address,
            int priority,
            long offset,
            @Nullable Id runId,
            long linkDown,
            @Nullable Unfit unfit) {}

    /** Why a replica cannot be promoted. */
    enum Unfit {
        DOWN,
        DISCONNECTED,
        NO_RECENT_PONG,
        PRIORITY_ZERO,
        NO_RECENT_INFO,
        LINK_DOWN_TOO_LONG
    }

    /** A node refused another's command: a wrong password, a missing right or a renamed command. Once per connection. */
    record Denied(long at, String node, String caller, String command, String error) implements Fact {
        /** In place of a command, where protected mode, maxclients or TLS turned the whole connection away. */
        public static final String CONNECTION = "the connection";

        /** Whether an error says that a password or a right was missing. */
        public static boolean isOfPassword(String error) {
            return error.startsWith("NOAUTH") || error.startsWith("WRONGPASS") || error.startsWith("NOPERM");
        }

        public boolean isOfPassword() {
            return isOfPassword(error);
        }

        /** The first word of the error. */
        public String code() {
            return error.split(" ", -1)[0];
        }
    }

    /** A process exited at start-up, and {@code directive} names the setting at fault. There is one for each reason. */
    record FailedToStart(long at, String node, String directive, String reason) implements Fact {}

    /** A server began to load its data, and answers {@code LOADING} until {@code until}. */
    record Loading(long at, String node, long until) implements Fact {}

    /** A replica applied a stream that does not continue its own data. */
    record Diverged(long at, String node) implements Fact {}

    /** A sentinel would have run a script now. Nothing is ever executed. */
    record ScriptCalled(long at, String sentinel, String script, List<String> arguments, int attempt) implements Fact {}

    /**
     * A client's writes began to succeed on {@code server} ({@code error} is null), or to fail in a new way.
     *
     * @param hidden whether its library kept the error from the application, and went on trying
     */
    record ClientState(
            long at,
            String client,
            String master,
            @Nullable String server,
            @Nullable String error,
            boolean hidden) implements Fact {
        /** The error of a client that is held up by the sentinel which is its {@code server}. */
        public static final String NO_ANSWER = "no answer from a sentinel";
    }

    /**
     * The ledger of one master's clients at the end of the run.
     *
     * @param silences one for each client
     * @param shares what became of each client's writes; one client may have several, or none
     * @param staleReads reads from a replica that missed the client's last acknowledged write; null without readers
     */
    record Writes(
            long at,
            String master,
            long acked,
            long lost,
            List<Silence> silences,
            List<Share> shares,
            @Nullable Long staleReads,
            List<Burst> bursts,
            List<Loss> losses)
            implements Fact {

        /** That of the client which waited longest. */
        public @Nullable Silence longest() {
            return silences.stream()
                    .max(Comparator.comparingLong(Silence::length))
                    .orElse(null);
        }

        /** The sum of one client's shares. */
        public Share shareOf(String client) {
            Share sum = new Share(client, 0, 0, 0);
            for (Share share : shares) {
                if (share.client().equals(client)) sum = sum.plus(share);
            }
            return sum;
        }

        public long duplicated() {
            long duplicated = 0;
            for (Share share : shares) duplicated += share.duplicated();
            return duplicated;
        }

        public long outageFrom() {
            Silence longest = longest();
            return longest == null ? 0 : longest.from();
        }

        public long outage() {
            long outage = 0;
            for (Silence silence : silences) outage = Math.max(outage, silence.length());
            return outage;
        }

        /** Whether every client that was running at the end could write. */
        public boolean resumed() {
            for (Silence silence : silences) {
                if (silence.outSince() != null) return false;
            }
            return true;
        }
    }

    /**
     * The longest stretch in which a client was running and had no write acknowledged.
     *
     * @param outSince its last acknowledged write, if it was still unable to write at the end
     */
    record Silence(
            String client, long from, long to, @Nullable Long outSince, List<Gap> outages) {
        public long length() {
            return to - from;
        }
    }

    /** A time in which a client could not write, from when its next write was due. */
    record Gap(long from, long to) {}
    /** A client's acknowledged writes, those of them that the final master lacks, and those that it holds twice. */
    record Share(String client, long acked, long lost, long duplicated) {
        public Share plus(Share more) {
            return new Share(client, acked + more.acked, lost + more.lost, duplicated + more.duplicated);
        }
    }

    /** An unbroken stretch of writes that one server acknowledged, by the times at which they were sent. The last {@code lost} of them are gone. */
    record Burst(String server, long from, long to, long acked, long lost) {}

    /** Writes that {@code server} acknowledged and that the final master lacks. */
    record Loss(Mechanism mechanism, String server, long writes) {}

    enum Mechanism {
        /** They had not reached the replica when it was promoted. */
        UNREPLICATED_TAIL,
        /** They were acknowledged after a successor was promoted. */
        SPLIT_BRAIN,
        /** A master came back with nothing, or with an old snapshot. */
        EMPTY_RESTART,
        /** The promoted server had not been following the one that acknowledged them. */
        STALE_PROMOTION,
        /** In a cluster: their key was left with a master that does not serve its slot. */
        BROKEN_MIGRATION
    }
}
