package org.sentinelsim.diagnosis.kubernetes;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.find;
import static org.sentinelsim.kernel.Lists.last;

import java.util.Comparator;
import java.util.List;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.words.PodReason;
import org.sentinelsim.diagnosis.words.When;
import org.sentinelsim.evidence.Steps;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.KubernetesConf;
import org.sentinelsim.kubernetes.spec.PodFact;
import org.sentinelsim.kubernetes.spec.PodFact.Basis;
import org.sentinelsim.scenario.Scenario;

/** What went wrong when containers were started again: by their probes, and by their start scripts. */
record RestartRules(PodRecord pods, Findings findings) {
    void judge() {
        probes();
        for (PodFact.Configured config : pods.facts(PodFact.Configured.class)) {
            if (config.ownReplica()) ownReplica(config);
            else if (config.isMaster() && config.basis() != Basis.SENTINEL) selfMade(config);
        }
        allDown();
    }

    private Steps steps() {
        return pods.evidence().history().steps();
    }

    /** A probe that ends a frozen process does its job. */
    private void probes() {
        List<PodFact.ProbeFailed> kills = pods.facts(PodFact.ProbeFailed.class).stream()
                .filter(kill -> steps().status(kill.container(), kill.at()) != Steps.Status.PAUSED)
                .toList();
        if (kills.isEmpty()) return;
        PodFact.ProbeFailed first = kills.get(0);
        List<PodFact.ProbeFailed> same = kills.stream()
                .filter(kill -> kill.container().equals(first.container()))
                .toList();
        findings.add(
                Cause.PROBE_KILL,
                new PodReason.ProbeKill(first, pods.when(first.at()), same.size(), !isReadyAtEnd(first.pod())));
        findings.drop(Cause.UNKNOWN);
    }

    private boolean isReadyAtEnd(String pod) {
        return last(pods.facts(PodFact.StageChanged.class, pod, 0, Time.NEVER)).stage() == PodFact.Stage.READY;
    }

    private void ownReplica(PodFact.Configured config) {
        List<PodFact.Reinitialised> repairs =
                pods.facts(PodFact.Reinitialised.class, config.pod(), config.at(), Time.NEVER);
        When repaired = repairs.isEmpty() ? null : pods.when(repairs.get(0).at());
        findings.add(Cause.OWN_REPLICA, PodReason.ownReplica(config.pod(), pods.when(config.at()), repaired));
    }

    private void selfMade(PodFact.Configured config) {
        String last = pods.master().masterAt(config.at());
        String server = pods.serverOf(config.pod());
        if (last.equals(server)) return;
        boolean installing = requireNonNull(pods.evidence().scenario()).start() == Scenario.Start.COLD
                && pods.next(last, true, 0) > config.at() + Time.SECOND;
        if (installing) return;
        boolean empty = pods.release().get(KubernetesConf.VOLUME) == KubernetesConf.Volume.NONE;
        findings.add(
                Cause.MASTER_BY_SCRIPT,
                PodReason.selfMade(config.pod(), pods.when(config.at()), config.basis() != Basis.RULE, last, empty));
        if (pods.master().promotions().isEmpty()) findings.drop(Cause.STALE_PROMOTION);
    }

    /** At some moment no server ran, and that explains what the other rules could not. */
    private void allDown() {
        List<String> servers = pods.names().stream().map(pods::serverOf).toList();
        List<PodFact.Deleted> deletions = pods.facts(PodFact.Deleted.class);
        long from = deletions.isEmpty() ? 0 : deletions.get(0).at();
        Fact.Supervised last = find(
                pods.evidence().facts(Fact.Supervised.class),
                change -> !change.runs()
                        && servers.contains(change.node())
                        && servers.stream().noneMatch(server -> steps().runs(server, change.at())));
        boolean together = deletions.stream().filter(each -> each.at() == from).count() == servers.size();
        if (servers.size() == 1 || (last == null && !together)) return;
        long since = together ? from : requireNonNull(last).at();
        List<PodReason.Return> returns = pods.names().stream()
                .map(pod -> {
                    long stopped = together ? pods.next(pods.serverOf(pod), false, since) : since;
                    long back = pods.next(pods.serverOf(pod), true, stopped);
                    return new PodReason.Return(pod, back == pods.evidence().end() ? null : pods.when(back));
                })
                .sorted(Comparator.comparingLong(
                        back -> back.at() == null ? Time.NEVER : back.at().ms()))
                .toList();
        boolean inOrder = pods.facts(PodFact.Held.class).stream()
                .anyMatch(held -> held.why() == PodFact.Hold.PREDECESSOR && held.at() >= since);
        boolean unanswered = pods.facts(PodFact.Configured.class).stream()
                .anyMatch(config -> config.basis() == Basis.NO_ANSWER && config.at() >= since);
        findings.add(Cause.ALL_PODS_DOWN, PodReason.allDown(pods.when(since), returns, unanswered, inOrder));
        List.of(Cause.UNKNOWN, Cause.NO_SENTINEL, Cause.LEADER_LOST).forEach(findings::drop);
    }
}
