package org.sentinelsim.diagnosis.application;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.words.ClientReason;
import org.sentinelsim.diagnosis.words.SetupReason;
import org.sentinelsim.diagnosis.words.When;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.evidence.Steps;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Verb;

/** Why a client could not write, where the time that a failover took does not explain it. */
final class ClientRules {
    /** Enough for a few time-outs, a round of the sentinels and a new connection. */
    static final long GRACE = 5 * Time.SECOND;

    private static final List<String> REFUSALS =
            List.of("NOREPLICAS", "MISCONF", "OOM", "BUSY", "LOADING", "CLUSTERDOWN");
    private static final List<String> OF_REPLICA = List.of("READONLY", "not a master");

    private static final Set<Verb> SILENCING = Set.of(
            Verb.CRASH, Verb.POWER_OFF, Verb.SHUTDOWN, Verb.RESTART, Verb.PAUSE, Verb.BUSY, Verb.PARTITION, Verb.CUT);

    private final Service service;
    private final Steps steps;
    private final Findings findings;
    private final Wait wait;
    private final String client;
    private final String master;
    private final @Nullable When until;
    private final Fact.@Nullable ClientState failure;
    private final String error;
    private final @Nullable Event promotion;

    /** The moment within the wait from which the server was both running and the master. */
    private final long upSince;

    ClientRules(Service service, Wait wait, Findings findings) {
        this.service = service;
        this.steps = service.history().steps();
        this.findings = findings;
        this.wait = wait;
        this.client = wait.client().name();
        this.master = service.masterFor(wait.lastServer(), wait.to());
        this.until = wait.open() ? null : when(wait.to());
        this.promotion = Times.last(service.promotions(), Event::at, wait.to());
        Steps.Turn started = steps.turnAt(master, wait.to() - 1);
        this.upSince = Math.max(
                wait.from(), Math.max(started == null ? 0 : started.at(), promotion == null ? 0 : promotion.at()));
        this.failure = wait.failureSince(upSince);
        this.error = failure == null ? "" : requireNonNull(failure.error());
    }

    /** {@code stuck} says that a failover is still called for, which has a cause of its own. */
    void judge(boolean stuck) {
        if (wait.open() && stuck && !isRefused()) return;
        long ready = upSince;
        if (steps.runs(master, wait.to() - 1) && !isRefused()) {
            for (WaitRule rule : service.history().evidence().parts(WaitRule.class))
                ready = rule.explain(service, wait, master, ready, findings);
        }
        if (ready > upSince && wait.to() - ready < GRACE) return;
        if (blameWhileMasterWasUp(ready) || findings.has(Cause.Kind.SETUP)) return;
        boolean explained =
                findings.has(Cause.Kind.FAILOVER) || findings.has(Cause.Kind.CLIENT) || findings.has(Cause.UNKNOWN);
        if (wait.open() ? !stuck : !explained && wait.length() > service.detection() + GRACE) blameWhole();
    }

    /** Explains the end of the wait, if by then the master was up and the nodes that would replace it could reach it. */
    private boolean blameWhileMasterWasUp(long from) {
        if (!steps.runs(master, wait.to() - 1)) return false;
        long ready = from;
        if (wait.to() - ready < GRACE && !(wait.open() && isRefused())) return false;
        if (isRefused()) return blameRefusal();
        Steps.Cut cut = steps.lastCut(client, master, ready, wait.to());
        if (cut != null && cut.until() > wait.to() - GRACE)
            return !isIsolatedAt(Math.max(ready, cut.from())) && blameCut(cut, master);
        if (cut != null) ready = cut.until();
        if (error.equals("no sentinel answered")) return blameSentinels(ready);
        String server = failure == null ? wait.lastServer() : failure.server();
        if (master.equals(server) && blameMaster()) return true;
        if (findings.has(Cause.Kind.SETUP) && promotion == null) return true;
        findings.add(
                Cause.STUCK_CLIENT,
                ClientReason.stuck(
                        client,
                        master,
                        when(ready),
                        until,
                        server == null || server.isEmpty() ? master : server,
                        failure == null ? null : error,
                        service.timeoutOf(wait.client())),
                promotion == null || promotion.at() < ready ? List.of() : List.of(promotion));
        return true;
    }

    private boolean isRefused() {
        boolean refusal = REFUSALS.contains(error) || OF_REPLICA.contains(error) || error.contains("WAIT");
        return refusal && master.equals(requireNonNull(failure).server());
    }

