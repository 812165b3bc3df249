package org.sentinelsim.diagnosis.kubernetes;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.findLast;

import java.util.List;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.words.PodReason;
import org.sentinelsim.diagnosis.words.When;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.KubernetesConf;
import org.sentinelsim.kubernetes.spec.KubernetesConf.SentinelHook;
import org.sentinelsim.kubernetes.spec.PodFact;
import org.sentinelsim.kubernetes.spec.PodFact.Deletion;

/** Whether a master that was stopped on purpose handed its role over, and which failovers scripts forced. */
record HandoverRules(PodRecord pods, Findings findings) {
    void judge() {
        for (PodFact.Deleted deletion : pods.facts(PodFact.Deleted.class)) {
            if (deletion.why() != Deletion.NODE_NOT_READY && deletion.why() != Deletion.NODE_DELETED) judge(deletion);
        }
        for (PodFact.FailoverAsked asked : pods.facts(PodFact.FailoverAsked.class)) {
            if (asked.byHook() || !asked.reply().equals("OK")) continue;
            Event earlier = findLast(pods.master().promotions(), promotion -> promotion.at() < asked.at());
            When promoted =
                    earlier == null || earlier.at() <= asked.at() - Time.MINUTE ? null : pods.when(earlier.at());
            findings.add(Cause.SCRIPT_FAILOVER, PodReason.scriptFailover(asked.pod(), pods.when(asked.at()), promoted));
        }
    }

    private void judge(PodFact.Deleted deletion) {
        String server = pods.serverOf(deletion.pod());
        Evidence evidence = pods.evidence();
        if (!server.equals(pods.master().masterAt(deletion.at()))
                || !evidence.history().steps().runs(server, deletion.at())) return;
        long stopped = pods.next(server, false, deletion.at());
        long hookEnd = Math.max(stopped, pods.next(pods.sentinelOf(deletion.pod()), false, deletion.at()));
        if (wasUnheard(deletion)) return;
        if (stopped == evidence.end() || !server.equals(pods.master().masterAt(hookEnd)) || wentWithTheRest(deletion))
            return;
        List<PodFact.FailoverAsked> asked =
                pods.facts(PodFact.FailoverAsked.class, deletion.pod(), deletion.at(), stopped);
        boolean accepted = !asked.isEmpty() && asked.get(0).reply().equals("OK");
        long downAfter = downAfter(deletion.pod());
        boolean waitedOut = evidence.events().stream()
                .anyMatch(event -> event.isOfMaster(EventType.SDOWN)
                        && pods.master().name().equals(event.master())
                        && event.at() > stopped
                        && event.at() < stopped + downAfter + 5 * Time.SECOND);
        if (!accepted && !waitedOut) return;
        When stop = pods.when(stopped);
        Reason reason;
        if (accepted) {
            reason = PodReason.handoverCutShort(deletion.pod(), deletion.why() == Deletion.FORCED, pods.when(hookEnd));
            findings.drop(Cause.LEADER_LOST);
        } else if (asked.isEmpty() && !asks()) {
            reason = PodReason.noHandover(deletion.pod(), stop, downAfter);
        } else if (asked.isEmpty() || asked.get(0).reply().isEmpty()) {
            boolean unguarded = pods.release().get(KubernetesConf.SENTINEL_PRE_STOP) == SentinelHook.NONE;
            reason = PodReason.hookUnanswered(deletion.pod(), unguarded, downAfter);
        } else {
            reason = PodReason.hookRefused(deletion.pod(), asked.get(0).reply(), downAfter);
        }
        findings.add(Cause.HANDOVER_FAILED, reason);
    }

    /** The pod's sentinel promoted a replica, and stopped before any other sentinel had heard of that. */
    private boolean wasUnheard(PodFact.Deleted deletion) {
        String sentinel = pods.sentinelOf(deletion.pod());
        long gone = pods.next(sentinel, false, deletion.at());
        Event promotion = Times.last(pods.master().promotions(), Event::at, gone);
        if (promotion == null
                || promotion.at() < deletion.at()
                || !promotion.node().equals(sentinel)) return false;
        boolean heard = Times.between(pods.evidence().events(), Event::at, promotion.at(), gone + Time.SECOND).stream()
                .anyMatch(event ->
                        event.type() == EventType.SWITCH_MASTER && !event.node().equals(sentinel));
        if (heard || gone == pods.evidence().end()) return false;
        String promoted = pods.evidence().history().names().ofSubject(promotion);
        findings.add(
                Cause.HANDOVER_FAILED,
                PodReason.handoverUnheard(sentinel, promoted, pods.when(promotion.at()), pods.when(gone)),
                promotion);
        if (pods.release().get(KubernetesConf.VOLUME) != KubernetesConf.Volume.NONE) findings.drop(Cause.EMPTY_RESTART);
        findings.drop(Cause.STUCK_CLIENT);
        return true;
    }

    private boolean asks() {
        return switch (pods.release().get(KubernetesConf.SERVER_PRE_STOP)) {
            case NONE, SLEEP -> false;
            case FAILOVER, PAUSE_AND_FAILOVER -> true;
        };
    }

    /** There is nobody to hand over to when all pods are deleted together. */
    private boolean wentWithTheRest(PodFact.Deleted deletion) {
        return pods.names().stream()
                .noneMatch(pod -> pods.facts(PodFact.Deleted.class, pod, deletion.at(), deletion.at())
                        .isEmpty());
    }

    private long downAfter(String pod) {
        return requireNonNull(pods.evidence().scenario()).requireNode(pods.sentinelOf(pod)).monitors().values().stream()
                .mapToLong(settings -> settings.get(SentinelConf.DOWN_AFTER))
                .max()
                .orElseThrow();
    }
}
