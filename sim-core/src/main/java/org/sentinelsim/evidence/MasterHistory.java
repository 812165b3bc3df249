package org.sentinelsim.evidence;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.findLast;
import static org.sentinelsim.kernel.Lists.instancesOf;
import static org.sentinelsim.kernel.Lists.lastOrNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.event.Subject;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;

/** The events of one master, split into outages. */
public final class MasterHistory {
    /** How many outages back a sentinel that was cut off may still be. */
    private static final int LOOK_BACK = 8;

    final String name;
    final List<Outage> outages = new ArrayList<>();

    final List<Event> context = new ArrayList<>();

    final List<Fact> facts = new ArrayList<>();
    final List<Fact.TookOver> takeovers = new ArrayList<>();
    final List<Fact.Suspected> suspicions = new ArrayList<>();
    final List<Event> promotions = new ArrayList<>();
    private final History history;
    Fact.@Nullable Writes ledger;
    private @Nullable Address current;
    private @Nullable States states;

    MasterHistory(String name, History history) {
        this.name = name;
        this.history = history;
    }

    public String name() {
        return name;
    }

    /** In order of time. */
    public List<Outage> outages() {
        return outages;
    }

    /** What belongs to no outage: events about peers and replicas, TILT, and the servers' own. */
    public List<Event> context() {
        return context;
    }

    /** The facts about this master, its servers, its sentinels and its clients. */
    public List<Fact> facts() {
        return facts;
    }

    public <F extends Fact> List<F> facts(Class<F> kind) {
        return instancesOf(facts, kind);
    }

    /** Null without clients. */
    public Fact.@Nullable Writes ledger() {
        return ledger;
    }

    /**
     * When the step was played that caused one of its outages; 0 if none did. One sentinel may have lost the master by
     * itself long before, so it is the fault behind the SDOWN that completed the quorum.
     */
    public long faultBehind(Outage outage) {
        Steps steps = history.steps();
        Event agreed = Objects.requireNonNullElse(outage.firstOdown(), outage.first());
        Period decisive = Times.last(outage.sdowns, Period::from, agreed.at());
        Event order = outage.attempts.isEmpty() ? null : outage.attempts.get(0).order;
        if (decisive == null) return order != null ? order.at() : outage.first().at();
        long at = decisive.start.at();
        String server = history.names.ofSubject(decisive.start);
        Steps.Cut cut = steps.lastCut(decisive.node(), server, at, at);
        long since = Math.min(steps.downSince(server, at), cut == null ? at : cut.from());
        if (since < at) return since;
        Fact.Played hit = Times.last(steps.aimedAt(server, 0, at), Fact::at, at);
        return hit == null ? 0 : steps.tookEffect(hit, server, at);
    }

    /** Every {@code +promoted-slave}, in order of time. */
    public List<Event> promotions() {
        return promotions;
    }

    /** The server that was promoted last by a moment, or else the first master; empty if that is not known. */
    public String masterAt(long at) {
        Fact.TookOver takeover = lastTakeover(at);
        if (takeover != null) return takeover.server();
        Event promotion = Times.last(promotions, Event::at, at);
        if (promotion != null) return history.names.ofSubject(promotion);
        Scenario scenario = history.evidence.scenario();
        NodeSpec first = scenario == null ? null : scenario.masters().get(name);
        return first == null ? "" : first.name();
    }

    /** The last change of master by a moment, if that was no promotion. */
    public Fact.@Nullable TookOver lastTakeover(long at) {
        Fact.TookOver takeover = Times.last(takeovers, Fact::at, at);
        Event promotion = Times.last(promotions, Event::at, at);
        return takeover != null && promotion != null && promotion.at() > takeover.at() ? null : takeover;
    }

    /** What was really the matter each time that a sentinel marked it down. */
    public List<Fact.Suspected> suspicions() {
        return suspicions;
    }

    /** Whether in the end its server does not run, or at least half of the sentinels at work have it marked down. */
    public boolean needsFailover() {
        long end = history.evidence.end();
        List<State> sentinels = history.sentinelsOf(name).stream()
                .filter(sentinel -> history.steps().runs(sentinel, end))
                .map(sentinel -> states().at(sentinel, end).state())
                .filter(state -> state != State.TILT)
                .toList();
        long sdownBy =
                sentinels.stream().filter(state -> state != State.WATCHING).count();
        return !history.steps().runs(masterAt(end), end) || (sdownBy > 0 && 2 * sdownBy >= sentinels.size());
    }

    /** Each node's state over time. */
    public synchronized States states() {
        if (states == null) states = new States(history, name);
        return states;
    }

    void read(Event event, SentinelLog sentinel, MasterView view) {
        switch (event.type()) {
            case MONITOR, UNMONITOR, RESET_MASTER, SET, SENTINEL_ADDRESS_SWITCH -> readConfig(event, view);
            case SDOWN, SDOWN_OVER, REBOOT, SENTINEL, SLAVE -> {
                if (event.about().kind() == Subject.Kind.MASTER) {
                    readVerdict(event, view);
                    return;
                }
                if (event.about().kind() == Subject.Kind.SENTINEL) view.readPeer(event);
                else view.replicas.put(event.about().address(), event.type() == EventType.SDOWN);
                context.add(event);
            }
            case ODOWN, ODOWN_OVER -> readVerdict(event, view);
            case USER_FAILOVER -> {
                enter(event, view);
                view.ordered = true;
            }
            case TRY_FAILOVER -> stand(event, sentinel, view);
            case CONFIG_UPDATE_FROM -> enter(event, view);
            case SWITCH_MASTER -> {
                Outage outage = enter(event, view);
                replace(outage, event, event.address(Field.TO));
                outage.switched.add(event.node());
                view.replicas.clear();
                view.reset(event);
            }
            case CONVERT_TO_SLAVE -> {
                Outage outage = latestAt(event.about().address());
                (outage != null && outage.replaced != null ? outage.events : context).add(event);
            }
            default -> {
                if (Attempts.isOfLeader(event.type())) advance(event, view);
                else context.add(event);
            }
        }
    }

