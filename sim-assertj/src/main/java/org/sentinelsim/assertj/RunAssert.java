package org.sentinelsim.assertj;

import java.time.Duration;
import java.util.List;
import org.assertj.core.api.AbstractObjectAssert;
import org.sentinelsim.Run;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.file.YamlWriter;
import org.sentinelsim.metrics.Condition;
import org.sentinelsim.metrics.NotApplicableException;
import org.sentinelsim.scenario.Scenario;

/**
 * Assertions on a {@link Run}, such as {@code assertThat(run).failsOverWithin(ofSeconds(5)).losesNoWrites()}. A failure
 * prints the value that was found, the seed, the diagnosis, and a scenario file that repeats the run.
 *
 * <p>A limit on a metric that does not apply to the run fails too, with a {@link NotApplicableException} as its cause.
 */
public final class RunAssert extends AbstractObjectAssert<RunAssert, Run> {
    private RunAssert(Run run) {
        super(run, RunAssert.class);
    }

    /** Import this beside AssertJ's own {@code assertThat}. */
    public static RunAssert assertThat(Run run) {
        return new RunAssert(run).isNotNull();
    }

    /** A replica was promoted at most this long after the first fault. */
    public RunAssert failsOverWithin(Duration limit) {
        return meets("failover_ms<=" + limit.toMillis());
    }

    /** A replica was promoted, and in the end this node is the master. */
    public RunAssert failsOverTo(String node) {
        return meets("final_master=" + actual.scenario().requireNode(node).name())
                .meets("failovers>0");
    }

    /** No replica was promoted. */
    public RunAssert doesNotFailOver() {
        return meets("failovers=0");
    }

    /** No client waited longer than this for an acknowledged write, and all could write at the end. */
    public RunAssert resumesWritesWithin(Duration limit) {
        return meets("write_outage_ms<=" + limit.toMillis());
    }

    /** The final master has every write that was acknowledged to a client. */
    public RunAssert losesNoWrites() {
        return losesAtMost(0);
    }

    /** The final master lacks at most this many of the writes that were acknowledged to clients. */
    public RunAssert losesAtMost(long writes) {
        return meets("writes_lost<=" + writes);
    }

    /** A condition holds, written as in a scenario's {@code expect}: for example {@code "election_rounds<=2"}. */
    public RunAssert meets(String condition) {
        Condition parsed = Condition.parse(condition);
        try {
            return require(actual.meets(condition), parsed.toString(), parsed.found(actual.metrics()));
        } catch (NotApplicableException e) {
            throw (AssertionError) failureOfRun(parsed.toString(), parsed.found(actual.metrics()))
                    .initCause(e);
        }
    }

    /** The diagnosis names this cause, and perhaps others. */
    public RunAssert hasCause(Cause cause) {
        List<String> codes = actual.diagnosis().codes();
        return require(codes.contains(cause.code()), "the cause " + cause.code(), "the causes are " + codes);
    }

    /** None of the protocol's safety rules was broken. */
    public RunAssert breaksNoInvariant() {
        return require(actual.violations().isEmpty(), "no broken invariant", "found " + actual.violations());
    }

    private RunAssert require(boolean holds, String expected, String found) {
        if (!holds) throw failureOfRun(expected, found);
        return this;
    }

    private AssertionError failureOfRun(String expected, String found) {

        Scenario again = actual.scenario().with("seed", actual.seed());
        String stopped = actual.evidence().end() < again.end()
                ? "The test stopped this run after "
                        + Words.duration(actual.evidence().end()) + ".\n"
                : "";
        return failure(
                "Expected %s, but %s.\nSeed: %s\n%sDiagnosis: %s\n# Save this as failed.yaml, then: sentinel-sim run failed.yaml\n%s",
                expected, found, actual.seed(), stopped, actual.diagnosis(), YamlWriter.write(again));
    }
}
