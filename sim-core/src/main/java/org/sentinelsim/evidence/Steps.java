package org.sentinelsim.evidence;

import static org.sentinelsim.kernel.Lists.find;
import static org.sentinelsim.kernel.Lists.findLast;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Option;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Verb;

/** What the timeline did: which steps were played, and when they kept a node from running or two nodes apart. */
public final class Steps {

    /** The state of a node's process after the steps so far. */
    public enum Status {
        RUNNING,
        PAUSED,
        STOPPED,
        ABSENT
    }

    /** A node's status from a moment on. {@code step} is null if its process exited by itself. */
    public record Turn(long at, Status status, Fact.@Nullable Played step) {}

    /** A fault of the network, and how long it lasted. */
    public record Cut(Fact.Played step, long until) {
        public long from() {
            return step.at();
        }
    }

    private final List<Fact.Played> played;
    private final Set<String> addedLater = new HashSet<>();
    private final Set<String> supervised = new HashSet<>();
    private final Map<String, List<Turn>> turns = new HashMap<>();
    private final Map<String, List<Fact.Played>> aimedAt = new HashMap<>();
    private final List<Cut> cuts = new ArrayList<>();

    /** The places in {@link #cuts} of those that last. */
    private final List<Integer> openCuts = new ArrayList<>();

    private final List<Fact.Played> idle = new ArrayList<>();

    Steps(Evidence evidence) {
        played = evidence.facts(Fact.Played.class);
        if (evidence.scenario() != null)
            Step.addedLater(evidence.scenario().timeline()).forEach(node -> addedLater.add(node.name()));
        evidence.facts(Fact.Supervised.class).forEach(change -> supervised.add(change.node()));
        evidence.replay(
                event -> {
                    if (event.type().isFatal()) turn(event.node(), new Turn(event.at(), Status.STOPPED, null));
                },
                this::read);
    }

    private void read(Fact fact) {
        if (fact instanceof Fact.Played step && !play(step) && !step.undone()) idle.add(step);
        if (fact instanceof Fact.FailedToStart failed) turn(failed.node(), new Turn(fact.at(), Status.STOPPED, null));
        if (fact instanceof Fact.Supervised change) {
            Status status = change.runs() ? Status.RUNNING : Status.STOPPED;
            turn(change.node(), new Turn(fact.at(), status, causeOf(change)));
        }
    }

    /** The last step that was aimed at a supervised node since it last started, as a deletion is before the node stops. */
    private Fact.@Nullable Played causeOf(Fact.Supervised change) {
        Turn last = turnAt(change.node(), change.at());
        long from = last == null ? Time.LONG_AGO : last.at();
        return findLast(
                aimedAt(change.node(), from, change.at()),
                step -> !step.step().verb().impairs());
    }

    private void turn(String node, Turn turn) {
        if (turn.status() != status(node, turn.at()))
            turns.computeIfAbsent(node, unseen -> new ArrayList<>()).add(turn);
    }

    /** Returns whether it changed anything. */
    private boolean play(Fact.Played step) {
        Verb verb = step.step().verb();
        if (verb == Verb.HEAL) return mend(step.at(), cut -> true);
        if (verb.impairs() && step.undone()) return mend(step.at(), cut -> isUndoneBy(cut.step, step));
        for (int side = 0; side < step.groups().size() && !step.undone(); side++) {
            if (isRest(step, side) || (side > 0 && !verb.impairs())) continue;
            for (String node : step.groups().get(side))
                aimedAt.computeIfAbsent(node, unseen -> new ArrayList<>()).add(step);
        }
        if (verb.impairs()) {
            openCuts.add(cuts.size());
            return cuts.add(new Cut(step, Time.NEVER));
        }
        boolean changed = step.nodes().isEmpty();
        for (String node : step.nodes()) changed |= play(step, node);
        return changed;
    }

    private static boolean isUndoneBy(Fact.Played step, Fact.Played undoing) {
        return step.step().equals(undoing.step())
                && (step.step().times() == 1 || step.at() + step.step().length() == undoing.at());
    }

    private boolean mend(long at, Predicate<Cut> mended) {
        for (int open : openCuts) {
            if (mended.test(cuts.get(open))) cuts.set(open, new Cut(cuts.get(open).step, at));
        }
        return openCuts.removeIf(open -> cuts.get(open).until != Time.NEVER);
    }

