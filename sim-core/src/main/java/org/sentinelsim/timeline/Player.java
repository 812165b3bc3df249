package org.sentinelsim.timeline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Option;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Trigger;
import org.sentinelsim.scenario.Verb;

/** Plays steps: each at its time or event, again if it repeats, and undone when its time is up. */
public final class Player {
    /** What a verb does on one stage. */
    public interface Effect {
        /** Returns what undoes it. {@code nodes} is the first of the step's groups, or empty if it has none. */
        Runnable inflict(Step step, List<NodeSpec> nodes, List<List<NodeSpec>> groups);

        /** An effect that a step's {@code for} does not undo. */
        static Effect lasting(BiConsumer<Step, List<NodeSpec>> action) {
            return (step, nodes, groups) -> {
                action.accept(step, nodes);
                return () -> {};
            };
        }

        /** An effect that is applied to each node separately, and undone in the same way. */
        static Effect onEach(BiConsumer<Step, NodeSpec> action, BiConsumer<Step, NodeSpec> undo) {
            return (step, nodes, groups) -> {
                nodes.forEach(node -> action.accept(step, node));
                return () -> nodes.forEach(node -> undo.accept(step, node));
            };
        }

        static Effect onEach(BiConsumer<Step, NodeSpec> action) {
            return onEach(action, (step, node) -> {});
        }
    }

    /** The nodes that a step hits beyond those that it names, and what a story calls them. */
    public record Reach(List<NodeSpec> nodes, List<String> called) {}

    /** A step that waits for an event, and how many more times it will be played. */
    private record Cue(Step step, List<Trigger> triggers, int left) {}

    private final Scenario scenario;
    private final Stage stage;
    private final TargetResolver cast;
    private final Map<Verb, Effect> effects = new HashMap<>(32);
    private final Map<Verb, BiFunction<Step, List<NodeSpec>, Reach>> reaches = new HashMap<>();
    private final List<Cue> cues = new ArrayList<>();
    private final Rng lengths;
    /** What ends each step that is in force, by the step's number. */
    private final Map<Integer, Runnable> endings = new HashMap<>();

    private long firstStepAt = Time.NEVER;

    public Player(Scenario scenario, Stage stage, long seed) {
        this.lengths = Rng.of(seed, "step lengths");
        this.scenario = scenario;
        this.stage = stage;
        this.cast = new TargetResolver(scenario, stage);
    }

    /** Gives a verb its effect, in place of any that it had. */
    public void on(Verb verb, Effect effect) {
        effects.put(verb, effect);
    }

    /** A verb that has been given none changes nothing. */
    public Effect effectOf(Verb verb) {
        return effects.getOrDefault(verb, Effect.lasting((step, nodes) -> {}));
    }

    /** For a deployment whose nodes move between hosts, so that a host's name stands for other nodes than at time 0. */
    public void resolveNamesBy(Function<Step.Targets, List<NodeSpec>> nodesNow) {
        cast.named = nodesNow;
    }

    /** For a verb that hits whole pods or hosts, whichever of their nodes a step names. */
    public void widen(Verb verb, BiFunction<Step, List<NodeSpec>, Reach> reach) {
        reaches.put(verb, reach);
    }

    /** Takes on a step, before the run or while it goes on. */
    public void schedule(Step step) {
        if (step.has(Option.WHEN)) cues.add(new Cue(step, step.get(Option.WHEN), step.times()));
        else repeat(step, step.at(), step.times());
    }

    private void repeat(Step step, long at, int times) {
        stage.at(at, () -> {
            play(step, at, null);
            if (times > 1) repeat(step, at + step.get(Option.EVERY), times - 1);
        });
    }

    /** Is told all that the nodes log. A step never interrupts the handler that logged its event. */
    public void observe(Event event) {
        cast.observe(event);
        if (!cues.isEmpty()) cues.replaceAll(cue -> offer(event, cue));
    }

    private Cue offer(Event event, Cue cue) {
        if (cue.left == 0 || cue.triggers.stream().noneMatch(when -> when.matches(event)) || event.at() < cue.step.at())
            return cue;
        long at = event.at() + cue.step.get(Option.AFTER);
        stage.at(at, () -> play(cue.step, at, event));
        return new Cue(cue.step, cue.triggers, cue.left - 1);
    }

    private void play(Step written, long due, @Nullable Event cue) {
        Step step = written.drawn(lengths);
        List<List<NodeSpec>> selected = cast.select(step, cue);
        List<NodeSpec> named = selected.isEmpty() ? List.of() : selected.get(0);
        boolean widens = reaches.containsKey(step.verb());
        Reach reach = reaches.getOrDefault(step.verb(), Player::asNamed).apply(step, named);
        if (!selected.isEmpty() && reach.called.isEmpty()) return;
        List<NodeSpec> nodes = reach.nodes;
        List<List<NodeSpec>> groups = widens ? List.of(nodes) : selected;
        List<List<String>> names = groups.stream()
                .map(group -> group.stream().map(NodeSpec::name).toList())
                .toList();
        firstStepAt = Math.min(firstStepAt, stage.now());
        stage.perform(new Fact.Played(stage.now(), step, names, false, reach.called), () -> {
            Runnable undo = effectOf(step.verb()).inflict(step, nodes, groups);
            if (!step.has(Option.FOR)) return;
            Runnable end = () -> stage.perform(new Fact.Played(stage.now(), step, names, true, reach.called), undo);
            if (step.times() == 1) endings.put(step.number(), end);
            stage.at(due + step.length(), step.times() == 1 ? () -> end(step.number()) : end);
        });
    }

    /** Undoes a step that is played only once, if it is still in force. */
    public void end(int number) {
        Runnable ending = endings.remove(number);
        if (ending != null) ending.run();
    }

    public boolean isInForce(int number) {
        return endings.containsKey(number);
    }

    private static Reach asNamed(Step step, List<NodeSpec> nodes) {
        return new Reach(nodes, nodes.stream().map(NodeSpec::name).toList());
    }

    /** The moment that metrics count from: the scenario's {@code measure-from}, or else the first step played. */
    public long origin() {
        return scenario.measureFrom().map(Time::of).orElse(firstStepAt == Time.NEVER ? 0 : firstStepAt);
    }
}
