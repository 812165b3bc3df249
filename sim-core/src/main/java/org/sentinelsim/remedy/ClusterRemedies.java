package org.sentinelsim.remedy;

import static org.sentinelsim.scenario.Role.CLIENT;
import static org.sentinelsim.scenario.Role.MASTER;

import java.util.Collections;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Scenario;

/** What may cure a Redis Cluster. */
public final class ClusterRemedies extends Remedies {
    public ClusterRemedies(Scenario scenario) {
        super(scenario);
    }

    @Override
    void suggest(Finding finding) {
        long timeoutMs = Time.millis(Collections.max(edits.values(MASTER, ServerConf.NODE_TIMEOUT)));
        switch (finding.cause()) {
            case SPLIT_VOTE, EPOCH_OVERTAKEN, COOL_DOWN -> {
                if (timeoutMs > 5000) set(MASTER, ServerConf.NODE_TIMEOUT, 5000);
            }
            case TWO_MASTERS, UNREPLICATED_WRITES, STALE_PROMOTION -> set(CLIENT, ClientConf.WAIT_REPLICAS, 1);
            case EMPTY_RESTART -> set(MASTER, ServerConf.APPENDONLY, "yes");
            case WRITES_REFUSED -> set(MASTER, ServerConf.FULL_COVERAGE, "no");
            case FALSE_FAILOVER -> waitLonger(MASTER, ServerConf.NODE_TIMEOUT, 2 * timeoutMs);
            case STUCK_CLIENT -> teachClients();
            default -> {}
        }
    }
}
