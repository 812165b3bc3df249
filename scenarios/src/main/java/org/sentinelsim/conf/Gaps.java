package org.sentinelsim.conf;

import static org.sentinelsim.scenario.SentinelConf.AUTH_PASS;
import static org.sentinelsim.scenario.SentinelConf.AUTH_USER;
import static org.sentinelsim.scenario.ServerConf.MASTERAUTH;
import static org.sentinelsim.scenario.ServerConf.MASTERUSER;
import static org.sentinelsim.scenario.ServerConf.MIN_REPLICAS;
import static org.sentinelsim.scenario.ServerConf.RENAME_COMMAND;
import static org.sentinelsim.scenario.ServerConf.REPLICA_PRIORITY;
import static org.sentinelsim.scenario.ServerConf.REQUIREPASS;
import static org.sentinelsim.scenario.ServerConf.USERS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.Servers.Group;
import org.sentinelsim.scenario.Directive;

/** Fills in the servers and settings that no file gives, always so that they work with those that one does. */
final class Gaps {
    private static final int MOST_ASSUMED = 8;

    private Gaps() {}

    static void fill(ConfFiles files, Servers servers, List<Member> sentinels, Context context) {
        List<Member> invented = new ArrayList<>();
        List<Member> copied = new ArrayList<>();
        List<Member> stock = new ArrayList<>();
        for (Group group : servers.groups.values()) {
            if (group.members().size() == 1 && files.sentinels().stream().noneMatch(file -> hasLooked(file, group))) {
                long needed = (Long) group.master().settings.getOrDefault(MIN_REPLICAS.name(), 0L);
                for (int i = 0; i <= Math.min(needed, MOST_ASSUMED); i++) invented.add(servers.addReplica(group, null));
            }
            List<Map<String, Object>> watchers = sentinels.stream()
                    .filter(sentinel -> sentinel.monitors.containsKey(group.name()))
                    .map(sentinel -> sentinel.monitors.getOrDefault(group.name(), Map.of()))
                    .toList();
            Member model = group.members().stream()
                    .filter(member -> member.file != null)
                    .reduce((earlier, later) -> later)
                    .orElse(null);
            for (Member member : group.members()) {
                if (member.file != null) continue;
                if (model != null) copy(model, member);
                else if (!watchers.isEmpty()) admit(watchers.get(0), member);
                (model != null ? copied : stock).add(member);
            }
            if (files.sentinels().isEmpty()) watchers.forEach(watcher -> logIn(watcher, group.master()));
        }
        note(context, Topic.REPLICA_COUNT, invented, "a master with no known replica has some: %s");
        note(context, Topic.SERVER_SETTINGS, copied, "a server without a file (%s) is set up like one that has one");
        note(
                context,
                Topic.SERVER_SETTINGS,
                stock,
                "a server without a file (%s) has Redis's defaults: snapshots but no append-only file, priority 100,"
                        + " no min-replicas-to-write, and the password that the sentinels use");
    }

    private static boolean hasLooked(SentinelFile file, Group group) {
        return file.rewritten && file.monitors.containsKey(group.name());
    }

    private static void note(Context context, Topic topic, List<Member> members, String text) {
        if (!members.isEmpty()) context.assume(topic, members, text.replace("%s", Member.list(members)));
    }

    private static void copy(Member model, Member server) {
        server.settings.putAll(model.settings);
        server.settings.remove(REPLICA_PRIORITY.name());
        if (!server.settings.containsKey(USERS.name())) carry(model.settings, MASTERAUTH, server.settings, REQUIREPASS);
        carry(model.settings, REQUIREPASS, server.settings, MASTERAUTH);
    }

    /** Lets a server accept what a sentinel sends it. */
    private static void admit(Map<String, Object> watcher, Member server) {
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

    /** Lets a sentinel send what a server accepts. */
    private static void logIn(Map<String, Object> watcher, Member master) {
        carry(master.settings, REQUIREPASS, watcher, AUTH_PASS);
        carry(master.settings, MASTERAUTH, watcher, AUTH_PASS);
        carry(master.settings, MASTERUSER, watcher, AUTH_USER);
        if (master.settings.get(RENAME_COMMAND.name()) instanceof Map<?, ?> renames) {
            Map<?, ?> usable = new LinkedHashMap<>(renames);
            usable.values().removeIf(""::equals);
            if (!usable.isEmpty()) watcher.put(RENAME_COMMAND.name(), usable);
        }
    }

    private static void carry(
            Map<String, Object> from, Directive<?> given, Map<String, Object> to, Directive<?> lacking) {
        Object value = from.get(given.name());
        if (value != null) to.putIfAbsent(lacking.name(), value);
    }
}
