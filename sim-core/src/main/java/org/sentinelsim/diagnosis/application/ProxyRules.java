package org.sentinelsim.diagnosis.application;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.findLast;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.Findings;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.words.ProxyReason;
import org.sentinelsim.diagnosis.words.Stopwatch;
import org.sentinelsim.diagnosis.words.When;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.directive.HaproxySpec;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.Steps;
import org.sentinelsim.evidence.Times;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.fact.ProxyState;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;

/** Why a client that goes through HAProxy could not write while there was a master, and what two masters cost it. */
public final class ProxyRules implements WaitRule, Finding.Rule {
    /** Any proxy needs a moment to notice a new master, and a client to connect again. */
    private static final long NOTICEABLE = Time.SECOND;

    @Override
    public long explain(Service service, Wait wait, String master, long ready, Findings findings) {
        Evidence evidence = service.history().evidence();
        HaproxySpec proxy = proxyOf(evidence, wait.client()).orElse(null);
        if (proxy == null || wait.to() - ready < NOTICEABLE) return ready;
        String name = proxy.node().name();
        String client = wait.client().name();
        Stopwatch clock = service.clock();
        Steps steps = service.history().steps();
        When until = wait.open() ? null : clock.when(wait.to());
        Fact.Played stop =
                steps.stop(name, ready) != null ? steps.stop(name, ready) : steps.firstStop(name, ready, wait.to());
        Steps.Cut cut = steps.lastCut(client, name, ready, wait.to());
        if (stop != null || cut != null) {
            long from = stop != null ? stop.at() : requireNonNull(cut).from();
            findings.add(
                    Cause.PROXY_UNAVAILABLE,
                    ProxyReason.unreachable(name, client, stop != null, clock.when(from), until));
            return wait.to();
        }
        List<ProxyState> states = statesOf(evidence, name);
        ProxyState admitted = admission(states, master, wait.to());
        // The client then wrote to a server that the sentinels do not know to be the master.
        if (admitted == null && !wait.open()) return ready;
        long upAt = admitted == null ? wait.to() : Math.max(ready, admitted.at());
        ProxyState failed = findLast(
                states, state -> state.at() <= upAt && state.server().equals(master) && state.failure() != null);
        When up = admitted == null ? null : clock.when(upAt);
        boolean wasReplica = failed == null || ProxyState.NOT_MASTER.equals(failed.failure());
        if (!lists(proxy, master)) {
            findings.add(Cause.PROXY_UNAVAILABLE, ProxyReason.unlisted(name, master, clock.when(ready)));
        } else if (!wasReplica && upAt - ready > patience(proxy)) {
            String failure = requireNonNull(requireNonNull(failed).failure());
            findings.add(Cause.PROXY_UNAVAILABLE, ProxyReason.keptDown(name, master, failure, clock.when(ready), up));
        } else if (upAt - ready > NOTICEABLE) {
            findings.add(Cause.SLOW_PROXY, ProxyReason.lateUp(proxy, master, clock.when(ready), up, wasReplica));
        }
        return wait.to() - upAt < NOTICEABLE
                ? upAt
                : blameOldServer(proxy, states, wait, master, upAt, clock, findings);
    }

