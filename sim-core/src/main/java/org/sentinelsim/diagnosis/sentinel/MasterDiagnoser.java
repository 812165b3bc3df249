package org.sentinelsim.diagnosis.sentinel;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.ElectionSummary;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Impact;
import org.sentinelsim.diagnosis.Moment;
import org.sentinelsim.diagnosis.Note;
import org.sentinelsim.diagnosis.Platform;
import org.sentinelsim.diagnosis.application.ApplicationDiagnoser;
import org.sentinelsim.diagnosis.common.RunDiagnoser.Judged;
import org.sentinelsim.diagnosis.common.SetupRules;
import org.sentinelsim.diagnosis.words.Headline;
import org.sentinelsim.diagnosis.words.MasterOutcome;
import org.sentinelsim.diagnosis.words.SentinelStory;
import org.sentinelsim.evidence.Attempt;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.Outage;

/** Applies every rule to one master. */
public final class MasterDiagnoser {
    private static final int ELECTIONS = 100;

    private final Scope scope;
    private final Findings findings;
    private @Nullable Gate gate;

    MasterDiagnoser(Scope scope) {
        this.scope = scope;
        this.findings = new Findings(scope.master().name());
    }

    /** One outage in logs. */
    public static Diagnosis diagnose(Scope scope) {
        return new MasterDiagnoser(scope).judge(List.of()).diagnosis();
    }

    /** {@code steps} tells the timeline, which is the same for every master. */
    Judged judge(List<Moment> steps) {
        judgeOutages();
        scope.attempts().forEach(attempt -> new LeaderRules(scope, attempt).judge(findings));
        SetupRules.judge(scope.master(), scope.context(), scope.clock(), findings);
        AddressRules.judge(scope, findings);
        DataRules.judge(scope, findings);
        SyncRules.judge(scope, findings);
        ApplicationDiagnoser application = new ApplicationDiagnoser(scope);
        application.judge(findings, gate);
        Evidence evidence = scope.history().evidence();
        evidence.parts(Platform.class).forEach(platform -> platform.judge(evidence, scope.master(), findings));
        List<Note> notes = new ArrayList<>();
        Attempt failover = scope.failover();
        if (failover != null) new LeaderRules(scope, failover).choice().ifPresent(notes::add);
        SyncRules.fullResyncs(scope).ifPresent(notes::add);
        application.lostWrites().ifPresent(notes::add);
        List<Finding> found = findings.list();
        MasterOutcome outcome = Outcomes.of(scope, gate);
        Impact impact = application.impact();
        boolean logged = !scope.isWhole() && scope.outages().size() == 1;
        Long detectionMs = logged ? Outcomes.detectionMs(scope) : null;
        String headline = logged
                ? Headline.of(Outcomes.downtime(scope, gate, findings), outcome, found)
                : Headline.of(impact, outcome, found);
        Diagnosis diagnosis = new Diagnosis(
                scope.master().name(),
                headline,
                Headline.nextStep(found, gate, outcome),
                impact,
                SentinelStory.of(
                        scope.history(), scope.master(), scope.outages(), scope.context(), scope.clock(), steps),
                Phases.of(scope, found, gate),
                detectionMs,
                elections(),
                found,
                gate,
                notes,
                Map.of());
        return new Judged(diagnosis, outcome, failover == null ? null : failover.promoted());
    }

    private void judgeOutages() {
        boolean replaced = false;
        for (Outage outage : scope.outages()) {
            OutageRules rules = new OutageRules(scope, outage);
            rules.obstacles.forEach(obstacle -> obstacle.addTo(findings));
            if (rules.obstacles.stream().noneMatch(obstacle -> obstacle.cause() == Cause.TILT)) {
                new QuorumRules(scope, outage).late(findings);
                DetectionRules.late(scope, outage, findings);
            }
            replaced |= outage.replaced() != null;
            if (outage.isUnresolved() || outage.replaced() != null) gate = rules.gate();
            else if (!replaced && rules.gate() != null) gate = rules.gate();
        }
        Obstacle unnoticed = DetectionRules.unnoticed(scope);
        if (unnoticed != null && (!replaced || unnoticed.gate().isStuck())) {
            unnoticed.addTo(findings);
            gate = unnoticed.gate();
        }
    }

    private List<ElectionSummary> elections() {
        return scope.outages().stream()
                .flatMap(outage -> outage.rounds().stream())
                .filter(round -> round.first().isSeenFromStart()
                        && round.first().start().at() >= scope.clock().origin())
                .limit(ELECTIONS)
                .map(round -> ElectionRules.ballot(scope, round))
                .toList();
    }
}
