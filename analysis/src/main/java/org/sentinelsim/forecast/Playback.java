package org.sentinelsim.forecast;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.sentinelsim.Fault;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.FaultRisk;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Verb;

/**
 * Plays incidents one after another on one run. The calendar's clock goes on where the run's stands still: between
 * incidents, and within one once nothing will change until a fault begins or ends.
 */
final class Playback {
    /** Before each incident, so that there are recent writes to lose. */
    private static final long LEAD_IN = 4 * Time.SECOND;

    private static final long LOOK_EVERY = 3 * Time.SECOND;
    /** Two looks that find nothing new are enough, where no timer is running. */
    private static final long CALM = 2 * LOOK_EVERY;
    /** Linux gives up on a silent peer after a little over 15 minutes. */
    private static final long TCP_GIVES_UP = 17 * Time.MINUTE;
    /** A replica that has been without its master for ten times down-after is no longer promoted. */
    private static final int RULED_OUT_AFTER = 11;

    private record InForce(int number, Verb verb, List<NodeSpec> nodes, long ends) {}

    private final Exposure exposure;
    private final Simulation simulation;
    private final Rng rng;
    private final List<InForce> inForce = new ArrayList<>();
    private int steps;
    private long now;
    private Standing standing;

    private final List<Strike> struck = new ArrayList<>();
    private final List<Toll.Jump> jumps = new ArrayList<>();
    private long began;
    private int processesBefore;
    /** The time since the incident's first fault, on the calendar's clock. */
    private long elapsed;

    private long awaitedRepair;

    Playback(Exposure exposure, long seed) {
        this.exposure = exposure;
        this.simulation = Simulation.start(exposure.deployment(), seed);
        this.rng = Rng.of(seed, "phases");
        this.standing = new Standing(exposure.deployment(), simulation);
    }

    /** Plays an incident until the deployment has come to rest after it, or a person has had to step in. */
    void play(Strikes strikes) {
        struck.clear();
        jumps.clear();
        began = now;
        processesBefore = standing.processes;
        run(LEAD_IN + rng.nextInt(2000) * Time.MS);
        elapsed = 0;
        while (true) {
            boolean struckNow = strikes.due() <= elapsed;
            while (strikes.due() <= elapsed) begin(strikes.next(standing.masters));
            long ends = inForce.stream().mapToLong(InForce::ends).min().orElse(Time.NEVER);
            if (ends != Time.NEVER || strikes.due() <= strikes.until()) {
                long next = Math.min(ends, strikes.due());
                jumpTo(next, watch(next, struckNow));
                endFaults();
            } else if (recover(strikes, struckNow)) {
                return;
            }
        }
    }

    /** With no fault left in force. False if another strikes before the incident is over. */
    private boolean recover(Strikes strikes, boolean justStruck) {
        long faultsEnded = elapsed;
        long repair = faultsEnded + exposure.repairTime();
        long calmSince = watch(Math.min(strikes.due(), repair), justStruck);
        if (standing.isWritable && elapsed == repair && repair < strikes.due()) calmSince = watch(strikes.due(), false);
        long over = standing.isWritable ? Math.max(elapsed, strikes.until()) : Math.max(elapsed, repair);
        if (strikes.due() <= over) {
            jumpTo(strikes.due(), calmSince);
            return false;
        }
        jumpTo(over, calmSince);
        if (!standing.isWritable) awaitedRepair = over - faultsEnded;
        return true;
    }

    private void begin(Strike strike) {
        struck.add(strike);
        FaultRisk risk = exposure.risks().get(strike.risk());
        Step step = risk.step();
        // What is down cannot be restarted, or it would come up on a dead host.
        if (step.verb() == Verb.RESTART
                && inForce.stream()
                        .anyMatch(other -> other.verb.stops() && !Collections.disjoint(other.nodes, step.nodes())))
            return;
        Fault fault = new Fault(risk.written()).at(Time.format(now));
        simulation.inject(
                strike.length() == 0 ? fault : fault.lasting(Time.format(Math.min(strike.length(), Limits.DURATION))));
        steps++;
        if (strike.length() > 0) inForce.add(new InForce(steps, step.verb(), step.nodes(), elapsed + strike.length()));
    }

    private void endFaults() {
        for (InForce fault : inForce) {
            if (fault.ends <= elapsed && fault.verb != Verb.BUSY) simulation.cutShort(fault.number);
        }
        inForce.removeIf(fault -> fault.ends <= elapsed);
    }

