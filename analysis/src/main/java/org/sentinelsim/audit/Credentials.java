package org.sentinelsim.audit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.sentinelsim.conf.Logins;
import org.sentinelsim.directive.Access;
import org.sentinelsim.directive.AclUser;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.CommandName;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.wire.Hello;

/** Changes as few passwords and rights as it takes for all nodes to let each other in. It never takes a password away. */
final class Credentials {
    /** A token that no file's password has. */
    private static final String NEW_PASSWORD = "secret-0";

    private static final String DEFAULT = "default";
    private static final List<CommandName> OF_SENTINELS = List.of(
            CommandName.PING,
            CommandName.INFO,
            CommandName.PUBLISH,
            CommandName.SUBSCRIBE,
            CommandName.MULTI,
            CommandName.EXEC,
            CommandName.SLAVEOF,
            CommandName.CONFIG_REWRITE,
            CommandName.CLIENT_KILL);
    private static final List<CommandName> OF_REPLICAS = List.of(CommandName.PSYNC, CommandName.REPLCONF);
    private static final List<CommandName> OF_PEERS =
            List.of(CommandName.PING, CommandName.PUBLISH, CommandName.SENTINEL_IS_MASTER_DOWN_BY_ADDR);

    private record Login(String user, String password) {
        static final Login NONE = new Login("", "");

        String name() {
            return user.isEmpty() || password.isEmpty() ? DEFAULT : user;
        }
    }

    /**
     * Who logs in where, with which settings, and to run what.
     *
     * @param strict whether the caller gives up on a node that wants no password when it has sent one
     */
    private record Calls(
            Role callers,
            Role callees,
            Directive<String> user,
            Directive<String> password,
            List<CommandName> commands,
            boolean strict) {
        Login loginOf(NodeSpec caller) {
            Settings settings = caller.settings();
            boolean own = password.equals(SentinelConf.SENTINEL_PASS)
                    && settings.get(password).isEmpty();
            return own
                    ? new Login("", settings.get(SentinelConf.REQUIREPASS))
                    : new Login(settings.get(user), settings.get(password));
        }

        boolean works(Login login, NodeSpec callee) {
            Access access = Access.of(callee.settings());
            if (login.password().isEmpty()) return access.isDefaultFree();
            if (login.user().isEmpty() && access.isDefaultFree()) return !strict;
            return access.accepts(login.name(), login.password()) || (!strict && access.isDefaultFree());
        }
    }

    private static final List<Calls> CALLS = List.of(
            new Calls(Role.REPLICA, Role.MASTER, ServerConf.MASTERUSER, ServerConf.MASTERAUTH, OF_REPLICAS, true),
            new Calls(Role.SENTINEL, Role.MASTER, SentinelConf.AUTH_USER, SentinelConf.AUTH_PASS, OF_SENTINELS, false),
            new Calls(
                    Role.SENTINEL,
                    Role.SENTINEL,
                    SentinelConf.SENTINEL_USER,
                    SentinelConf.SENTINEL_PASS,
                    OF_PEERS,
                    false),
            new Calls(Role.CLIENT, Role.MASTER, ClientConf.USERNAME, ClientConf.PASSWORD, List.of(), true));

    private MasterSetup setup;

    Credentials(MasterSetup setup) {
        this.setup = setup;
    }

    /** Any server may come to be the master, or a replica. */
    private List<NodeSpec> nodes(Role role) {
        return role.isServer() ? setup.servers() : setup.scenario().nodes(role);
    }

    /** The setup with a password for the default user of some nodes, which the others then use. */
    MasterSetup withPassword(List<NodeSpec> nodes) {
        setup = setup.edit(nodes, (node, entry) -> {
            if (users(node).stream().anyMatch(user -> user.name().equals(DEFAULT)))
                addRules(node, entry, DEFAULT, List.of(">" + NEW_PASSWORD));
            else entry.put(ServerConf.REQUIREPASS.name(), NEW_PASSWORD);
        });
        return aligned();
    }

    MasterSetup aligned() {
        // A line for the default user overrides requirepass, whose password is the one that was meant.
        setup = setup.edit(setup.processes(), (node, entry) -> {
            Object meant = entry.getOrDefault(ServerConf.REQUIREPASS.name(), "");
            if (!meant.equals("") && isOpen(node)) addRules(node, entry, DEFAULT, List.of(">" + meant));
        });
        for (Calls calls : CALLS) {
            if (nodes(calls.callers).isEmpty() || nodes(calls.callees).isEmpty()) continue;
            if (best(calls).isEmpty() || isGuardedInPart(calls)) guardAlike(nodes(calls.callees));
            best(calls).ifPresent(login -> logIn(calls, login));
            grantRights(calls);
        }
        Map<String, Object> client = Logins.client(setup.scenario(), setup.master());
        return setup.edit(
                setup.clients(),
                (node, entry) -> client.forEach((key, value) -> {
                    if (key.startsWith("sentinel-")) entry.put(key, value);
                }));
    }

