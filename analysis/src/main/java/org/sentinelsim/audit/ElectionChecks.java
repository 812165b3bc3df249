package org.sentinelsim.audit;

import static org.sentinelsim.audit.Finding.Severity.NOTE;
import static org.sentinelsim.audit.Finding.Severity.WARNING;
import static org.sentinelsim.scenario.SentinelConf.CONFIG_WRITE;
import static org.sentinelsim.scenario.SentinelConf.DEAD_PEERS;
import static org.sentinelsim.scenario.SentinelConf.DOWN_AFTER;
import static org.sentinelsim.scenario.SentinelConf.FAILOVER_TIMEOUT;
import static org.sentinelsim.scenario.SentinelConf.MYID;
import static org.sentinelsim.scenario.SentinelConf.QUORUM;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.sentinelsim.audit.Suspect.Basis;
import org.sentinelsim.audit.Suspect.Charge;
import org.sentinelsim.audit.Suspect.Remedy;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.stats.Figures;

/** What may keep the sentinels from agreeing on a leader. */
final class ElectionChecks {
    /** The values of {@code config-write} that are tried when none is known: from a fast local disk to a slow volume. */
    static final List<String> CONFIG_WRITES = List.of("1ms", "3ms", "10ms", "30ms", "100ms");
    /** A rate needs more runs than a certainty does. */
    static final int SPLIT_RUNS = 5;

    private static final double SPLITS_TO_WARN = 0.1;
    private static final int FEWEST_SENTINELS = 3;

    private final Site site;
    private final List<NodeSpec> sentinels;
    private final List<Charge> killMaster;

    private ElectionChecks(Site site) {
        this.site = site;
        this.sentinels = site.sentinels();
        this.killMaster = List.of(new Charge(Drill.killMaster(site), Harm.NO_MASTER));
    }