    /**
     * Runs until {@code limit} on the calendar's clock, or until things stay as they are.
     *
     * @return the start, on the run's clock, of the stretch that shows how they stay
     */
    private long watch(long limit, boolean afterNewFault) {
        long from = now;
        long calmSince = now;
        // A sentinel that has just come back has yet to notice what else is down.
        long earliest =
                from + (afterNewFault || !inForce.isEmpty() ? exposure.pace().detection() : 0);
        while (elapsed < limit) {
            List<Object> before = standing.whole;
            run(Math.min(limit - elapsed, Math.max(LOOK_EVERY, (now - from) / 16)));
            standing = new Standing(exposure.deployment(), simulation);
            if (!standing.whole.equals(before)) calmSince = now;
            if (inForce.stream().anyMatch(fault -> fault.verb == Verb.BUSY)) continue;
            // Something that no look can see, such as a kubelet, may yet start what is down.
            boolean missing = inForce.isEmpty() && standing.processes < processesBefore;
            Standing.Watch needed = missing || isErratic() ? Standing.Watch.PATIENTLY : standing.watch;
            if (needed == Standing.Watch.BRIEFLY && now >= earliest && now - calmSince >= CALM) break;
            if (needed == Standing.Watch.FOR_REPLICAS && !inForce.isEmpty() && now - calmSince >= forReplicas()) break;
            if (now - from >= patience()) {
                // Retries go on for ever, and whatever comes next may meet them at any point.
                run(Math.min(
                        limit - elapsed,
                        rng.nextLong(Time.millis(exposure.pace().retry())) * Time.MS));
                standing = new Standing(exposure.deployment(), simulation);
                return (from + now) / 2;
            }
        }
        // An outage is dated from when a write was due, which may be a little after the look that first saw it.
        return (calmSince + now) / 2;
    }

    /** Whether a fault does its harm only now and then, or over time, so that a calm moment says little. */
    private boolean isErratic() {
        return inForce.stream()
                        .anyMatch(fault -> !fault.verb.stops()
                                && fault.verb != Verb.PAUSE
                                && fault.verb != Verb.PARTITION
                                && fault.verb != Verb.CUT)
                || struck.stream()
                        .anyMatch(strike -> !Verb.STANDARD.contains(
                                exposure.risks().get(strike.risk()).step().verb()));
    }

    private long forReplicas() {
        return Math.max(
                        RULED_OUT_AFTER * exposure.pace().downAfter(),
                        exposure.pace().failoverTimeout())
                + 20 * Time.SECOND;
    }

    private long patience() {
        return Math.max(Math.max(TCP_GIVES_UP, exposure.pace().patience()), forReplicas()) + exposure.syncTime();
    }

    private void run(long length) {
        now += length;
        elapsed += length;
        if (now > exposure.deployment().end())
            throw new ScenarioException(
                    "an incident outlasts the longest run that this deployment allows; lower its time-outs or the rates");
        simulation.runUntil(Time.toDuration(now));
    }

    private void jumpTo(long moment, long calmSince) {
        if (moment <= elapsed) return;
        if (now > calmSince) jumps.add(new Toll.Jump(calmSince, now, moment - elapsed));
        elapsed = moment;
    }

    /** Whether a person had to put the deployment back as it was first set up. */
    boolean needsRepair() {
        return awaitedRepair > 0;
    }

    List<Object> lasting() {
        return standing.lasting;
    }

    /** Those of the last incident. */
    List<Strike> strikes() {
        return List.copyOf(struck);
    }

    /** That of the last incident, on the calendar's clock. */
    long length() {
        return elapsed;
    }

    /** Ends the run, and says what its last incident cost. */
    Episode close(int depth, double weight) {
        Run run = simulation.stop();
        Map<String, Object> replay = new LinkedHashMap<>(run.scenario().tree());
        replay.keySet().removeIf(key -> key.equalsIgnoreCase("duration") || key.equalsIgnoreCase("seed"));
        replay.putAll(new TreeMap<>(Map.of(
                "duration", Time.format(now), "seed", run.seed(), "measure-from", Time.format(began + LEAD_IN))));
        return new Episode(depth, strikes(), weight, Toll.of(run.evidence(), began, jumps, awaitedRepair), replay);
    }
}