    private boolean isGuardedInPart(Calls calls) {
        List<NodeSpec> callees = nodes(calls.callees);
        return callees.stream().anyMatch(Credentials::isOpen)
                && !callees.stream().allMatch(Credentials::isOpen);
    }

    private static boolean isOpen(NodeSpec node) {
        return Access.of(node.settings()).isDefaultFree();
    }

    private Object password(NodeSpec node) {
        return setup.entry(node).getOrDefault(ServerConf.REQUIREPASS.name(), "");
    }

    private static List<AclUser> users(NodeSpec node) {
        return node.settings().get(node.role() == Role.SENTINEL ? SentinelConf.USERS : ServerConf.USERS);
    }

    /** Of the logins that all callees accept, the one nearest to what the callers use. */
    private Optional<Login> best(Calls calls) {
        List<NodeSpec> callees = nodes(calls.callees);
        List<Login> used = nodes(calls.callers).stream().map(calls::loginOf).toList();
        List<Login> known = new ArrayList<>(used);
        known.add(Login.NONE);
        known.add(new Login("", password(callees.get(0)).toString()));
        for (AclUser user : users(callees.get(0))) {
            for (String rule : user.rules()) {
                if (rule.startsWith(">"))
                    known.add(new Login(user.name().equals(DEFAULT) ? "" : user.name(), rule.substring(1)));
            }
        }
        return known.stream()
                .filter(login -> callees.stream().allMatch(callee -> calls.works(login, callee)))
                .max(Comparator.<Login, Boolean>comparing(
                                login -> !login.password().isEmpty() && used.contains(login))
                        .thenComparing(login -> !login.user().isEmpty()
                                && used.stream().anyMatch(other -> other.user().equals(login.user())))
                        .thenComparing(
                                login -> -missing(calls, login, callees.get(0)).size())
                        .thenComparing(used::contains)
                        .thenComparing(login ->
                                !Access.of(callees.get(0).settings()).allows(login.name(), CommandName.FAILOVER)));
    }

    /** Gives every node the ACL users and the password that are commonest among the nodes that have any. */
    private void guardAlike(List<NodeSpec> nodes) {
        Function<NodeSpec, List<Object>> guard = node -> List.of(users(node), password(node));
        List<List<Object>> guards = nodes.stream().map(guard).toList();
        Map<String, Object> model = setup.entry(Collections.max(
                nodes,
                Comparator.<NodeSpec, Boolean>comparing(node -> !isOpen(node))
                        .thenComparing(node -> Collections.frequency(guards, guard.apply(node)))));
        setup = setup.edit(nodes, (node, entry) -> {
            for (String key : List.of(ServerConf.REQUIREPASS.name(), ServerConf.USERS.name()))
                entry.compute(key, (same, old) -> model.get(key));
        });
    }

    private void logIn(Calls calls, Login login) {
        List<NodeSpec> callees = nodes(calls.callees);
        setup = setup.edit(nodes(calls.callers), (caller, entry) -> {
            Login own = calls.loginOf(caller);
            boolean asGood = missing(calls, own, callees.get(0)).size()
                    <= missing(calls, login, callees.get(0)).size();
            if (asGood && callees.stream().allMatch(callee -> calls.works(own, callee))) return;
            entry.compute(calls.user().name(), (key, old) -> login.user().isEmpty() ? null : login.user());
            entry.compute(
                    calls.password().name(), (key, old) -> login.password().isEmpty() ? null : login.password());
        });
    }

    private void grantRights(Calls calls) {
        for (Login login :
                nodes(calls.callers).stream().map(calls::loginOf).distinct().toList()) {
            setup = setup.edit(
                    nodes(calls.callees),
                    (callee, entry) -> addRules(callee, entry, login.name(), missing(calls, login, callee)));
        }
    }

    /** The ACL rules that a login's user lacks on a node. */
    private static List<String> missing(Calls calls, Login login, NodeSpec callee) {
        List<String> rules = new ArrayList<>();
        for (AclUser user : users(callee)) {
            if (!user.name().equals(login.name())) continue;
            for (CommandName command : calls.commands()) {
                if (!user.mayRun(command))
                    rules.add("+" + command.text().toLowerCase(Locale.ROOT).replace(' ', '|'));
            }
            if (calls.commands().contains(CommandName.PUBLISH) && !user.mayUseChannel(Hello.CHANNEL, callee.settings()))
                rules.add("&" + Hello.CHANNEL);
        }
        return rules;
    }

    private static void addRules(NodeSpec node, Map<String, Object> entry, String name, List<String> rules) {
        if (rules.isEmpty()) return;
        entry.put(
                ServerConf.USERS.name(),
                users(node).stream()
                        .map(user -> user.name().equals(name) ? user.and(rules) : user)
                        .map(user -> user.name() + " " + String.join(" ", user.rules()))
                        .map(String::strip)
                        .toList());
    }
}
