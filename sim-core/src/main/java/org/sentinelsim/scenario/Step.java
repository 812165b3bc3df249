package org.sentinelsim.scenario;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kernel.Time;

/**
 * One line of the timeline.
 *
 * @param number its place in the timeline, from 1
 * @param groups whom it hits: one group, or for a partition each side, and for {@code to} or {@code points-to} a second
 * @param given the options that it has, for {@link #get} to read
 * @param command the operator's command as written, with passwords as tokens; empty for other verbs
 * @param words that command as a list of words, with a port after each host
 */
public record Step(
        int number, Verb verb, List<Targets> groups, Map<Option<?>, ?> given, String command, List<String> words) {
    /** The names of nodes, hosts and zones, the nodes that they stand for at time 0, and the aliases beside them. */
    public record Targets(List<String> names, List<NodeSpec> nodes, List<Alias> aliases) {
        public static final Targets OTHERS = new Targets(List.of(), List.of(), List.of(Alias.OTHERS));
    }

    /** A name whose nodes are known only when the step is played. It is written in lower case with hyphens. */
    public enum Alias {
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

    /** The nodes that are absent at time 0, because a timeline adds them before it removes them. */
    public static Set<NodeSpec> addedLater(List<Step> timeline) {
        Set<NodeSpec> seen = new HashSet<>();
        Set<NodeSpec> added = new LinkedHashSet<>();
        timeline.stream()
                .filter(step -> step.verb == Verb.ADD || step.verb == Verb.REMOVE)
                .sorted(Comparator.comparingLong(Step::at))
                .forEach(step -> step.nodes().stream()
                        .filter(node -> seen.add(node) && step.verb == Verb.ADD)
                        .forEach(added::add));
        return added;
    }

    @SuppressWarnings("unchecked") // Only an option's own type is ever stored under it.
    public <T> T get(Option<T> option) {
        T value = (T) given.get(option);
        return value != null ? value : option.fallback();
    }

    public boolean has(Option<?> option) {
        return given.containsKey(option);
    }

    /** When it is played, unless it waits for an event. */
    public Duration time() {
        return Time.toDuration(at());
    }

    /** How long its fault lasts: zero if it has no {@code for}, and the median if that is a distribution. */
    public Duration duration() {
        return Time.toDuration(length());
    }

    /** Its {@link #time} in microseconds. */
    public long at() {
        return get(Option.AT);
    }

    /** Its {@link #duration} in microseconds. */
    public long length() {
        return get(Option.FOR).median();
    }

    /** This step as it is played once. */
    public Step drawn(Rng rng) {
        if (get(Option.FOR) instanceof Distribution.Constant) return this;
        Map<Option<?>, Object> fixed = new LinkedHashMap<>(given);
        fixed.put(
                Option.FOR,
                new Distribution.Constant(Math.max(1, get(Option.FOR).sample(rng))));
        return new Step(number, verb, groups, fixed, command, words);
    }

    public int times() {
        return has(Option.EVERY) && !has(Option.TIMES) ? Integer.MAX_VALUE : get(Option.TIMES);
    }

    /** The nodes that its first group names outright. */
    public List<NodeSpec> nodes() {
        return groups.isEmpty() ? List.of() : groups.get(0).nodes();
    }

    public boolean uses(Alias alias) {
        return groups.stream().anyMatch(group -> group.aliases().contains(alias));
    }

    /** Whether it is certain before the run that its first group has only such nodes. */
    public boolean namesOnly(Predicate<NodeSpec> such) {
        return !nodes().isEmpty()
                && groups.get(0).aliases().isEmpty()
                && nodes().stream().allMatch(such);
    }
}
