package org.sentinelsim.diagnosis.words;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.KubernetesConf;
import org.sentinelsim.kubernetes.spec.PodFact;
import org.sentinelsim.kubernetes.spec.ReleaseSpec;
import org.sentinelsim.scenario.Values;

/** The reasons that lie with Kubernetes, or with a chart's scripts. */
public final class PodReason {
    private PodReason() {}

    private static String waitedOut(long downAfter) {
        return " So the other sentinels waited out down-after-milliseconds " + Time.millis(downAfter)
                + ", as they would after a crash.";
    }

    public static Reason noHandover(String pod, When stopped, long downAfter) {
        return () -> "The master in " + pod + " was stopped on purpose" + stopped.at()
                + ", but it has no preStop hook that asks for a failover." + waitedOut(downAfter);
    }

    /** {@code unguarded} says that the sentinel's container has no hook. */
    public static Reason hookUnanswered(String pod, boolean unguarded, long downAfter) {
        return () -> "The preStop hook of " + pod + " was to hand the master's role over, but no sentinel answered it"
                + (unguarded
                        ? ": the sentinel's container has no hook of its own, so it got SIGTERM as soon as the pod was"
                                + " deleted."
                        : ".")
                + waitedOut(downAfter);
    }

    public static Reason hookRefused(String pod, String reply, long downAfter) {
        return () -> "The preStop hook of " + pod + " asked for a failover, and the sentinel answered '" + reply + "'."
                + waitedOut(downAfter);
    }

    public static Reason handoverCutShort(String pod, boolean forced, When stopped) {
        return () -> "The preStop hook of " + pod + " began a failover, but the pod was stopped" + stopped.at()
                + ", before its sentinel had seen a replica become master."
                + (forced ? " A forced deletion leaves a hook only one second." : "");
    }

    public static Reason handoverUnheard(String sentinel, String promoted, When at, When stopped) {
        return () -> sentinel + " promoted " + promoted + at.at() + ", but was stopped" + stopped.at()
                + ", before its hellos had reached the other sentinels. They went on naming the old master, and what "
                + promoted + " acknowledges is lost if that returns.";
    }

    /** {@code earlier} is a promotion that had just taken place. */
    public static Reason scriptFailover(String pod, When at, @Nullable When earlier) {
        return () -> "The start script of " + pod + " found the master down, and forced a failover" + at.at() + "."
                + (earlier == null
                        ? ""
                        : " Sentinel had already promoted a replica" + earlier.at()
                                + ", so this deposed a healthy master.");
    }

    /** {@code stillDown} says that the pod was not ready when the run ended. */
    public record ProbeKill(PodFact.ProbeFailed first, When at, int times, boolean stillDown) implements Reason {
        @Override
        public String text() {
            return "The " + Values.wordFor(first.type()) + " probe of " + first.container() + " failed "
                    + Words.count(first.failures(), "time") + " in a row (" + first.answer()
                    + "), so the kubelet killed the container" + at.at() + "."
                    + (first.answer().equals("LOADING")
                            ? " The server was only loading its data, and had to begin again."
                            : "")
                    + (times > 1 ? " It was killed " + Words.count(times, "time") + " in all." : "")
                    + (times > 1 && stillDown ? " The pod was still not ready when the run ended." : "");
        }
    }

    public static Reason ownReplica(String pod, When at, @Nullable When repaired) {
        return () -> "Sentinel still named " + pod + " as master when that pod started again, and its init script made"
                + " it a replica of its own address" + at.at() + "."
                + (repaired == null ? "" : " The split-brain sidecar restarted it" + repaired.at() + ".");
    }

    public static Reason selfMade(String pod, When at, boolean unanswered, String last, boolean empty) {
        return () ->
                (unanswered ? "No sentinel answered when " + pod + " started, so its" : "When " + pod + " started, its")
                        + " start script made it master" + at.at() + ", although the last master was " + last + ". "
                        + (empty
                                ? "It has no volume, so it began without any data."
                                : "It began with the data on its own volume, whatever the others held.");
    }

    /** When a pod's server ran again; null if it did not. */
    public record Return(String pod, @Nullable When at) {}

    public static Reason allDown(When from, List<Return> returns, boolean unanswered, boolean inOrder) {
        List<String> back = returns.stream()
                .map(each -> each.pod()
                        + (each.at() == null
                                ? " not before the run ended"
                                : each.at().at()))
                .toList();
        return () -> "All pods went down together" + from.at() + ", so there was no replica to fail over to."
                + (returns.get(0).at() == null
                        ? " None had come back when the run ended."
                        : " Their servers came back as follows: " + Words.list(back) + ".")
                + (unanswered ? " The first start script waited in vain for an answer from Sentinel." : "")
                + (inOrder ? " The StatefulSet creates each pod only once those before it are ready." : "");
    }

    public static Reason stuck(PodFact.Held held, When since, ReleaseSpec release) {
        String pod = held.pod();
        return () -> switch (held.why()) {
            case SILENT_NODE ->
                pod + " has been Terminating" + since.from() + ", because " + held.by()
                        + " cannot confirm that it has stopped. A StatefulSet does not replace such a pod until the"
                        + " node returns or is deleted, or the pod is deleted by force.";
            case UNSCHEDULABLE -> pod + " has been Pending" + since.from() + ": " + noNode(release) + ".";
            case VOLUME -> pod + " has waited" + since.from() + " for its volume, which " + held.by() + " holds.";
            case PREDECESSOR ->
                pod + " has been missing" + since.from() + ": the StatefulSet does not create it while " + held.by()
                        + " is not ready.";
            case BUDGET ->
                "The drain of " + held.by() + " has been blocked" + since.from()
                        + ": the disruption budget does not allow " + pod + " to be evicted.";
        };
    }

    private static String noNode(ReleaseSpec release) {
        boolean apart = release.get(KubernetesConf.ANTI_AFFINITY) == KubernetesConf.AntiAffinity.REQUIRED;
        if (release.get(KubernetesConf.VOLUME) == KubernetesConf.Volume.LOCAL)
            return "its local volume ties it to a node that takes no pods";
        return "no node that takes pods can reach its volume"
                + (apart ? " and is free of its peers, as the anti-affinity requires" : "");
    }

    /** A master became a replica of another release's server. */
    public record Defection(String master, String followed, When at) {}

    /** {@code met} says that the first sign was a sentinel finding a peer, and not one reconfiguring a server. */
    public static Reason addressReused(
            PodFact.Addressed given,
            When at,
            ReleaseSpec former,
            ReleaseSpec taker,
            String sentinel,
            boolean met,
            When sign,
            @Nullable Defection defection) {
        String name = former.get(KubernetesConf.MASTER_NAME);
        return () -> given.pod() + " was given the address " + given.ip() + at.at() + ", which " + given.formerPod()
                + " had had. The sentinels of " + former.name()
                + " never forget a replica, and took the new pod for theirs. "
                + (met
                        ? "Both releases call their master " + name + ", so " + sentinel
                                + " counted a sentinel of the other" + " release as a peer" + sign.at()
                                + ", and the two deployments began to merge."
                        : sentinel + " made that server of " + taker.name() + " follow its own master" + sign.at()
                                + ".")
                + (defection == null
                        ? ""
                        : " The master " + defection.master() + " was made a replica of " + defection.followed()
                                + defection.at().at() + ", whose data replaced its own.");
    }
}
