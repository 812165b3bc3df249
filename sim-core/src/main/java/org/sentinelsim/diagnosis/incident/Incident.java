package org.sentinelsim.diagnosis.incident;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.last;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.InferredSetting;
import org.sentinelsim.diagnosis.sentinel.LoggedSettings;
import org.sentinelsim.diagnosis.sentinel.MasterDiagnoser;
import org.sentinelsim.diagnosis.sentinel.Scope;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.History;
import org.sentinelsim.evidence.MasterHistory;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.scenario.Scenario;

/**
 * One outage of one master: from its first sign of trouble, through every retry, to recovery or the end of the record.
 *
 * @param evidence its own events, with its first {@code +sdown master} as the origin
 * @param diagnosis made with the whole record in view, so it may cite events before the outage or of other masters
 */
public record Incident(
        String master,
        Evidence evidence,
        Metrics metrics,
        Diagnosis diagnosis,
        List<InferredSetting> settings,
        Participants participants) {
    /** How far before and after an outage other events are taken to bear on it. It covers a whole TILT. */
    private static final long MARGIN = Time.MINUTE;

    /** A whole run, told as one incident. Its scenario says all that settings and a census could. */
    public Incident(String master, Evidence evidence, Metrics metrics, Diagnosis diagnosis) {
        this(master, evidence, metrics, diagnosis, List.of(), new Participants(List.of(), List.of(), 0, 0));
    }

    /** The incidents of a record, in order of time. The deployment, if known, gives the settings that logs do not show. */
    public static List<Incident> of(Evidence evidence, @Nullable Scenario deployment) {
        History history = evidence.history();
        List<Fact> names = history.names().facts();
        List<Incident> incidents = new ArrayList<>();
        for (MasterHistory master : history.masters().values()) {
            List<List<InferredSetting>> shown = master.outages().stream()
                    .map(outage -> LoggedSettings.reveal(outage, events(outage, context(master, outage)), history))
                    .toList();
            // An outage shows down-after-milliseconds only if its master stays down, so the others borrow the value.
            List<InferredSetting> downAfter = LoggedSettings.downAfter(deployment, master.name());
            if (downAfter.isEmpty())
                downAfter = shown.stream()
                        .map(LoggedSettings::downAfter)
                        .filter(own -> !own.isEmpty())
                        .findFirst()
                        .orElse(downAfter);
            for (int i = 0; i < shown.size(); i++) {
                List<InferredSetting> known = new ArrayList<>(shown.get(i));
                if (LoggedSettings.downAfter(known).isEmpty()) known.addAll(downAfter);
                else downAfter = LoggedSettings.downAfter(known);
                incidents.add(of(history, names, master.outages().get(i), shown.get(i), known));
            }
        }
        incidents.sort(Comparator.comparingLong(incident -> incident.evidence().origin()));
        return incidents;
    }

    /** The same incident with another diagnosis, such as one that has cures. */
    public Incident with(Diagnosis other) {
        return new Incident(master, evidence, metrics, other, settings, participants);
    }

    private static Incident of(
            History history,
            List<Fact> names,
            Outage outage,
            List<InferredSetting> shown,
            List<InferredSetting> known) {
        MasterHistory master = requireNonNull(history.masters().get(outage.master()));
        List<Event> context = context(master, outage);
        List<Event> events = events(outage, context);
        long origin = origin(outage);
        return new Incident(
                master.name(),
                new Evidence(events, names, null, origin, last(events).at()),
                Metrics.of(history, outage, context, origin),
                MasterDiagnoser.diagnose(Scope.of(history, master, List.of(outage), context, origin, known)),
                shown,
                Participants.of(outage, events, history.names()));
    }

    private static List<Event> context(MasterHistory master, Outage outage) {
        long from = outage.first().at() - MARGIN;
        if (outage.previous() != null)
            from = Math.min(
                    Math.max(from, outage.previous().last().at()),
                    outage.first().at());
        long next = outage.next() == null ? Time.NEVER : outage.next().first().at();
        long to = Math.max(outage.last().at(), Math.min(outage.last().at() + MARGIN, next));
        return Times.between(master.context(), Event::at, from, to);
    }

    private static List<Event> events(Outage outage, List<Event> context) {
        List<Event> events = new ArrayList<>(outage.events());
        events.addAll(context);
        events.sort(Comparator.comparingLong(Event::at));
        return events;
    }

    /** Nothing that the metrics count may come before the origin. */
    private static long origin(Outage outage) {
        for (Event event : outage.events()) {
            if (event.type() == EventType.SDOWN) return event.at();
            if (event.type() != EventType.REBOOT && event.type() != EventType.VOTE_FOR_LEADER) break;
        }
        return outage.first().at();
    }
}
