package org.sentinelsim.audit;

import static org.sentinelsim.audit.Nodes.having;
import static org.sentinelsim.audit.Nodes.names;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.fact.Fact.Denied;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.wire.Failure;

/** Passwords, ACLs and renamed commands. */
record AccessChecks(MasterSetup setup, Suspects suspects) {
    /** The commands that only sentinels send to a server, and so can be told another name for. */
    private static final Set<String> OF_SENTINELS =
            Set.of("info", "publish", "multi", "exec", "slaveof", "config", "client", "script");

    /** Commands that must keep their names: replicas or applications send them, or Sentinel's hiredis must recognise them. */
    private static final Set<String> UNDER_OWN_NAME = Set.of("auth", "ping", "subscribe", "psync", "replconf", "set");

    void apply(List<FaultOutcome> table) {
        List<Denied> denials = table.stream()
                .flatMap(outcome -> outcome.trials.stream())
                .flatMap(trial -> trial.denials().stream())
                .filter(denied -> !denied.command().equals(Denied.CONNECTION))
                .distinct()
                .toList();
        Predicate<Denied> renamed = denied -> denied.error().contains("unknown command");

        if (!new Credentials(setup).aligned().equals(setup)) {
            // A sentinel does not mind a server that wants no password.
            Predicate<Denied> ignored = denied -> denied.error().equals(Failure.NO_PASSWORD_SET.text())
                    && names(setup.sentinels()).contains(denied.caller());
            List<Denied> refused =
                    denials.stream().filter(renamed.or(ignored).negate()).toList();
            Suspect suspect = suspects.ofWiring(
                            "auth-mismatch",
                            describe(refused, "The passwords and ACL users of the nodes do not fit together."))
                    .remedy("Make the passwords and ACL rights fit together.", on -> new Credentials(on).aligned());
            if (!refused.isEmpty() && !refused.get(0).error().equals(Failure.NOPERM.text()))
                pointAtGuard(
                        suspect, setup.scenario().requireNode(refused.get(0).node()));
        }
        if (!withCommandsAgreed(setup).equals(setup)) {
            String message = describe(
                    denials.stream().filter(renamed).toList(),
                    "A command that Sentinel or replication needs is renamed or disabled.");
            suspects.ofWiring("command-refused", message)
                    .remedy(
                            "Do not disable a command that Sentinel or replication needs, and tell the sentinels the names that the servers use.",
                            AccessChecks::withCommandsAgreed)
                    .at(having(setup.servers(), ServerConf.RENAME_COMMAND), ServerConf.RENAME_COMMAND);
        }
    }

    private static void pointAtGuard(Suspect suspect, NodeSpec refuser) {
        Stream<Directive<?>> guards = refuser.role() == Role.SENTINEL
                ? Stream.of(SentinelConf.USERS, SentinelConf.REQUIREPASS)
                : Stream.of(ServerConf.USERS, ServerConf.REQUIREPASS);
        guards.filter(refuser.settings()::has).findFirst().ifPresent(guard -> suspect.at(List.of(refuser), guard));
    }

    /** Another flaw may keep the nodes from getting as far as a refusal. */
    private String describe(List<Denied> denials, String otherwise) {
        List<String> order = names(setup.scenario().nodes());
        List<Denied> sorted = denials.stream()
                .filter(denied -> order.contains(denied.caller()))
                .sorted(Comparator.<Denied>comparingInt(denied -> order.indexOf(denied.node()))
                        .thenComparing(denied -> order.indexOf(denied.caller())))
                .toList();
        if (sorted.isEmpty()) return otherwise;
        Denied first = sorted.get(0);
        List<String> others = sorted.stream()
                .map(AccessChecks::pair)
                .filter(pair -> !pair.equals(pair(first)))
                .distinct()
                .toList();
        return pair(first) + " (" + first.command() + ": " + first.error().replaceFirst("\\.$", "") + ")"
                + (others.isEmpty() ? "." : ". Likewise " + Words.list(others) + ".");
    }

    private static String pair(Denied denied) {
        return denied.node() + " refuses " + denied.caller();
    }

    /** Keeps each secret name that all servers share and that sentinels can be told. */
    private static MasterSetup withCommandsAgreed(MasterSetup setup) {
        List<Map<String, String>> renames = setup.servers().stream()
                .map(node -> node.settings().get(ServerConf.RENAME_COMMAND))
                .toList();
        Map<String, String> shared = new LinkedHashMap<>(renames.get(0));
        renames.forEach(own -> shared.entrySet().retainAll(own.entrySet()));
        shared.entrySet().removeIf(rename -> rename.getValue().isEmpty() || !OF_SENTINELS.contains(rename.getKey()));
        return setup.edit(setup.processes(), (node, entry) -> {
            Map<String, Object> own = new LinkedHashMap<>();
            new Entry(entry.get(ServerConf.RENAME_COMMAND.name()), List.of())
                    .named()
                    .forEach((command, name) -> own.put(command.toLowerCase(Locale.ROOT), name.text()));
            Map<String, Object> kept = new LinkedHashMap<>(own);
            kept.keySet()
                    .removeIf(command -> (OF_SENTINELS.contains(command) || UNDER_OWN_NAME.contains(command))
                            && !command.equals("script")
                            && !shared.containsKey(command));
            if (node.role() == Role.SENTINEL) kept.putAll(shared);
            if (!kept.equals(own))
                entry.compute(ServerConf.RENAME_COMMAND.name(), (key, old) -> kept.isEmpty() ? null : kept);
        });
    }
}