    private boolean play(Fact.Played step, String node) {
        Status before = status(node, step.at());
        Verb verb = step.step().verb();
        boolean alive = before == Status.RUNNING || before == Status.PAUSED;
        if (supervised.contains(node) && (verb.stops() || verb == Verb.RESTART)) return true;
        Status after = before;
        if (verb == Verb.REMOVE) after = Status.ABSENT;
        else if (before == Status.ABSENT) after = verb == Verb.ADD ? Status.RUNNING : before;
        else if (verb.stops()) after = !step.undone() ? Status.STOPPED : alive ? before : Status.RUNNING;
        else if (verb == Verb.RESTART || (verb == Verb.RESUME && alive)) after = Status.RUNNING;
        else if (verb == Verb.PAUSE && alive) after = step.undone() ? Status.RUNNING : Status.PAUSED;
        turn(node, new Turn(step.at(), after, step));
        if (after != before) return true;
        // The end of a step's `for` starts the node again, even if the step found it stopped.
        if (verb == Verb.CRASH || verb == Verb.SHUTDOWN) return step.step().has(Option.FOR);
        if (verb == Verb.BUSY || verb == Verb.COMMAND) return alive;
        return before != Status.ABSENT
                && !List.of(Verb.PAUSE, Verb.RESUME, Verb.ADD).contains(verb);
    }

    /** In order of time. Logs come with none. */
    public List<Fact.Played> played() {
        return played;
    }

    /** In order of their start. */
    public List<Cut> cuts() {
        return cuts;
    }

    /** Those that changed nothing, as {@code resume} does to a process that is dead. */
    public List<Fact.Played> idle() {
        return idle;
    }

    /** The last change of a node's status by a moment. */
    public @Nullable Turn turnAt(String node, long at) {
        return Times.last(turns.getOrDefault(node, List.of()), Turn::at, at);
    }

    public Status status(String node, long at) {
        Turn turn = turnAt(node, at);
        return turn != null ? turn.status() : addedLater.contains(node) ? Status.ABSENT : Status.RUNNING;
    }

    public boolean runs(String node, long at) {
        return status(node, at) == Status.RUNNING;
    }

    /** Since when a node had not been running at a moment; that moment if it was running. */
    public long downSince(String node, long at) {
        long since = at;
        for (Turn turn = turnAt(node, at);
                turn != null && turn.status() != Status.RUNNING;
                turn = turnAt(node, since - 1)) since = turn.at();
        return since;
    }

    /** The step that keeps a node from running at a moment. */
    public Fact.@Nullable Played stop(String node, long at) {
        Turn turn = turnAt(node, at);
        return turn == null || turn.status() == Status.RUNNING ? null : turn.step();
    }

    /** The steps that named a node, from one moment up to and including another. */
    public List<Fact.Played> aimedAt(String node, long from, long to) {
        return Times.between(aimedAt.getOrDefault(node, List.of()), Fact::at, from, to);
    }

    /** When a step last stopped a node by a moment. Under a supervisor that is some time after the step was played. */
    public long tookEffect(Fact.Played step, String node, long by) {
        return turns(node, step.at(), by).stream()
                .filter(turn -> supervised.contains(node) && turn.status() == Status.STOPPED)
                .mapToLong(Turn::at)
                .max()
                .orElse(step.at());
    }

    /** The first step that stopped, froze or restarted a node between two moments. */
    public Fact.@Nullable Played firstStop(String node, long from, long to) {
        if (!supervised.contains(node))
            return find(
                    aimedAt(node, from, to),
                    step -> step.step().verb() == Verb.RESTART || step.equals(stop(node, step.at())));
        Turn stop = find(turns(node, from, to), turn -> turn.status() != Status.RUNNING && turn.step() != null);
        return stop == null ? null : stop.step();
    }

    /** The first time between two moments that a node's process ended, even if no step asked for that. */
    public @Nullable Turn firstEnd(String node, long from, long to) {
        return find(turns(node, from, to), turn -> turn.status() == Status.STOPPED);
    }

    private List<Turn> turns(String node, long from, long to) {
        return Times.between(turns.getOrDefault(node, List.of()), Turn::at, from, to);
    }

    /** Of the faults of the network that lay between two nodes at any time between two moments, the last to end. */
    public @Nullable Cut lastCut(String a, String b, long from, long to) {
        Cut last = null;
        for (Cut cut : cuts) {
            if (cut.from() > to) break;
            if (cut.until <= from || (last != null && cut.until <= last.until)) continue;
            int one = side(cut.step, a);
            int other = side(cut.step, b);
            if (one >= 0 && other >= 0 && one != other) last = cut;
        }
        return last;
    }

    /** Whether a fault kept two nodes from talking at any time between two moments. */
    public boolean separated(String a, String b, long from, long to) {
        return !runs(a, from)
                || !runs(b, from)
                || firstStop(a, from, to) != null
                || firstStop(b, from, to) != null
                || lastCut(a, b, from, to) != null;
    }

    /** Whether a group of a step is just all the nodes that its other groups leave out. */
    public static boolean isRest(Fact.Played step, int side) {
        return side < step.step().groups().size()
                && step.step().groups().get(side).equals(Step.Targets.OTHERS);
    }

    private static int side(Fact.Played step, String node) {
        for (int i = 0; i < step.groups().size(); i++) {
            if (step.groups().get(i).contains(node)) return i;
        }
        return -1;
    }
}
