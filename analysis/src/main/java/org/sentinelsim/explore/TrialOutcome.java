package org.sentinelsim.explore;

import static org.sentinelsim.kernel.Time.SECOND;

import java.util.List;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.directive.CommandName;
import org.sentinelsim.event.Event;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Option;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Trigger;
import org.sentinelsim.wire.Argv;

/**
 * A trial, played until the deployment came to rest after its faults, or had several retries to do so.
 *
 * @param states of each master at the end; none if the faults had not been over for long enough to judge
 */
record TrialOutcome(Trial trial, Run run, List<DeploymentState> states) {
    private static final long LOOK_EVERY = 2 * SECOND;

    static TrialOutcome of(Trial trial) {
        Timescale pace = Timescale.of(trial.deployment());
        long patience = pace.patience();
        Scenario scenario = trial.longestScenario();
        Simulation simulation = Simulation.start(scenario, trial.seed());
        long now = 0;
        while (now < scenario.end()) {
            long faultsEndedAt = endOfFaults(scenario, pace, simulation.events());
            if (now >= faultsEndedAt + LOOK_EVERY) {
                List<DeploymentState> states = DeploymentState.of(scenario, simulation);
                if (now >= faultsEndedAt + patience || states.stream().allMatch(DeploymentState::isAtRest))
                    return new TrialOutcome(trial, simulation.stop(), states);
            }
            now = Trial.wholeSeconds(Math.max(now, faultsEndedAt) + Math.max(LOOK_EVERY, (now - faultsEndedAt) / 4));
            simulation.runUntil(Time.toDuration(now));
        }
        return new TrialOutcome(trial, simulation.finish(), List.of());
    }

    /** The same trial for the same time, on another seed. */
    TrialOutcome again(long seed) {
        Scenario scenario = scenario();
        Simulation simulation = Simulation.start(scenario, seed);
        return new TrialOutcome(trial.with(seed), simulation.finish(), DeploymentState.of(scenario, simulation));
    }

    /** When the faults are over, but for those whose events have not come. */
    private static long endOfFaults(Scenario scenario, Timescale pace, List<Event> events) {
        long end = 0;
        for (Step step : scenario.timeline()) {
            long length = step.get(Option.AFTER) + step.length() + lengthOf(step) + pace.aftermath(step.verb());
            long start = step.has(Option.WHEN) ? cue(step, events) : step.at();
            end = Math.max(end, Math.max(step.at(), start + length));
        }
        return end;
    }

    private static long lengthOf(Step step) {
        if (step.words().isEmpty()) return 0;
        Argv command = Argv.of(step.words());
        if (command.name() == CommandName.CLIENT_PAUSE) return command.duration(0);
        return command.name() == CommandName.FAILOVER ? command.timeout() : 0;
    }

    private static long cue(Step step, List<Event> events) {
        Trigger trigger = step.get(Option.WHEN).get(0);
        for (Event event : events) {
            if (trigger.matches(event) && event.at() >= step.at()) return event.at();
        }
        return Time.LONG_AGO;
    }

    /** The scenario that ends where this run did, and so repeats it. */
    Scenario scenario() {
        return trial.scenario(run.evidence().end());
    }
}
