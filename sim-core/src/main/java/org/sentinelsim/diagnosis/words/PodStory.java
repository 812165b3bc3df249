package org.sentinelsim.diagnosis.words;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sentinelsim.diagnosis.Moment;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.kubernetes.spec.NodeChanged;
import org.sentinelsim.kubernetes.spec.PodFact;
import org.sentinelsim.scenario.Values;

/** Tells what Kubernetes and the charts' scripts did, beyond the steps that set it off. */
public record PodStory(KubernetesSpec spec) implements Narrator {
    /** How often the same thing is told of one pod, which may crash for ever. */
    private static final int REPEATS = 2;

    private static final long NOTICEABLE = 3 * Time.SECOND;

    @Override
    public List<Moment> moments(Evidence evidence, Stopwatch clock) {
        List<Moment> moments = new ArrayList<>();
        Map<List<Object>, Integer> told = new HashMap<>();
        for (Fact fact : evidence.facts()) {
            String text = "";
            if (fact instanceof NodeChanged node && node.health() == NodeChanged.Health.NOT_READY)
                text = node.node() + " is marked NotReady";
            if (fact instanceof PodFact pod) {
                text = tell(pod, evidence);
                if (!text.isEmpty() && told.merge(List.of(pod.pod(), pod.getClass()), 1, Integer::sum) > REPEATS)
                    text = "";
            }
            if (!text.isEmpty()) moments.add(new Moment(clock.ms(fact.at()), text, List.of()));
        }
        return moments;
    }

    /** Empty for what is not worth a line. */
    private String tell(PodFact fact, Evidence evidence) {
        String pod = fact.pod();
        if (fact instanceof PodFact.Deleted deleted) return deleted(deleted);
        if (fact instanceof PodFact.Held held) return isFleeting(held, evidence) ? "" : held(held);
        if (fact instanceof PodFact.Configured config) return configured(config, evidence);
        if (fact instanceof PodFact.FailoverAsked asked) {
            String reply = asked.reply();
            return "the " + (asked.byHook() ? "preStop hook" : "start script") + " of " + pod + " asks for a failover"
                    + (reply.equals("OK") ? "" : reply.isEmpty() ? ", but no sentinel answers" : ", and gets " + reply);
        }
        if (fact instanceof PodFact.HookCutOff cut && cut.container().endsWith("server"))
            return "the preStop hook of " + pod + " is cut off after " + Words.duration(cut.after());
        if (fact instanceof PodFact.ProbeFailed probe)
            return "the " + Values.wordFor(probe.type()) + " probe of " + probe.container() + " fails ("
                    + probe.answer() + "), and the kubelet stops it";
        if (fact instanceof PodFact.Killed killed && spec.podOf(killed.container()) != null)
            return killed.container() + " has not stopped within its grace period, and is killed";
        if (fact instanceof PodFact.Restarting restart)
            return "the kubelet restarts " + restart.container()
                    + (restart.backOff() == 0 ? "" : " after a back-off of " + Words.duration(restart.backOff()));
        if (fact instanceof PodFact.Addressed given && !given.formerPod().isEmpty())
            return pod + " gets the address " + given.ip() + ", which was that of " + given.formerPod();
        if (fact instanceof PodFact.Reinitialised) return "the split-brain sidecar of " + pod + " restarts its server";
        return fact instanceof PodFact.Labelled ? "the master's Service is pointed at " + pod : "";
    }

    private static String deleted(PodFact.Deleted deleted) {
        return switch (deleted.why()) {
            case ASKED, FORCED -> "";
            case ROLLOUT -> "the rollout deletes " + deleted.pod();
            case DRAIN -> "the drain evicts " + deleted.pod();
            case NODE_NOT_READY -> deleted.pod() + " is evicted from its silent node";
            case NODE_DELETED -> deleted.pod() + " is removed, since its node is gone";
        };
    }

    /** Of the pods that one waits for in turn, the last is told, if the wait is long. */
    private static boolean isFleeting(PodFact.Held held, Evidence evidence) {
        for (PodFact later : evidence.facts(PodFact.class)) {
            if (later.at() <= held.at() || !later.pod().equals(held.pod())) continue;
            return (held.why() == PodFact.Hold.PREDECESSOR && later instanceof PodFact.Held)
                    || later.at() - held.at() < NOTICEABLE;
        }
        return false;
    }

    private static String held(PodFact.Held held) {
        return switch (held.why()) {
            case UNSCHEDULABLE -> held.pod() + " is Pending, since no node suits it";
            case VOLUME -> held.pod() + " waits for its volume, which " + held.by() + " still holds";
            case PREDECESSOR -> held.pod() + " is not created until " + held.by() + " is ready";
            case BUDGET -> "the disruption budget keeps " + held.pod() + " from being evicted";
            case SILENT_NODE -> held.pod() + " stays Terminating, since " + held.by() + " does not answer";
        };
    }

    private static String configured(PodFact.Configured config, Evidence evidence) {
        String named = evidence.history().names().at(config.master(), config.at());
        boolean stale =
                config.master().host().startsWith(KubernetesSpec.POD_NETWORK) && named.equals(config.pod() + "-server");
        String role = config.isMaster()
                ? "master"
                : config.ownReplica()
                        ? "a replica of itself"
                        : stale ? "a replica of its own old address" : "a replica of " + named;
        return config.pod() + " starts as " + role
                + switch (config.basis()) {
                    case SENTINEL, RULE -> "";
                    case NO_ANSWER -> ", after no sentinel answered";
                    case OLD_CONFIG -> ", as its old sentinel.conf says";
                };
    }
}
