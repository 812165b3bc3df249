package org.sentinelsim.cluster;

import org.sentinelsim.wire.Command;
import org.sentinelsim.scenario.CommandName;
import java.util.List;

/** {@code CLUSTER SLOTS}, of which a client needs only one slot's master. */
record OwnerOf(int slot) implements Command {
    @Override
    public List<CommandName> names() {
        return List.of(CommandName.CLUSTER_SLOTS);
    }
}
