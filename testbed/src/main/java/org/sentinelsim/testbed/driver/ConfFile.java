package org.sentinelsim.testbed.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sentinelsim.event.Id;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.AclUser;
import org.sentinelsim.scenario.BufferLimit;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Directive.Trait;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.SaveRule;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.SentinelConf;
import org.sentinelsim.scenario.ServerConf;
import org.sentinelsim.scenario.Settings;

/** Writes a node's config file. It holds only what the scenario gives, so that the real defaults are tested too. */
final class ConfFile {
    /** The driver's own way in, whatever passwords the scenario sets. */
    static final String OPERATOR = "testbed-operator";

    /** The quorum is part of the monitor line, and a script that a user's file names is never run. */
    private static final List<Directive<?>> LEFT_OUT =
            List.of(SentinelConf.QUORUM, SentinelConf.NOTIFICATION_SCRIPT, SentinelConf.RECONFIG_SCRIPT);

    private final StringBuilder text = new StringBuilder();

    private ConfFile() {}

    /**
     * The text of the file.
     *
     * @param addressOf where a node listens at the start
     * @param deadPeer the address of each peer that no longer exists
     */
    static String of(
            Scenario scenario,
            NodeSpec node,
            Function<String, Address> addressOf,
            Function<Integer, Address> deadPeer) {
        ConfFile file = new ConfFile();
        // Protected mode would admit 127.0.0.1 alone. The process is bound to a loopback address all the same.
        file.line("protected-mode", "no");
        file.line("user", OPERATOR, "on", ">" + OPERATOR, "~*", "&*", "+@all");
        if (!node.replicaOf().isEmpty() && !scenario.isCluster()) {
            Address master = addressOf.apply(node.replicaOf());
            file.line("replicaof", master.host(), master.port());
        }
        scenario.masters().forEach((name, master) -> {
            Settings settings = node.monitors().get(name);
            if (settings != null) file.monitor(name, addressOf.apply(master.name()), settings, deadPeer);
        });
        for (Directive<?> directive : node.role().table().directives()) {
            if (directive.is(Trait.PER_MASTER)) continue;
            boolean ofSentinel = node.role() == Role.SENTINEL
                    && directive != SentinelConf.REQUIREPASS
                    && directive != SentinelConf.USERS;
            file.directive(
                    node.settings(),
                    directive,
                    ofSentinel ? List.of("sentinel", directive.name()) : List.of(directive.name()));
        }
        if (node.role().isServer()) Ballast.directives(scenario, node).forEach(file::line);
        return file.text.toString();
    }

    private void monitor(String name, Address master, Settings settings, Function<Integer, Address> deadPeer) {
        line("sentinel", "monitor", name, master.host(), master.port(), settings.get(SentinelConf.QUORUM));
        for (Directive<?> directive : SentinelConf.TABLE.directives()) {
            if (directive.is(Trait.PER_MASTER)) directive(settings, directive, List.of("sentinel", directive, name));
        }
        for (int i = 0; i < settings.get(SentinelConf.DEAD_PEERS); i++) {
            Address peer = deadPeer.apply(i);
            line("sentinel", "known-sentinel", name, peer.host(), peer.port(), new Id(0, 0, i + 1));
        }
    }

    private void directive(Settings settings, Directive<?> directive, List<?> start) {
        if (!settings.has(directive) || directive.is(Trait.SIMULATED) || LEFT_OUT.contains(directive)) return;
        for (List<?> arguments : arguments(directive, settings.get(directive))) {
            line(Stream.concat(start.stream(), arguments.stream()).toArray());
        }
    }

    /** The arguments of each line that a value takes. */
    private static List<List<?>> arguments(Directive<?> directive, Object value) {
        List<List<?>> lines = new ArrayList<>();
        if (value instanceof List<?> items) {
            if (directive == ServerConf.SAVE) lines.add(List.of(""));
            items.forEach(item -> lines.addAll(arguments(directive, item)));
        } else if (value instanceof Map<?, ?> renames) {
            renames.forEach((old, name) -> lines.add(List.of(old, name)));
        } else if (!value.equals("")) {
            lines.add(words(directive, value));
        }
        return lines;
    }

    private static List<?> words(Directive<?> directive, Object value) {
        if (value instanceof Boolean yes) return List.of(yes ? "yes" : "no");
        if (value instanceof Enum<?> choice) return List.of(choice.name().toLowerCase(Locale.ROOT));
        if (value instanceof SaveRule rule) return List.of(rule.seconds(), rule.changes());
        if (value instanceof BufferLimit limit) {
            return List.of("replica", limit.hard(), limit.soft(), limit.softFor() / Time.SECOND);
        }
        if (value instanceof AclUser user) return words(user);
        // What the directive makes of 1 is its unit.
        if (value instanceof Long amount)
            return List.of(amount / (Long) directive.type().read(new Entry(1, List.of())));
        return List.of(value);
    }

    /** A hashed password has become a token like any other, which is no hash. */
    static List<String> words(AclUser user) {
        return Stream.concat(
                        Stream.of(user.name()),
                        user.rules().stream()
                                .map(rule -> rule.replaceFirst("^#", ">").replaceFirst("^!", "<")))
                .toList();
    }

    private void line(Object... words) {
        text.append(Stream.of(words).map(word -> quoted(word.toString())).collect(Collectors.joining(" ")));
        text.append('\n');
    }

    /** A user's text stays one argument, whatever it holds. */
    static String quoted(String word) {
        if (word.matches("[\\w.:>~&*+@|-]+")) return word;
        return '"' + HexFormat.of().withPrefix("\\x").formatHex(word.getBytes(UTF_8)) + '"';
    }
}
