package org.sentinelsim.diagnosis.words;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.Words;

/** What held a failover up before anyone stood for election. */
public interface DetectionReason extends Reason {
    static DetectionReason backInTime(String master, When hit, Setting downAfter) {
        return () -> "No sentinel marked " + master + " down: after the fault" + hit.at() + " it answered again within "
                + downAfter + ".";
    }

    static DetectionReason notYetMarked(String master, When silent, Setting downAfter) {
        return () -> "No sentinel has marked " + master + " down: the run ends" + silent.with("only")
                + " after the fault, with " + downAfter + ".";
    }

    static DetectionReason neverMarked(String master, When silent, Setting downAfter) {
        return () -> "No sentinel marked " + master + " down, although it was silent" + silent.with("for") + ", with "
                + downAfter + ".";
    }

    /** {@code until} is null if none came back. */
    static DetectionReason noSentinel(String master, @Nullable When until) {
        return () -> until == null
                ? "No sentinel was running to mark " + master + " down."
                : "No sentinel was running" + until.with("until") + ", so none noticed earlier that " + master
                        + " had failed.";
    }

    static DetectionReason answeredAgain(Set<String> sawItDown, String master, When at) {
        return () -> marked(sawItDown, master) + ", but it answered again" + at.at() + ", before a quorum agreed.";
    }

    static DetectionReason verdictWiped(Set<String> sawItDown, String master, boolean well) {
        return () -> marked(sawItDown, master) + ", and then restarted or was reset. "
                + (well
                        ? "The master runs in the end, and needs no failover."
                        : "No later line says whether it is back.");
    }

    static DetectionReason othersReachedIt(Set<String> sawItDown, String master, int quorum, Set<String> witnesses) {
        return () -> noQuorum(sawItDown, master, quorum) + " " + Words.names(witnesses) + " still reached it.";
    }

    /** {@code whole} says that no line is missing. */
    static DetectionReason noPeerKnown(Set<String> sawItDown, String master, int quorum, String best, boolean whole) {
        return () -> noQuorum(sawItDown, master, quorum)
                + (whole
                        ? " " + best + " knew no other sentinel."
                        : " No other sentinel shows in the log of " + best + ".");
    }

    static DetectionReason tooFewReached(
            Set<String> sawItDown,
            String master,
            int quorum,
            String best,
            int up,
            int known,
            UnreachableSentinels absent) {
        return () -> noQuorum(sawItDown, master, quorum) + " " + best + " reached " + up + " of "
                + Words.count(known, "known sentinel") + ", itself included." + absent.sentence();
    }

    static DetectionReason noQuorum(Set<String> sawItDown, String master, int quorum, boolean whole) {
        return () -> noQuorum(sawItDown, master, quorum)
                + (whole ? "" : " The other sentinels' logs would show whether they saw it down.");
    }

    /** {@code away} is the shortest time for which one of the {@code absent} peers could not be reached. */
    static DetectionReason quorumLate(
            String first, String master, When waited, List<String> absent, When away, String last) {
        return () -> first + " marked " + master + " down, and then waited" + waited.with("for")
                + " until enough sentinels agreed: "
                + (absent.isEmpty()
                        ? last + " marked it down only then."
                        : Words.names(absent) + (absent.size() == 1 ? " was" : " were") + " down or unreachable"
                                + away.with("for about") + ".");
    }

    static DetectionReason backBeforeQuorum(
            String first, String master, When waited, Setting quorum, UnreachableSentinels absent) {
        return () -> first + " had " + master + " marked down" + waited.with("for")
                + ", until it answered again, but too few sentinels agreed for " + quorum + "." + absent.sentence();
    }

    static DetectionReason coolDown(String master, When agreed, When attempt, Setting timeout, @Nullable When next) {
        return () -> "The sentinels agreed" + agreed.at() + " that " + master
                + " was down, but they had tried a failover in an earlier outage" + attempt.at()
                + ". Each sentinel that stood or voted in that attempt must wait 2 x " + timeout + " from its start"
                + (next == null ? "." : "; the next attempt came" + next.at() + ".");
    }

    /** {@code until} is null if it lasts to the end, and {@code renewed} says that something keeps setting it off. */
    static DetectionReason tilt(Set<String> sentinels, @Nullable When until, boolean renewed) {
        return () -> Words.names(sentinels) + (sentinels.size() == 1 ? " was" : " were") + " in TILT"
                + (until == null ? " to the end" : until.with("until"))
                + ", the mode that a sentinel enters when its process stalls or its clock jumps. In TILT it marks nothing down, tells its peers that the master is up, and advances no failover. "
                + (renewed
                        ? "The stalls keep coming, and TILT ends only 30 s after the last."
                        : "TILT ends 30 s after the last stall.");
    }

    static DetectionReason isReplica(String master, When marked, Setting downAfter) {
        return () -> master
                + " was running as a replica, while the sentinels took it for the master. They mark such a server down only after 20 s plus "
                + downAfter + ", and did so" + marked.at() + ".";
    }

    static DetectionReason unfinished(String master, boolean agreed, boolean whole) {
        return () -> master
                + (agreed
                        ? " was down, but no attempt followed"
                        : " was marked down by enough sentinels, but they had not agreed")
                + (whole
                        ? " before the run ends."
                        : " before the logs end. Later lines, or the other sentinels' logs, would settle it.");
    }

    static DetectionReason allAtOnce(String sentinel, String master, List<String> replicas, When within) {
        return () -> sentinel + " marked " + master + " and "
                + (replicas.size() == 1
                        ? "its replica"
                        : replicas.size() == 2 ? "both its replicas" : "all " + replicas.size() + " of its replicas")
                + " down"
                + (within.timed() ? within.with("within") : " together")
                + ". Unless they share a host or a site, servers rarely fail together, so the master may be healthy: suspect a changed password (auth-pass), or the sentinels' own network.";
    }

    private static String marked(Set<String> sawItDown, String master) {
        return Words.names(sawItDown) + " marked " + master + " down";
    }

    private static String noQuorum(Set<String> sawItDown, String master, int quorum) {
        return marked(sawItDown, master) + ", but "
                + (quorum > 0 ? quorum + " must agree (quorum), and that never came about." : "no quorum agreed.");
    }
}
