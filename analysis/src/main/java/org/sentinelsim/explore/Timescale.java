package org.sentinelsim.explore;

import static org.sentinelsim.kernel.Time.SECOND;

import org.sentinelsim.Fault;
import org.sentinelsim.kinds.Kinds;
import org.sentinelsim.kubernetes.spec.KubernetesSteps;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Verb;

/** The pace of a deployment. Faults are timed, and recovery is awaited, in these terms. {@code pods} are those of its largest StatefulSet, if it has one. */
public record Timescale(long downAfter, long failoverTimeout, int pods) {
    /** Enough for a pod of either chart to stop, and for its successor to become ready. */
    private static final long POD_RETURN = 150 * SECOND;

    private static final long LONGEST_BACK_OFF = 300 * SECOND;

    private static final int RETRIES = 4;
    private static final long TILT = 30 * SECOND;

    public static Timescale of(Scenario deployment) {
        return Protocol.of(deployment).pace();
    }

    /** From a fault to SDOWN, at the latest: the next PING may be a second away. */
    public long detection() {
        return downAfter + 2 * SECOND;
    }

    /** From a fault to the end of a failover that meets no trouble. */
    long failover() {
        return detection() + 2 * SECOND;
    }

    public long retry() {
        return 2 * failoverTimeout + SECOND;
    }

    /** Enough for a clean failover, or for a master that came back to be demoted. */
    long grace() {
        return Math.max(failover(), 14 * SECOND);
    }

    /** A deployment that has not recovered this long after its last fault is taken never to recover. */
    public long patience() {
        return TILT + 2 * grace() + RETRIES * retry() + (pods == 0 ? 0 : LONGEST_BACK_OFF + pods * POD_RETURN);
    }

    /** How long after a step has ended Kubernetes may still be replacing the pods that it hit; 0 if it hits none. */
    long aftermath(Verb verb) {
        if (verb == KubernetesSteps.ROLLOUT) return pods * POD_RETURN;
        return pods > 0 && (verb == Verb.POWER_OFF || KubernetesSteps.ALL.contains(verb)) ? POD_RETURN : 0;
    }

    long aftermath(Fault fault) {
        return Kinds.VERBS.stream()
                .filter(verb -> fault.tree().containsKey(verb.key()))
                .mapToLong(this::aftermath)
                .sum();
    }
}
