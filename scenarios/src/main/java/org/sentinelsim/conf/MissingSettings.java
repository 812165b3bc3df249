package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.directive.SentinelConf.AUTH_PASS;
import static org.sentinelsim.directive.SentinelConf.AUTH_USER;
import static org.sentinelsim.directive.ServerConf.MASTERAUTH;
import static org.sentinelsim.directive.ServerConf.MASTERUSER;
import static org.sentinelsim.directive.ServerConf.MIN_REPLICAS;
import static org.sentinelsim.directive.ServerConf.PROCESS;
import static org.sentinelsim.directive.ServerConf.RENAME_COMMAND;
import static org.sentinelsim.directive.ServerConf.REPLICA_PRIORITY;
import static org.sentinelsim.directive.ServerConf.REQUIREPASS;
import static org.sentinelsim.directive.ServerConf.USERS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.Groups.Group;
import org.sentinelsim.conf.ServerResolver.View;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.scenario.Directive;

/** Fills in the servers and settings that no file gives, always so that they work with those that one does. */
final class MissingSettings {
    private static final int MOST_ASSUMED = 8;

    /** What one process's file says of that process alone. */
    private static final String OWN = "myid|bind|bind-source-addr|(replica-)?announce-.*";

    private MissingSettings() {}

    static void fill(Groups groups, ServerResolver servers, Context context) {
        List<Member> given = servers.all.stream()
                .filter(server -> server.file != null && !server.isPartial())
                .toList();
        Member shared = given.size() == 1 && isForAll(given.get(0)) ? given.get(0) : null;
        List<Member> invented = new ArrayList<>();
        List<Member> copied = new ArrayList<>();
        List<Member> stock = new ArrayList<>();
        List<Member> pastedCopied = new ArrayList<>();
        List<Member> pastedStock = new ArrayList<>();
        for (Group group : groups.all) {
            List<View> views = servers.views.getOrDefault(group.name(), List.of());
            if (group.members().size() == 1 && mayHaveReplicas(group, views))
                invented.addAll(addReplicas(group, servers));
            Member model = group.members().stream()
                    .filter(member -> member.file != null && !member.isPartial())
                    .reduce((earlier, later) -> later)
                    .orElse(shared);
            for (Member member : group.members()) {
                if (member.isPartial()) {
                    completePasted(member, model, views);
                    (model == null ? pastedStock : pastedCopied).add(member);
                }
                if (member.file != null) continue;
                if (model == null) {
                    views.stream().findFirst().ifPresent(view -> admit(view, member));
                    stock.add(member);
                } else if (model.equals(shared)) {
                    copy(model, member);
                    share(model, member);
                } else {
                    resemble(model, member);
                    copied.add(member);
                }
            }
        }
        context.assume(
                Topic.REPLICA_COUNT,
                invented,
                "a master with no known replica has some (%s), which are told to follow it");
        context.assume(
                Topic.SERVER_SETTINGS,
                pastedCopied,
                "a server that did not answer CONFIG GET * (%s) is otherwise set up like one whose settings are known");
        context.assume(
                Topic.SERVER_SETTINGS,
                pastedStock,
                "a server that did not answer CONFIG GET * (%s) lets the others in, and otherwise has Redis's defaults, such as snapshots and no min-replicas-to-write");
        context.assume(Topic.SERVER_SETTINGS, copied, "a server without a file (%s) is set up like one that has one");
        context.assume(
                Topic.SERVER_SETTINGS,
                stock,
                "a server without a file (%s) lets the sentinels in, and otherwise has Redis's defaults: snapshots but no append-only file, priority 100 and no min-replicas-to-write");
    }

    /** What the paste says of a server stands, and the rest is assumed as for a server without a file. */
    private static void completePasted(Member server, @Nullable Member model, List<View> views) {
        Map<String, Object> own = new LinkedHashMap<>(server.settings);
        // Protected mode shuts others out only where there is no password.
        if (!own.containsKey(REQUIREPASS.name())) own.remove(PROCESS.protectedMode.name());
        server.settings.put(PROCESS.protectedMode.name(), "no");
        if (model != null) resemble(model, server);
        else views.stream().findFirst().ifPresent(view -> admit(view, server));
        // Sentinels know a replica by name only if it announces one.
        if (server.host.ip == null && server.host.name != null)
            server.settings.put(ServerConf.ANNOUNCE_IP.name(), server.host.name);
        server.settings.putAll(own);
    }

    /** Whether the only redis.conf says nothing that ties it to one host. */
    private static boolean isForAll(Member server) {
        return !server.host.stated
                && server.replicaOf() == null
                && !requireNonNull(server.file).namesItsHost();
    }