    private void readConfig(Event event, MasterView view) {
        context.add(event);
        switch (event.type()) {
            case SET -> {
                String name = ((String) event.value(Field.NAME)).toLowerCase(Locale.ROOT);
                String value = (String) event.value(Field.TEXT);
                if (SentinelConf.TABLE.find(name) != null) view.settings.put(name, event);
                if (SentinelConf.QUORUM.name().equals(name) && value.matches("\\d{1,9}")) {
                    view.quorum = Integer.parseInt(value);
                }
            }
            case SENTINEL_ADDRESS_SWITCH -> view.peerMoved(event.value(Field.ID));
            case MONITOR -> {
                view.reset(event);
                view.start(event);
            }
            default -> {
                view.reset(event);
                view.forgetPeers();
                Outage outage = view.outage;
                if (outage == null) return;
                outage.peersChanged = true;
                boolean last = outage.isUnresolved()
                        && outage.sentinels.values().stream().noneMatch(outage::occupies);
                if (last && event.type() == EventType.UNMONITOR) outage.abandoned = event;
            }
        }
    }

    private void readVerdict(Event event, MasterView view) {
        Outage outage = enter(event, view);
        switch (event.type()) {
            case SDOWN -> {
                if (view.sdown == null) view.sdown = begin(outage.sdowns, event);
                outage.electorates.remove(event.node());
                outage.answers = false;
                outage.recovered = null;
                outage.abandoned = null;
            }
            case ODOWN -> {
                if (view.odown == null) view.odown = begin(outage.odowns, event);
                view.quorum = (int) event.number(Field.QUORUM);
            }
            case SDOWN_OVER -> {
                if (view.sdown != null) view.sdown.end = event;
                view.sdown = null;
                outage.answers = true;
            }
            case ODOWN_OVER -> {
                if (view.odown != null) view.odown.end = event;
                view.odown = null;
            }
            default -> {}
        }
        closeIfOver(outage, event);
    }

    private static Period begin(List<Period> periods, Event event) {
        Period period = new Period(event);
        periods.add(period);
        return period;
    }

    private void stand(Event event, SentinelLog sentinel, MasterView view) {
        Outage outage = enter(event, view);
        if (sentinel.newEpoch != null) outage.events.add(outage.events.size() - 1, sentinel.newEpoch);
        history.stood(begin(outage, view, requireNonNull(history.begunBy(event))), sentinel);
    }

    private static Attempt begin(Outage outage, MasterView view, Attempt attempt) {
        attempt.join(outage, view);
        outage.add(attempt);
        outage.recovered = null;
        view.attempt = attempt;
        view.ordered = false;
        return attempt;
    }

    private void advance(Event event, MasterView view) {
        Outage outage = enter(event, view);
        Attempt begun = history.begunBy(event);
        Attempt attempt = begun != null ? begin(outage, view, begun) : view.attempt;
        if (attempt == null) return;
        if (event.type() == EventType.ELECTED_LEADER) attempt.elect();
        if (event.type() == EventType.PROMOTED_SLAVE) {
            promotions.add(event);
            replace(outage, event, event.about().address());
        }
        if (!event.type().isAbort()) return;
        attempt.finish();
        view.attempt = null;
        outage.answers |= attempt.order != null && outage.sdowns.isEmpty();
        closeIfOver(outage, event);
    }

    private void replace(Outage outage, Event event, Address successor) {
        if (outage.replaced == null) outage.replaced = event;
        if (outage.successor == null || event.type() == EventType.PROMOTED_SLAVE) {
            outage.successor = successor;
            outage.moved |= !successor.equals(current);
            current = successor;
        }
        outage.recovered = null;
    }

    /** A sentinel that logs nothing more may be dead, so its SDOWN must not keep the outage open. */
    private void closeIfOver(Outage outage, Event event) {
        if (!outage.answers || outage.replaced != null || outage.recovered != null) return;
        for (Map.Entry<String, MasterView> entry : outage.sentinels.entrySet()) {
            boolean alive = entry.getKey().equals(event.node()) || history.lastHeard(entry.getKey()) >= event.at();
            if (alive && outage.occupies(entry.getValue())) return;
        }
        outage.recovered = event;
    }

    /** Adds the event to the outage that it belongs to, which may be a new one. */
    Outage enter(Event event, MasterView view) {
        Address about = event.type() == EventType.SWITCH_MASTER
                ? event.address(Field.FROM)
                : event.subject() != null ? event.about().masterAddress() : null;
        Outage outage = view.outage;
        boolean moved = outage != null && about != null && outage.address != null && !about.equals(outage.address);
        if (moved) view.reset(event);
        if (outage == null || moved || !(view.isBusy() || view.ordered)) {
            outage = latestAt(about);
            if (outage == null || !outage.takes(event, about, current)) {
                outage = new Outage(name, lastOrNull(outages));
                outage.replicas.putAll(view.replicas);
                outages.add(outage);
            }
        }
        if (outage.address == null) outage.address = about;
        outage.events.add(event);
        if (outage.sentinels.put(event.node(), view) == null) outage.settings.addAll(view.settings.values());
        view.outage = outage;
        return outage;
    }

    private @Nullable Outage latestAt(@Nullable Address address) {
        List<Outage> recent = outages.subList(Math.max(0, outages.size() - LOOK_BACK), outages.size());
        return findLast(recent, outage -> address == null || outage.address == null || address.equals(outage.address));
    }
}
