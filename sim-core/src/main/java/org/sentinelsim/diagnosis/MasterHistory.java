package org.sentinelsim.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Fact;
import org.sentinelsim.event.Field;
import org.sentinelsim.event.Subject;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.SentinelConf;

/** The events of one master, split into outages. */
final class MasterHistory {
    /** How many outages back a sentinel that was cut off may still be. */
    private static final int LOOK_BACK = 8;

    final String name;
    final List<Outage> outages = new ArrayList<>();

    /** What belongs to no outage: events about peers and replicas, TILT, and the servers' own. */
    final List<Event> context = new ArrayList<>();

    final List<Fact> facts = new ArrayList<>();
    private final History history;
    private @Nullable Address current;

    MasterHistory(String name, History history) {
        this.name = name;
        this.history = history;
    }

    void read(Event event, Sentinel sentinel, Watch watch) {
        switch (event.type()) {
            case MONITOR, UNMONITOR, RESET_MASTER, SET, SENTINEL_ADDRESS_SWITCH -> readConfig(event, watch);
            case SDOWN, SDOWN_OVER, REBOOT, SENTINEL, SLAVE -> {
                if (event.about().kind() == Subject.Kind.MASTER) {
                    readVerdict(event, watch);
                    return;
                }
                if (event.about().kind() == Subject.Kind.SENTINEL) watch.readPeer(event);
                else watch.replicas.put(event.about().address(), event.type() == EventType.SDOWN);
                context.add(event);
            }
            case ODOWN, ODOWN_OVER -> readVerdict(event, watch);
            case USER_FAILOVER -> {
                enter(event, watch);
                watch.order = event;
            }
            case TRY_FAILOVER -> stand(event, sentinel, watch);
            case CONFIG_UPDATE_FROM -> enter(event, watch);
            case SWITCH_MASTER -> {
                Outage outage = enter(event, watch);
                replace(outage, event, event.address(Field.TO));
                outage.switched.add(event.node());
                watch.replicas.clear();
                watch.reset(event);
            }
            case CONVERT_TO_SLAVE -> {
                Outage outage = latestAt(event.about().address());
                (outage != null && outage.replaced != null ? outage.events : context).add(event);
            }
            default -> {
                boolean ofLeader = event.type().compareTo(EventType.ELECTED_LEADER) >= 0
                        && event.type().compareTo(EventType.FAILOVER_END) <= 0;
                if (ofLeader) advance(event, watch);
                else context.add(event);
            }
        }
    }

    private void readConfig(Event event, Watch watch) {
        context.add(event);
        switch (event.type()) {
            case SET -> {
                String name = ((String) event.value(Field.NAME)).toLowerCase(Locale.ROOT);
                String value = (String) event.value(Field.TEXT);
                if (SentinelConf.TABLE.find(name) != null) watch.settings.put(name, event);
                if (SentinelConf.QUORUM.name().equals(name) && value.matches("\\d{1,9}")) {
                    watch.quorum = Integer.parseInt(value);
                }
            }
            case SENTINEL_ADDRESS_SWITCH ->
                watch.peerMoved(event.value(Field.ID).toString());
            case MONITOR -> {
                watch.reset(event);
                watch.start(event);
            }
            default -> {
                watch.reset(event);
                watch.forgetPeers();
                Outage outage = watch.outage;
                if (outage == null) return;
                outage.peersChanged = true;
                boolean last = outage.isUnresolved()
                        && outage.sentinels.values().stream().noneMatch(outage::occupies);
                if (last && event.type() == EventType.UNMONITOR) outage.abandoned = event;
            }
        }
    }

    private void readVerdict(Event event, Watch watch) {
        Outage outage = enter(event, watch);
        switch (event.type()) {
            case SDOWN -> {
                if (watch.sdown == null) watch.sdown = begin(outage.sdowns, event);
                outage.electorates.remove(event.node());
                outage.answers = false;
                outage.recovered = null;
                outage.abandoned = null;
            }
            case ODOWN -> {
                if (watch.odown == null) watch.odown = begin(outage.odowns, event);
                watch.quorum = (int) event.number(Field.QUORUM);
            }
            case SDOWN_OVER -> {
                if (watch.sdown != null) watch.sdown.end = event;
                watch.sdown = null;
                outage.answers = true;
            }
            case ODOWN_OVER -> {
                if (watch.odown != null) watch.odown.end = event;
                watch.odown = null;
            }
            default -> {}
        }
        closeIfOver(outage, event);
    }