    /** A sentinel that has run would list them, and the folders of several hosts would hold their files. */
    private static boolean mayHaveReplicas(Group group, List<View> views) {
        boolean looked =
                views.stream().anyMatch(view -> view.sentinel().file instanceof SentinelFile file && file.rewritten);
        Host own = group.master().host;
        return !looked
                && !(own.stated
                        && views.stream()
                                .anyMatch(view -> view.sentinel().host.stated
                                        && !view.sentinel().host.equals(own)));
    }

    private static List<Member> addReplicas(Group group, ServerResolver servers) {
        Member master = group.master();
        boolean trial = master.host.isLocal();
        long needed = (Long) master.settings.getOrDefault(MIN_REPLICAS.name(), 0L);
        for (int i = 0; i <= Math.min(needed, MOST_ASSUMED); i++) {
            int port = master.mainPort();
            while (trial && (master.host.at(port, false) != null || master.host.at(port, true) != null)) port++;
            group.members().add(servers.add(trial ? master.host : new Host(), port));
        }
        return group.members().subList(1, group.members().size());
    }

    /** Gives an assumed process the settings of another, at its own address. */
    static void copy(Member model, Member member) {
        member.settings.putAll(model.settings);
        member.settings.keySet().removeIf(key -> key.matches(OWN));
        if (model.tlsPort == 0) return;
        boolean secure = model.mainPort() == model.tlsPort;
        member.tlsPort = secure ? member.port : 0;
        if (secure) member.port = 0;
    }

    /** Makes the model's file the copy's too, with all that is wrong in it. */
    static void share(Member model, Member copy) {
        copy.origin = model.origin;
        if (requireNonNull(model.file).boundHosts().isEmpty())
            carry(model.settings, PROCESS.bind, copy.settings, PROCESS.bind);
    }

    private static void resemble(Member model, Member server) {
        copy(model, server);
        server.settings.remove(REPLICA_PRIORITY.name());
        server.settings.putIfAbsent(PROCESS.protectedMode.name(), "no");
        if (!server.settings.containsKey(USERS.name())) carry(model.settings, MASTERAUTH, server.settings, REQUIREPASS);
        carry(model.settings, REQUIREPASS, server.settings, MASTERAUTH);
    }

    /** Lets a server accept what a sentinel sends it. */
    private static void admit(View view, Member server) {
        Map<String, Object> watcher = view.monitor().directives.values();
        matchTls(view.sentinel(), server);
        carry(watcher, RENAME_COMMAND, server.settings, RENAME_COMMAND);
        Object password = watcher.getOrDefault(AUTH_PASS.name(), "");
        Object user = watcher.getOrDefault(AUTH_USER.name(), "");
        if (password.equals("")) return;
        server.settings.put(MASTERAUTH.name(), password);
        if (user.equals("") || user.equals("default")) {
            server.settings.put(REQUIREPASS.name(), password);
        } else {
            server.settings.put(USERS.name(), List.of(user + " on >" + password + " ~* &* +@all"));
            server.settings.put(MASTERUSER.name(), user);
        }
    }

    /** The settings with which an assumed sentinel sends what a master accepts. */
    static Map<String, Object> logIn(Member master) {
        Map<String, Object> watcher = new LinkedHashMap<>();
        carry(master.settings, REQUIREPASS, watcher, AUTH_PASS);
        carry(master.settings, MASTERAUTH, watcher, AUTH_PASS);
        carry(master.settings, MASTERUSER, watcher, AUTH_USER);
        if (master.settings.get(RENAME_COMMAND.name()) instanceof Map<?, ?> renames) {
            Map<?, ?> usable = new LinkedHashMap<>(renames);
            usable.values().removeIf(""::equals);
            if (!usable.isEmpty()) watcher.put(RENAME_COMMAND.name(), usable);
        }
        return watcher;
    }

    /** Gives an assumed process TLS, if the one that it must work with speaks that. */
    static void matchTls(Member given, Member assumed) {
        if (!given.callsWithTls() && (given.sentinel || given.port != 0 || given.tlsPort == 0)) return;
        assumed.tlsPort = assumed.port;
        assumed.port = 0;
        assumed.settings.put(PROCESS.tlsReplication.name(), "yes");
        for (Directive<String> file : List.of(PROCESS.tlsCertificate, PROCESS.tlsKey, PROCESS.tlsAuthority))
            assumed.settings.put(file.name(), "assumed");
    }

    private static void carry(
            Map<String, Object> from, Directive<?> given, Map<String, Object> to, Directive<?> lacking) {
        Object value = from.get(given.name());
        if (value != null) to.putIfAbsent(lacking.name(), value);
    }
}
