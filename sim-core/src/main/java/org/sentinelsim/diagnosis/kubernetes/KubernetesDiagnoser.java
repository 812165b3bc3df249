package org.sentinelsim.diagnosis.kubernetes;

import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.Platform;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.MasterHistory;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.kubernetes.spec.PodFact;

/** Kubernetes' part of a diagnosis. */
public record KubernetesDiagnoser(KubernetesSpec spec) implements Platform {

    @Override
    public void judge(Evidence evidence, MasterHistory master, Findings findings) {
        spec.releaseOf(master.name()).ifPresent(release -> {
            PodRecord pods = new PodRecord(evidence, spec, release, master);
            new HandoverRules(pods, findings).judge();
            new RestartRules(pods, findings).judge();
            new PlacementRules(pods, findings).judge();
        });
    }

    /** The reply follows the order within a rewrite of sentinel.conf, unless the sentinel dies first. */
    @Override
    public boolean ordered(Evidence evidence, long at) {
        boolean byOperator = evidence.facts(Fact.Answered.class).stream()
                .anyMatch(answer -> answer.at() >= at && answer.at() < at + Time.SECOND);
        return !byOperator && !evidence.facts(PodFact.FailoverAsked.class).isEmpty();
    }
}
