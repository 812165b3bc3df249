package org.sentinelsim.conf;

import static org.sentinelsim.directive.SentinelConf.AUTH_PASS;
import static org.sentinelsim.directive.SentinelConf.AUTH_USER;
import static org.sentinelsim.directive.ServerConf.DATA_SIZE;
import static org.sentinelsim.directive.ServerConf.MASTERAUTH;
import static org.sentinelsim.directive.ServerConf.MASTERUSER;
import static org.sentinelsim.directive.ServerConf.PROCESS;
import static org.sentinelsim.directive.ServerConf.REQUIREPASS;
import static org.sentinelsim.directive.ServerConf.USERS;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.Groups.Group;
import org.sentinelsim.conf.PastedConfigs.Pasted;
import org.sentinelsim.conf.SentinelFile.Monitor;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.paste.Paste;
import org.sentinelsim.paste.PastedProcess;
import org.sentinelsim.paste.PastedProcess.Knowledge;
import org.sentinelsim.paste.ReplyField;
import org.sentinelsim.paste.Trouble;

/** Adds what pasted output shows and no config line can say, and fills in what a config would say and no reply shows. */
final class PastedState {
    private final Context context;

    /** Notes what was wrong when the pastes were taken, before any process that they list is assumed to be alive. */
    PastedState(List<Config> configs, Context context) {
        this.context = context;
        Map<Set<Path>, Paste> pastes = new LinkedHashMap<>();
        configs.stream()
                .map(Config::pasted)
                .filter(Objects::nonNull)
                .map(Pasted::paste)
                .forEach(paste -> pastes.put(paste.files(), paste));
        for (Paste paste : pastes.values()) {
            paste.troubles().forEach(this::note);
            context.assume(
                    Topic.OTHER,
                    "a pasted process has the same settings after a restart, as it does after CONFIG REWRITE");
        }
    }

    private void note(Trouble trouble) {
        ReplyField field = trouble.place();
        context.doubt(
                "unhealthy-now",
                trouble.grave(),
                trouble.sentence(),
                List.of(Place.at(field.file(), field.number(), field.name())));
        if (trouble.gone() != null) context.gone.add(trouble.gone());
    }

    /** Once each server has its settings. */
    void complete(Groups groups, List<Member> sentinels) {
        List<Member> alone = sentinels.stream().filter(Member::isPartial).toList();
        Optional<Member> model =
                sentinels.stream().filter(sentinel -> !sentinel.isPartial()).findFirst();
        for (Group group : groups.all) {
            giveData(group);
            admitReplicas(group);
        }
        for (Member sentinel : alone) {
            Map<String, Object> own = new LinkedHashMap<>(sentinel.settings);
            if (model.isPresent()) MissingSettings.copy(model.get(), sentinel);
            else MissingSettings.matchTls(groups.all.get(0).master(), sentinel);
            sentinel.settings.putAll(own);
            for (Monitor monitor : sentinel.monitors.values()) {
                Monitor known =
                        model.map(other -> other.monitors.get(monitor.name)).orElse(null);
                Member master = groups.named(monitor.name).master();
                Map<String, Object> login = known != null ? known.directives.values() : logIn(master);
                Stream.of(AUTH_USER, AUTH_PASS, SentinelConf.RENAME_COMMAND)
                        .forEach(directive -> monitor.directives.assume(directive, login.get(directive.name())));
            }
        }
        context.assume(
                Topic.CREDENTIALS,
                alone,
                model.isPresent()
                        ? "a sentinel without a config file (%s) has the passwords of one that has a file"
                        : "a sentinel without a config file (%s) has a password that its master accepts, since no reply shows it");
        context.assume(
                Topic.OTHER,
                known(alone, Knowledge.SECOND_HAND),
                "a sentinel that did not answer itself (%s) is set up like the one that lists it");
        context.assume(
                Topic.OTHER,
                known(alone, Knowledge.PARTIAL),
                "a sentinel that did not answer SENTINEL MASTERS (%s) has the settings of one that did, or else a majority as its quorum and Redis's default times");
    }