    private boolean blameRefusal() {
        When from = when(requireNonNull(failure).at());
        if (error.contains("WAIT")) {
            int replicas = wait.client().settings().get(ClientConf.WAIT_REPLICAS);
            findings.add(Cause.WRITES_REFUSED, ClientReason.unconfirmed(client, master, replicas, from, until));
        } else if (OF_REPLICA.contains(error)) {
            findings.add(Cause.MASTER_IS_REPLICA, ClientReason.refused(client, master, "READONLY", from, until, 0));
        } else if (!error.equals("LOADING") || !findings.has(Cause.SLOW_LOAD)) {
            int wanted = service.node(master).settings().get(ServerConf.MIN_REPLICAS);
            findings.add(Cause.WRITES_REFUSED, ClientReason.refused(client, master, error, from, until, wanted));
        }
        return true;
    }

    /** Whether the master, rather than the client, is the one cut off, so that only a failover can help. */
    private boolean isIsolatedAt(long at) {
        List<String> judges = service.judgesOf(master);
        long cutOff = judges.stream()
                .filter(judge -> steps.lastCut(judge, master, at, at) != null)
                .count();
        return 2 * cutOff > judges.size();
    }

    private boolean blameCut(Steps.Cut cut, @Nullable String from) {
        findings.add(Cause.CLIENT_CUT_OFF, ClientReason.cutOff(client, from, when(cut.from()), until));
        return true;
    }

    private boolean blameSentinels(long ready) {
        for (String sentinel : service.judgesOf(master)) {
            Steps.Cut cut = steps.lastCut(client, sentinel, ready, wait.to());
            if (cut != null) return blameCut(cut, null);
        }
        if (!findings.has(Cause.Kind.SETUP))
            findings.add(Cause.NO_SENTINEL, ClientReason.nobodyToAsk(client, when(ready), until));
        return true;
    }

    /** The client was at the right server, which gave it no answer. */
    private boolean blameMaster() {
        List<Fact.Played> aimed = steps.aimedAt(master, wait.from() - GRACE, wait.to());
        for (Fact.Played step : aimed) {
            boolean holds = step.step().verb() == Verb.BUSY
                    || step.step().command().toUpperCase(Locale.ROOT).matches("CLIENT +PAUSE.*|FAILOVER.*");
            if (!holds) continue;
            findings.add(Cause.WRITES_PAUSED, ClientReason.paused(client, master, step, when(step.at()), until));
            return true;
        }
        if (!error.equals("connection refused") || !aimed.isEmpty()) return false;
        NodeSpec server = service.node(master);
        findings.add(Cause.WRONG_ADDRESS, SetupReason.notThere(client, server, server.contact()));
        return true;
    }

    /** No one stretch of the wait was long, so it is the sum of several, or the run ended in it. */
    private void blameWhole() {
        String first = service.masterFor(wait.lastServer(), wait.from());
        Steps.Cut cut = steps.lastCut(client, master, wait.from(), wait.to());
        if (cut == null) cut = steps.lastCut(client, first, wait.from(), wait.to());
        long faults = steps.aimedAt(first, wait.from() - GRACE, wait.to()).stream()
                .filter(step -> SILENCING.contains(step.step().verb()))
                .count();
        if (wait.length() <= service.detection() + GRACE) {
            findings.add(
                    Cause.RUN_TOO_SHORT,
                    ClientReason.notYetBack(client, service.clock().between(wait.from(), wait.to())));
        } else if (faults > 1) {
            findings.add(
                    Cause.MASTER_FLAPPING, ClientReason.flapping(first, faults, when(wait.from()), when(wait.to())));
        } else if (cut != null) {
            blameCut(cut, steps.lastCut(client, master, wait.from(), wait.to()) != null ? master : first);
        } else if (isRefused()) {
            blameRefusal();
        } else if (!followedAFailover()) {
            findings.add(
                    Cause.UNKNOWN,
                    ClientReason.unexplained(client, when(wait.from()), until, failure == null ? null : error));
        }
    }

    /** Whether neither the failover nor the client's own time after it was unusually long, though their sum was. */
    private boolean followedAFailover() {
        return !wait.open()
                && promotion != null
                && promotion.at() > wait.from()
                && promotion.at() - wait.from() <= service.detection() + GRACE
                && wait.to() - promotion.at() < GRACE;
    }

    private When when(long at) {
        return service.clock().when(at);
    }
}
