package org.sentinelsim.testbed.driver;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.timeline.Player;

/** One run of the scenario on real processes, from an empty folder to its logs and ledgers. */
final class RealTrial {
    /** Clients are connected and writing by time 0. */
    private static final long WARM_UP = Time.SECOND;

    /** A library may first have to load its code and fill its pools. */
    private static final long LIBRARY_START = 2 * Time.SECOND;

    /** Enough to start a process, or to give it a command. */
    private static final long STEP_PER_NODE = 5 * Time.MS;

    private RealTrial() {}

    static Result play(TrialEnvironment environment, int number) {
        try (TrialNodes site = new TrialNodes(environment, number)) {
            return new Result(number, play(site), null);
        } catch (IOException | RuntimeException e) {
            return new Result(number, null, e.getMessage() == null ? e.toString() : e.getMessage());
        }
    }

    private static Result.@Nullable Played play(TrialNodes site) throws IOException {
        Scenario scenario = site.scenario;
        List<NodeSpec> present = new ArrayList<>(scenario.nodes());
        present.removeAll(Step.addedLater(scenario.timeline()));

        TrialSchedule schedule = new TrialSchedule(site.clock, scenario.nodes().size() * STEP_PER_NODE);
        WarmUp settling = site.environment.protocol.warmUp(site, schedule, present);
        boolean cold = scenario.start() == Scenario.Start.COLD;
        long zero = cold
                ? settling.rehearse(WallClock.now())
                : planProxies(site, schedule, present, settling.plan(WallClock.now()));
        long lead = cold ? 0 : WARM_UP + WallClock.random(WARM_UP);
        schedule.add(zero - lead, site::updateNetwork);
        for (NodeSpec node : present) {
            long early = !cold && Libraries.isUsedBy(node) ? LIBRARY_START : 0;
            if (cold || node.role() == Role.CLIENT) schedule.add(zero - lead - early, site.actor(node)::start);
        }
        long end = zero + scenario.end();
        Player player = new RealStage(site, schedule, zero).player;
        site.clock.watchFrom(zero);
        schedule.runUntil(end);
        site.environment.checkHosts();
        if (site.clock.lagged()) return null;

        List<Result.Boot> boots = site.instances().stream()
                .flatMap(instance -> instance.boots.stream())
                .map(boot -> new Result.Boot(boot.at() - zero, boot.node(), boot.ip(), boot.port()))
                .toList();
        return new Result.Played(
                zero,
                player.origin(),
                settling.latency,
                settling.overshoot,
                settling.configWrite,
                boots,
                audit(site, zero, end));
    }

    /** Each has settled before the first client starts. Returns time 0, which may be later for that. */
    private static long planProxies(TrialNodes site, TrialSchedule schedule, List<NodeSpec> present, long settled) {
        long clients = 2 * WARM_UP + LIBRARY_START;
        long longest = site.proxies.stream()
                .mapToLong(proxy -> proxy.spec.longestHeadStart())
                .max()
                .orElse(0);
        long zero = settled + (longest == 0 ? 0 : Math.max(0, longest + clients - WarmUp.OLD_ENOUGH));
        for (RealProxy proxy : site.proxies) {
            if (!present.contains(proxy.spec.node())) continue;
            schedule.add(zero - clients - proxy.spec.headStart(WallClock::random), proxy::start);
            schedule.add(zero - clients, proxy::checkRunning);
        }
        return zero;
    }

    private static List<Result.Writes> audit(TrialNodes site, long zero, long end) throws IOException {
        for (NodeSpec node : site.scenario.nodes()) {
            if (!node.role().isServer()) site.actor(node).kill();
        }
        List<Result.Writes> writes = new ArrayList<>();
        for (RealLedger ledger : site.ledgers.values()) writes.add(ledger.audit(site, zero, end));
        return writes;
    }
}
