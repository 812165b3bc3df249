package org.sentinelsim.kinds;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.diagnosis.application.ProxyRules;
import org.sentinelsim.diagnosis.words.ProxyStory;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.directive.HaproxySpec;
import org.sentinelsim.draft.Kind;
import org.sentinelsim.draft.NodeDraft;
import org.sentinelsim.draft.ScenarioDraft;
import org.sentinelsim.proxy.HaproxyNode;
import org.sentinelsim.remedy.ProxyRemedies;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Nearest;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.Workload;
import org.sentinelsim.slots.Sharding;

/** HAProxy in front of the servers of one master. */
final class HaproxyKind implements Kind {
    private static final List<Directive<?>> OF_SENTINEL_CHECKS = List.of(
            HaproxyConf.SENTINEL_INTER,
            HaproxyConf.SENTINEL_RISE,
            HaproxyConf.SENTINEL_FALL,
            HaproxyConf.SENTINEL_PASSWORD);

    /** A connect, a few commands and a close. */
    private static final double MESSAGES_PER_CHECK = 12;

    @Override
    public List<Role> roles() {
        return List.of(HaproxyConf.ROLE);
    }

    @Override
    public Map<String, Table> sections() {
        return Map.of(HaproxyConf.ROLE.section(), HaproxyConf.TABLE);
    }

    @Override
    public void resolve(ScenarioDraft draft) {
        Set<String> masters = draft.masters().keySet();
        for (NodeDraft proxy : draft.drafts(HaproxyConf.ROLE))
            draft.replace(draft.node(proxy).withMaster(ServerKind.masterOf(proxy, masters), ""));
    }

    @Override
    public void complete(ScenarioDraft draft, Scenario scenario) {
        List<NodeDraft> drafts = draft.drafts(HaproxyConf.ROLE);
        if (drafts.isEmpty()) return;
        if (Sharding.isCluster(scenario))
            throw drafts.get(0)
                    .fail("role", "a cluster's clients find its masters themselves, and cannot go through HAProxy");
        List<HaproxySpec> proxies = drafts.stream()
                .map(proxy -> read(proxy, draft.node(proxy), scenario))
                .toList();
        double checks = 0;
        for (HaproxySpec proxy : proxies) {
            draft.add(proxy);
            long shortest = Math.min(
                    proxy.get(HaproxyConf.INTER),
                    Math.min(proxy.get(HaproxyConf.FASTINTER), proxy.get(HaproxyConf.DOWNINTER)));
            checks += proxy.servers().size()
                    * (1.0 / (double) shortest
                            + (double) proxy.sentinels().size() / (double) proxy.get(HaproxyConf.SENTINEL_INTER));
        }
        for (NodeDraft client : draft.drafts(Role.CLIENT)) checkClient(client, draft.node(client), scenario);
        HaproxyNode.Launcher launcher = new HaproxyNode.Launcher(scenario.start(), proxies);
        draft.add(new Workload(MESSAGES_PER_CHECK * checks * (double) (scenario.end() + launcher.warmUp()), true))
                .run(launcher)
                .add(new ProxyRules())
                .add(new ProxyStory())
                .cure(ProxyRemedies::new);
    }

    private static HaproxySpec read(NodeDraft draft, NodeSpec node, Scenario scenario) {
        Settings settings = node.settings();
        List<NodeSpec> all = scenario.serversOf(node.masterName());
        List<NodeSpec> listed = named(draft, HaproxyConf.SERVERS, settings, all);
        List<NodeSpec> servers = listed.isEmpty() ? all : listed;
        named(draft, HaproxyConf.BACKUP, settings, servers);
        List<NodeSpec> sentinels = scenario.sentinelsOf(node.masterName());
        int asked = settings.get(HaproxyConf.ASK_SENTINELS);
        if (asked > sentinels.size())
            throw draft.fail(
                    HaproxyConf.ASK_SENTINELS.name(),
                    "ask-sentinels is " + asked + ", but " + node.masterName() + " has "
                            + Words.count(sentinels.size(), "sentinel"));
        for (Directive<?> directive : OF_SENTINEL_CHECKS) {
            if (asked == 0 && settings.has(directive))
                throw draft.fail(directive.name(), "'" + directive + "' has no effect without 'ask-sentinels'");
        }
        return new HaproxySpec(node, servers, asked == 0 ? List.of() : sentinels);
    }

    private static List<NodeSpec> named(
            NodeDraft draft, Directive<List<String>> list, Settings settings, List<NodeSpec> among) {
        List<String> known = among.stream().map(NodeSpec::name).toList();
        return settings.get(list).stream()
                .distinct()
                .map(name -> {
                    if (!known.contains(name)) throw draft.fail(list.name(), Nearest.unknown("server", name, known));
                    return among.get(known.indexOf(name));
                })
                .toList();
    }

    private static void checkClient(NodeDraft draft, NodeSpec client, Scenario scenario) {
        NodeSpec via = scenario.node(client.settings().get(ClientConf.VIA));
        if (via != null && via.role() == HaproxyConf.ROLE && !via.masterName().equals(client.masterName()))
            throw draft.fail(
                    ClientConf.VIA.name(),
                    "'" + via + "' leads to " + via.masterName() + ", but this client writes to "
                            + client.masterName());
    }
}
