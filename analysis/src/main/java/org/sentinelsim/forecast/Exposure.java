package org.sentinelsim.forecast;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.Logins;
import org.sentinelsim.directive.CacheSpec;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.explore.Pruning;
import org.sentinelsim.explore.Timescale;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.FaultRisk;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.slots.Sharding;

/**
 * A deployment with the faults that may strike it.
 *
 * @param deployment without a timeline, with a client, and as long as a run may be
 * @param repairTime after which a person ends an outage that would not end by itself
 * @param assumptions what the scenario left open
 */
record Exposure(Scenario deployment, List<FaultRisk> risks, Timescale pace, long repairTime, List<String> assumptions) {
    static final long YEAR = 365 * 24 * Time.HOUR;

    /** With more faults in force at once than this, on average, the deployment is hardly ever whole. */
    private static final double MOST_AT_ONCE = 3;

    static Exposure of(ScenarioFile file, long repairTime) {
        List<String> assumptions = new ArrayList<>();
        Scenario deployment = Pruning.deploymentOf(file.scenario()).with("start", null);
        if (!file.scenario().timeline().isEmpty()) assumptions.add("The scenario's timeline is not played.");
        if (CacheSpec.of(deployment) != null)
            deployment = deployment.with("database", null).with("cache", null);
        if (deployment.nodes(Role.CLIENT).isEmpty()) {
            assumptions.add(
                    "The scenario has no client, so each master was given a careful one on a host that never fails.");
            deployment = withClients(deployment);
        }
        List<FaultRisk> risks = file.scenario().parts(FaultRisk.class);
        if (file.scenario().section("risks").value() == null) {
            assumptions.add("The scenario has no 'risks', so these are assumed: " + OrdinaryRisks.IN_WORDS + ".");
            risks = deployment.with("risks", OrdinaryRisks.of(deployment)).parts(FaultRisk.class);
        }
        risks = risks.stream().filter(risk -> risk.perYear() > 0).toList();
        if (risks.isEmpty())
            throw new InputException(file.source() + ": 'risks' needs a fault whose per-year is above 0");
        double longest = 0.9 * (double) Limits.WORK / Limits.work(deployment) * (double) deployment.end();
        deployment = deployment.with("duration", Time.format(Math.min(Limits.DURATION, (long) longest)));
        Exposure exposure = new Exposure(deployment, risks, Timescale.of(deployment), repairTime, assumptions);
        if (exposure.faultsAtOnce() > MOST_AT_ONCE) {
            throw new InputException(file.source() + ": with these risks more than " + (int) MOST_AT_ONCE
                    + " faults overlap on average, so there are no separate incidents to forecast from; lower per-year or for,"
                    + " or play the faults in a timeline with 'every'");
        }
        return exposure;
    }

    private static Scenario withClients(Scenario deployment) {
        Map<String, @Nullable Object> clients = new LinkedHashMap<>();
        deployment.masters().forEach((name, master) -> {
            if (deployment
                    .part(Sharding.class)
                    .filter(shards -> shards.slotsOf(name).isEmpty())
                    .isPresent()) return;
            Map<String, Object> client = Logins.client(deployment, master);
            deployment.section("client").named().keySet().forEach(client::remove);
            client.put("master-name", name);
            clients.put("nodes.forecast-client-" + (clients.size() + 1), client);
        });
        return deployment.with(clients);
    }

    /** Faults of any kind in a microsecond. */
    double rate() {
        return risks.stream().mapToDouble(FaultRisk::perYear).sum() / (double) YEAR;
    }

    /** A fault that begins this soon after another has ended counts as overlapping it. */
    long aftermath() {
        return pace.detection() + 20 * Time.SECOND;
    }

    long syncTime() {
        return deployment.servers().stream()
                .mapToLong(node -> ServerConf.timeToRecover(node.settings()))
                .max()
                .orElse(0);
    }

    double faultsAtOnce() {
        return risks.stream()
                        .mapToDouble(
                                risk -> risk.perYear() * (double) (risk.step().length() + aftermath()))
                        .sum()
                / (double) YEAR;
    }
}