    private static List<Member> known(List<Member> pasted, Knowledge knowledge) {
        return pasted.stream()
                .filter(member -> member.running().orElseThrow().knowledge() == knowledge)
                .toList();
    }

    private void giveData(Group group) {
        long megabytes = group.members().stream()
                        .flatMap(server -> server.running().stream())
                        .mapToLong(PastedProcess::dataBytes)
                        .max()
                        .orElse(0)
                >> 20;
        if (megabytes == 0) return;
        group.members().forEach(server -> server.settings.put(DATA_SIZE.name(), megabytes + "mb"));
        context.hasData = true;
        context.assume(
                Topic.OTHER,
                "a snapshot of '" + group.name() + "' is as large as its data in memory, " + megabytes
                        + " MB ('data-size')");
    }

    /** CONFIG GET shows no users. A replica whose link is up proves that the one it logs in as exists. */
    private void admitReplicas(Group group) {
        Optional<Member> linked = group.members().stream()
                .filter(server -> server.running().filter(PastedProcess::linked).isPresent()
                        && !text(server, MASTERAUTH.name()).isEmpty())
                .findFirst();
        if (linked.isEmpty()) return;
        String user = text(linked.get(), MASTERUSER.name());
        String password = text(linked.get(), MASTERAUTH.name());
        List<Member> unknown = group.members().stream()
                .filter(server -> server.isOnlyPasted() && !server.settings.containsKey(USERS.name()))
                .filter(server -> !user.matches("|default")
                        || text(server, REQUIREPASS.name()).isEmpty())
                .toList();
        String rules = (user.isEmpty() ? "default" : user) + " on >" + password + " ~* &* +@all";
        for (Member server : unknown) {
            server.settings.put(USERS.name(), List.of(rules));
            // Protected mode would have shut that replica out, if the default user had no password.
            server.settings.put(PROCESS.protectedMode.name(), "no");
        }
        context.assume(
                Topic.CREDENTIALS,
                unknown,
                "a server that did not answer ACL LIST (%s) has the user as which the replicas log in");
    }

    /** As the user that is called after the sentinels, or else as one that may fail over, the default user first. */
    private static Map<String, Object> logIn(Member master) {
        List<String> users = new ArrayList<>();
        if (master.settings.get(USERS.name()) instanceof List<?> given)
            given.forEach(user -> users.add(user.toString()));
        if (users.stream().noneMatch(user -> user.startsWith("default ")))
            users.add("default on +@all >" + text(master, REQUIREPASS.name()));
        List<String> rules = List.of(users.stream()
                .max(Comparator.<String, Boolean>comparing(user -> user.matches("\\S+ (.* )?on( .*)?"))
                        .thenComparing(user -> user.matches("(?i)\\S*sentinel.*"))
                        .thenComparing(
                                user -> user.matches("(?i).* \\+(slaveof|replicaof|@all(?!.* -@(admin|dangerous))).*"))
                        .thenComparing(user -> user.startsWith("default ")))
                .orElseThrow()
                .split(" ", -1));
        Map<String, Object> login = MissingSettings.logIn(master);
        login.put(AUTH_USER.name(), rules.get(0).equals("default") ? "" : rules.get(0));
        // A user without a password takes any, but needs one in order to be named.
        String none = rules.get(0).equals("default") ? ">" : ">assumed";
        login.put(
                AUTH_PASS.name(),
                rules.stream()
                        .filter(rule -> rule.startsWith(">"))
                        .findFirst()
                        .orElse(none)
                        .substring(1));
        login.values().removeIf(""::equals);
        return login;
    }

    private static String text(Member member, String key) {
        return String.valueOf(member.settings.getOrDefault(key, ""));
    }
}
