package org.sentinelsim.remedy;

import static org.sentinelsim.scenario.Role.CLIENT;
import static org.sentinelsim.scenario.Role.MASTER;
import static org.sentinelsim.scenario.Role.REPLICA;
import static org.sentinelsim.scenario.Role.SENTINEL;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.words.Actions;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Option;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Verb;

/** What may cure a deployment that sentinels watch. */
public final class SentinelRemedies extends Remedies {
    /** A shorter failover-timeout than this leaves a sound failover too little time. */
    private static final long SHORTEST_TIMEOUT_MS = 10_000;

    public SentinelRemedies(Scenario scenario) {
        super(scenario);
    }

    @Override
    void suggest(Finding finding) {
        switch (finding.cause()) {
            case SPLIT_VOTE -> {
                evenOutOrStagger();
                shortenRetry();
                edits.set(SENTINEL, SentinelConf.CONFIG_WRITE, "1ms")
                        .ifPresent(remedy -> offer(Actions.FASTER_DISK, remedy.set()));
            }
            case MAJORITY_UNREACHABLE, QUORUM_NOT_REACHED, SLOW_QUORUM, NO_SENTINEL -> restoreMajority();
            case EPOCH_OVERTAKEN, COOL_DOWN, LEADER_LOST -> shortenRetry();
            case TILT -> dropHostNames();
            case NO_GOOD_REPLICA -> {
                if (edits.values(REPLICA, ServerConf.REPLICA_PRIORITY).equals(List.of(0)))
                    set(REPLICA, ServerConf.REPLICA_PRIORITY, 100);
                edits.add(REPLICA, 1).ifPresent(remedies::add);
            }
            case PROMOTION_TIMEOUT -> {
                List<Map<String, String>> renames = edits.values(REPLICA, ServerConf.RENAME_COMMAND);
                if (!renames.equals(edits.values(SENTINEL, SentinelConf.RENAME_COMMAND)))
                    everywhere(Actions.RENAMES, SENTINEL, SentinelConf.RENAME_COMMAND, renames.get(0));
                shortenRetry();
            }
            case STUCK_REPLICA -> {
                int replicas = scenario.nodes(REPLICA).size();
                if (Collections.max(edits.values(SENTINEL, SentinelConf.PARALLEL_SYNCS)) < replicas - 1)
                    set(SENTINEL, SentinelConf.PARALLEL_SYNCS, replicas - 1);
            }
            case MANUAL_FAILOVER -> subscribeClients();
            case TWO_MASTERS, UNREPLICATED_WRITES, STALE_PROMOTION -> {
                subscribeClients();
                requireReplica();
            }
            case EMPTY_RESTART -> {
                set(MASTER, ServerConf.APPENDONLY, "yes");
                delayRestart();
            }
            case DUPLICATE_ID -> everywhere(Actions.NEW_IDS, SENTINEL, SentinelConf.MYID, null);
            case AUTH_FAILED -> matchPasswords();
            case SYNC_LOOP -> {
                for (String limit : List.of("1gb", "4gb"))
                    set(MASTER, ServerConf.OUTPUT_BUFFER_LIMIT, "replica " + limit + " " + limit + " 60");
                set(
                        MASTER,
                        ServerConf.REPL_TIMEOUT,
                        5 * Collections.max(edits.values(MASTER, ServerConf.REPL_TIMEOUT)) / Time.SECOND);
            }
            case SLOW_LOAD -> set(SENTINEL, SentinelConf.REBOOT_DOWN_AFTER, Math.min(1000, Time.millis(downAfter())));
            case STUCK_CLIENT, MASTER_IS_REPLICA -> teachClients();
            case WRITES_REFUSED -> {
                int wanted = Collections.max(edits.values(MASTER, ServerConf.MIN_REPLICAS));
                edits.add(REPLICA, 1).ifPresent(remedies::add);
                if (wanted > 1) set(MASTER, ServerConf.MIN_REPLICAS, wanted - 1);
            }
            case FALSE_FAILOVER -> {
                for (int times : List.of(2, 4))
                    waitLonger(SENTINEL, SentinelConf.DOWN_AFTER, times * Time.millis(downAfter()));
            }
            case FAILED_TO_START -> set(SENTINEL, SentinelConf.RESOLVE_HOSTNAMES, "yes");
            default -> {}
        }
    }

    private long downAfter() {
        return Collections.max(edits.values(SENTINEL, SentinelConf.DOWN_AFTER));
    }

    /** Either can line the sentinels up: it depends on how many must agree before any of them stands. */
    private void evenOutOrStagger() {
        List<Long> values = edits.values(SENTINEL, SentinelConf.DOWN_AFTER);
        long lowest = Time.millis(Collections.min(values));
        List<NodeSpec> sentinels = scenario.nodes(SENTINEL);
        if (values.size() > 1) set(SENTINEL, SentinelConf.DOWN_AFTER, lowest);
        else if (sentinels.size() <= 7)
            remedies.add(
                    edits.setEach(SENTINEL, SentinelConf.DOWN_AFTER, node -> lowest + 1500L * sentinels.indexOf(node)));
    }

