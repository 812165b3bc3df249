package org.sentinelsim.explore;

import static org.sentinelsim.kernel.Time.MS;
import static org.sentinelsim.kernel.Time.SECOND;

import java.util.ArrayList;
import java.util.List;
import org.sentinelsim.Fault;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.KubernetesSteps;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Verb;

/** Draws the details of one fault: all but its kind, its target and when it starts. */
record FaultMaker(Scenario deployment, Protocol protocol, Timescale pace, RandomChoices choices) {

    Fault make(FaultKind kind, Target target) {
        String name = target.name();
        return switch (kind) {
            case CRASH -> stop(Fault.crash(name));
            case POWER_OFF -> stop(Fault.powerOff(name));
            case SHUTDOWN -> stop(Fault.of(Verb.SHUTDOWN, name));
            case RESTART -> Fault.restart(name);
            case PAUSE -> forAWhile(Fault.pause(name));
            case PARTITION -> forAWhile(partition(target, otherSide(target)));
            case CUT -> forAWhile(Fault.of(Verb.CUT, name).with("to", otherSide(target)));
            case DEGRADE -> forAWhile(degrade(Fault.of(Verb.DEGRADE, name)));
            case SLOW_DISK -> forAWhile(Fault.of(Verb.SLOW_DISK, name).with("config-write", upTo(3 * SECOND)));
            case CLOCK_JUMP ->
                Fault.of(Verb.CLOCK_JUMP, name).with("by", choices.oneOf("", "-") + Time.format(length()));
            case BUSY -> forAWhile(Fault.of(Verb.BUSY, name)).with("killable", choices.oneIn(2));
            case DNS -> forAWhile(dns(Fault.of(Verb.DNS, name)));
            case KILL_CONNECTIONS ->
                Fault.command(name, "CLIENT KILL TYPE " + choices.oneOf("normal", "pubsub", "replica", "master"));
            case DELETE_POD -> choices.oneIn(3) ? Fault.deletePod(name).with("force", true) : Fault.deletePod(name);
            case DRAIN -> forAWhile(Fault.drain(name));
            case ROLLOUT -> Fault.of(KubernetesSteps.ROLLOUT, name);
            case LOSE_DISK -> forAWhile(Fault.crash(name)).with("lose", "disk");
            case NEW_ADDRESS ->
                forAWhile(Fault.powerOff(name))
                        .with("lose", choices.oneIn(2) ? List.of("address") : List.of("address", "disk"));
            case UPGRADE -> Fault.restart(name).with("engine", choices.pick(protocol.engines()));
            case MANUAL_FAILOVER -> Fault.command(name, protocol.manualFailover(this));
            case SENTINEL_RESET -> Fault.command(name, "SENTINEL RESET *");
            case SENTINEL_REMOVE -> Fault.command(name, "SENTINEL REMOVE " + masterName());
            case REPLICAOF -> Fault.command(name, protocol.replicaOf(this, target));
            case HANDOVER ->
                Fault.command(
                        name,
                        "FAILOVER " + (choices.oneIn(2) ? "" : forcedTo(siblingOf(target))) + "TIMEOUT "
                                + Time.millis(choices.time(0, pace.failover())));
            case CLIENT_PAUSE ->
                Fault.command(
                        name,
                        "CLIENT PAUSE " + Time.millis(choices.time(0, pace.failover())) + choices.oneOf("", " WRITE"));
            case RECONFIGURE -> Fault.command(name, target.isSentinel() ? sentinelSet() : configSet());
        };
    }

    /** Too short to be noticed, or about as long as a failover, or long enough for its aftermath, or for a retry. */
    long length() {
        return switch (choices.between(1, 6)) {
            case 1 -> choices.time(0, pace.downAfter());
            case 2, 3 -> choices.time(pace.downAfter(), pace.failover());
            case 4, 5 -> choices.time(pace.failover(), pace.failover() + pace.grace());
            default -> choices.time(pace.failover(), pace.failover() + pace.retry() + pace.grace());
        };
    }

    private Fault forAWhile(Fault fault) {
        return fault.lasting(Time.format(length()));
    }

    private Fault stop(Fault fault) {
        return choices.oneIn(3) ? fault : forAWhile(fault);
    }

    private String upTo(long most) {
        return Time.format(choices.time(0, most));
    }

    /** A client that is cut off together with a master is what makes two masters costly. */
    private Fault partition(Target target, String otherSide) {
        List<String> side = new ArrayList<>(List.of(target.name()));
        List<NodeSpec> clients = deployment.nodes(Role.CLIENT);
        if (!clients.isEmpty() && choices.oneIn(2)) {
            NodeSpec client = choices.pick(clients);
            boolean free = client.host().equals(client.name()) && !client.name().equals(otherSide);
            if (free && !target.nodes().contains(client)) side.add(client.name());
        }
        return Fault.partition(side, List.of(otherSide));
    }

    /** The other side of a cut: usually all other nodes, but sometimes one host, so that nodes see different networks. */
    private String otherSide(Target target) {
        NodeSpec other = choices.pick(deployment.nodes());
        boolean apart = target.part() == null
                && target.nodes().stream().noneMatch(node -> node.host().equals(other.host()));
        return apart && choices.oneIn(3) ? other.host() : "others";
    }

    private Fault degrade(Fault fault) {
        return choices.oneIn(2)
                ? fault.with("loss", choices.oneOf("5%", "20%", "50%"))
                : fault.with("delay", upTo(choices.oneOf(200 * MS, pace.downAfter())));
    }

    private Fault dns(Fault fault) {
        return choices.oneIn(2) ? fault.with("fails", true) : fault.with("lookup", upTo(5 * SECOND));
    }

    String masterName() {
        return choices.pick(List.copyOf(deployment.masters().keySet()));
    }

    private static String forcedTo(NodeSpec replica) {
        return "TO " + replica.name() + " " + replica.address().port() + " FORCE ";
    }

    NodeSpec siblingOf(Target target) {
        String master = target.part() == null ? target.nodes().get(0).masterName() : masterName();
        return choices.pick(deployment.serversOf(master));
    }

    private String sentinelSet() {
        return "SENTINEL SET " + masterName() + " "
                + choices.oneOf(
                        "quorum " + choices.between(1, 3),
                        "down-after-milliseconds " + Time.millis(choices.time(pace.downAfter() / 2, pace.downAfter())));
    }

    private String configSet() {
        return "CONFIG SET " + choices.pick(protocol.changes());
    }
}
