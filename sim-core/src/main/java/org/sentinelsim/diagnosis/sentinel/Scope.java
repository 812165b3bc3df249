package org.sentinelsim.diagnosis.sentinel;

import static org.sentinelsim.kernel.Lists.find;
import static org.sentinelsim.kernel.Lists.instancesOf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.InferredSetting;
import org.sentinelsim.diagnosis.Platform;
import org.sentinelsim.diagnosis.application.Service;
import org.sentinelsim.diagnosis.words.Setting;
import org.sentinelsim.diagnosis.words.Stopwatch;
import org.sentinelsim.diagnosis.words.UnreachableSentinels;
import org.sentinelsim.diagnosis.words.When;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.evidence.Attempt;
import org.sentinelsim.evidence.Electorate;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.History;
import org.sentinelsim.evidence.MasterHistory;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.evidence.Steps;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Settings;

/**
 * What one diagnosis is about: all of one master's history, or one outage of it.
 *
 * @param context the events around the outages that belong to none
 * @param promotions those of the outages
 * @param revealed the settings that the events give away, for when there is no scenario
 */
public record Scope(
        History history,
        MasterHistory master,
        List<Outage> outages,
        List<Event> context,
        List<Event> promotions,
        Stopwatch clock,
        List<InferredSetting> revealed,
        Map<Directive<?>, Setting> settings)
        implements Service {

    public static Scope of(
            History history,
            MasterHistory master,
            List<Outage> outages,
            List<Event> context,
            long origin,
            List<InferredSetting> revealed) {
        List<Event> promotions = outages.stream()
                .flatMap(outage -> outage.attempts().stream())
                .map(Attempt::promoted)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparingLong(Event::at))
                .toList();
        Stopwatch clock = new Stopwatch(origin, history.timed());
        return new Scope(history, master, outages, context, promotions, clock, revealed, new HashMap<>());
    }

    /** A setting to quote. It has no value if that is unknown, or was changed during the run. */
    private Setting describe(Directive<? extends Number> directive) {
        String name = directive.name();
        long unit =
                directive.equals(SentinelConf.QUORUM) || directive.equals(SentinelConf.PARALLEL_SYNCS) ? 1 : Time.MS;
        if (isWhole()) {
            boolean changed = context(EventType.SET).stream()
                    .anyMatch(set -> name.equalsIgnoreCase((String) set.value(Field.NAME)));
            List<Long> values = changed ? List.of() : range(directive);
            return new Setting(name, values.stream().map(value -> value / unit).toList(), true);
        }
        List<InferredSetting> shown =
                revealed.stream().filter(each -> each.name().equals(name)).toList();
        List<Long> values = ends(shown.stream().map(InferredSetting::value).toList());
        return new Setting(name, values, shown.stream().allMatch(InferredSetting::exact));
    }

    Setting setting(Directive<? extends Number> directive) {
        return settings.computeIfAbsent(directive, unseen -> describe(directive));
    }

    Setting downAfter() {
        return setting(SentinelConf.DOWN_AFTER);
    }

    Setting failoverTimeout() {
        return setting(SentinelConf.FAILOVER_TIMEOUT);
    }

    /** The lowest {@code down-after-milliseconds} that it quotes; 0 if that is not known. */
    long leastDownAfter() {
        List<Long> values = downAfter().values();
        return values.isEmpty() ? 0 : values.get(0) * Time.MS;
    }

    /** The lowest and highest value that the master's sentinels start with; empty if not known. */
    List<Long> range(Directive<? extends Number> directive) {
        List<Long> values = new ArrayList<>();
        for (String sentinel : sentinels()) {
            Settings own = history.settings(sentinel, master.name());
            if (own != null) values.add(own.get(directive).longValue());
        }
        return ends(values);
    }

    private static List<Long> ends(List<Long> values) {
        return values.isEmpty() ? List.of() : List.of(Collections.min(values), Collections.max(values));
    }

    List<String> sentinels() {
        return history.sentinelsOf(master.name());
    }

    @Override
    public String masterFor(String lastServer, long at) {
        return master.masterAt(at);
    }

    @Override
    public List<String> judgesOf(String server) {
        return sentinels();
    }

    @Override
    public long detection() {
        List<Long> downAfter = range(SentinelConf.DOWN_AFTER);
        return downAfter.isEmpty() ? 0 : downAfter.get(1);
    }

    When when(long at) {
        return clock.when(at);
    }

    When when(Event event) {
        return clock.when(event.at());
    }

    long end() {
        return history.evidence().end();
    }

    Steps steps() {
        return history.steps();
    }

    /** Whether every node's events are here, so that what no event shows did not happen. */
    boolean isWhole() {
        return history.evidence().scenario() != null;
    }

    /** The server that an outage is of; the master's own name if only votes, which name no server, were seen. */
    String server(Outage outage) {
        return outage.address() == null ? master.name() : name(outage.address());
    }

    String name(Address address) {
        return history.names().of(address);
    }

    String subjectOf(Event event) {
        return history.names().ofSubject(event);
    }

    /** Whether this was really the matter with the master at the moment of a {@code +sdown}. */
    boolean isMarkedFor(Fact.Trouble trouble, Event mark) {
        return Times.between(master.suspicions(), Fact::at, mark.at(), mark.at()).stream()
                .anyMatch(suspicion -> suspicion.trouble() == trouble);
    }

    <F extends Fact> List<F> facts(Class<F> kind, long from, long to) {
        return instancesOf(Times.between(master.facts(), Fact::at, from, to), kind);
    }

    List<Event> context(EventType... types) {
        return Event.ofType(context, types);
    }

    List<Event> context(long from, long to) {
        return Times.between(context, Event::at, from, to);
    }

    List<Attempt> attempts() {
        return outages.stream().flatMap(outage -> outage.attempts().stream()).toList();
    }

    /** The attempt whose promotion {@code failover_ms} measures. */
    @Nullable
    Attempt failover() {
        List<Event> counted = Times.between(promotions, Event::at, clock.origin(), Time.NEVER);
        return counted.isEmpty()
                ? null
                : find(attempts(), attempt -> counted.get(0).equals(attempt.promoted()));
    }

    /** When the fault came that caused an outage, but no earlier than times are counted from. */
    long began(Outage outage) {
        return isWhole() ? Math.max(clock.origin(), master.faultBehind(outage)) : clock.origin();
    }

    /** Peers that were lost together with the master are marked down within a PING or two of it. */
    UnreachableSentinels absent(Outage outage, Electorate electorate) {
        long together = outage.first().at() - 2 * Time.SECOND;
        return new UnreachableSentinels(
                electorate.down().stream().map(this::subjectOf).toList(),
                electorate.down().stream().filter(mark -> mark.at() < together).count());
    }

    /** Whether a script of the platform, and no operator, gave this order for a failover. */
    boolean isScripted(Event order) {
        Evidence evidence = history.evidence();
        return evidence.parts(Platform.class).stream().anyMatch(platform -> platform.ordered(evidence, order.at()));
    }
}
