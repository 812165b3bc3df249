package org.sentinelsim.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.data.Dataset;
import org.sentinelsim.scenario.CommandName;
import org.sentinelsim.wire.Command;

/** The commands that only a node of a cluster takes. */
interface Request extends Command {
    /** {@code CLUSTER SLOTS}, of which a client needs only one slot's master. */
    record OwnerOf(int slot) implements Request {
        @Override
        public List<CommandName> names() {
            return List.of(CommandName.CLUSTER_SLOTS);
        }
    }

    /**
     * A write to a key.
     *
     * @param asking whether {@code ASKING} went before it
     * @param brought for a master that migrates the key, its data; null for a client
     */
    record Keyed(
            Command.Write write,
            Key key,
            boolean asking,
            @Nullable Dataset brought) implements Request {
        @Override
        public List<CommandName> names() {
            return write.names();
        }

        @Override
        public Command plain() {
            return write;
        }

        @Override
        public String label() {
            return brought != null ? "RESTORE" : asking ? "ASKING, SET" : "SET";
        }
    }
}
