package org.sentinelsim.diagnosis.application;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.Impact;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.words.ClientReason;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;

/** How one client came through, and why. {@code waits} are its own. */
record ClientOutcome(Service service, Fact.Writes ledger, Fact.Silence silence, List<Wait> waits) {
    /** A shorter wait than this, without an error, is only latency. */
    private static final long NOTICEABLE = 500 * Time.MS;

    /** {@code shared} are the findings that concern every client, and {@code stuck} says that a failover is still due. */
    Impact.Client of(List<Finding> shared, boolean stuck) {
        Wait wait = Collections.max(waits, Comparator.comparingLong(Wait::length));
        Fact.Share writes = ledger.shareOf(silence.client());
        List<Finding> own = ownFindings(shared, stuck);
        List<Cause> causes = new ArrayList<>(own.stream().map(Finding::cause).toList());
        List<Reason> why = new ArrayList<>(own.stream().map(Finding::reason).toList());
        boolean waited = wait.length() > NOTICEABLE;
        for (Finding finding : shared) {
            boolean ofData = finding.cause().kind() == Cause.Kind.DATA;
            if (ofData ? writes.lost() > 0 : waited && own.isEmpty()) causes.add(finding.cause());
        }
        if (waited && own.isEmpty() && !wait.open()) following(wait).ifPresent(why::add);
        if (causes.contains(Cause.TWO_MASTERS)) staying().ifPresent(why::add);
        boolean sawErrors = wait.lastFailure() != null
                && wait.states().stream().anyMatch(state -> state.error() != null && !state.hidden());
        Long out = silence.outSince();
        return new Impact.Client(
                silence.client(),
                service.isReal(wait.client()) ? null : wait.client().settings().get(ClientConf.POLICY),
                sawErrors ? Impact.Trouble.ERRORS : waited ? Impact.Trouble.SILENCE : Impact.Trouble.NONE,
                Time.millis(silence.length()),
                out == null ? null : Time.millis(ledger.at() - out),
                writes,
                causes,
                why.stream().map(Reason::text).collect(Collectors.joining(" ")));
    }

    private List<Finding> ownFindings(List<Finding> shared, boolean stuck) {
        Findings findings = new Findings("");
        shared.forEach(finding -> findings.add(finding.cause(), finding.reason()));
        List<Finding> before = findings.list();
        for (Wait wait : waits) new ClientRules(service, wait, findings).judge(stuck);
        return findings.list().stream()
                .filter(finding -> !before.contains(finding))
                .toList();
    }

    /** What it did between the promotion that ended its wait and its next write. */
    private Optional<Reason> following(Wait wait) {
        Event promotion = Times.last(service.promotions(), Event::at, wait.to());
        if (promotion == null || promotion.at() < wait.from() || wait.to() - promotion.at() < NOTICEABLE)
            return Optional.empty();
        Fact.ClientState failure = wait.failureSince(promotion.at());
        Fact.ClientState after = Times.last(service.statesOf(silence.client()), Fact::at, wait.to());
        String master = service.masterFor(wait.lastServer(), wait.to());
        if (after == null || !master.equals(after.server())) return Optional.empty();
        return Optional.of(ClientReason.followed(
                master,
                service.clock().between(promotion.at(), wait.to()),
                failure == null ? wait.lastServer() : failure.server(),
                failure == null ? null : failure.error(),
                service.timeoutOf(wait.client())));
    }

    /** The first time that it was left on a replaced master which then lost writes. */
    private Optional<Reason> staying() {
        List<Fact.ClientState> states = service.statesOf(silence.client());
        for (Event promotion : service.promotions()) {
            Fact.ClientState then = Times.last(states, Fact::at, promotion.at());
            if (then == null || then.error() != null) continue;
            String server = requireNonNull(then.server());
            String master = service.masterFor(server, promotion.at());
            if (master.equals(server)
                    || ledger.losses().stream().noneMatch(loss -> loss.server().equals(server))) continue;
            int next = states.indexOf(then) + 1;
            return Optional.of(ClientReason.stayed(
                    server,
                    master,
                    next == states.size()
                            ? null
                            : service.clock()
                                    .between(promotion.at(), states.get(next).at())));
        }
        return Optional.empty();
    }
}