    /** The proxy had the master up, and still the client was with another server. */
    private static long blameOldServer(
            HaproxySpec proxy,
            List<ProxyState> states,
            Wait wait,
            String master,
            long upAt,
            Stopwatch clock,
            Findings findings) {
        String name = proxy.node().name();
        String client = wait.client().name();
        Fact.ClientState failure = wait.lastFailure();
        String old = failure == null ? wait.lastServer() : failure.server();
        if (old == null || old.equals(master) || !lists(proxy, old)) return upAt;
        ProxyState then = Times.last(states, Fact::at, wait.to());
        ProxyState down = findLast(
                states,
                state -> state.at() <= wait.to()
                        && state.marked()
                        && state.server().equals(old));
        boolean dropped = then != null && down != null && !then.up().contains(old);
        if (!proxy.get(HaproxyConf.CHECK).contains(HaproxyConf.Probe.ROLE) && !dropped) {
            findings.add(Cause.PROXY_TO_REPLICA, ProxyReason.noRoleCheck(name, client, old, master));
            return wait.to();
        }
        long downAt = dropped ? requireNonNull(down).at() : wait.to();
        if (downAt - upAt > NOTICEABLE)
            findings.add(
                    Cause.SLOW_PROXY, ProxyReason.lateDown(proxy, old, master, dropped ? clock.when(downAt) : null));
        if (wait.to() - Math.max(upAt, downAt) < NOTICEABLE) return wait.to();
        if (proxy.get(HaproxyConf.ON_MARKED_DOWN) != HaproxyConf.OnMarkedDown.NONE) return Math.max(upAt, downAt);
        When until = wait.open() ? null : clock.when(wait.to());
        findings.add(Cause.STALE_SESSION, ProxyReason.stale(name, client, old, clock.when(downAt), until));
        return wait.to();
    }

    private static boolean lists(HaproxySpec proxy, String server) {
        return proxy.servers().stream().anyMatch(listed -> listed.name().equals(server));
    }

    /** Since which state a server had been up at a moment; null if it was down then. */
    private static @Nullable ProxyState admission(List<ProxyState> states, String server, long to) {
        ProxyState admitted = null;
        for (ProxyState state : states) {
            if (state.at() > to) break;
            if (!state.up().contains(server)) admitted = null;
            else if (admitted == null) admitted = state;
        }
        return admitted;
    }

    /** The longest that a server may take to be marked up once it passes its checks. */
    private static long patience(HaproxySpec proxy) {
        return proxy.get(HaproxyConf.RISE) * proxy.longestCycle();
    }

    /** Writes were lost to a server that the proxy had up beside its successor. */
    @Override
    public Optional<Finding> find(Evidence evidence, String master) {
        Stopwatch clock = new Stopwatch(evidence.origin(), true);
        for (NodeSpec client : requireNonNull(evidence.scenario()).nodes(Role.CLIENT)) {
            HaproxySpec proxy = proxyOf(evidence, client).orElse(null);
            if (proxy == null) continue;
            for (Fact.Writes writes : evidence.facts(Fact.Writes.class)) {
                for (Fact.Burst burst : writes.bursts()) {
                    boolean split = burst.lost() > 0
                            && writes.losses().stream()
                                    .anyMatch(loss -> loss.mechanism() == Fact.Mechanism.SPLIT_BRAIN
                                            && loss.server().equals(burst.server()));
                    if (!split) continue;
                    Reason reason = twoUpDuring(
                            burst, proxy, statesOf(evidence, proxy.node().name()), clock);
                    if (reason != null)
                        return Optional.of(new Finding(Cause.PROXY_TWO_MASTERS, writes.master(), reason, List.of()));
                }
            }
        }
        return Optional.empty();
    }

    /** The stretch in which the burst's server was up beside another, if the burst's last write fell into one. */
    private static @Nullable Reason twoUpDuring(
            Fact.Burst burst, HaproxySpec proxy, List<ProxyState> states, Stopwatch clock) {
        ProxyState first = null;
        When until = null;
        for (ProxyState state : states) {
            boolean two = state.up().size() > 1 && state.up().contains(burst.server());
            if (state.at() <= burst.to()) first = !two ? null : first != null ? first : state;
            else if (!two && until == null) until = clock.when(state.at());
        }
        return first == null
                ? null
                : ProxyReason.twoMasters(proxy, first.up(), burst.server(), clock.when(first.at()), until);
    }

    private static Optional<HaproxySpec> proxyOf(Evidence evidence, NodeSpec client) {
        return HaproxySpec.of(
                requireNonNull(evidence.scenario()), client.settings().get(ClientConf.VIA));
    }

    private static List<ProxyState> statesOf(Evidence evidence, String proxy) {
        return evidence.facts(ProxyState.class).stream()
                .filter(state -> state.proxy().equals(proxy))
                .toList();
    }
}
