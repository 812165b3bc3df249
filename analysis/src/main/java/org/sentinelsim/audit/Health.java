package org.sentinelsim.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.CommandName;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.view.NodeState;
import org.sentinelsim.wire.Failure;

/** Looks a setup over at the end of a run, as an operator would. */
record Health(Simulation simulation, Scenario scenario, List<String> problems) {

    /** What is wrong with the nodes, each as a clause. A node that a fault has stopped is not held against them. */
    static List<String> healthProblems(Simulation simulation, Run run) {
        Health health = new Health(simulation, run.scenario(), new ArrayList<>());
        for (Fact.FailedToStart failure : run.evidence().facts(Fact.FailedToStart.class))
            health.problems.add(failure.node() + " does not start");
        if (run.scenario().timeline().isEmpty()) run.evidence().events().forEach(health::checkCalm);
        for (Fact.Denied denied : run.evidence().facts(Fact.Denied.class)) {
            if (denied.error().equals(Failure.MAX_CLIENTS.text()))
                health.problems.add(denied.node() + " turns connections away at its maxclients");
            if (denied.command().equals(CommandName.SUBSCRIBE.text())
                    && health.scenario.requireNode(denied.caller()).role() == Role.SENTINEL)
                health.problems.add(denied.node() + " keeps the sentinels from hearing hellos");
        }
        health.checkServers();
        return health.problems.stream().distinct().toList();
    }

    private void checkCalm(Event event) {
        if (event.type() == EventType.PROMOTED_SLAVE)
            problems.add("the sentinels replace a master that has not failed");
        if (event.at() >= 0 && (event.type() == EventType.MASTER_TIMEOUT || event.type() == EventType.REPLICA_TIMEOUT))
            problems.add("replication keeps timing out");
    }

    private List<String> running(Predicate<Role> kind) {
        return scenario.nodes().stream()
                .filter(node -> kind.test(node.role()))
                .map(NodeSpec::name)
                .filter(name -> simulation.view(name).belief() != null)
                .toList();
    }

    private void checkServers() {
        List<String> servers = running(Role::isServer);
        List<String> masters = servers.stream()
                .filter(server -> state(server).following() == null)
                .toList();
        if (masters.size() != 1)
            problems.add(masters.isEmpty() ? "no server is a master" : Words.list(masters) + " are each a master");
        for (String server : servers) {
            if (!masters.contains(server) && !state(server).linkUp())
                problems.add(server + " has no working link to a master");
        }
        if (masters.size() != 1) return;
        String master = masters.get(0);
        List<String> followers = servers.stream()
                .filter(server ->
                        state(server).linkUp() && leadsTo(server, state(server).following(), master))
                .toList();
        for (String server : servers) {
            NodeSpec meant = scenario.node(scenario.requireNode(server).replicaOf());
            boolean chained = meant != null && meant.role() == Role.REPLICA;
            if (state(server).linkUp() && !followers.contains(server) && !chained)
                problems.add(server + " follows a replica, where no sentinel corrects it");
        }
        List<String> sentinels = running(role -> role == Role.SENTINEL);
        sentinels.forEach(sentinel -> checkView(sentinel, master, followers, sentinels));
    }

    private void checkView(String sentinel, String master, List<String> followers, List<String> sentinels) {
        NodeState.Watch watch = simulation.view(sentinel).sentinel().masters().get(0);
        if (!leadsTo(sentinel, watch.address(), master)) {
            problems.add(sentinel + " does not watch the master");
        } else if (watch.sdown()) {
            problems.add(sentinel + " takes the master for down");
        } else {
            if (watch.replicas().stream().anyMatch(address -> leadsTo(sentinel, address, master)))
                problems.add(sentinel + " lists the master as a replica");
            for (String follower : followers) {
                if (watch.replicas().stream().noneMatch(address -> leadsTo(sentinel, address, follower)))
                    problems.add(sentinel + " has not found " + follower);
                else if (watch.replicasDown().stream().anyMatch(address -> leadsTo(sentinel, address, follower)))
                    problems.add(sentinel + " takes " + follower + " for down");
            }
            for (String other : sentinels) {
                boolean linked = other.equals(sentinel)
                        || watch.peers().stream()
                                .anyMatch(peer -> !peer.down() && leadsTo(sentinel, peer.address(), other));
                if (!linked) problems.add(sentinel + " has no working link to " + other);
            }
        }
    }

    private NodeState.ServerBelief state(String server) {
        return simulation.view(server).server();
    }

    private boolean leadsTo(String caller, @Nullable Address address, String node) {
        return address != null
                && simulation.nodeAt(caller, address).filter(node::equals).isPresent();
    }
}
