package org.sentinelsim.kinds;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sentinelsim.diagnosis.kubernetes.KubernetesDiagnoser;
import org.sentinelsim.diagnosis.words.PodStory;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.draft.Kind;
import org.sentinelsim.draft.ScenarioDraft;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.KubernetesSetup;
import org.sentinelsim.kubernetes.chart.PodTemplate;
import org.sentinelsim.kubernetes.spec.KubernetesConf;
import org.sentinelsim.kubernetes.spec.KubernetesReader;
import org.sentinelsim.kubernetes.spec.KubernetesSpec;
import org.sentinelsim.kubernetes.spec.KubernetesSpec.PodSpec;
import org.sentinelsim.kubernetes.spec.KubernetesSpec.Worker;
import org.sentinelsim.kubernetes.spec.KubernetesSteps;
import org.sentinelsim.kubernetes.spec.ProbeSpec;
import org.sentinelsim.kubernetes.spec.ReleaseSpec;
import org.sentinelsim.remedy.KubernetesRemedies;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Option;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.Verb;
import org.sentinelsim.scenario.Workload;
import org.sentinelsim.world.ClientAddresses;

/** Servers and sentinels that run in the pods of StatefulSets. */
final class KubernetesKind implements Kind {
    private static final String SECTION = "kubernetes";
    /** The messages and timers of one probe. */
    private static final double PROBE = 10;

    @Override
    public Map<String, Table> sections() {
        return Map.of(SECTION, KubernetesConf.TABLE);
    }

    @Override
    public List<Verb> verbs() {
        return KubernetesSteps.ALL;
    }

    @Override
    public void expand(Map<String, Entry> sections) {
        Entry section = sections.get(SECTION);
        if (section != null) sections.put("nodes", new PodNodes(KubernetesReader.read(section), sections).entry());
    }

    @Override
    public void resolve(ScenarioDraft draft) {
        if (!draft.has(SECTION)) return;
        KubernetesSpec spec = KubernetesReader.read(draft.section(SECTION));
        for (NodeSpec node : draft.roster().nodes()) draft.replace(asking(placed(node, spec), spec));
        for (PodSpec pod : spec.pods()) {
            draft.group(pod.name(), pod.containers());
            draft.group(pod.release().name(), pod.containers());
        }
        for (Worker node : spec.nodes()) {
            draft.group(node.name(), List.of());
            if (!node.zone().isEmpty()) draft.group(node.zone(), List.of());
        }
        draft.add(spec);
    }

    /** Others know a container by its pod's stable name. What else runs on a node has that node's address and zone. */
    private static NodeSpec placed(NodeSpec node, KubernetesSpec spec) {
        PodSpec pod = spec.podOf(node.name());
        if (pod != null)
            return node.at(
                    node.zone(), node.address(), node.address().or(pod.release().stableHost(pod.ordinal()), 0));
        for (Worker host : spec.nodes()) {
            if (!host.name().equals(node.host())) continue;
            Address own = node.address().or(host.ip(), 0);
            return node.at(host.zone(), own, node.contact().named() ? node.contact() : own);
        }
        return node;
    }

    /** A client asks for the name that the sentinels know, which several releases may share. */
    private static NodeSpec asking(NodeSpec node, KubernetesSpec spec) {
        if (node.role() != Role.CLIENT || node.settings().has(ClientConf.MONITOR_NAME)) return node;
        String called = spec.releaseOf(node.masterName()).orElseThrow().get(KubernetesConf.MASTER_NAME);
        return called.equals(node.masterName())
                ? node
                : node.withSettings(node.settings().with(ClientConf.MONITOR_NAME, called));
    }

    @Override
    public void complete(ScenarioDraft draft, Scenario scenario) {
        KubernetesSpec spec = KubernetesSpec.of(scenario).orElse(null);
        if (spec == null) return;
        double probing = 0;
        for (PodSpec pod : spec.pods()) {
            for (ProbeSpec probe : pod.release().probes().values())
                probing += PROBE * Time.SECOND / (double) probe.period();
        }
        draft.add(Workload.perSecond(probing, scenario))
                .add(clientAddresses(spec, scenario))
                .add(new KubernetesDiagnoser(spec))
                .add(new PodStory(spec))
                .run(new KubernetesSetup(spec, PodTemplate::of))
                .cure(KubernetesRemedies::new);
    }

    @Override
    public void check(Step step, Entry where, Scenario scenario) {
        KubernetesSpec spec = KubernetesSpec.of(scenario).orElse(null);
        if (spec != null) check(step, where, spec);
        else if (KubernetesSteps.ALL.contains(step.verb())) throw where.fail("has no effect without 'kubernetes'");
    }

    private static void check(Step step, Entry where, KubernetesSpec spec) {
        boolean onContainer = step.nodes().stream().anyMatch(node -> spec.podOf(node.name()) != null);
        if (KubernetesSteps.ALL.contains(step.verb()) && step.namesOnly(node -> spec.podOf(node.name()) == null)) {
            boolean onHost = spec.nodes().stream()
                    .anyMatch(host -> step.groups().get(0).names().contains(host.name()));
            if (!onHost) throw where.fail("names no pod, and no node of the cluster");
        }
        if (!onContainer && step.namesOnly(node -> true)) return;
        if (step.verb() == Verb.ADD || step.verb() == Verb.REMOVE)
            throw where.fail("the StatefulSet decides which pods there are; use 'delete-pod' or 'delete-node'");
        if (step.verb() != Verb.POWER_OFF && step.get(Option.LOSE).contains(Option.Belonging.ADDRESS))
            throw where.fail("a container keeps its pod's address; 'delete-pod' gives a pod a new one");
    }

    private static ClientAddresses clientAddresses(KubernetesSpec spec, Scenario scenario) {
        Map<String, ClientAddresses.Known> known = new HashMap<>();
        for (ReleaseSpec release : spec.releases()) {
            NodeSpec first = scenario.requireNode(release.server(release.get(KubernetesConf.FIRST_MASTER)));
            List<Address> sentinels = new ArrayList<>();
            for (int i = 0; i < release.replicas(); i++)
                sentinels.add(scenario.requireNode(release.sentinel(i)).contact());
            known.put(
                    release.master(),
                    switch (release.get(KubernetesConf.CLIENTS_USE)) {
                        case PODS -> new ClientAddresses.Known(sentinels, first.contact());
                        case SERVICE ->
                            new ClientAddresses.Known(
                                    List.of(sentinels.get(0).or(release.name(), 0)),
                                    first.address().or(release.name(), 0));
                        case MASTER_SERVICE ->
                            new ClientAddresses.Known(List.of(), first.address().or(release.masterServiceIp(), 0));
                    });
        }
        return new ClientAddresses(known);
    }
}
