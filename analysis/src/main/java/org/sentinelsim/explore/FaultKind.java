package org.sentinelsim.explore;

import java.util.Arrays;
import java.util.List;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Values;

/** A kind of fault that can be generated. */
public enum FaultKind {
    CRASH(Victim.ANY),
    POWER_OFF(Victim.ANY),
    SHUTDOWN(Victim.ANY),
    RESTART(Victim.ANY),
    PAUSE(Victim.ANY),
    PARTITION(Victim.ANY),
    /** Packets are dropped in one direction. */
    CUT(Victim.ANY),
    /** Packets are lost or late. */
    DEGRADE(Victim.ANY),
    SLOW_DISK(Victim.SENTINEL),
    CLOCK_JUMP(Victim.ANY),
    /** A long script. */
    BUSY(Victim.SERVER),
    /** Look-ups of a host name are slow or fail. */
    DNS(Victim.NAMED),
    /** {@code CLIENT KILL}. */
    KILL_CONNECTIONS(Victim.SERVER),
    /** On Kubernetes, with the grace period or by force. */
    DELETE_POD(Victim.POD),
    DRAIN(Victim.POD),
    ROLLOUT(Victim.POD),

    /** A restart without the disk. From here on, a kind is generated only on request. */
    LOSE_DISK(Victim.ANY),
    /** A restart at a new address. */
    NEW_ADDRESS(Victim.ANY),
    /** A restart as another version. */
    UPGRADE(Victim.ANY),
    /** {@code SENTINEL FAILOVER}, or {@code CLUSTER FAILOVER}. */
    MANUAL_FAILOVER(Victim.SENTINEL),
    /** {@code SENTINEL RESET}. */
    SENTINEL_RESET(Victim.SENTINEL),
    /** {@code SENTINEL REMOVE}. */
    SENTINEL_REMOVE(Victim.SENTINEL),
    /** {@code REPLICAOF}, behind the sentinels' backs, or {@code CLUSTER REPLICATE}. */
    REPLICAOF(Victim.SERVER),
    /** A server's own {@code FAILOVER}. */
    HANDOVER(Victim.SERVER),
    /** {@code CLIENT PAUSE}. */
    CLIENT_PAUSE(Victim.SERVER),
    /** {@code CONFIG SET} or {@code SENTINEL SET}. */
    RECONFIGURE(Victim.ANY);

    /** The nodes that a kind can hit. Only one that hits any node can hit a whole host. */
    enum Victim {
        ANY,
        SENTINEL,
        SERVER,
        NAMED,
        /** Nobody, unless the deployment is on Kubernetes. */
        POD;

        boolean includes(NodeSpec node) {
            return this == NAMED ? node.contact().named() : includes(node.role());
        }

        boolean includes(Role role) {
            return switch (this) {
                case ANY -> role.isRedis();
                case SENTINEL -> role == Role.SENTINEL;
                case SERVER -> role.isServer();
                case NAMED, POD -> false;
            };
        }
    }

    final Victim victim;

    FaultKind(Victim victim) {
        this.victim = victim;
    }

    /** The accidents that any deployment meets: no operator steps in, and nothing is replaced. */
    public static List<FaultKind> usual() {
        return Arrays.stream(values())
                .filter(kind -> kind.compareTo(LOSE_DISK) < 0)
                .toList();
    }

    /** Its name on the command line, such as {@code power-off}. */
    public String key() {
        return Values.wordFor(this);
    }
}
