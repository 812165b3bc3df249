package org.sentinelsim.scenario;

import static org.sentinelsim.scenario.Directive.Trait.SIMULATED;
import static org.sentinelsim.scenario.Values.DISTRIBUTION;
import static org.sentinelsim.scenario.Values.DURATION;
import static org.sentinelsim.scenario.Values.SHARE;
import static org.sentinelsim.scenario.Values.SIGNED_DURATION;
import static org.sentinelsim.scenario.Values.YES_NO;
import static org.sentinelsim.scenario.Values.atLeast;
import static org.sentinelsim.scenario.Values.choice;
import static org.sentinelsim.scenario.Values.duration;
import static org.sentinelsim.scenario.Values.listOf;

import java.util.List;
import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.kernel.Time;

/** The options of a step: when it is played, and the details that its {@link Verb} takes. */
public final class StepConf {
    public static final Table TABLE = new Table();

    /** What a restart can lose. */
    public enum Belonging {
        DISK,
        ID,
        ADDRESS
    }

    public static final Directive<Long> AT = TABLE.row(
                    "at", DURATION, "When it is played; with 'when', from when on", SIMULATED)
            .orElse(0);
    public static final Directive<List<Trigger>> WHEN = TABLE.row(
                    "when",
                    listOf(Trigger.TYPE),
                    "The event that sets it off, such as +elected-leader or '+sdown master'",
                    SIMULATED)
            .orElse(null);
    public static final Directive<Long> AFTER =
            TABLE.row("after", DURATION, "How long after that event", SIMULATED).orElse(0);
    public static final Directive<Long> EVERY = TABLE.row(
                    "every", duration(Time.MS), "Plays it again at this interval", SIMULATED)
            .orElseGet(settings -> 0L);
    public static final Directive<Integer> TIMES = TABLE.row(
                    "times", atLeast(1), "How often it is played; once, but without end if 'every' is given", SIMULATED)
            .orElseGet(settings -> settings.has(EVERY) ? Integer.MAX_VALUE : 1);
    public static final Directive<Long> FOR = TABLE.row("for", duration(1), "Undoes it after this long", SIMULATED)
            .orElseGet(settings -> 0L);

    public static final Directive<List<Belonging>> LOSE = TABLE.row(
                    "lose",
                    listOf(choice(Belonging.values())),
                    "What the node comes back without: disk, id, address",
                    SIMULATED)
            .orElse(null);
    public static final Directive<Engine> ENGINE = TABLE.row(
                    "engine", Engine.TYPE, "The version that the node comes back as", SIMULATED)
            .orElseGet(Settings::engine);
    public static final Directive<Double> LOSS =
            TABLE.row("loss", SHARE, "The share of packets lost", SIMULATED).orElse(0);
    public static final Directive<Distribution> DELAY =
            TABLE.row("delay", DISTRIBUTION, "Added to the latency", SIMULATED).orElse(0);
    public static final Directive<Boolean> ONE_WAY = TABLE.row(
                    "one-way", YES_NO, "Whether packets coming back are spared", SIMULATED)
            .orElse(false);
    public static final Directive<Distribution> CONFIG_WRITE = TABLE.row(
                    "config-write", DISTRIBUTION, "How long a rewrite of the config file now blocks", SIMULATED)
            .orElse(0);
    public static final Directive<Long> BY = TABLE.row(
                    "by", SIGNED_DURATION, "How far the clock jumps; negative for back", SIMULATED)
            .orElse(0);
    public static final Directive<Boolean> KILLABLE = TABLE.row(
                    "killable",
                    YES_NO,
                    "Whether SCRIPT KILL ends the script, as it does until the script has written",
                    SIMULATED)
            .orElse(true);
    public static final Directive<Distribution> LOOKUP = TABLE.row(
                    "lookup", DISTRIBUTION, "How long a look-up of the name now blocks", SIMULATED)
            .orElse(0);
    public static final Directive<Boolean> FAILS = TABLE.row(
                    "fails", YES_NO, "Whether look-ups of the name fail", SIMULATED)
            .orElse(false);

    private StepConf() {}
}
