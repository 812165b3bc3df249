package org.sentinelsim.kinds;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.draft.Kind;
import org.sentinelsim.draft.NodeDraft;
import org.sentinelsim.draft.ScenarioDraft;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Nearest;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.Values;
import org.sentinelsim.scenario.Workload;

/** Masters and their replicas. Whether Sentinel or Cluster runs them is for those kinds to say. */
final class ServerKind implements Kind {
    @Override
    public List<Role> roles() {
        return List.of(Role.MASTER, Role.REPLICA);
    }

    @Override
    public Map<String, Table> sections() {
        return Map.of("server", ServerConf.TABLE);
    }

    @Override
    public void resolve(ScenarioDraft draft) {
        List<NodeDraft> masters = draft.drafts(Role.MASTER);
        if (masters.isEmpty()) throw draft.section("nodes").fail("needs a node with role: master");
        Set<String> names = new HashSet<>();
        for (NodeDraft master : masters) {
            String name =
                    master.read("master-name", Values.MASTER_NAME, masters.size() == 1 ? "mymaster" : master.name());
            if (!names.add(name)) throw master.fail("master-name", "another master is already named '" + name + "'");
            draft.replace(draft.node(master).withMaster(name, ""));
        }
        Map<String, List<NodeDraft>> byName = new LinkedHashMap<>();
        for (NodeDraft node : draft.drafts()) {
            for (String name : new LinkedHashSet<>(List.of(node.name(), node.group())))
                byName.computeIfAbsent(name, unseen -> new ArrayList<>()).add(node);
        }
        for (NodeDraft replica : draft.drafts(Role.REPLICA)) {
            Map<NodeSpec, String> chain = new LinkedHashMap<>();
            NodeDraft link = replica;
            while (draft.node(link).masterName().isEmpty()) {
                NodeDraft followed = followed(link, masters, byName);
                if (chain.put(draft.node(link), followed.name()) != null)
                    throw replica.fail("replicaof", "leads in a circle, not to a master");
                link = followed;
            }
            String master = draft.node(link).masterName();
            chain.forEach((node, followed) -> draft.replace(node.withMaster(master, followed)));
        }
    }

    private static NodeDraft followed(NodeDraft replica, List<NodeDraft> masters, Map<String, List<NodeDraft>> byName) {
        Entry entry = replica.own("replicaof");
        if (entry == null && masters.size() > 1)
            throw replica.entry().fail("there are several masters, so it needs 'replicaof'");
        if (entry == null) return masters.get(0);
        List<NodeDraft> group = byName.get(entry.text());
        if (group == null) throw entry.fail(Nearest.unknown("node", entry.text(), byName.keySet()));
        NodeDraft followed = group.get(replica.ordinal() % group.size());
        if (!followed.role().isServer()) throw entry.fail("'" + followed.name() + "' is not a master or a replica");
        return followed;
    }

    /** A server does more work for each sentinel that pings it and says hello through it. */
    @Override
    public void complete(ScenarioDraft draft, Scenario scenario) {
        int sentinels = scenario.nodes(Role.SENTINEL).size();
        int servers = scenario.servers().size();
        draft.add(Workload.perSecond(servers * (3 + sentinels * (3 + sentinels / 2.0)), scenario));
    }

    /** The master that a client or a proxy names, or else the only one. */
    static String masterOf(NodeDraft node, Set<String> masters) {
        Entry name = node.own("master-name");
        if (name != null) return knownMaster(name.text(), name, masters);
        if (masters.size() > 1) throw node.entry().fail("there are several masters, so it needs 'master-name'");
        return masters.iterator().next();
    }

    /** The name of a master, which must be one of these. */
    static String knownMaster(String name, Entry where, Set<String> masters) {
        if (!masters.contains(name)) throw where.fail(Nearest.unknown("master", name, masters));
        return name;
    }
}
