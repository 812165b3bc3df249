package org.sentinelsim.sentinel;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Subject;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Message;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.SentinelConf;
import org.sentinelsim.wire.Command;
import org.sentinelsim.wire.Failure;
import org.sentinelsim.wire.Hello;

/** A master, replica or peer as one sentinel sees it, and the rule for SDOWN. */
abstract class Instance {
    final Sentinel sentinel;
    final Link link;
    Endpoint endpoint;
    boolean sdown;
    long sdownSince = Time.LONG_AGO;
    /** When its last hello was acknowledged. */
    long lastHello;

    private boolean scriptKillSent;

    Instance(Sentinel sentinel, Endpoint endpoint, Link link) {
        this.sentinel = sentinel;
        this.endpoint = endpoint;
        this.link = link;
        this.lastHello = sentinel.clock();
    }

    /** The master that it belongs to, whose settings apply to it. */
    abstract Master master();

    abstract Subject subject();

    abstract Command.@Nullable Auth credentials();

    /** The half of a tick that goes on in TILT too. */
    final void monitor() {
        link.reconnectIfDue(this);
        if (!link.takesPeriodicCommands()) return;
        requestInfoIfDue();
        link.pingIfDue(this, master().downAfter());
        if (sentinel.isOlder(lastHello, Periods.HELLO)) link.send(this, Gossip.helloAbout(master()));
    }

    void requestInfoIfDue() {}

    final void judgeSubjectively() {
        long downAfter = master().downAfter();
        boolean down = sentinel.isOlder(link.silentSince(), downAfter) || isDownDespiteReplies();
        link.dropIfIdle(downAfter);
        if (down == sdown) return;
        sdown = down;
        if (down) sdownSince = sentinel.clock();
        else scriptKillSent = false;
        announce(down ? EventType.SDOWN : EventType.SDOWN_OVER);
    }

    boolean isDownDespiteReplies() {
        return false;
    }

    void onReply(Command command, Message reply) {
        if (command instanceof Hello && !(reply instanceof Failure)) lastHello = sentinel.clock();
        if (command == Command.Plain.PING && reply == Failure.BUSY && sdown && !scriptKillSent) {
            link.send(this, Command.Plain.SCRIPT_KILL);
            scriptKillSent = true;
        }
    }

    void sendHelloOnNextTick() {
        lastHello = Time.LONG_AGO;
    }

    /** Whether it has no address to connect to. */
    boolean isUnreachable() {
        return false;
    }

    void lookUpAgain() {
        if (!endpoint.told().named()) return;
        Endpoint found = sentinel.lookUp(endpoint.told());
        if (found != null) endpoint = found;
        sentinel.masters.addressChanged();
    }

    final Address address() {
        return sentinel.announced(endpoint);
    }

    /** Whether an address that somebody reports, perhaps by name, is this instance's. */
    final boolean isAt(Address reported) {
        if (!reported.named()) return endpoint.ip().equals(reported);
        Address ip = sentinel.settings().get(SentinelConf.RESOLVE_HOSTNAMES)
                ? sentinel.resolve(reported, sentinel.rng())
                : null;
        return ip != null ? endpoint.ip().equals(ip) : endpoint.told().equals(reported);
    }

    final void announce(EventType type, Object... values) {
        sentinel.announce(type, master(), subject(), values);
    }
}
