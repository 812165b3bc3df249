package org.sentinelsim.scenario;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of the timeline.
 *
 * @param groups whom it hits: one group, or for a partition each side, and for {@code to} or {@code points-to} a second
 * @param options the values of {@link StepConf}
 * @param command the operator's command as written, with passwords as tokens; empty for other verbs
 */
public record Step(
        Verb verb,
        List<Targets> groups,
        Settings options,
        String command,
        @Nullable Order order) {

    /** Nodes named outright, and parts whose players are known only when the step is played. */
    public record Targets(List<NodeSpec> nodes, List<Part> parts) {}

    /** A role in the run, written in lower case with hyphens. */
    public enum Part {
        /** The server promoted last, or else the first master; of every master. */
        CURRENT_MASTER,
        /** Every other server. */
        CURRENT_REPLICAS,
        /** The sentinel elected last. */
        LEADER,
        /** The replica that a leader selected last. */
        SELECTED_REPLICA,
        /** The node that logged the step's {@code when} event. */
        EVENT_NODE,
        /** Every node that the step's other groups leave out. */
        OTHERS
    }

    /** The command, split as the server would get it. */
    public List<String> words() {
        return OrderReader.split(command);
    }

    public long at() {
        return options.get(StepConf.AT);
    }
}
