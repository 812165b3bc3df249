package org.sentinelsim.diagnosis.kubernetes;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.find;
import static org.sentinelsim.kernel.Lists.last;
import static org.sentinelsim.kernel.Lists.lastOrNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.words.PodReason;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.KubernetesSpec.PodSpec;
import org.sentinelsim.kubernetes.spec.PodFact;
import org.sentinelsim.kubernetes.spec.PodFact.Hold;

/** What follows from where pods are: those that get no place, and addresses that pass from one deployment to another. */
record PlacementRules(PodRecord pods, Findings findings) {
    void judge() {
        pods.names().forEach(this::stuck);
        for (PodFact.Addressed given : pods.evidence().facts(PodFact.Addressed.class)) {
            if (!given.formerPod().isEmpty()) reused(given);
        }
    }

    /** The run ends with the pod held up by something that waiting does not end. */
    private void stuck(String pod) {
        List<PodFact.StageChanged> stages = pods.facts(PodFact.StageChanged.class, pod, 0, Time.NEVER);
        long since = stages.isEmpty() ? 0 : last(stages).at();
        PodFact.Held held = lastOrNull(pods.facts(PodFact.Held.class, pod, since, Time.NEVER));
        if (held == null) return;
        boolean lasting = held.why() == Hold.SILENT_NODE
                || held.why() == Hold.UNSCHEDULABLE
                || pods.evidence().end() - held.at() > 5 * Time.MINUTE;
        if (lasting) findings.add(Cause.POD_STUCK, PodReason.stuck(held, pods.when(held.at()), pods.release()));
    }

    private void reused(PodFact.Addressed given) {
        PodSpec taker = podNamed(given.pod());
        PodSpec former = podNamed(given.formerPod());
        if (taker.release().equals(former.release()) || !taker.release().equals(pods.release())) return;
        Event sign = firstSignOfMerge(given, former, taker);
        if (sign == null) return;
        findings.add(
                Cause.ADDRESS_REUSED,
                PodReason.addressReused(
                        given,
                        pods.when(given.at()),
                        former.release(),
                        taker.release(),
                        sign.node(),
                        sign.type() == EventType.SENTINEL,
                        pods.when(sign.at()),
                        firstDefector(given.at())),
                sign);
        List.of(Cause.UNKNOWN, Cause.WRONG_ADDRESS, Cause.STALE_PROMOTION).forEach(findings::drop);
    }

    /** A sentinel of one release finds a peer in the other, or reconfigures the server that has the address now. */
    private @Nullable Event firstSignOfMerge(PodFact.Addressed given, PodSpec former, PodSpec taker) {
        List<Event> all = pods.evidence().events();
        for (Event event :
                Event.ofType(all, EventType.SENTINEL, EventType.FIX_SLAVE_CONFIG, EventType.CONVERT_TO_SLAVE)) {
            if (event.at() < given.at()) continue;
            PodSpec logger = requireNonNull(pods.cluster().podOf(event.node()));
            PodSpec subject =
                    pods.cluster().podOf(pods.evidence().history().names().ofSubject(event));
            if (subject != null
                    && !subject.release().equals(logger.release())
                    && List.of(former.release(), taker.release())
                            .containsAll(List.of(logger.release(), subject.release()))) return event;
        }
        return null;
    }

    /** The release's master, if it was made a replica of a server of another release from a moment on. */
    private PodReason.@Nullable Defection firstDefector(long from) {
        for (Event event : pods.master().context()) {
            if (event.at() < from || event.type() != EventType.REPLICAOF_ENABLED) continue;
            String followed = pods.evidence().history().names().at(event.address(Field.ADDRESS), event.at());
            PodSpec there = pods.cluster().podOf(followed);
            if (there != null
                    && !there.release().equals(pods.release())
                    && event.node().equals(pods.master().masterAt(event.at())))
                return new PodReason.Defection(event.node(), followed, pods.when(event.at()));
        }
        return null;
    }

    private PodSpec podNamed(String name) {
        return requireNonNull(find(pods.cluster().pods(), pod -> pod.name().equals(name)));
    }
}
