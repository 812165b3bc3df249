package org.sentinelsim.node;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.Listening;
import org.sentinelsim.directive.ProcessConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Subject;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kernel.Tls;
import org.sentinelsim.runtime.TimedProcess;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.view.NodeState;
import org.sentinelsim.wire.Argv;
import org.sentinelsim.wire.Failure;
import org.sentinelsim.wire.Reply;

/** A process of a node that keeps a log and takes an operator's commands. */
public abstract class Daemon extends TimedProcess {
    private final Installation home;
    private final String name;
    private final EventLog eventLog;
    private final Engine engine;
    private final long startedAt;

    private @Nullable Frontend frontend;

    protected Daemon(Installation home) {
        super(home.node(), true);
        this.home = home;
        this.name = home.spec().name();
        this.eventLog = home.eventLog();
        this.engine = home.engine();
        this.startedAt = now();
    }

    /** The first handler of a process that has just been launched. */
    protected abstract void start();

    /** The letter in its log lines. */
    protected abstract char roleLetter();

    public abstract NodeState.Belief belief();

    /** Runs a command that a step of the timeline sends. That needs no connection and no password. */
    public Reply obey(Argv command) {
        return Failure.UNKNOWN_COMMAND;
    }

    /** Passes on a real client's command, and returns false if that must wait. */
    public final boolean serve(Frontend.Caller caller, Frontend.RealCommand command) {
        if (frontend == null) frontend = command.frontendFor(this);
        return frontend.run(caller, command);
    }

    /** Null unless a real client has spoken to this process. */
    public final @Nullable Frontend frontend() {
        return frontend;
    }

    /** Where a proxy passed a caller's last connection on to, or else null. For the record only: no caller could know it. */
    public @Nullable String serverOf(String caller) {
        return null;
    }

    /** Its config as it stands now. */
    protected abstract Settings settings();

    @Override
    protected boolean listensAt(Address dialled) {
        return new Listening(settings(), node().address())
                .covers(dialled, node().network().dns());
    }

    @Override
    protected Tls tls() {
        return settings().get(ProcessConf.of(settings()).tlsReplication) ? Tls.WITH_CERTIFICATE : Tls.NONE;
    }

    /** Where a peer that it has called at {@code callee} believes it to listen, unless it announces something else. */
    protected final Address addressSeenFrom(Address callee) {
        Address own = node().address();
        int port = ProcessConf.of(settings()).toldPort(settings(), own);
        boolean local = callee.isLoopback() && node().network().owner(callee) == null;
        String host = local ? callee.host() : own.host();
        return port == own.port() && host.equals(own.host()) ? own : new Address(host, port);
    }

    /** As on SIGTERM. */
    public void shutDown() {
        exit();
    }

    public final Engine engine() {
        return engine;
    }

    public final Rng rng() {
        return home.rng();
    }

    public final String name() {
        return name;
    }

    public final long startedAt() {
        return startedAt;
    }

    /** Logs a line, and returns it. */
    public final Event log(EventType type, @Nullable String master, @Nullable Subject subject, List<Object> values) {
        Event event = new Event(now(), clock(), name, roleLetter(), type, master, subject, values, null);
        onAnyChange();
        if (isAhead()) afterwards(() -> eventLog.add(event));
        else eventLog.add(event);
        return event;
    }

    public final void note(Fact fact) {
        afterwards(() -> eventLog.add(fact));
    }

    /** The lines with which Redis starts. */
    protected final void logStart(String mode) {
        log(EventType.STARTING, null, null, List.of(engine.product()));
        log(EventType.RUNNING_MODE, null, null, List.of(mode, (long)
                node().address().port()));
    }
}
