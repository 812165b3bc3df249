package org.sentinelsim.diagnosis.common;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.words.SetupReason;
import org.sentinelsim.diagnosis.words.Stopwatch;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.evidence.MasterHistory;
import org.sentinelsim.fact.Fact;

/** Nodes that do not start, that refuse each other, or that cannot write to their disks, whatever the protocol. */
public final class SetupRules {
    private static final Set<EventType> OF_DISK = EnumSet.of(
            EventType.APPEND_FATAL,
            EventType.REPLICA_DISK_FATAL,
            EventType.APPEND_FAILED,
            EventType.SAVE_FAILED,
            EventType.SYNC_NOT_SAVED);

    private SetupRules() {}

    /** {@code context} has the lines of the master's servers. */
    public static void judge(MasterHistory master, List<Event> context, Stopwatch clock, Findings findings) {
        List<Fact.FailedToStart> exits = master.facts(Fact.FailedToStart.class);
        if (!exits.isEmpty()) {
            Fact.FailedToStart first = exits.get(0);
            List<String> nodes = exits.stream()
                    .filter(exit -> exit.directive().equals(first.directive()))
                    .map(Fact.FailedToStart::node)
                    .distinct()
                    .toList();
            findings.add(Cause.FAILED_TO_START, SetupReason.exited(first, nodes));
        }
        List<Fact.Denied> denials = master.facts(Fact.Denied.class);
        refused(Cause.CONNECTION_DENIED, denials, denied -> denied.command().equals(Fact.Denied.CONNECTION), findings);
        refused(Cause.AUTH_FAILED, denials, Fact.Denied::isOfPassword, findings);
        for (Event event : context) {
            if (OF_DISK.contains(event.type()))
                findings.add(Cause.DISK_FULL, SetupReason.diskFull(event, clock.when(event.at())), event);
            if (isRefusedSync(event)) findings.add(Cause.AUTH_FAILED, SetupReason.syncRefused(event.node()), event);
        }
    }

    private static void refused(Cause cause, List<Fact.Denied> all, Predicate<Fact.Denied> wanted, Findings findings) {
        List<Fact.Denied> denials = all.stream().filter(wanted).toList();
        if (denials.isEmpty()) return;
        List<String> callers =
                denials.stream().map(Fact.Denied::caller).distinct().toList();
        findings.add(cause, SetupReason.refused(denials.get(0), callers));
    }

    private static boolean isRefusedSync(Event event) {
        return switch (event.type()) {
            case MASTER_AUTH_FAILED -> true;
            case PING_REFUSED, PSYNC_REFUSED -> Fact.Denied.isOfPassword((String) event.value(Field.TEXT));
            default -> false;
        };
    }
}
