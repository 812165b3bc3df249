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
import org.sentinelsim.wire.Reply;

/** A master, replica or peer as one sentinel sees it, and the rule for SDOWN. */
abstract class Instance {
    final Sentinel sentinel;
    /** The master that it belongs to, whose settings apply to it. */
    final Master master;

    final Link link;
    Endpoint endpoint;
    boolean sdown;
    long sdownSince = Time.LONG_AGO;
    /** When its last hello was acknowledged. */
    long lastHello;

    long lastInfo = Time.LONG_AGO;
    private boolean scriptKillSent;

    /** A master belongs to itself, and passes null. */
    Instance(Sentinel sentinel, @Nullable Master owner, Endpoint endpoint, Link link) {
        this.sentinel = sentinel;
        this.master = owner != null ? owner : (Master) this;
        this.endpoint = endpoint;
        this.link = link;
        this.lastHello = sentinel.clock();
    }

    abstract Subject subject();

    abstract Command.@Nullable Auth credentials();

    /** The half of a tick that goes on in TILT too. */
    final void monitor(long infoPeriod) {
        link.reconnectIfDue(this);
        if (!link.takesPeriodicCommands()) return;
        if (sentinel.isOlder(lastInfo, infoPeriod)) link.send(this, Command.Plain.INFO);
        if (link.isPingDue(master.downAfter())) link.ping(this);
        if (isHelloDue()) link.send(this, Gossip.helloAbout(master));
    }

    private boolean isHelloDue() {
        return sentinel.isOlder(lastHello, Periods.HELLO);
    }

    /** Whether a reply was routine, so that the next tick has nothing to do about it. */
    final boolean staysIdleAfter(Message reply) {
        if (sdown || link.users > 1) return false;
        return reply == Reply.Status.PONG
                ? !link.isPingDue(master.downAfter())
                : reply == Reply.Status.OK && !isHelloDue();
    }

    final void judgeSubjectively(boolean downDespiteReplies) {
        long downAfter = master.downAfter();
        boolean down = sentinel.isOlder(link.silentSince(), downAfter) || downDespiteReplies;
        link.dropIfIdle(downAfter);
        if (down == sdown) return;
        sdown = down;
        if (down) sdownSince = sentinel.clock();
        else scriptKillSent = false;
        announce(down ? EventType.SDOWN : EventType.SDOWN_OVER);
    }

    final void onReply(Object command, Message reply) {
        if (command == Command.Plain.PING) {
            link.onPingReply(reply);
            if (reply == Reply.Status.PONG && this instanceof Master self) self.rebootedAt = Time.NEVER;
            if (reply == Failure.BUSY && sdown && !scriptKillSent) killScript();
        } else if (command instanceof Hello) {
            if (!(reply instanceof Failure)) lastHello = sentinel.clock();
        } else {
            onAnswer(reply);
        }
    }

    /** The reply to any other command. */
    abstract void onAnswer(Message reply);

    private void killScript() {
        link.send(this, Command.Plain.SCRIPT_KILL);
        scriptKillSent = true;
    }

    void sendHelloOnNextTick() {
        lastHello = Time.LONG_AGO;
    }

    /** Whether it has no address to connect to. */
    final boolean isUnreachable() {
        return endpoint.ip().port() == 0;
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
        sentinel.announce(type, master, subject(), values);
    }
}
