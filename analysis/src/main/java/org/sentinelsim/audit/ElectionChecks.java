package org.sentinelsim.audit;

import static org.sentinelsim.audit.AuditFinding.Severity.NOTE;
import static org.sentinelsim.audit.AuditFinding.Severity.WARNING;
import static org.sentinelsim.audit.Nodes.having;
import static org.sentinelsim.audit.Nodes.leadsTo;
import static org.sentinelsim.audit.Nodes.listed;
import static org.sentinelsim.audit.Nodes.where;
import static org.sentinelsim.directive.SentinelConf.CONFIG_WRITE;
import static org.sentinelsim.directive.SentinelConf.DEAD_PEERS;
import static org.sentinelsim.directive.SentinelConf.DOWN_AFTER;
import static org.sentinelsim.directive.SentinelConf.FAILOVER_TIMEOUT;
import static org.sentinelsim.directive.SentinelConf.KNOWN_SENTINELS;
import static org.sentinelsim.directive.SentinelConf.MYID;
import static org.sentinelsim.directive.SentinelConf.QUORUM;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.sentinelsim.audit.Suspect.Charge;
import org.sentinelsim.audit.Suspect.Remedy;
import org.sentinelsim.conf.Assumption;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.KnownSentinel;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.stats.Figures;

/** What may keep the sentinels from agreeing on a leader. */
record ElectionChecks(MasterSetup setup, List<NodeSpec> sentinels, Suspects suspects) {
    /** The values of {@code config-write} that are tried when none is known: from a fast local disk to a slow volume. */
    static final List<String> CONFIG_WRITES = List.of("1ms", "3ms", "10ms", "30ms", "100ms");
    /** A split vote comes by chance, so its drill gets this many times the usual runs. */
    static final int SPLIT_RUNS = 5;

    private static final double SPLITS_TO_WARN = 0.1;
    private static final int FEWEST_SENTINELS = 3;

    void apply(List<Assumption> assumptions, DrillRunner runner) {
        if (sentinels.isEmpty()) return;
        duplicateId();
        deadPeers();
        stalePeers();
        peersWithoutFiles(assumptions);
        majority();
        quorum();
        splitVote(runner);
    }

    private void duplicateId() {
        List<String> ids = setup.values(MYID);
        List<NodeSpec> clones = sentinels.stream()
                .filter(node -> !node.settings().get(MYID).isEmpty())
                .filter(node -> Collections.frequency(ids, node.settings().get(MYID)) > 1)
                .toList();
        if (clones.isEmpty()) return;
        String message =
                listed(clones) + " share an id, so each takes the other's hellos for its own and they never meet.";
        suspects.add("duplicate-id", WARNING, message)
                .causing(Harm.NO_MASTER, Drill.killMaster(setup))
                .causing(Harm.UNHEALTHY, Drill.NONE)
                .remedy(
                        "Remove the 'sentinel myid' line from their files and restart them.",
                        on -> on.set(clones, MYID, null))
                .evidently();
    }

    private void deadPeers() {
        int dead = setup.deadPeers();
        if (dead == 0) return;
        String message = "The sentinels still count " + Words.count(dead, "dead peer") + ", so a leader needs "
                + ((sentinels.size() + dead) / 2 + 1) + " votes of the " + sentinels.size()
                + " that are alive.";
        Suspect suspect = suspects.add("dead-peers", WARNING, message)
                .causing(Harm.NO_MASTER, Drill.killMaster(setup))
                .remedy(
                        "Run SENTINEL RESET on each sentinel, one at a time.",
                        on -> on.set(on.sentinels(), DEAD_PEERS, null))
                .evidently();
        setup.domains().keySet().forEach(domain -> suspect.causing(Harm.NO_MASTER, lossOf(domain)));
    }

    /** Lines for peers that the files show to be nowhere, or somebody else. */
    private void stalePeers() {
        BiPredicate<NodeSpec, KnownSentinel> stale = (own, peer) ->
                sentinels.stream().noneMatch(other -> !other.equals(own) && leadsTo(peer.address(), other));
        List<NodeSpec> listing = where(
                sentinels,
                node -> setup.watch(node).get(KNOWN_SENTINELS).stream().anyMatch(peer -> stale.test(node, peer)));
        if (listing.isEmpty()) return;
        String message = "The file of " + listed(listing)
                + " lists peers at addresses where no other sentinel listens. Each still counts towards the majority that a leader needs.";
        suspects.ofWiring("dead-peers", message).remedy(forget(listing, stale));
    }

