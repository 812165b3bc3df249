package org.sentinelsim.audit;

import static org.sentinelsim.audit.Finding.Severity.WARNING;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.sentinelsim.audit.Suspect.Basis;
import org.sentinelsim.audit.Suspect.Charge;
import org.sentinelsim.audit.Suspect.Remedy;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.event.Fact.Denied;
import org.sentinelsim.scenario.ClientConf;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.SentinelConf;
import org.sentinelsim.scenario.ServerConf;

/** Passwords, ACLs and renamed commands. Only the runs tell who needs what, so this reads what they refused. */
final class AccessChecks {
    /** A token that no file's password has. */
    private static final String ONE_PASSWORD = "secret-0";

    private AccessChecks() {}

    static List<Suspect> of(Site site, List<Outcome> table) {
        Predicate<Denied> renamed = denied -> denied.error().contains("unknown command");
        Remedy onePassword = new Remedy(
                "Give every server the same requirepass and masterauth, every sentinel that as auth-pass, and all"
                        + " sentinels the same requirepass or none. ACL users must match in the same way, with the right"
                        + " to run the refused commands.",
                AccessChecks::withOnePassword);
        Remedy usualNames = new Remedy(
                "Do not rename or disable the commands that Sentinel and replication use.",
                on -> on.set(on.servers(), ServerConf.RENAME_COMMAND, null)
                        .set(on.sentinels(), SentinelConf.RENAME_COMMAND, null));
        return Stream.of(
                        suspect("auth-mismatch", site, table, renamed.negate(), onePassword),
                        suspect("command-refused", site, table, renamed, usualNames))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Suspect> suspect(
            String code, Site site, List<Outcome> table, Predicate<Denied> kind, Remedy remedy) {
        List<Outcome> affected = table.stream()
                .filter(outcome -> denials(outcome).anyMatch(kind))
                .toList();
        if (affected.isEmpty()) return Optional.empty();
        List<String> order = Site.names(site.scenario().nodes());
        List<Denied> denials = affected.stream()
                .flatMap(AccessChecks::denials)
                .filter(kind)
                .sorted(Comparator.<Denied>comparingInt(denied -> order.indexOf(denied.node()))
                        .thenComparing(denied -> order.indexOf(denied.caller())))
                .toList();
        Denied first = denials.get(0);
        List<String> others = denials.stream()
                .filter(denied -> !pair(denied).equals(pair(first)))
                .map(AccessChecks::pair)
                .distinct()
                .toList();
        List<Charge> charges = new ArrayList<>();
        charges.add(new Charge(Drill.killMaster(site), Harm.NO_MASTER));
        charges.add(new Charge(Drill.lose(site, site.master().host()), Harm.NO_MASTER));
        charges.add(new Charge(Drill.killMaster(site), Harm.WIPE));
        charges.add(new Charge(affected.get(0).drill, Harm.DENIAL));
        return Optional.of(new Suspect(
                code,
                WARNING,
                pair(first) + " (" + first.command() + ": " + first.error().replaceFirst("\\.$", "") + ")"
                        + (others.isEmpty() ? "." : ". Likewise " + Words.list(others) + "."),
                charges,
                remedy,
                Basis.of(
                        List.of(first.node(), first.caller()),
                        Topic.SERVER_SETTINGS,
                        Topic.SENTINEL_SETTINGS,
                        Topic.CREDENTIALS)));
    }

    private static Stream<Denied> denials(Outcome outcome) {
        return outcome.trials.stream().flatMap(trial -> trial.denials().stream());
    }

    private static String pair(Denied denied) {
        return denied.node() + " refuses " + denied.caller();
    }

    private static Site withOnePassword(Site site) {
        Site open = without(site, site.servers(), ServerConf.USERS, ServerConf.MASTERUSER);
        open = without(open, site.clients(), ClientConf.USERNAME, ClientConf.SENTINEL_PASS);
        open = without(
                open,
                site.sentinels(),
                SentinelConf.AUTH_USER,
                SentinelConf.REQUIREPASS,
                SentinelConf.USERS,
                SentinelConf.SENTINEL_USER,
                SentinelConf.SENTINEL_PASS);
        return open.set(site.servers(), ServerConf.REQUIREPASS, ONE_PASSWORD)
                .set(site.servers(), ServerConf.MASTERAUTH, ONE_PASSWORD)
                .set(site.sentinels(), SentinelConf.AUTH_PASS, ONE_PASSWORD)
                .set(site.clients(), ClientConf.PASSWORD, ONE_PASSWORD);
    }

    private static Site without(Site site, List<NodeSpec> nodes, Directive<?>... directives) {
        Site bare = site;
        for (Directive<?> directive : directives) bare = bare.set(nodes, directive, null);
        return bare;
    }

    /** Gives new replicas the master's password, which its own file need not have as {@code masterauth}. */
    static Site letFollow(Site site, List<NodeSpec> replicas) {
        String password = site.master().settings().get(ServerConf.REQUIREPASS);
        boolean lacking = !password.isEmpty() && !site.master().settings().has(ServerConf.MASTERAUTH);
        return lacking ? site.set(replicas, ServerConf.MASTERAUTH, password) : site;
    }
}
