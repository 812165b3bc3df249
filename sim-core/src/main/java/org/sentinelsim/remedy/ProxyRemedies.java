package org.sentinelsim.remedy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.words.Actions;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.directive.HaproxySpec;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/** The settings that may make HAProxy follow a failover sooner, or more safely. */
public final class ProxyRemedies extends Remedies {
    private static final Role PROXY = HaproxyConf.ROLE;

    public ProxyRemedies(Scenario scenario) {
        super(scenario);
    }

    @Override
    void suggest(Finding finding) {
        switch (finding.cause()) {
            case SLOW_PROXY -> checkSooner();
            case STALE_SESSION, STUCK_CLIENT -> set(PROXY, HaproxyConf.ON_MARKED_DOWN, "shutdown-sessions");
            case PROXY_TO_REPLICA ->
                set(
                        PROXY,
                        List.of(
                                Map.entry(HaproxyConf.CHECK, List.of("ping", "role", "quit")),
                                Map.entry(HaproxyConf.ON_MARKED_DOWN, "shutdown-sessions")));
            case PROXY_TWO_MASTERS ->
                set(
                        PROXY,
                        HaproxyConf.ASK_SENTINELS,
                        scenario.nodes(Role.SENTINEL).size() / 2 + 1);
            case PROXY_UNAVAILABLE -> mendChecks();
            default -> {}
        }
    }

    /** {@code fall} stays as it is, so that one slow answer still takes no master out. */
    private void checkSooner() {
        List<Map.Entry<Directive<?>, Object>> values = new ArrayList<>(List.of(Map.entry(HaproxyConf.RISE, 1)));
        for (Directive<Long> time :
                List.of(HaproxyConf.INTER, HaproxyConf.FASTINTER, HaproxyConf.DOWNINTER, HaproxyConf.TIMEOUT_CHECK)) {
            boolean given = time.equals(HaproxyConf.INTER)
                    || edits.nodes(PROXY).stream()
                            .anyMatch(node -> node.settings().has(time));
            if (given && edits.values(PROXY, time).stream().anyMatch(now -> now > 500 * Time.MS))
                values.add(Map.entry(time, "500ms"));
        }
        set(PROXY, values);
    }

    private void mendChecks() {
        for (HaproxySpec proxy : scenario.parts(HaproxySpec.class)) {
            if (!proxy.get(HaproxyConf.SERVERS).isEmpty())
                offer(Actions.allServers(proxy.node().name()), edits.paths(PROXY, HaproxyConf.SERVERS, null));
            String password = proxy.servers().get(0).settings().get(ServerConf.REQUIREPASS);
            if (!password.equals(proxy.get(HaproxyConf.PASSWORD)))
                offer(
                        Actions.checkPassword(proxy.node().name(), !password.isEmpty()),
                        edits.paths(PROXY, HaproxyConf.PASSWORD, password));
        }
    }
}