    /** Known sentinels whose files were not given. The import assumes that they run, but they may be dead entries. */
    private void peersWithoutFiles(List<Assumption> assumptions) {
        List<String> unseen = assumptions.stream()
                .filter(assumption -> assumption.topic() == Topic.SENTINEL_SETTINGS)
                .flatMap(assumption -> assumption.nodes().stream())
                .toList();
        List<NodeSpec> gone = where(sentinels, node -> unseen.contains(node.name()));
        if (gone.isEmpty() || sentinels.size() - gone.size() < 2) return;
        List<Drill> drills = new ArrayList<>(List.of(Drill.killMaster(setup)));
        if (sentinels.size() - gone.size() >= FEWEST_SENTINELS)
            drills.add(Drill.lose(setup, setup.master().host()));
        String message = "The sentinels list peers whose files were not given, at "
                + Words.list(
                        gone.stream().map(node -> node.contact().toString()).toList())
                + ". If those are gone for good, they still count towards the majority that a leader needs. SENTINEL SENTINELS shows whether they answer.";
        Suspect suspect = suspects.add("dead-peers", WARNING, message)
                .remedy(forget(
                        sentinels, (own, peer) -> gone.stream().anyMatch(node -> leadsTo(peer.address(), node))));
        for (Drill drill : drills)
            suspect.causing(Harm.NO_MASTER, drill.given("those peers gone", on -> on.without(unseen)));
    }

    private static Remedy forget(List<NodeSpec> listing, BiPredicate<NodeSpec, KnownSentinel> which) {
        return new Remedy(
                "Run SENTINEL RESET on each sentinel, one at a time, or stop it and remove the lines.",
                on -> on.edit(listing, (node, entry) -> {
                    List<KnownSentinel> known = node.settings().get(KNOWN_SENTINELS);
                    if (!known.isEmpty())
                        entry.put(
                                KNOWN_SENTINELS.name(),
                                known.stream()
                                        .filter(peer -> !which.test(node, peer))
                                        .map(peer -> peer.address() + " " + peer.id())
                                        .toList());
                }));
    }

    /** The loss of the master's host or zone is the worst, since it takes no second fault. */
    private Optional<String> worstDomain(Predicate<String> test) {
        return setup.domains().keySet().stream()
                .sorted(Comparator.comparing(domain -> !setup.holdsMaster(domain)))
                .filter(test)
                .findFirst();
    }

    private void majority() {
        String domain =
                worstDomain(lost -> survivors(lost).size() < setup.majority()).orElse(null);
        if (domain == null) return;
        String message = "Without " + theDomain(domain) + ", "
                + survivors(domain).size() + " of " + Words.count(sentinels.size(), "sentinel")
                + " would be left. A leader needs " + Words.count(setup.majority(), "vote")
                + ", whatever the quorum.";
        suspects.add(
                        setup.isZone(domain) ? "no-majority-after-zone-loss" : "no-majority-after-host-loss",
                        WARNING,
                        message)
                .causing(Harm.NO_MASTER, lossOf(domain))
                .remedy(spread())
                .assuming(setup.in(domain), Topic.PLACEMENT, Topic.SENTINEL_COUNT)
                .at(sentinelsAmong(setup.in(domain)), QUORUM);
    }

    private String theDomain(String domain) {
        return (setup.isZone(domain) ? "" : "the ") + setup.label(domain);
    }

    private Remedy spread() {
        boolean zoned = setup.domains().keySet().stream().anyMatch(setup::isZone);
        String where = zoned ? "so that no zone or host has half of them" : "each on a host of its own";
        return new Remedy("Run at least three sentinels, " + where + ", with a majority as quorum.", crowded -> {
            MasterSetup spread = crowded;
            while (spread.sentinels().size() < FEWEST_SENTINELS)
                spread = spread.addLike(spread.sentinels().get(0), "new-sentinel", Map.of());
            for (String domain : crowded.domains().keySet()) {
                int room = crowded.isZone(domain) ? (spread.sentinels().size() - 1) / 2 : 1;
                for (NodeSpec surplus :
                        sentinelsAmong(spread.in(domain)).stream().skip(room).toList())
                    spread = spread.move(surplus, zoned ? spread.freeName("new-zone") : "");
            }
            return withMajorityQuorum(spread);
        });
    }

    private static MasterSetup withMajorityQuorum(MasterSetup setup) {
        return setup.set(setup.sentinels(), QUORUM, setup.majority());
    }

