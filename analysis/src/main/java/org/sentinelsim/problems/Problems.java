package org.sentinelsim.problems;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.logs.Logs;

/** Applies every rule to a set of logs, and says which directives to check for an incident. */
public final class Problems {
    /** The most directives that anyone is asked to check. */
    public static final int CHECKED = 4;

    private Problems() {}

    /** Those that may cause others come first. */
    public static List<Problem> in(Logs logs) {
        LogSummaries summaries = new LogSummaries(logs);
        ProblemCollector findings = new ProblemCollector(logs.nodes());
        new PodRules(summaries, logs, findings).apply();
        ProcessRules.apply(summaries, findings);
        PeerRules.sharedIds(summaries, findings);
        for (MonitorLog watch : summaries.watches) {
            Address address = watch.address();
            if (address == null || new MasterRules(summaries, findings, watch, address).apply()) continue;
            new PeerRules(summaries, findings, watch).apply();
            new ReplicaRules(summaries, findings, watch).apply();
            RepetitionRules.apply(summaries, findings, watch);
        }
        SyncFailureRules.apply(summaries, findings);
        new ServerRules(summaries, findings).apply();
        return findings.problems();
    }

    /** The problems that may have brought an incident's causes about. */
    public static List<Problem> behind(Incident incident, List<Problem> problems) {
        List<Cause> causes = incident.diagnosis().causes();
        return problems.stream()
                .filter(problem -> problem.master() == null || problem.master().equals(incident.master()))
                .filter(problem -> causes.stream().anyMatch(cause -> bearsOn(problem.kind().harm, cause)))
                .toList();
    }

    /** At most four directives to look at, likeliest first; none for an incident without a cause. */
    public static List<String> check(Incident incident, List<Problem> problems) {
        Set<String> check = new LinkedHashSet<>();
        behind(incident, problems).forEach(problem -> check.addAll(problem.check()));
        // A split vote only delays, and comes by chance wherever attempts are repeated.
        incident.diagnosis().byUrgency().stream()
                .map(Finding::cause)
                .sorted(Comparator.comparing(cause -> cause == Cause.SPLIT_VOTE))
                .forEach(cause -> check.addAll(directives(cause)));
        return check.stream().limit(CHECKED).toList();
    }

    private static boolean bearsOn(ProblemKind.Harm harm, Cause cause) {
        return switch (cause) {
            case QUORUM_NOT_REACHED, MAJORITY_UNREACHABLE, SLOW_QUORUM, DUPLICATE_ID ->
                harm == ProblemKind.Harm.ALL || harm == ProblemKind.Harm.PEERS;
            case NO_GOOD_REPLICA, STUCK_REPLICA, SYNC_LOOP, AUTH_FAILED ->
                harm == ProblemKind.Harm.ALL || harm == ProblemKind.Harm.REPLICAS;
            case PROMOTION_TIMEOUT, ALL_SERVERS_DOWN, MASTER_IS_REPLICA, NEW_MASTER_DOWN ->
                harm == ProblemKind.Harm.ALL;
            case UNKNOWN -> harm != ProblemKind.Harm.NONE;
            default -> false;
        };
    }

    private static List<String> directives(Cause cause) {
        return switch (cause) {
            case SPLIT_VOTE -> List.of("failover-timeout", "down-after-milliseconds", "quorum");
            case MAJORITY_UNREACHABLE -> List.of("known-sentinel", "quorum", "sentinel-pass", "announce-ip");
            case QUORUM_NOT_REACHED -> List.of("quorum", "down-after-milliseconds", "monitor", "sentinel-pass");
            case EPOCH_OVERTAKEN, COOL_DOWN -> List.of("failover-timeout");
            case SLOW_QUORUM -> List.of("down-after-milliseconds", "quorum");
            case FALSE_FAILOVER, MASTER_FLAPPING -> List.of("down-after-milliseconds");
            case ALL_SERVERS_DOWN -> ProblemKind.SERVERS_DOWN_TOGETHER.check();
            case MASTER_IS_REPLICA -> ProblemKind.MONITORS_REPLICA.check();
            case DISK_FULL -> ProblemKind.CANNOT_SAVE.check();
            case TILT -> ProblemKind.TILT.check();
            case NO_GOOD_REPLICA -> List.of("replica-priority", "masterauth", "replicaof", "replica-announce-ip");
            case PROMOTION_TIMEOUT -> List.of("rename-command", "user", "failover-timeout", "replica-announce-ip");
            case STUCK_REPLICA -> List.of("masterauth", "rename-command", "user", "parallel-syncs");
            case TWO_MASTERS -> List.of("min-replicas-to-write", "min-replicas-max-lag");
            case EMPTY_RESTART -> ProblemKind.RESTARTED.check();
            case STALE_PROMOTION -> List.of("replica-priority");
            case DUPLICATE_ID -> ProblemKind.SHARED_ID.check();
            case AUTH_FAILED -> List.of("masterauth", "auth-pass", "requirepass", "user");
            case SYNC_LOOP -> ProblemKind.SYNC_LOOP.check();
            case SLOW_LOAD -> List.of("master-reboot-down-after-period");
            default -> List.of();
        };
    }
}
