package org.sentinelsim.diagnosis.cluster;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.ElectionSummary;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Impact;
import org.sentinelsim.diagnosis.application.ApplicationDiagnoser;
import org.sentinelsim.diagnosis.common.RunDiagnoser;
import org.sentinelsim.diagnosis.common.RunDiagnoser.Judged;
import org.sentinelsim.diagnosis.common.SetupRules;
import org.sentinelsim.diagnosis.words.ClusterStory;
import org.sentinelsim.diagnosis.words.Headline;
import org.sentinelsim.diagnosis.words.MasterOutcome;
import org.sentinelsim.diagnosis.words.Stopwatch;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.evidence.ClusterHistory;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.History;
import org.sentinelsim.kernel.Time;

/** The diagnosis of a cluster, with each shard in the place of a master. */
public final class ClusterDiagnoser {
    private ClusterDiagnoser() {}

    public static Diagnosis diagnose(Evidence evidence) {
        History history = evidence.history();
        Stopwatch clock = new Stopwatch(evidence.origin(), true);
        List<Judged> all = history.cluster().shards().values().stream()
                .map(shard -> judge(new ShardScope(history, shard, clock)))
                .toList();
        Judged worst = Collections.max(all, Comparator.comparingLong(ClusterDiagnoser::delay));
        long troubled = all.stream()
                .filter(shard -> shard.diagnosis().isStuck() || shard.failover() != null)
                .count();
        return RunDiagnoser.together(evidence, all, worst, troubled == 1, ClusterStory.of(evidence, clock));
    }

    /** Ranks shards: a missing failover is the worst, and a shard that needed none is the best unless it has a finding. */
    private static long delay(Judged shard) {
        if (shard.diagnosis().isStuck()) return Time.NEVER;
        return shard.failover() != null
                ? shard.failover().at()
                : Time.LONG_AGO + shard.diagnosis().findings().size();
    }

    private static Judged judge(ShardScope scope) {
        Findings findings = new Findings(scope.shard().name());
        Gate gate = ShardRules.judge(scope, findings);
        SetupRules.judge(scope.master(), scope.master().context(), scope.clock(), findings);
        ApplicationDiagnoser application = new ApplicationDiagnoser(scope);
        application.judge(findings, gate);
        Gate stuck = gate != null && gate.isStuck() ? gate : null;
        MasterOutcome outcome = outcome(scope, stuck);
        List<Finding> found = findings.list();
        Impact impact = application.impact();
        Diagnosis diagnosis = new Diagnosis(
                scope.shard().name(),
                Headline.of(impact, outcome, found),
                Headline.nextStep(found, gate, outcome),
                impact,
                List.of(),
                scope.failover() != null || stuck != null ? ShardPhases.of(scope) : List.of(),
                null,
                elections(scope),
                found,
                gate,
                application.lostWrites().stream().toList(),
                Map.of());
        return new Judged(diagnosis, outcome, scope.failover());
    }

    private static MasterOutcome outcome(ShardScope scope, @Nullable Gate stuck) {
        ClusterHistory.Shard shard = scope.shard();
        Event first = scope.failover();
        Stopwatch clock = scope.clock();
        if (first == null) {
            if (stuck != null)
                return MasterOutcome.stuck(
                        shard.name(), scope.steps().runs(shard.master(), scope.end()) ? null : shard.master(), stuck);
            return shard.promotions().isEmpty()
                    ? MasterOutcome.cameBack(shard.name(), null)
                    : MasterOutcome.unmeasured(shard.name(), clock.origin(), shard.master());
        }
        long began = scope.began(first.at());
        MasterOutcome.Trigger trigger = shard.orders().stream().anyMatch(order -> order.at() == began)
                ? MasterOutcome.Trigger.ORDER
                : shard.needless().contains(first) ? MasterOutcome.Trigger.STALL : MasterOutcome.Trigger.FAULT;
        long count = shard.promotions().stream()
                .filter(promotion -> promotion.at() >= clock.origin())
                .count();
        return MasterOutcome.failedOver(
                shard.name(),
                first.node(),
                trigger,
                clock.between(began, first.at()),
                clock.ms(began) > 0 ? clock.when(began) : null,
                count,
                shard.master(),
                stuck);
    }

    /** The epochs in which its replicas stood, with their rivals from other shards. */
    private static List<ElectionSummary> elections(ShardScope scope) {
        return scope.shard().events(EventType.ELECTION_STARTED).stream()
                .map(stand -> stand.number(Field.EPOCH))
                .distinct()
                .map(epoch -> election(scope, epoch))
                .filter(election -> election.ms() >= 0)
                .toList();
    }

    private static ElectionSummary election(ShardScope scope, long epoch) {
        List<Event> ballot = scope.cluster().ballot(epoch);
        List<String> candidates = new ArrayList<>();
        Map<String, String> votes = new LinkedHashMap<>();
        for (Event event : ballot) {
            if (event.type() == EventType.ELECTION_STARTED) candidates.add(event.node());
            else votes.put(event.node(), scope.cluster().subjectOf(event));
        }
        return new ElectionSummary(
                epoch,
                scope.clock().ms(ballot.get(0).at()),
                candidates,
                votes,
                scope.cluster().winner(epoch),
                epoch);
    }
}
