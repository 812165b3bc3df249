package org.sentinelsim.diagnosis.sentinel;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.findLast;
import static org.sentinelsim.kernel.Lists.last;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.words.DetectionReason;
import org.sentinelsim.diagnosis.words.Setting;
import org.sentinelsim.diagnosis.words.When;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.evidence.Period;
import org.sentinelsim.evidence.States;
import org.sentinelsim.evidence.Steps;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Verb;

/** Why a master was marked down late, or not at all. Only the facts of a run can show that. */
final class DetectionRules {
    private DetectionRules() {}

    /** A fault hit the master, and no sentinel has marked it down since. */
    static @Nullable Obstacle unnoticed(Scope scope) {
        if (!scope.isWhole() || scope.outages().stream().anyMatch(Outage::isUnresolved)) return null;
        String master = scope.master().masterAt(scope.end());
        Steps steps = scope.steps();
        Setting downAfter = scope.downAfter();
        if (steps.runs(master, scope.end()) || master.isEmpty()) {
            Fact.Played hit = lastHit(steps, master);
            boolean seen = hit == null
                    || scope.outages().stream()
                            .anyMatch(outage -> outage.last().at() >= hit.at() && !outage.isOnlyRestart());
            if (seen || scope.sentinels().isEmpty()) return null;
            When at = scope.when(requireNonNull(hit).at());
            return down(null, Gate.Waiting.NOT_NEEDED, DetectionReason.backInTime(master, at, downAfter));
        }
        List<String> running = scope.sentinels().stream()
                .filter(sentinel -> steps.runs(sentinel, scope.end()))
                .toList();
        if (running.isEmpty())
            return down(Cause.NO_SENTINEL, Gate.Waiting.DOES_NOT_HELP, DetectionReason.noSentinel(master, null));
        long since = steps.downSince(master, scope.end());
        List<Period> tilts = scope.history().tiltsSince(scope.end(), scope.end()).stream()
                .filter(tilt -> running.contains(tilt.node()))
                .toList();
        if (scope.end() - since > scope.range(SentinelConf.DOWN_AFTER).get(0) + QuorumRules.AGREEMENT
                && !tilts.isEmpty()) return TiltRules.obstacle(scope, tilts, Gate.Kind.DOWN);
        // A sentinel starts to count when it starts, and again when it switches to another master.
        long counted = Math.max(since, firstRunning(scope, running, scope.end()));
        if (!scope.outages().isEmpty())
            counted = Math.max(counted, last(scope.outages()).last().at());
        When silent = scope.clock().between(since, scope.end());
        return scope.end() - counted <= scope.detection() + QuorumRules.AGREEMENT
                ? down(Cause.RUN_TOO_SHORT, Gate.Waiting.HELPS, DetectionReason.notYetMarked(master, silent, downAfter))
                : down(Cause.UNKNOWN, Gate.Waiting.NOT_KNOWN, DetectionReason.neverMarked(master, silent, downAfter));
    }

    private static Fact.@Nullable Played lastHit(Steps steps, String master) {
        return findLast(steps.aimedAt(master, 0, Time.NEVER), step -> {
            Verb verb = step.step().verb();
            boolean restart = verb == Verb.RESTART && steps.runs(master, step.at() - 1);
            return restart || verb == Verb.BUSY || step.equals(steps.stop(master, step.at()));
        });
    }

    /** Since when the longest running of some sentinels had been running at a moment. */
    private static long firstRunning(Scope scope, List<String> sentinels, long at) {
        return sentinels.stream()
                .filter(sentinel -> scope.steps().runs(sentinel, at))
                .map(sentinel -> scope.steps().turnAt(sentinel, at))
                .mapToLong(turn -> turn == null ? 0 : turn.at())
                .min()
                .orElse(0);
    }

    private static Obstacle down(@Nullable Cause cause, Gate.Waiting waiting, Reason reason) {
        return Obstacle.of(cause, Gate.Kind.DOWN, waiting, reason, List.of());
    }

    /** The master was marked down, but well after {@code down-after-milliseconds}. */
    static void late(Scope scope, Outage outage, Findings findings) {
        Event marked = outage.firstSdown();
        if (!scope.isWhole() || marked == null) return;
        String master = scope.server(outage);
        if (isReplica(scope, marked)) {
            findings.add(
                    Cause.MASTER_IS_REPLICA,
                    DetectionReason.isReplica(master, scope.when(marked), scope.downAfter()),
                    marked);
        }
        long running = firstRunning(scope, scope.sentinels(), marked.at());
        // In a rollout each sentinel has just started, and yet some were running all along.
        boolean gap =
                scope.sentinels().stream().noneMatch(sentinel -> scope.steps().runs(sentinel, running - 1));
        if (gap && running > scope.began(outage) + QuorumRules.AGREEMENT)
            findings.add(Cause.NO_SENTINEL, DetectionReason.noSentinel(master, scope.when(running)), marked);
    }

    /** Whether a sentinel marked down a master that ran and answered it, but as a replica. */
    static boolean isReplica(Scope scope, Event marked) {
        if (!scope.isMarkedFor(Fact.Trouble.MISCONFIGURED, marked)) return false;
        States.Change then = scope.master().states().at(scope.subjectOf(marked), marked.at());
        return then.state().isOfReplica();
    }
}