    static List<Suspect> of(Site site, Bench bench) {
        if (site.sentinels().isEmpty()) return List.of();
        ElectionChecks checks = new ElectionChecks(site);
        return Stream.of(
                        checks.duplicateId(),
                        checks.deadPeers(),
                        checks.majority(),
                        checks.quorum(),
                        checks.splitVote(bench))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Suspect> duplicateId() {
        List<String> ids = site.values(MYID);
        List<NodeSpec> clones = sentinels.stream()
                .filter(node -> !node.settings().get(MYID).isEmpty())
                .filter(node -> Collections.frequency(ids, node.settings().get(MYID)) > 1)
                .toList();
        if (clones.isEmpty()) return Optional.empty();
        return Optional.of(new Suspect(
                "duplicate-id",
                WARNING,
                Words.list(Site.names(clones)) + " share an id, so each takes the other's hellos for its own and they"
                        + " never meet.",
                killMaster,
                new Remedy(
                        "Remove the 'sentinel myid' line from their files and restart them.",
                        on -> on.set(clones, MYID, null)),
                Basis.of(List.of()).evidently()));
    }

    private Optional<Suspect> deadPeers() {
        int dead = site.deadPeers();
        if (dead == 0) return Optional.empty();
        List<Charge> charges = new ArrayList<>(killMaster);
        site.hosts().keySet().forEach(host -> charges.add(lossOf(host)));
        return Optional.of(new Suspect(
                "dead-peers",
                WARNING,
                "The sentinels still count " + Words.count(dead, "dead peer") + ", so a leader needs "
                        + ((sentinels.size() + dead) / 2 + 1) + " votes of the " + sentinels.size()
                        + " that are alive.",
                charges,
                new Remedy(
                        "Run SENTINEL RESET on each sentinel, one at a time.",
                        on -> on.set(on.sentinels(), DEAD_PEERS, null)),
                Basis.of(List.of()).evidently()));
    }

    private Optional<Suspect> majority() {
        return site.hosts().keySet().stream()
                .filter(host -> survivors(host).size() < site.majority())
                .findFirst()
                .map(host -> new Suspect(
                        "no-majority-after-host-loss",
                        WARNING,
                        "Without the " + Drill.hostLabel(site, host) + ", "
                                + survivors(host).size() + " of "
                                + Words.count(sentinels.size(), "sentinel") + " would be left. A leader needs "
                                + Words.count(site.majority(), "vote") + ", whatever the quorum.",
                        List.of(lossOf(host)),
                        new Remedy(
                                "Run at least three sentinels, each on a host of its own, with a majority as quorum.",
                                ElectionChecks::spread),
                        Basis.of(occupants(host), Topic.PLACEMENT, Topic.SENTINEL_COUNT)));
    }

    private static Site spread(Site crowded) {
        Site site = crowded;
        for (List<NodeSpec> host : crowded.hosts().values()) {
            for (NodeSpec surplus : sentinelsAmong(host).stream().skip(1).toList()) {
                site = site.set(List.of(surplus), "address", null).set(List.of(surplus), "host", null);
            }
        }
        while (site.sentinels().size() < FEWEST_SENTINELS)
            site = site.addLike(site.sentinels().get(0), "new-sentinel", Map.of());
        return withMajorityQuorum(site);
    }

    private static Site withMajorityQuorum(Site site) {
        return site.set(site.sentinels(), QUORUM, site.majority());
    }

    private Optional<Suspect> quorum() {
        if (lowestQuorum(sentinels) > sentinels.size()) {
            return Optional.of(quorum(
                    "The quorum is " + lowestQuorum(sentinels) + ", but only "
                            + Words.count(sentinels.size(), "sentinel") + " can report the master down.",
                    killMaster,
                    Basis.of(Site.names(sentinels), Topic.SENTINEL_COUNT, Topic.SENTINEL_SETTINGS)));
        }
        return site.hosts().keySet().stream()
                .filter(host -> survivors(host).size() >= site.majority())
                .filter(host -> survivors(host).size() < lowestQuorum(survivors(host)))
                .findFirst()
                .map(host -> quorum(
                        "The quorum is " + lowestQuorum(survivors(host)) + ", but without the "
                                + Drill.hostLabel(site, host) + " only "
                                + Words.count(survivors(host).size(), "sentinel") + " can report the master down.",
                        List.of(lossOf(host)),
                        Basis.of(
                                Site.names(site.scenario().nodes()),
                                Topic.PLACEMENT,
                                Topic.SENTINEL_COUNT,
                                Topic.SENTINEL_SETTINGS)));
    }

    private Suspect quorum(String message, List<Charge> charges, Basis basis) {
        Remedy remedy = new Remedy("Set the quorum to " + site.majority() + ".", ElectionChecks::withMajorityQuorum);
        return new Suspect("quorum-unreachable", WARNING, message, charges, remedy, basis);
    }

    private int lowestQuorum(List<NodeSpec> among) {
        return among.stream()
                .mapToInt(node -> site.watch(node).get(QUORUM))
                .min()
                .orElse(0);
    }

    /** A failover is called for at once if the host is the master's, and otherwise only by a second fault. */
    private Charge lossOf(String host) {
        Drill drill = host.equals(site.master().host()) ? Drill.lose(site, host) : Drill.killMasterWithout(site, host);
        return new Charge(drill, Harm.NO_MASTER);
    }

    private List<NodeSpec> survivors(String host) {
        return sentinels.stream().filter(node -> !node.host().equals(host)).toList();
    }

    private List<String> occupants(String host) {
        return Site.names(site.hosts().getOrDefault(host, List.of()));
    }

    private static List<NodeSpec> sentinelsAmong(List<NodeSpec> nodes) {
        return nodes.stream().filter(node -> node.role() == Role.SENTINEL).toList();
    }

    private Optional<Suspect> splitVote(Bench bench) {
        if (sentinels.size() < 2) return Optional.empty();
        boolean known = sentinels.stream().anyMatch(node -> node.settings().has(CONFIG_WRITE));
        Drill worst = known ? Drill.killMaster(site) : withWrite(CONFIG_WRITES.get(CONFIG_WRITES.size() - 1));
        double highest = splitShare(bench, worst);
        if (highest == 0) return Optional.empty();
        List<String> rates = known
                ? List.of(Figures.percent(highest))
                : CONFIG_WRITES.stream()
                        .map(write -> Figures.percent(splitShare(bench, withWrite(write))) + " at " + write)
                        .toList();
        return Optional.of(new Suspect(
                "split-vote-risk",
                highest >= SPLITS_TO_WARN ? WARNING : NOTE,
                "Sentinels that stand for election at the same moment split the vote, and the retry waits "
                        + Words.millis(Time.millis(2 * site.longest(FAILOVER_TIMEOUT))) + ". "
                        + (known
                                ? "That happens in " + rates.get(0) + " of runs."
                                : "How often depends on how long a rewrite of sentinel.conf blocks, which no file says: "
                                        + String.join(", ", rates) + "."),
                List.of(new Charge(worst, Harm.SPLIT, SPLIT_RUNS)),
                stagger(),
                Basis.of(Site.names(sentinels), Topic.SENTINEL_COUNT, Topic.SENTINEL_SETTINGS)));
    }

    private Drill withWrite(String time) {
        return Drill.killMaster(site).given("config-write " + time, on -> on.set(on.sentinels(), CONFIG_WRITE, time));
    }

    private double splitShare(Bench bench, Drill drill) {
        return Harm.SPLIT
                .rate(bench.run(site, drill.firstRoundOnly(), bench.runs() * SPLIT_RUNS))
                .share();
    }

    /** Each step is longer than a tick and a slow write together; many sentinels take smaller ones, to stay quick. */
    private Remedy stagger() {
        long first = Time.millis(Collections.min(site.values(DOWN_AFTER)));
        long step = sentinels.size() <= FEWEST_SENTINELS ? 1000 : 300;
        List<String> values = new ArrayList<>();
        for (NodeSpec node : sentinels) values.add(first + values.size() * step + " on " + node);
        return new Remedy("Stagger down-after-milliseconds: " + Words.list(values) + ".", on -> {
            Site staggered = on;
            long next = first;
            for (NodeSpec node : on.sentinels()) {
                staggered = staggered.set(List.of(node), DOWN_AFTER, next);
                next += step;
            }
            return staggered;
        });
    }
}
