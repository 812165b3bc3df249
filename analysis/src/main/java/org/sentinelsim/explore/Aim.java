package org.sentinelsim.explore;

import java.util.List;
import java.util.stream.Stream;
import org.sentinelsim.scenario.Role;

/** A moment of the protocol that is too short to be hit by chance, and whom to hit then. */
record Aim(String event, Target target) {
    private static final Target THAT_SENTINEL = Target.part("event-node", Role.SENTINEL);
    private static final Target THAT_SERVER = Target.part("event-node", Role.REPLICA);
    private static final Target SELECTED = Target.part("selected-replica", Role.REPLICA);
    private static final Target LEADER = Target.part("leader", Role.SENTINEL);
    static final Target MASTER = Target.part("current-master", Role.MASTER);

    static final List<Aim> ALL = List.of(
            new Aim("+sdown master", THAT_SENTINEL),
            new Aim("+try-failover", THAT_SENTINEL),
            new Aim("+vote-for-leader", THAT_SENTINEL),
            new Aim("+elected-leader", LEADER),
            new Aim("+selected-slave", SELECTED),
            new Aim("+failover-state-wait-promotion", LEADER),
            new Aim("master-mode", THAT_SERVER),
            new Aim("+promoted-slave", LEADER),
            new Aim("+promoted-slave", MASTER),
            new Aim("+slave-reconf-sent", LEADER),
            new Aim("+switch-master", THAT_SENTINEL),
            new Aim("+failover-end", MASTER),
            new Aim("replicaof-enabled", THAT_SERVER),
            new Aim("bgsave-for-sync", THAT_SERVER),
            new Aim("full-resync", THAT_SERVER),
            new Aim("flushing", MASTER));

    static final List<Aim> IN_A_CLUSTER = Stream.of(
                    "marked-failing",
                    "election-delayed",
                    "election-started",
                    "auth-granted",
                    "election-won",
                    "reconfigured",
                    "bgsave-for-sync",
                    "full-resync")
            .map(event -> new Aim(event, THAT_SERVER))
            .toList();

    /** The target that a part's name stands for in a step that waits for an event. */
    static Target player(String part, String event) {
        return Stream.concat(ALL.stream(), IN_A_CLUSTER.stream())
                .filter(aim -> aim.event.equals(event) && aim.target.name().equals(part))
                .map(Aim::target)
                .findFirst()
                .orElse(MASTER);
    }
}
