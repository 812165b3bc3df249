package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.Access;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.directive.Listening;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.haproxy.BackendLine;
import org.sentinelsim.haproxy.CfgLine;
import org.sentinelsim.haproxy.CheckLogin;
import org.sentinelsim.haproxy.HaproxyFile;
import org.sentinelsim.haproxy.RedisBackend;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;

/** Puts the HAProxy of a user's haproxy.cfg in front of an imported deployment, and sends its client through it. */
final class Proxies {

    private final Scenario scenario;
    private final Context context;
    private final Map<String, @Nullable Object> changes = new LinkedHashMap<>();
    private final List<String> served = new ArrayList<>();

    private Proxies(Scenario scenario, Context context) {
        this.scenario = scenario;
        this.context = context;
    }

    /**
     * The deployment with a proxy for each of its masters that a backend leads to.
     *
     * @param only whether the files hold no other deployment that a backend could be meant for
     */
    static Scenario add(Scenario deployment, List<HaproxyFile> files, Context context, boolean only) {
        Proxies proxies = new Proxies(deployment, context);
        Scenario scenario = deployment;
        for (HaproxyFile file : files) {
            context.remarks.addAll(file.remarks());
            for (RedisBackend backend : file.backends()) {
                Optional<String> master = proxies.masterOf(backend, only);
                if (master.isEmpty() || proxies.served.contains(master.get())) {
                    context.remark("Left out: " + backend
                            + (master.isEmpty()
                                    ? ", which has none of these servers."
                                    : ", since only one backend is simulated for each master."));
                    continue;
                }
                proxies.add(backend, master.get());
                try {
                    scenario = deployment.with(proxies.changes);
                } catch (ScenarioException e) {
                    throw backend.head().fail("cannot be simulated: " + e.getMessage());
                }
            }
        }
        return scenario;
    }

    /** For a haproxy.cfg that comes alone: its servers, with three sentinels and Redis's defaults. */
    static Import alone(List<HaproxyFile> files, Engine engine) {
        Context context = new Context(new ConfReader(), List.of());
        RedisBackend backend = files.stream()
                .flatMap(file -> file.backends().stream())
                .findFirst()
                .orElseThrow();
        RedisBackend.SentinelChecks checks = backend.sentinelChecks();
        String password = assumedPassword(backend.login(), context.tokens);
        String forSentinels = assumedPassword(checks == null ? null : checks.login(), context.tokens);
        Map<String, Map<String, Object>> nodes = new LinkedHashMap<>();
        List<String> hosts = new ArrayList<>();
        for (BackendLine line : backend.servers()) {
            OrderedMap node = node(nodes.isEmpty() ? Role.MASTER : Role.REPLICA, line.address(), hosts);
            if (nodes.isEmpty() && checks != null) node.put("master-name", checks.masterName());
            if (!password.isEmpty()) node.with("masterauth", password).with("requirepass", password);
            String user = backend.login() == null ? "" : backend.login().user();
            if (!user.isEmpty() && !user.equals(Access.DEFAULT))
                node.put("user", user + " on >" + password + " ~* +@all");
            nodes.put(nodes.isEmpty() ? "m1" : "r" + nodes.size(), node);
        }
        for (int i = 0; i < (checks == null ? 3 : checks.sentinels().size()); i++) {
            Map<String, Object> node = node(
                    Role.SENTINEL,
                    checks == null ? null : checks.sentinels().get(i).address(),
                    hosts);
            if (!password.isEmpty()) node.put("auth-pass", password);
            if (!forSentinels.isEmpty()) node.put("requirepass", forSentinels);
            nodes.put("s" + (i + 1), node);
        }
        Map<String, Object> client = node(Role.CLIENT, null, hosts);
        if (!password.isEmpty()) client.put("password", password);
        nodes.put("app", client);
        context.assume(
                Topic.SERVER_SETTINGS,
                "the first server is the master, and all have Redis's defaults; give their configs too to change that");
        context.assume(
                Topic.SENTINEL_COUNT,
                (checks == null ? "there are three sentinels, each on a host of its own, with" : "the sentinels have")
                        + " Sentinel's defaults");
        context.assume(Topic.CLIENT, "one client, on a host of its own, writes ten times a second");
        try {
            Scenario bare = Sections.scenario(backend.head().words().get(1), engine, "90s", nodes, "m1");
            return context.finish(".", add(bare, files, context, true), context.origins);
        } catch (ScenarioException e) {
            throw backend.head().fail("cannot be simulated: " + e.getMessage());
        }
    }

    private static String assumedPassword(@Nullable CheckLogin login, Tokens tokens) {
        return login == null ? "" : login.password() == null ? "secret-0" : tokens.ofPassword(login.password());
    }

    /** Nodes that the file gives one IP address or host name are on one host. Its address is made up, like all the rest. */
    private static OrderedMap node(Role role, @Nullable Address address, List<String> hosts) {
        OrderedMap node = OrderedMap.of("role", role.name());
        if (address == null) return node;
        if (!hosts.contains(address.host())) hosts.add(address.host());
        int number = hosts.indexOf(address.host()) + 1;
        node.put("host", "host" + number);
        node.put("address", Import.MADE_UP_ADDRESSES + number / 250 + "." + number % 250 + ":" + address.port());
        return node;
    }

    private Optional<String> masterOf(RedisBackend backend, boolean only) {
        return backend.servers().stream()
                .flatMap(line -> serverAt(line.address()).stream())
                .map(NodeSpec::masterName)
                .findFirst()
                .or(() -> scenario.masters().keySet().stream()
                        .filter(name -> only && scenario.masters().size() == 1)
                        .findFirst());
    }

