package org.sentinelsim.conf;

import static org.sentinelsim.directive.Access.DEFAULT;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.sentinelsim.directive.Access;
import org.sentinelsim.directive.AclUser;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.CommandName;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Settings;

/** Finds credentials with which a client can use a deployment. */
public final class Logins {

    private Logins() {}

    /** The entry, for a scenario's {@code nodes}, of a client that may write to a master. */
    public static Map<String, Object> client(Scenario scenario, NodeSpec master) {
        Map<String, Object> client = new LinkedHashMap<>(Map.of("role", "client"));
        Settings server = master.settings();
        AclUser writer = user(
                server.get(ServerConf.USERS),
                server.get(ServerConf.REQUIREPASS),
                user -> user.mayRun(CommandName.SET) && user.mayTouchKeys());
        logIn(writer, client, ClientConf.USERNAME, ClientConf.PASSWORD);
        boolean renamed = scenario.servers().stream()
                .anyMatch(node -> node.settings().get(ServerConf.RENAME_COMMAND).containsKey(CommandName.ROLE.word()));
        if (renamed || !writer.mayRun(CommandName.ROLE)) client.put(ClientConf.CHECK_ROLE.name(), "no");

        scenario.sentinelsOf(master.masterName()).stream()
                .map(node -> user(
                        node.settings().get(SentinelConf.USERS),
                        node.settings().get(SentinelConf.REQUIREPASS),
                        user -> user.mayRun(CommandName.SENTINEL_GET_MASTER_ADDR_BY_NAME)))
                .findFirst()
                .ifPresent(asker -> logIn(asker, client, ClientConf.SENTINEL_USER, ClientConf.SENTINEL_PASS));
        return client;
    }

    /** The first user that is able, or else the default one. A line for that is applied after {@code requirepass}, and replaces it. */
    private static AclUser user(List<AclUser> listed, String requirepass, Predicate<AclUser> able) {
        List<AclUser> users = new ArrayList<>(listed);
        if (listed.stream().noneMatch(user -> user.name().equals(DEFAULT)))
            users.add(0, new AclUser(DEFAULT, List.of("on", "~*", "+@all")).and(Access.passwordRules(requirepass)));
        return Stream.concat(
                        users.stream().filter(able.and(AclUser::isEnabled)),
                        users.stream().filter(user -> user.name().equals(DEFAULT)))
                .findFirst()
                .orElseThrow();
    }

    /** A user without a password takes any, and must be sent one to be named at all. */
    private static void logIn(
            AclUser user, Map<String, Object> client, Directive<String> name, Directive<String> password) {
        boolean named = !user.name().equals(DEFAULT);
        if (named) client.put(name.name(), user.name());
        user.rules().stream()
                .map(rule -> rule.substring(1))
                .filter(user::hasPassword)
                .findFirst()
                .or(() -> named ? Optional.of("secret-0") : Optional.empty())
                .ifPresent(token -> client.put(password.name(), token));
    }
}
