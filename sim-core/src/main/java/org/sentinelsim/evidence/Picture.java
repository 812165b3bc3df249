package org.sentinelsim.evidence;

import java.util.function.Function;
import org.sentinelsim.scenario.Part;
import org.sentinelsim.scenario.Role;

/**
 * How a deployment shows in reports.
 *
 *
 * @param voters who votes in its elections
 * @param ids finds the node behind an id in its logs
 */
public record Picture(Role voters, Function<History, Function<Object, String>> ids) implements Part {
    /** Also that of logs that come without a scenario. */
    public static final Picture SENTINEL = new Picture(Role.SENTINEL, history -> history.names()::ofId);

    /** Whether the masters vote themselves. */
    public boolean isOfCluster() {
        return voters == Role.MASTER;
    }

    public static Picture of(Evidence evidence) {
        return evidence.parts(Picture.class).stream().findFirst().orElse(SENTINEL);
    }
}