    /** A host name is enough where only one server has it, since its port may be forwarded. */
    private Optional<NodeSpec> serverAt(Address address) {
        List<NodeSpec> there = scenario.servers().stream()
                .filter(node -> address.host().equals(node.address().host())
                        || address.host().equals(node.contact().host()))
                .toList();
        return there.stream()
                .filter(node -> listensOn(node, address.port()) || (address.named() && there.size() == 1))
                .findFirst();
    }

    private static boolean listensOn(NodeSpec server, int port) {
        Listening listening = new Listening(server.settings(), server.address());
        return port == listening.plainPort() || port == listening.tlsPort();
    }

    private void add(RedisBackend backend, String master) {
        served.add(master);
        String name = served.size() == 1 ? "lb" : "lb" + served.size();
        Map<String, Object> node = new LinkedHashMap<>(Map.of("role", HaproxyConf.ROLE.name()));
        if (scenario.masters().size() > 1) node.put("master-name", master);
        node.putAll(backend.settings());
        context.origins.proxies().put(name, backend);
        context.remark(name + " is " + backend);
        Map<BackendLine, NodeSpec> servers = match(backend, master);
        List<String> listed = servers.values().stream().map(NodeSpec::name).toList();
        if (!listed.equals(
                scenario.serversOf(master).stream().map(NodeSpec::name).toList()))
            node.put(HaproxyConf.SERVERS.name(), listed);
        List<String> backups = servers.entrySet().stream()
                .filter(each -> each.getKey().isBackup())
                .map(each -> each.getValue().name())
                .toList();
        if (!backups.isEmpty()) node.put(HaproxyConf.BACKUP.name(), backups);
        Map<String, Object> client =
                Logins.client(scenario, requireNonNull(scenario.masters().get(master)));
        logIn(backend.login(), client.get(ClientConf.PASSWORD.name()), HaproxyConf.PASSWORD, node);
        if (backend.login() != null && !backend.login().user().isEmpty())
            node.put(HaproxyConf.USERNAME.name(), backend.login().user());
        if (backend.sentinelChecks() != null) askSentinels(backend, backend.sentinelChecks(), master, client, node);
        CfgLine tls = backend.tls();
        if (tls != null)
            context.notSimulated(
                    Place.at(tls.file(), tls.number(), "ssl"), "HAProxy's TLS handshakes are taken to succeed.");
        changes.put("nodes." + name, node);
        for (NodeSpec app : scenario.nodes(Role.CLIENT)) {
            if (app.masterName().equals(master)) changes.put("nodes." + app.group() + "." + ClientConf.VIA, name);
        }
        context.assume(new Assumption(
                Topic.PLACEMENT, List.of(name), name + " has a host of its own, and the client connects only to it"));
    }

    /** A line whose address no config has is paired with a server that may have it: one of the two is not known by its IP address. */
    private Map<BackendLine, NodeSpec> match(RedisBackend backend, String master) {
        List<NodeSpec> spare = new ArrayList<>(scenario.serversOf(master));
        backend.servers().forEach(line -> serverAt(line.address()).ifPresent(spare::remove));
        Map<BackendLine, NodeSpec> matched = new LinkedHashMap<>();
        List<String> guesses = new ArrayList<>();
        for (BackendLine line : backend.servers()) {
            Optional<NodeSpec> known = serverAt(line.address());
            NodeSpec server = known.or(() -> spare.stream()
                            .filter(node -> mayBeAt(node, line.address()))
                            .findFirst())
                    .orElse(null);
            if (server == null || matched.containsValue(server)) {
                context.remark("Left out: " + line + ", since no config has " + (server == null ? "a" : "another")
                        + " server at " + line.address() + ".");
                continue;
            }
            if (known.isEmpty()) guesses.add(line.name() + " is " + server);
            spare.remove(server);
            matched.put(line, server);
        }
        if (matched.isEmpty())
            throw backend.head()
                    .fail(
                            "none of its servers is at an address that the configs give; a topology.yaml can say which addresses mean the same host");
        if (!guesses.isEmpty()) context.assume(Topic.SERVER_SETTINGS, "of HAProxy's servers, " + Words.list(guesses));
        return matched;
    }

    private static boolean mayBeAt(NodeSpec server, Address address) {
        boolean unknown = server.address().host().startsWith(Import.MADE_UP_ADDRESSES)
                || server.address().isLoopback();
        return unknown || address.named() || server.contact().named();
    }

    /** {@code right} is the token that a client would send; null if none is needed. */
    private void logIn(
            @Nullable CheckLogin login, @Nullable Object right, Directive<String> key, Map<String, Object> node) {
        if (login == null || (right == null && !(login.checked() && login.password() != null))) return;
        node.put(
                key.name(),
                login.password() != null ? context.tokens.ofPassword(login.password()) : requireNonNull(right));
        if (login.password() == null)
            context.assume(Topic.CREDENTIALS, "the " + key + " that HAProxy is given when it starts is the right one");
    }

    private void askSentinels(
            RedisBackend backend,
            RedisBackend.SentinelChecks checks,
            String master,
            Map<String, Object> client,
            Map<String, Object> node) {
        int sentinels = scenario.sentinelsOf(master).size();
        if (!checks.masterName().equals(master)) {
            context.remark("The 'use-server' rules of " + backend + " have no effect: they ask about "
                    + checks.masterName() + ", but the master is called " + master + ".");
            return;
        }
        node.putAll(checks.settings());
        logIn(checks.login(), client.get(ClientConf.SENTINEL_PASS.name()), HaproxyConf.SENTINEL_PASSWORD, node);
        if (sentinels != checks.sentinels().size())
            context.assume(
                    Topic.SENTINEL_COUNT,
                    "HAProxy asks all " + sentinels + " sentinels, though its file lists "
                            + checks.sentinels().size());
    }
}
