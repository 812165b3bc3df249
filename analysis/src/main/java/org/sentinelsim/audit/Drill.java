package org.sentinelsim.audit;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.audit.Nodes.names;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.sentinelsim.Fault;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;

/**
 * A fault to put a setup through.
 *
 * @param lasts how long after {@link #START} the last of its faults has ended
 * @param killsMaster whether the master is gone for good, so that only a failover helps
 * @param ordinary whether it is one fault, with nothing made up around it
 * @param preparation what it adds to the setup
 */
record Drill(
        String label,
        List<Fault> faults,
        long lasts,
        boolean killsMaster,
        boolean ordinary,
        UnaryOperator<MasterSetup> preparation) {
    static final long START = 2 * Time.SECOND;
    static final long SHORT_STALL = 2 * Time.SECOND;

    static final Drill NONE = new Drill("no fault", List.of(), 0, false, true, setup -> setup);

    Drill(String label, Fault fault, long lasts, boolean killsMaster) {
        this(label, List.of(fault.at(Time.format(START))), lasts, killsMaster, true, setup -> setup);
    }

    /** The rows of an audit's table. */
    static List<Drill> standard(MasterSetup setup) {
        return standard(setup, new LikeNodes(setup));
    }

    static List<Drill> standard(MasterSetup setup, LikeNodes like) {
        return setup.pods().map(PodDrills::standard).orElseGet(() -> ofHosts(setup, like));
    }

    private static List<Drill> ofHosts(MasterSetup setup, LikeNodes like) {
        List<Drill> drills = new ArrayList<>(List.of(NONE));
        Function<String, Drill> kill = node -> kill(setup, setup.scenario().requireNode(node));
        drills.addAll(ofSome(names(setup.servers()), like.nodes, kill));
        drills.addAll(ofSome(names(setup.sentinels()), like.nodes, kill));
        drills.addAll(ofSome(setup.domains().keySet(), like.domains, domain -> lose(setup, domain)));
        drills.addAll(ofSome(setup.domains().keySet(), like.domains, domain -> cutOff(setup, domain)));
        drills.add(stall(setup, SHORT_STALL));
        drills.add(longStall(setup));
        drills.add(restart(setup));
        drills.add(comeBack(setup));
        if (!setup.sentinels().isEmpty()) drills.add(manualFailover(setup));
        return drills;
    }

    private static List<Drill> ofSome(
            Collection<String> all, Map<String, Integer> drilled, Function<String, Drill> drill) {
        return all.stream()
                .filter(drilled::containsKey)
                .map(name -> drill.apply(name).standingFor(drilled.getOrDefault(name, 0)))
                .toList();
    }

    private Drill standingFor(int others) {
        String told = others == 0 ? label : label + " (stands for " + others + " more)";
        return new Drill(told, faults, lasts, killsMaster, ordinary, preparation);
    }

    static Drill killMaster(MasterSetup setup) {
        return kill(setup, setup.master());
    }

    static Drill kill(MasterSetup setup, NodeSpec node) {
        return new Drill(node + " killed", Fault.crash(node.name()), 0, node.equals(setup.master()));
    }

    /** A host or a zone loses power. */
    static Drill lose(MasterSetup setup, String domain) {
        return new Drill(setup.label(domain) + " lost", Fault.powerOff(domain), 0, setup.holdsMaster(domain));
    }

    /** The master's host or zone takes a client with it, as when an application runs beside it. */
    static Drill cutOff(MasterSetup setup, String domain) {
        return setup.holdsMaster(domain)
                ? strand(setup, setup.label(domain), List.of(domain), cutLength(setup))
                : lasting(setup.label(domain) + " cut off", Fault.isolate(domain), cutLength(setup));
    }

    /** The master is away for long enough to be replaced, and must then join its successor. */
    static Drill comeBack(MasterSetup setup) {
        long away = cutLength(setup);
        Fault crash = Fault.crash(setup.master().name()).lasting(Time.format(away));
        return new Drill(
                setup.master() + " killed, and back after " + Words.duration(away),
                crash,
                away + ServerConf.timeToRecover(setup.master().settings()),
                false);
    }

    /** Long enough for a failover, and for writes on both sides after it. */
    static long cutLength(MasterSetup setup) {
        return setup.longest(SentinelConf.DOWN_AFTER) + 30 * Time.SECOND;
    }

    /** Cuts nodes off together with a second client, which has a proxy of its own if the first goes through one. */
    static Drill strand(MasterSetup setup, String label, List<String> side, long length) {
        String client = setup.freeName("stranded");
        List<String> with = new ArrayList<>(side);
        with.add(client);
        NodeSpec proxy = setup.scenario().node(setup.clients().get(0).settings().get(ClientConf.VIA));
        String ownProxy = setup.freeName("stranded-proxy");
        boolean proxied = proxy != null && proxy.role() == HaproxyConf.ROLE;
        if (proxied) with.add(ownProxy);
        Drill cut = lasting(label + " and a client cut off", Fault.isolate(with.toArray(String[]::new)), length);
        return new Drill(
                cut.label,
                cut.faults,
                length,
                false,
                true,
                plain -> proxied
                        ? plain.addLike(requireNonNull(proxy), ownProxy, Map.of())
                                .addLike(plain.clients().get(0), client, Map.of(ClientConf.VIA.name(), ownProxy))
                        : plain.addLike(plain.clients().get(0), client, Map.of()));
    }

    /** Long enough for a failover. */
    static Drill longStall(MasterSetup setup) {
        return stall(setup, setup.longest(SentinelConf.DOWN_AFTER) + 5 * Time.SECOND);
    }

    static Drill stall(MasterSetup setup, long length) {
        return lasting(setup.master() + " stalled", Fault.pause(setup.master().name()), length);
    }

    private static Drill lasting(String label, Fault fault, long length) {
        return new Drill(label + " for " + Words.duration(length), fault.lasting(Time.format(length)), length, false);
    }

    static Drill restart(MasterSetup setup) {
        return new Drill(
                setup.master() + " restarted at once",
                Fault.restart(setup.master().name()),
                0,
                false);
    }

    static Drill manualFailover(MasterSetup setup) {
        String order =
                "SENTINEL FAILOVER \"" + setup.monitorName(setup.sentinels().get(0)) + "\"";
        return new Drill(
                "SENTINEL FAILOVER", Fault.command(setup.sentinels().get(0).name(), order), 0, false);
    }

    /** The master dies while something else is gone. That is two faults. */
    static Drill killMasterAfter(MasterSetup setup, Drill first) {
        List<Fault> faults = new ArrayList<>(first.faults);
        faults.addAll(killMaster(setup).faults);
        return new Drill(first.label + " and " + killMaster(setup).label, faults, 0, true, false, same -> same);
    }

    /** This drill under a condition that the setup may or may not meet. */
    Drill given(String condition, UnaryOperator<MasterSetup> change) {
        return new Drill(label + " with " + condition, faults, lasts, killsMaster, false, change);
    }
}