    private void quorum() {
        if (lowestQuorum(sentinels) > sentinels.size()) {
            quorum(sentinels, "", Drill.killMaster(setup))
                    .assuming(sentinels, Topic.SENTINEL_COUNT, Topic.SENTINEL_SETTINGS);
            return;
        }
        worstDomain(lost -> survivors(lost).size() >= setup.majority()
                        && survivors(lost).size() < lowestQuorum(survivors(lost)))
                .ifPresent(lost -> quorum(survivors(lost), "without " + theDomain(lost) + " ", lossOf(lost))
                        .assuming(
                                setup.scenario().nodes(),
                                Topic.PLACEMENT,
                                Topic.SENTINEL_COUNT,
                                Topic.SENTINEL_SETTINGS));
    }

    private Suspect quorum(List<NodeSpec> left, String when, Drill drill) {
        String message = "The quorum is " + lowestQuorum(left) + ", but " + when + "only "
                + Words.count(left.size(), "sentinel") + " can report the master down.";
        Remedy lower = new Remedy("Set the quorum to " + setup.majority() + ".", ElectionChecks::withMajorityQuorum);
        return suspects.add("quorum-unreachable", WARNING, message)
                .causing(Harm.NO_MASTER, drill)
                .remedy(sentinels.size() < FEWEST_SENTINELS ? spread() : lower);
    }

    private int lowestQuorum(List<NodeSpec> among) {
        return among.stream()
                .mapToInt(node -> setup.watch(node).get(QUORUM))
                .min()
                .orElse(0);
    }

    /** A failover is called for at once if the master is lost too, and otherwise only by a second fault. */
    private Drill lossOf(String domain) {
        Drill loss = Drill.lose(setup, domain);
        return setup.holdsMaster(domain) ? loss : Drill.killMasterAfter(setup, loss);
    }

    private List<NodeSpec> survivors(String domain) {
        return where(sentinels, Predicate.not(setup.in(domain)::contains));
    }

    private static List<NodeSpec> sentinelsAmong(List<NodeSpec> nodes) {
        return where(nodes, node -> node.role() == Role.SENTINEL);
    }

    private void splitVote(DrillRunner runner) {
        if (sentinels.size() < 2) return;
        boolean known = !having(sentinels, CONFIG_WRITE).isEmpty();
        Drill worst = known ? Drill.killMaster(setup) : withWrite(CONFIG_WRITES.get(CONFIG_WRITES.size() - 1));
        double highest = splitShare(runner, worst);
        if (highest == 0) return;
        List<String> rates = known
                ? List.of(Figures.percent(highest))
                : CONFIG_WRITES.stream()
                        .map(write -> Figures.percent(splitShare(runner, withWrite(write))) + " at " + write)
                        .toList();
        String message = "Sentinels that stand for election at the same moment split the vote, and the retry waits "
                + Words.duration(2 * setup.longest(FAILOVER_TIMEOUT)) + ". "
                + (known
                        ? "That happens in " + rates.get(0) + " of runs."
                        : "How often that happens depends on how long a sentinel takes to save sentinel.conf, which your files do not say: "
                                + String.join(", ", rates) + ".");
        Suspect suspect = suspects.add("split-vote-risk", highest >= SPLITS_TO_WARN ? WARNING : NOTE, message)
                .remedy(stagger())
                .assuming(sentinels, Topic.SENTINEL_COUNT, Topic.SENTINEL_SETTINGS);
        suspect.charges.add(new Charge(worst, Harm.SPLIT, SPLIT_RUNS));
    }

    private Drill withWrite(String time) {
        return Drill.killMaster(setup).given("config-write " + time, on -> on.set(on.sentinels(), CONFIG_WRITE, time));
    }

    private double splitShare(DrillRunner runner, Drill drill) {
        return runner.splitVotes(setup, drill, runner.runs() * SPLIT_RUNS).share();
    }

    /** Each step is longer than a tick and a slow write together; many sentinels take smaller ones, to stay quick. */
    private Remedy stagger() {
        long first = Time.millis(Collections.min(setup.values(DOWN_AFTER)));
        long step = sentinels.size() <= FEWEST_SENTINELS ? 1000 : 300;
        List<String> values = new ArrayList<>();
        for (NodeSpec node : sentinels) values.add(first + values.size() * step + " on " + node);
        return new Remedy(
                "Stagger down-after-milliseconds: " + Words.list(values) + ".",
                on -> on.edit(
                        on.sentinels(),
                        (node, entry) -> entry.put(
                                DOWN_AFTER.name(), first + step * on.sentinels().indexOf(node))));
    }
}