    private void shortenRetry() {
        long timeoutMs = Time.millis(Collections.min(edits.values(SENTINEL, SentinelConf.FAILOVER_TIMEOUT)));
        long shorter = Math.max(SHORTEST_TIMEOUT_MS, Math.min(timeoutMs / 2, 3 * SHORTEST_TIMEOUT_MS));
        if (shorter < timeoutMs) set(SENTINEL, SentinelConf.FAILOVER_TIMEOUT, shorter);
    }

    /** A quorum below a majority would let a few cut-off sentinels depose a healthy master, so it is never offered. */
    private void restoreMajority() {
        if (!edits.values(SENTINEL, SentinelConf.DEAD_PEERS).equals(List.of(0)))
            everywhere(Actions.RESET, SENTINEL, SentinelConf.DEAD_PEERS, 0);
        int majority = scenario.nodes(SENTINEL).size() / 2 + 1;
        if (Collections.max(edits.values(SENTINEL, SentinelConf.QUORUM)) > majority)
            set(SENTINEL, SentinelConf.QUORUM, majority);
        set(
                SENTINEL,
                SentinelConf.DOWN_AFTER,
                Time.millis(Collections.min(edits.values(SENTINEL, SentinelConf.DOWN_AFTER))));
        int odd = scenario.nodes(SENTINEL).size() % 2 == 0 ? 1 : 2;
        for (int more : List.of(odd, odd + 2)) edits.add(SENTINEL, more).ifPresent(remedies::add);
    }

    /** Without names there is nothing to look up, so the steps that hit look-ups go too. */
    private void dropHostNames() {
        Map<String, @Nullable Object> set = new LinkedHashMap<>();
        for (int i = scenario.timeline().size() - 1; i >= 0; i--) {
            if (scenario.timeline().get(i).verb() == Verb.DNS) set.put("timeline." + i, null);
        }
        int steps = set.size();
        for (Role role : List.of(MASTER, SENTINEL)) {
            edits.groups(role).forEach((key, nodes) -> {
                if (nodes.get(0).contact().named()) set.put("nodes." + key + ".hostname", null);
            });
        }
        if (set.size() > steps) offer(Actions.ADDRESSES, set);
    }

    /** With one replica, min-replicas-to-write would stop all writes whenever either server is lost. */
    private void requireReplica() {
        if (scenario.nodes(REPLICA).size() < 2 * scenario.masters().size()) return;
        long lag = Math.max(1, Math.min(Collections.min(edits.values(MASTER, ServerConf.MAX_LAG)) / Time.SECOND, 3));
        int replicas = Math.max(1, Collections.max(edits.values(MASTER, ServerConf.MIN_REPLICAS)));
        set(MASTER, List.of(Map.entry(ServerConf.MIN_REPLICAS, replicas), Map.entry(ServerConf.MAX_LAG, lag)));
    }

    private void delayRestart() {
        long delay = downAfter() + 10 * Time.SECOND;
        Map<String, @Nullable Object> set = new LinkedHashMap<>();
        for (int i = 0; i < scenario.timeline().size(); i++) {
            Step step = scenario.timeline().get(i);

            if (step.verb().stops() && step.has(Option.FOR) && step.length() < delay)
                set.put("timeline." + i + ".for", Time.format(delay));
        }
        offer(Actions.stayDown(delay), set);
    }

    /** One wrong password may hide the next, so all are put right together. */
    private void matchPasswords() {
        List<Remedy> all = Stream.of(
                        match(SENTINEL, SentinelConf.AUTH_PASS, MASTER, ServerConf.REQUIREPASS),
                        match(MASTER, ServerConf.MASTERAUTH, MASTER, ServerConf.REQUIREPASS),
                        match(CLIENT, ClientConf.PASSWORD, MASTER, ServerConf.REQUIREPASS),
                        match(CLIENT, ClientConf.SENTINEL_PASS, SENTINEL, SentinelConf.REQUIREPASS))
                .flatMap(Optional::stream)
                .toList();
        Map<String, @Nullable Object> set = new LinkedHashMap<>();
        all.forEach(each -> set.putAll(each.set()));
        offer(all.stream().map(Remedy::action).collect(Collectors.joining(" ")), set);
    }

    private Optional<Remedy> match(Role role, Directive<String> offered, Role checker, Directive<String> required) {
        List<String> passwords = edits.values(checker, required);
        if (passwords.size() != 1 || passwords.get(0).isEmpty()) return Optional.empty();
        return edits.set(role, offered, passwords.get(0))
                .map(remedy -> new Remedy(Actions.password(role, offered, checker), remedy.set()));
    }

    private void everywhere(String action, Role role, Directive<?> directive, @Nullable Object value) {
        offer(action, edits.paths(role, directive, value));
    }
}
