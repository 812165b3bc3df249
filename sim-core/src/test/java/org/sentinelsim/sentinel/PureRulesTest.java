package org.sentinelsim.sentinel;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sentinelsim.event.Id;
import org.sentinelsim.fact.Fact.Unfit;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.sentinel.ReplicaChoice.Candidate;

/** The rules that are functions of plain values, at their limits. */
class PureRulesTest {
    @Test
    void silenceCountsFromTheUnansweredPingOrElseFromTheLastReplyOnceDisconnected() {
        assertThat(SubjectiveDown.silentSince(true, 70, 50)).isEqualTo(70);
        assertThat(SubjectiveDown.silentSince(false, 70, 50)).isEqualTo(70);
        assertThat(SubjectiveDown.silentSince(false, Time.NEVER, 50)).isEqualTo(50);
        assertThat(SubjectiveDown.silentSince(true, Time.NEVER, 50)).isEqualTo(Time.NEVER);
    }

    @Property(seed = "1", tries = 200)
    void twoCandidatesCannotBothWin(
            @ForAll @IntRange(min = 1, max = 9) int known,
            @ForAll @IntRange(max = 9) int votes,
            @ForAll @IntRange(min = 1, max = 9) int quorum) {
        assertThat(VoteRule.elects(votes, known, quorum) && VoteRule.elects(known - votes, known, quorum))
                .isFalse();
    }

    /** In milliseconds, with a down-after-milliseconds of 3000. A master that is SDOWN has been so for 2000. */
    @ParameterizedTest
    @CsvSource({
        "true,  true,  5000, 5000,  32000,",
        "true,  false, 0,    0,     0,     DISCONNECTED",
        "true,  true,  5001, 0,     0,     NO_RECENT_PONG",
        "true,  true,  0,    5001,  0,     NO_RECENT_INFO",
        "true,  true,  0,    0,     32001, LINK_DOWN_TOO_LONG",
        "false, true,  0,    30000, 30000,",
        "false, true,  0,    30001, 0,     NO_RECENT_INFO",
        "false, true,  0,    0,     30001, LINK_DOWN_TOO_LONG"
    })
    void aReplicaMustHaveBeenHeardOfLately(
            boolean masterSdown, boolean connected, long pong, long info, long linkDown, Unfit expected) {
        Candidate replica = new Candidate(
                false,
                connected,
                Duration.ofMillis(pong),
                Duration.ofMillis(info),
                Duration.ofMillis(linkDown),
                100,
                0,
                null);
        assertThat(ReplicaChoice.unfit(replica, 3 * Time.SECOND, masterSdown, 2 * Time.SECOND))
                .isEqualTo(expected);
    }

    @Test
    void replicasRankByPriorityThenOffsetThenRunId() {
        Id small = new Id(1, 0, 0);
        Id large = new Id(2, 0, 0);
        Candidate[] ranked = {
            replica(1, 0, large), replica(2, 9, large), replica(2, 5, small), replica(2, 5, large), replica(2, 5, null)
        };
        for (int i = 1; i < ranked.length; i++)
            assertThat(ReplicaChoice.BEST_FIRST.compare(ranked[i - 1], ranked[i]))
                    .isNegative();
    }

    private static Candidate replica(int priority, long offset, Id runId) {
        return new Candidate(false, true, Duration.ZERO, Duration.ZERO, Duration.ZERO, priority, offset, runId);
    }
}
