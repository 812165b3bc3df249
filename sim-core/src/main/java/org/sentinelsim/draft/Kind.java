package org.sentinelsim.draft;

import java.util.List;
import java.util.Map;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.Verb;

/**
 * A kind of node, such as a sentinel, or of deployment, such as Redis Cluster. Every kind is shown every scenario, so
 * that it can also refuse its own keys where they would have no effect.
 */
public interface Kind {
    /** The roles that it offers in the {@code nodes} section. */
    default List<Role> roles() {
        return List.of();
    }

    /** Its sections of a scenario's top level, each with its directives. */
    default Map<String, Table> sections() {
        return Map.of();
    }

    /** The steps that it adds to timelines. Its {@code Setup} gives them their effects. Its parts depend on no others. */
    default List<Verb> verbs() {
        return List.of();
    }

    /** Rewrites the sections of the top level before any node is read, for a section that makes nodes. */
    default void expand(Map<String, Entry> sections) {}

    /** Resolves what its nodes refer to, such as their master. It may rely on the kinds registered before it. */
    default void resolve(ScenarioDraft draft) {}

    /**
     * Checks a scenario, and adds to the draft what this kind brings to it.
     *
     * @param scenario whole, but for the parts that are added from here on
     */
    void complete(ScenarioDraft draft, Scenario scenario);

    /** Refuses a step that makes no sense in a whole scenario. The step may be one that is about to be added. */
    default void check(Step step, Entry where, Scenario scenario) {}
}