    private static Spell begin(List<Spell> spells, Event event) {
        Spell spell = new Spell(event);
        spells.add(spell);
        return spell;
    }

    private void stand(Event event, Sentinel sentinel, Watch watch) {
        Outage outage = enter(event, watch);
        long epoch = 0;
        if (sentinel.newEpoch != null) {
            epoch = sentinel.newEpoch.number(Field.EPOCH);
            outage.events.add(outage.events.size() - 1, sentinel.newEpoch);
        }
        Attempt attempt = begin(outage, watch, event, epoch);
        history.stood(attempt, sentinel);
    }

    private static Attempt begin(Outage outage, Watch watch, Event event, long epoch) {
        Attempt attempt = new Attempt(outage, watch, event, epoch, watch.order);
        outage.attempts.add(attempt);
        outage.recovered = null;
        watch.attempt = attempt;
        watch.order = null;
        return attempt;
    }

    private void advance(Event event, Watch watch) {
        Outage outage = enter(event, watch);
        Attempt attempt = watch.attempt != null ? watch.attempt : begin(outage, watch, event, 0);
        attempt.last = event;
        switch (event.type()) {
            case ELECTED_LEADER -> attempt.elected = event;
            case SELECTED_SLAVE -> attempt.selected = event;
            case PROMOTED_SLAVE -> {
                attempt.promoted = event;
                replace(outage, event, event.about().address());
            }
            case ABORT_NOT_ELECTED, ABORT_NO_GOOD_SLAVE, ABORT_SLAVE_TIMEOUT, ABORT_MASTER_TIMEOUT -> {
                attempt.finish(event);
                watch.attempt = null;
                outage.answers |= attempt.order != null && outage.sdowns.isEmpty();
                closeIfOver(outage, event);
            }
            default -> {}
        }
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

    /** A sentinel that never logs again may be dead, and must not keep the outage open. */
    private void closeIfOver(Outage outage, Event event) {
        if (!outage.answers || outage.replaced != null || outage.recovered != null) return;
        for (Map.Entry<String, Watch> entry : outage.sentinels.entrySet()) {
            boolean alive = entry.getKey().equals(event.node()) || history.lastHeard(entry.getKey()) >= event.at();
            if (alive && outage.occupies(entry.getValue())) return;
        }
        outage.recovered = event;
    }

    /** Adds the event to the outage that it belongs to, which may be a new one. */
    Outage enter(Event event, Watch watch) {
        Address about = event.type() == EventType.SWITCH_MASTER
                ? event.address(Field.FROM)
                : event.subject() != null ? event.about().masterAddress() : null;
        Outage outage = watch.outage;
        boolean moved = outage != null && about != null && outage.address != null && !about.equals(outage.address);
        if (moved) watch.reset(event);
        if (outage == null || moved || !(watch.isBusy() || watch.order != null)) {
            outage = latestAt(about);
            if (outage == null || !outage.takes(event, about, current)) {
                outage = new Outage(name, outages.isEmpty() ? null : outages.get(outages.size() - 1));
                outage.replicas.putAll(watch.replicas);
                outages.add(outage);
            }
        }
        if (outage.address == null) outage.address = about;
        outage.events.add(event);
        if (outage.sentinels.put(event.node(), watch) == null) outage.settings.addAll(watch.settings.values());
        watch.outage = outage;
        return outage;
    }

    private @Nullable Outage latestAt(@Nullable Address address) {
        for (int i = outages.size() - 1; i >= Math.max(0, outages.size() - LOOK_BACK); i--) {
            Outage outage = outages.get(i);
            if (address == null || outage.address == null || address.equals(outage.address)) return outage;
        }
        return null;
    }
}
