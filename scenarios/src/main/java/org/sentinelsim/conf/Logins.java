package org.sentinelsim.conf;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sentinelsim.scenario.AclUser;
import org.sentinelsim.scenario.ClientConf;
import org.sentinelsim.scenario.CommandName;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.SentinelConf;
import org.sentinelsim.scenario.ServerConf;
import org.sentinelsim.scenario.Settings;

/** Finds credentials with which a client can use a deployment. */
public final class Logins {
    private static final String DEFAULT = "default";

    private Logins() {}

    /** The entry, for a scenario's {@code nodes}, of a client that may write to a master. */
    public static Map<String, Object> client(Scenario scenario, NodeSpec master) {
        Map<String, Object> client = new LinkedHashMap<>(Map.of("role", "client"));
        List<AclUser> users = master.settings().get(ServerConf.USERS);
        client.put(
                ClientConf.PASSWORD.name(),
                ofDefaultUser(users, master.settings().get(ServerConf.REQUIREPASS)));
        if (users.stream().anyMatch(user -> user.name().equals(DEFAULT))) {
            users.stream()
                    .filter(user -> user.isEnabled() && user.mayRun(CommandName.SET) && user.mayTouchKeys())
                    .findFirst()
                    .ifPresent(writer -> {
                        client.put(ClientConf.PASSWORD.name(), password(writer));
                        if (!writer.name().equals(DEFAULT)) client.put(ClientConf.USERNAME.name(), writer.name());
                        if (!writer.mayRun(CommandName.ROLE)) client.put(ClientConf.CHECK_ROLE.name(), "no");
                    });
        }
        Optional<Settings> sentinel = scenario.nodes(Role.SENTINEL).stream()
                .filter(node -> node.monitors().containsKey(master.masterName()))
                .map(NodeSpec::settings)
                .findFirst();
        sentinel.ifPresent(settings -> client.put(
                ClientConf.SENTINEL_PASS.name(),
                ofDefaultUser(settings.get(SentinelConf.USERS), settings.get(SentinelConf.REQUIREPASS))));
        client.values().removeIf(""::equals);
        return client;
    }

    /** An ACL line for the default user is applied after {@code requirepass}, and replaces it. */
    private static String ofDefaultUser(List<AclUser> users, String requirepass) {
        return users.stream()
                .filter(user -> user.name().equals(DEFAULT))
                .map(Logins::password)
                .findFirst()
                .orElse(requirepass);
    }

    private static String password(AclUser user) {
        return user.rules().stream()
                .map(rule -> rule.substring(1))
                .filter(user::hasPassword)
                .findFirst()
                .orElse("");
    }
}
