package org.sentinelsim.sentinel;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.CommandName;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Subject;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Message;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.runtime.CommandLink;
import org.sentinelsim.runtime.RuleSchedule;
import org.sentinelsim.wire.Command;
import org.sentinelsim.wire.Failure;
import org.sentinelsim.wire.Hello;
import org.sentinelsim.wire.Reply;

/** A master, replica or peer as one sentinel sees it, and what it does about it on each tick. */
abstract class Instance extends CommandLink.Sender {
    final Sentinel sentinel;
    /** The master that it belongs to, whose settings apply to it. */
    final Master master;

    final InstanceLink link;
    Endpoint endpoint;
    boolean sdown;
    long sdownSince = Time.LONG_AGO;
    /** When its last hello was acknowledged. */
    long lastHello;

    long lastInfo = Time.LONG_AGO;

    private boolean scriptKillSent;

    /** A master belongs to itself, and passes null. */
    Instance(Sentinel sentinel, @Nullable Master owner, Endpoint endpoint, InstanceLink link) {
        this.sentinel = sentinel;
        this.master = owner != null ? owner : (Master) this;
        this.endpoint = endpoint;
        this.link = link;
        this.lastHello = sentinel.clock();
        link.users++;
        sentinel.timer.onInstancesChanged();
    }

    abstract Subject subject();

    abstract @Nullable Command credentials();

    /** Whether the server has paused writes for a failover, so that PUBLISH would block every later command on the link. */
    boolean wouldBlockOnHello() {
        return false;
    }

    /** Its part of a tick. In TILT a sentinel still sends commands, but marks nothing down. */
    final void monitor() {
        if (link.mayReconnect() && !isUnreachable()) link.reconnect(this);
        if (link.takesPeriodicCommands()) sendPeriodicCommands();
        if (!sentinel.tilt.isOn()) checkSubjectivelyDown();
    }

    private void sendPeriodicCommands() {
        long infoPeriod =
                this instanceof Replica replica && replica.needsFrequentInfo() ? Periods.URGENT_INFO : Periods.INFO;
        if (this instanceof WatchedServer && sentinel.isPast(lastInfo + infoPeriod)) link.send(this, Command.INFO);
        if (sentinel.isPast(link.pingDue(master.pingPeriod))) link.ping(this);
        if (sentinel.isPast(lastHello + Periods.HELLO) && !wouldBlockOnHello()) link.send(this, Hellos.helloTo(this));
    }

    private void checkSubjectivelyDown() {
        long patience = sentinel.rules.patienceMs(Time.millis(master.downAfter()), link.slowestReplyMs) * Time.MS;
        boolean down = sentinel.isPast(SubjectiveDown.bySilence(link.silentSince(), patience))
                || (this instanceof Master self && self.isDownThoughReplying());
        link.dropIfIdle(master.downAfter());
        if (down != sdown) setSdown(down);
    }

    private void setSdown(boolean down) {
        sdown = down;
        if (down) sdownSince = sentinel.clock();
        else scriptKillSent = false;
        announce(down ? EventType.SDOWN : EventType.SDOWN_OVER);
    }

    @Override
    protected final RuleSchedule.Inbox readers() {
        return master.inbox;
    }

    @Override
    protected final void onReply(Message command, Message reply) {
        if (command == Command.PING) onPingReply(reply);
        else if (!(command instanceof Hello)) onAnswer(reply);
        else if (!(reply instanceof Failure)) lastHello = sentinel.clock();
    }

    private void onPingReply(Message reply) {
        link.onPingReply(reply);
        if (reply == Reply.Status.PONG && this instanceof Master self) self.rebootedAt = Time.NEVER;
        if (reply == Failure.BUSY && sdown && !scriptKillSent) killScript();
    }

    /** The reply to a command other than a PING or a hello. */
    abstract void onAnswer(Message reply);

    private void killScript() {
        link.send(this, Command.of(CommandName.SCRIPT_KILL));
        scriptKillSent = true;
    }

    void sendHelloOnNextTick() {
        lastHello = Time.LONG_AGO;
    }

    /** Whether it has no address to connect to. */
    private boolean isUnreachable() {
        return endpoint.ip().port() == 0;
    }

    void lookUpAgain() {
        if (!endpoint.told().named()) return;
        Endpoint found = sentinel.lookUp(endpoint.told());
        if (found != null) endpoint = found;
        sentinel.masters.onAddressChanged(master);
        sentinel.oldNews.onMastersOrPeersChanged();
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
