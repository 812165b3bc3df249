package org.sentinelsim.diagnosis.sentinel;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.last;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.words.Downtime;
import org.sentinelsim.diagnosis.words.MasterOutcome;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.evidence.Attempt;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;

/** What became of a master, and what its sentinels' logs suggest of the writes. */
final class Outcomes {
    private Outcomes() {}

    static MasterOutcome of(Scope scope, @Nullable Gate gate) {
        String master = scope.master().name();
        Gate stuck = gate != null && gate.isStuck() ? gate : null;
        String server = scope.master().masterAt(scope.end());
        Attempt failover = scope.failover();
        Fact.TookOver takeover = scope.master().lastTakeover(scope.end());
        if (takeover != null && stuck == null)
            return MasterOutcome.madeByScript(master, server, scope.when(takeover.at()));
        if (failover != null) return failedOver(scope, failover, stuck);
        if (stuck != null)
            return MasterOutcome.stuck(master, scope.steps().runs(server, scope.end()) ? null : server, stuck);
        if (!scope.promotions().isEmpty())
            return MasterOutcome.unmeasured(master, scope.clock().origin(), server);
        for (Outage outage : scope.outages()) {
            if (outage.replaced() != null)
                return MasterOutcome.moved(
                        master, scope.name(requireNonNull(outage.successor())), scope.when(outage.replaced()));
        }
        if (scope.outages().isEmpty()) return new MasterOutcome.NeverDown(master, gate == null ? null : server);
        Outage last = last(scope.outages());
        if (last.isOnlyRestart()) return new MasterOutcome.Restarted(scope.server(last), dataAfterRestart(scope, last));
        if (last.abandoned() != null) return MasterOutcome.removed(master, scope.when(last.abandoned()));
        if (last.recovered() == null && !(scope.isWhole() && last.sdowns().isEmpty()))
            return MasterOutcome.tooFewSawIt(master);
        return MasterOutcome.cameBack(
                master, last.sdowns().isEmpty() ? null : scope.when(requireNonNull(last.recovered())));
    }

    private static MasterOutcome.Data dataAfterRestart(Scope scope, Outage restart) {
        if (scope.isWhole()) return MasterOutcome.Data.TOLD;
        MasterOutcome.Data data = MasterOutcome.Data.NOT_KNOWN;
        for (Event event : scope.context()) {
            if (!event.node().equals(scope.server(restart))) continue;
            if (event.type() == EventType.DB_LOADED)
                data = event.text().contains("append") ? MasterOutcome.Data.FROM_AOF : MasterOutcome.Data.FROM_SNAPSHOT;
            if (event.type() == EventType.READY && data == MasterOutcome.Data.NOT_KNOWN)
                data = MasterOutcome.Data.NONE_LOADED;
        }
        return data;
    }

    private static MasterOutcome failedOver(Scope scope, Attempt failover, @Nullable Gate stuck) {
        Event promoted = requireNonNull(failover.promoted());
        MasterOutcome.Trigger trigger = failover.order() != null
                ? scope.isScripted(failover.order()) ? MasterOutcome.Trigger.SCRIPT : MasterOutcome.Trigger.ORDER
                : failover.wasNeedless() ? MasterOutcome.Trigger.STALL : MasterOutcome.Trigger.FAULT;
        long began = scope.began(failover.outage());
        return MasterOutcome.failedOver(
                scope.master().name(),
                scope.subjectOf(promoted),
                trigger,
                scope.clock().between(began, promoted.at()),
                scope.clock().ms(began) > 0 ? scope.when(began) : null,
                Times.between(scope.promotions(), Event::at, scope.clock().origin(), Time.NEVER)
                        .size(),
                scope.subjectOf(last(scope.promotions())),
                stuck);
    }

    /** How long the master of the one outage in some logs had been silent when it was first marked down. */
    static @Nullable Long detectionMs(Scope scope) {
        List<Long> downAfter = scope.downAfter().values();
        Event first = scope.outages().get(0).firstSdown();
        boolean marked = first != null && first.at() == scope.clock().origin();
        return downAfter.isEmpty() || !marked || !scope.history().timed() ? null : downAfter.get(0);
    }

    static Downtime downtime(Scope scope, @Nullable Gate gate, Findings findings) {
        Outage outage = scope.outages().get(0);
        if (findings.has(Cause.EMPTY_RESTART)) return Downtime.WIPED;
        if (findings.has(Cause.NEW_MASTER_DOWN)) return Downtime.CONTINUED;
        if (outage.replaced() == null && findings.has(Cause.ALL_SERVERS_DOWN)) return Downtime.DOUBTFUL;
        if (outage.replaced() == null && wasNeverReached(scope, outage)) return Downtime.NEVER_REACHED;
        String survivor = ranOn(scope, outage) ? scope.server(outage) : null;
        // What fewer sentinels than a quorum saw may be a fault of their own.
        boolean agreed =
                !outage.odowns().isEmpty() || (!outage.votes().isEmpty() && !findings.has(Cause.MANUAL_FAILOVER));
        if (!agreed || outage.sdowns().isEmpty() || !scope.history().timed() || outage.abandoned() != null)
            return survivor != null ? Downtime.survived(survivor) : Downtime.NOT_SHOWN;
        Event over = outage.replaced() != null ? outage.replaced() : outage.recovered();
        if (over == null && (gate == null || !gate.isStuck())) return Downtime.NOT_SHOWN;
        return Downtime.likely(
                detectionMs(scope),
                scope.clock().ms((over != null ? over : outage.last()).at()),
                over != null,
                survivor);
    }

    /** Each sentinel that marked it down had only just started, and found no replica and no peer through it. */
    private static boolean wasNeverReached(Scope scope, Outage outage) {
        if (outage.previous() != null || outage.sdowns().isEmpty() || outage.recovered() != null) return false;
        Set<String> started = new HashSet<>();
        for (Event event : scope.master().context()) {
            if (event.type() == EventType.MONITOR) started.add(event.node());
            if (event.type() == EventType.SLAVE || event.type() == EventType.SENTINEL) return false;
        }
        return outage.sdowns().stream().allMatch(period -> started.contains(period.node()))
                && scope.context(EventType.MONITOR).size() >= outage.sdowns().size()
                && scope.context().stream().noneMatch(event -> event.type() == EventType.MASTER_LOST);
    }

    /** Whether the old master's own log has it made a replica, without a restart since it was last a sound master. */
    private static boolean ranOn(Scope scope, Outage outage) {
        Event replaced = outage.replaced();
        if (replaced == null || !scope.history().timed()) return false;
        boolean known = false;
        long since = outage.first().at() - 10 * Time.MINUTE;
        for (Event event :
                Times.between(scope.master().context(), Event::at, since, replaced.at() + 10 * Time.MINUTE)) {
            if (!event.node().equals(scope.server(outage))) continue;
            boolean after = event.at() > replaced.at();
            if (event.type() == EventType.READY || event.type() == EventType.STARTING) known = false;
            else if (!after) known = true;
            if (after && event.type() == EventType.REPLICAOF_ENABLED) return known;
        }
        return false;
    }
}
