package org.sentinelsim.explore;

import static org.sentinelsim.kernel.Time.MS;
import static org.sentinelsim.kernel.Time.SECOND;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sentinelsim.Fault;
import org.sentinelsim.file.InputException;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/** Makes fault timelines for one deployment. The same seed gives the same timeline. */
public final class TimelineGenerator {
    private static final int TRIES_PER_FAULT = 10;
    /** After a cold start, sentinels need an INFO and a hello to find everyone. */
    private static final long DISCOVERY = 15 * SECOND;

    private final Scenario deployment;
    private final Protocol protocol;
    private final FaultBudget budget;
    private final Timescale pace;
    private final Tolerance tolerance;
    private final Map<String, Target> named;
    private final List<Target> targets;
    private final List<FaultKind> kinds;

    /** Takes the nodes and settings of a scenario, and ignores its timeline. */
    public TimelineGenerator(Scenario scenario, FaultBudget budget) {
        this.deployment = Pruning.deploymentOf(scenario);
        this.budget = budget;
        this.protocol = Protocol.of(deployment);
        this.pace = protocol.pace();
        this.tolerance = new Tolerance(deployment);
        this.named = Target.of(deployment);
        this.targets = named.values().stream()
                .filter(target -> !budget.survivable() || tolerance.allowsAlone(target))
                .toList();
        this.kinds = budget.kinds().stream()
                .filter(kind -> !suitable(kind).isEmpty())
                .toList();
        if (kinds.isEmpty())
            throw new InputException("no node of this deployment can have the kinds of fault asked for");
    }

    /** For a generated deployment: the first from this seed that can have a fault of the budget's kinds. */
    public static TimelineGenerator onAnyDeployment(long seed, FaultBudget budget) {
        if (budget.kinds().stream().allMatch(kind -> kind.victim == FaultKind.Victim.POD))
            throw new InputException("these kinds of fault need a scenario with a 'kubernetes' section");
        for (long next = seed; ; next = Rng.mix(next + 1)) {
            Scenario deployment = DeploymentGenerator.generate(next);
            boolean suitable = deployment.nodes().stream()
                    .anyMatch(node -> budget.kinds().stream().anyMatch(kind -> kind.victim.includes(node)));
            if (suitable) return new TimelineGenerator(deployment, budget);
        }
    }

    /** A rough count of the messages in a run: a few faults, and the time to recover from them. */
    double usualWork() {
        return Limits.work(new Trial(deployment, List.of(), 0).scenario());
    }

    /** At least one fault, in the order of their starts, with the seed to run them on. */
    public Trial generate(long seed) {
        return generate(seed, new ArrayList<>());
    }

    /** @param drawn is given the kind of each fault */
    Trial generate(long seed, List<FaultKind> drawn) {
        RandomChoices choices = new RandomChoices(seed, "timeline");
        FaultMaker maker = new FaultMaker(deployment, protocol, pace, choices);
        // Repeating a few kinds of fault reaches states that an even mix of all kinds hardly ever does.
        List<FaultKind> mix = new ArrayList<>();
        for (int i = choices.between(1, 4); i > 0; i--) mix.add(choices.pick(kinds));
        int wanted = choices.between(1, budget.faults());
        long now = choices.time(SECOND, 2 * SECOND) + (deployment.start() == Scenario.Start.COLD ? DISCOVERY : 0);
        List<Fault> faults = new ArrayList<>();
        List<FaultSpan> hits = new ArrayList<>();
        for (int tries = wanted * TRIES_PER_FAULT; faults.isEmpty() || (tries > 0 && faults.size() < wanted); tries--) {
            FaultKind kind = choices.pick(mix);
            Optional<Fault> fault = faults.isEmpty() ? Optional.of(opening(kind, now, maker)) : next(kind, now, maker);
            if (fault.isEmpty()) continue;
            FaultSpan hit = FaultSpan.of(fault.get(), named, pace);
            if (budget.survivable() && !tolerance.allowsAfter(hits, hit)) continue;
            faults.add(fault.get());
            hits.add(hit);
            drawn.add(kind);
            now = hit.from();
        }
        return new Trial(deployment, List.copyOf(faults), seed);
    }

    /** Most of the protocol runs only once a master is in trouble, so most timelines begin there. */
    private Fault opening(FaultKind kind, long at, FaultMaker maker) {
        List<Target> suitable = suitable(kind);
        List<Target> masters =
                suitable.stream().filter(target -> target.has(Role.MASTER)).toList();
        Target target =
                maker.choices().pick(masters.isEmpty() || maker.choices().oneIn(4) ? suitable : masters);
        return maker.make(kind, target).at(Time.format(at));
    }

    private Optional<Fault> next(FaultKind kind, long now, FaultMaker maker) {
        RandomChoices choices = maker.choices();
        if (budget.aimed() && choices.oneIn(3)) return aimed(kind, maker).map(fault -> fault.at(Time.format(now)));
        // A cluster has no one current master to aim at.
        boolean master = budget.aimed()
                && protocol.moments().stream()
                        .anyMatch(moment -> moment.target().equals(ProtocolMoment.MASTER))
                && ProtocolMoment.MASTER.suits(kind, protocol)
                && choices.oneIn(4);
        long at = now + (choices.oneIn(5) ? choices.time(0, 100 * MS) : maker.length());
        return Optional.of(maker.make(kind, master ? ProtocolMoment.MASTER : choices.pick(suitable(kind)))
                .at(Time.format(at)));
    }

    private Optional<Fault> aimed(FaultKind kind, FaultMaker maker) {
        RandomChoices choices = maker.choices();
        ProtocolMoment aim = choices.pick(protocol.moments());
        if (!aim.target().suits(kind, protocol)) return Optional.empty();
        Fault fault = maker.make(kind, aim.target()).when(aim.event());
        return Optional.of(
                choices.oneIn(2) ? fault : fault.after(Time.format(choices.time(0, choices.oneOf(20 * MS, SECOND)))));
    }

    private List<Target> suitable(FaultKind kind) {
        return targets.stream().filter(target -> target.suits(kind, protocol)).toList();
    }
}
